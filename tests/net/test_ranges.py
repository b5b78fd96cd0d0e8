"""Reading parts of a file, from servers that take Range and from those that ignore it."""

import io
import zipfile
from random import Random

import pytest

from imagegen.net.failures import Absent, BadAnswer, NotCached, TooLarge
from imagegen.net.network import Network
from imagegen.net.ranges import BLOCK_BYTES, RemoteFile
from tests.rig.server import Reply, delivered

CAP = 2**22
NOISE = Random(1).randbytes(2**20 + 17)


@pytest.fixture
def url(server, impatient):
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("library.so", NOISE)
        archive.writestr("METADATA", "Name: a\n")
    server.files |= {"/a.whl": wheel.getvalue(), "/noise": NOISE, "/empty": b""}
    return server.url


def metadata(file):
    return zipfile.ZipFile(file).read("METADATA")


def test_a_member_of_a_zip_costs_a_few_blocks_and_then_nothing(server, url):
    server.takes_ranges = True
    assert metadata(RemoteFile(Network(), f"{url}/a.whl", CAP, "sha256:1")) == b"Name: a\n"
    assert server.bytes_sent <= 3 * BLOCK_BYTES
    assert not any("=-" in request.headers["Range"] for request in server.requests)
    server.requests.clear()
    assert metadata(RemoteFile(Network(), f"{url}/a.whl", CAP, "sha256:1")) == b"Name: a\n"
    assert server.requests == []


@pytest.mark.parametrize("manner", ["ranges", "whole", "no-length"])
def test_any_read_gives_the_files_bytes(server, url, manner):
    server.takes_ranges = manner == "ranges"
    server.fail("noise", delivered("no-length" if manner == "no-length" else "whole"))
    chance, file = Random(2), RemoteFile(Network(), f"{url}/noise", 4 * CAP)
    for _ in range(40):
        start, length = chance.randrange(len(NOISE) + 9), chance.choice([0, 1, BLOCK_BYTES, 200_000])
        file.seek(start)
        assert file.read(length) == NOISE[start : start + length]
    assert (file.size, RemoteFile(Network(), f"{url}/empty", CAP).read()) == (len(NOISE), b"")


def test_where_range_is_ignored_the_start_is_cheap_and_the_end_has_a_cap(url):
    file = RemoteFile(Network(), f"{url}/noise", 2**18)
    assert file.read(100_000) == NOISE[:100_000]
    file.seek(-1, io.SEEK_END)
    with pytest.raises(TooLarge):
        file.read()


def test_without_a_digest_the_cache_serves_only_offline(server, url):
    RemoteFile(Network(), f"{url}/noise", CAP).read(9)
    server.files["/noise"] = NOISE[::-1]
    assert RemoteFile(Network(), f"{url}/noise", CAP).read(9) == NOISE[::-1][:9]
    offline = RemoteFile(Network(offline=True), f"{url}/noise", CAP)
    assert (offline.read(9), offline.evidence.source) == (NOISE[::-1][:9], "cache")
    with pytest.raises(NotCached):
        offline.read()


@pytest.mark.parametrize("covers", ["bytes 5-9/10", "bytes 0-4/10", "bytes 0-4/*", ""])
def test_other_bytes_than_those_asked_for_are_refused(server, url, covers):
    server.fail("noise", lambda reply: Reply(206, b"12345", {"Content-Range": covers}))
    with pytest.raises(BadAnswer):
        RemoteFile(Network(), f"{url}/noise", CAP).read(9)


def test_a_file_that_is_missing_or_changes(server, url):
    with pytest.raises(Absent):
        metadata(RemoteFile(Network(), f"{url}/gone", CAP))
    file = RemoteFile(Network(), f"{url}/noise", CAP)
    file.read(1)
    server.files["/noise"] += b"more"
    with pytest.raises(BadAnswer, match="changed"):
        file.read()
