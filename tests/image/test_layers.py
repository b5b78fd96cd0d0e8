import bz2
import gzip
import io
import random
import tarfile

import pytest

from imagegen.findings import SourceError
from imagegen.image.layers import scan_tar, unpacked_limit
from imagegen.image.reference import normal_platform, parse_reference
from imagegen.net.failures import TooLarge
from tests.rig.packages import Symlink, build_tar

DIGEST = "sha256:" + "a" * 64


def scan(data: bytes):
    return scan_tar([data], "the layer", unpacked_limit(len(data)))


def header(name: str, **fields) -> bytes:
    member = tarfile.TarInfo(name)
    for key, value in fields.items():
        setattr(member, key, value)
    return member.tobuf(tarfile.GNU_FORMAT)


def test_only_the_files_that_matter_keep_their_content():
    kept = {
        "/etc/apt/trusted.gpg": b"\x99\0" * 100_000,
        "/etc/lsb-release": b"DISTRIB_ID=Ubuntu\n",
        "/opt/vendor.pub": b"-----BEGIN PGP PUBLIC KEY BLOCK-----\n",
        "/usr/local/bin/setup": b"#!/usr/bin/env bash\n",
    }
    dropped = {"/usr/bin/tool": b"\x7fELF", "/etc/shadow": b"root:x"}
    entries = scan(build_tar(kept | dropped | {"/bin": Symlink("usr/bin")})).entries
    assert {path: entry.content for path, entry in entries.items() if entry.content} == kept | {
        "/bin": b"usr/bin"
    }
    assert {entries[path].kind for path in dropped} == {"file"}


def test_whiteouts_are_not_files():
    contents = scan(build_tar({"/etc/.wh.old": "", "/opt/.wh..wh..opq": ""}))
    assert (contents.removed, contents.emptied) == ({"/etc/old"}, {"/opt"})
    assert set(contents.entries) == {"/etc", "/opt"}


def test_a_hard_link_has_its_targets_content():
    tar = (
        header("etc/a", size=1)
        + b"x".ljust(512, b"\0")
        + header("etc/b", type=tarfile.LNKTYPE, linkname="etc/a")
    )
    assert scan(tar).entries["/etc/b"].content == b"x"


def test_no_entry_leaves_the_image(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    entries = scan(header("../../escape") + header(f"{tmp_path}/absolute")).entries
    assert "/escape" in entries
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "bomb",
    [
        header("zeros", size=50 * 2**30),
        header("var/lib/dpkg/status", size=900 * 2**20),
        header("long-name", size=900 * 2**20, type=tarfile.GNUTYPE_LONGNAME),
        header("pax", size=900 * 2**20, type=tarfile.XHDTYPE),
    ],
    ids=["skipped", "kept", "name", "pax"],
)
def test_a_bomb_is_refused_by_its_header(bomb):
    with pytest.raises(TooLarge):
        scan(gzip.compress(bomb + bytes(4096)))


def test_a_damaged_tar_is_read_or_refused():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.PAX_FORMAT) as archive:
        archive.addfile(tarfile.TarInfo("é" * 200))
    whole, chance = buffer.getvalue()[:2048] + build_tar({"/etc/a": "text"}), random.Random(7)
    for _ in range(1000):
        data = bytearray(whole)
        data[chance.randrange(3000)] = chance.randrange(256)
        try:
            assert all(path.startswith("/") for path in scan(bytes(data[: chance.randrange(9000)])).entries)
        except SourceError as error:
            assert error.finding.code in ("bad-answer", "too-large")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("ubuntu", ("docker.io", "library/ubuntu", None, None)),
        ("index.docker.io/nvidia/cuda:12.4.1-base", ("docker.io", "nvidia/cuda", "12.4.1-base", None)),
        (f"localhost:5000/a/b:t@{DIGEST}", ("localhost:5000", "a/b", "t", DIGEST)),
        ("localhost/a", ("localhost", "a", None, None)),
        ("[::1]:5000/a", ("[::1]:5000", "a", None, None)),
    ],
)
def test_references(text, parts):
    assert parse_reference(text) == parts
    assert parse_reference(str(parse_reference(text))) == parts


@pytest.mark.parametrize(
    "text",
    ["", "Ubuntu", "ubuntu:", "cuda:-devel", "a/../b", "a:../../b", "a:1+2", "a@sha256:1", "a b", "a" * 300],
)
def test_what_docker_calls_an_invalid_reference(text):
    with pytest.raises(SourceError, match="is not an image's name"):
        parse_reference(text)


def test_platforms_have_one_spelling():
    spellings = ["linux/arm64", "linux/arm64/v8", "arm64", "Linux/aarch64"]
    assert set(map(normal_platform, spellings)) == {"linux/arm64"}


def test_bzip2_is_read_at_any_level():
    assert "/a" in scan(bz2.compress(build_tar({"/a": ""}), 1)).entries
