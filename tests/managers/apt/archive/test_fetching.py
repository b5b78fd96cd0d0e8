"""Caching, mirrors, faults and limits in fetching apt repositories."""

import gzip
import random
import time
from email.utils import formatdate

import pytest

from imagegen.findings import Kind, SourceError
from imagegen.managers.apt.archive.deb import read_deb
from imagegen.managers.apt.archive.keys import STAND_IN_PREFIX, dearmor
from imagegen.managers.apt.archive.policy import POLICY_FILES
from imagegen.managers.apt.archive.update import Archive
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.sources import parse_sources
from imagegen.net.cache import Cache
from imagegen.net.failures import NotCached
from imagegen.net.mirrors import Mirrors
from imagegen.net.network import Network
from tests.managers.apt.archive.cases import DEB822, INLINE, KEY, KEYRING, OTHER, gpg_key
from tests.rig.packages import build_deb
from tests.rig.repository import Repository
from tests.rig.server import LOGIN_PAGE, body, delivered, status


@pytest.fixture
def repository(server, impatient):
    return Repository(server, "repo", "stable", key=KEY).publish(["jq 1.6-2"])


def update(repository, archive=None, keys=None, line=None, apt="2.6.1", installed=()):
    entries = parse_sources({"/etc/apt/sources.list": line or repository.source_line(f"signed-by={KEYRING}")})
    keys = keys or {KEYRING: KEY.binary}
    (result,) = (archive or Archive(Network())).update(entries, ["amd64"], keys, apt, Config(), installed)
    return result


def versions(result):
    return [package.version for found in result.lists for package in found.index.find("jq")]


def test_a_warm_run_only_revalidates(repository, server, monkeypatch):
    update(repository)
    server.requests.clear()
    monkeypatch.delattr("imagegen.managers.apt.archive.openpgp.verify")
    monkeypatch.delattr("imagegen.managers.apt.archive.indexes.Unpacked")
    result = update(repository)
    assert (versions(result), result.evidence.source) == (["1.6-2"], "live")
    assert [(request.path, request.status) for request in server.requests] == [
        ("/repo/dists/stable/InRelease", 304)
    ]


def test_a_repository_that_moved_on_is_read_again(repository):
    update(repository)
    assert versions(update(repository.publish(["jq 1.7-1"]))) == ["1.7-1"]


def test_images_with_different_keys_share_one_fetch_and_one_list(repository, server):
    archive = Archive(Network())
    first = update(repository, archive)
    assert update(repository, archive, {KEYRING: OTHER.binary + KEY.binary}).lists == first.lists
    assert update(repository, archive, {KEYRING: OTHER.binary}).error.finding.code == "key-missing"
    assert len(server.requests) == 2


def test_offline_judges_a_release_as_of_when_it_was_read(repository, monkeypatch):
    offline = Archive(Network(offline=True))
    assert isinstance(update(repository, offline).error, NotCached)
    repository.fields["Valid-Until"] = formatdate(time.time() + 3600, usegmt=True)
    update(repository.publish())
    later = time.time() + 7200
    monkeypatch.setattr(time, "time", lambda: later)
    result = update(repository, Archive(Network(offline=True)))
    assert (versions(result), result.evidence.source) == (["1.6-2"], "cache")


def test_a_mirror_in_mid_sync_is_tried_again(repository, server):
    stale = server.files["/repo/dists/stable/InRelease"]
    repository.publish(["jq 1.7-1"])
    server.fail("InRelease", body(stale), times=1)
    assert versions(update(repository)) == ["1.7-1"]


@pytest.mark.parametrize("fault", [status(502), delivered("cut"), delivered("reset"), body(b"junk")])
def test_a_fault_in_an_index_passes_or_is_unknown(repository, server, fault):
    server.fail("Packages", fault)
    assert update(repository).error.finding.kind is Kind.UNKNOWN
    server.mend()
    server.fail("Packages", fault, times=1)
    assert versions(update(repository)) == ["1.6-2"]


def test_a_login_page_or_a_signature_of_another_day_may_pass(repository, server):
    server.fail("InRelease", LOGIN_PAGE, times=1)
    server.fail("InRelease", status(404))
    server.fail("Release.gpg", body(KEY.sign(b"yesterday's Release", detached=True)), times=1)
    assert versions(update(repository)) == ["1.6-2"]


def test_apt_2_2_takes_no_key_inside_a_source(repository):
    entries = parse_sources(
        {"/etc/apt/sources.list.d/a.sources": f"{DEB822}Signed-By:\n{INLINE}".format(url=repository.url)}
    )
    (result,) = Archive(Network()).update(entries, ["amd64"], {}, "2.2.4", Config())
    assert "too old" in str(result.error)


def test_a_corrupt_cache_heals(repository):
    update(repository)
    for file in Cache().directory.glob("*/*"):
        file.write_bytes(file.read_bytes().replace(b"1.6-2", b"6.6-6").replace(b"good", b"food"))
    assert versions(update(repository)) == ["1.6-2"]
    assert versions(update(repository, Archive(Network(offline=True)))) == ["1.6-2"]


def test_a_cache_that_cannot_be_written_still_serves(repository, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    update(repository)
    monkeypatch.setattr("imagegen.net.cache.write_atomically", refuse)
    monkeypatch.setattr("os.utime", refuse)
    assert versions(update(repository, Archive(Network(offline=True)))) == ["1.6-2"]
    assert versions(update(repository.publish(["jq 1.7-1"]))) == ["1.7-1"]


def test_a_mirror_serves_the_files_and_pins_still_see_the_origin(repository):
    archive = Archive(Network(mirrors=Mirrors([("http://origin.invalid/apt", repository.url)])))
    result = update(repository, archive, line="deb [trusted=yes] http://origin.invalid/apt stable main")
    assert (versions(result), result.lists[0].host) == (["1.6-2"], "origin.invalid")


def test_a_source_on_the_images_disk_is_not_looked_for_on_ours(repository, tmp_path):
    (tmp_path / "Packages").write_text("Package: jq\nVersion: 1\n")
    finding = update(repository, line=f"deb [trusted=yes] file:{tmp_path} /").error.finding
    assert (finding.kind, finding.code) == (Kind.UNKNOWN, "source-unsupported")


def test_a_key_file_of_unknown_content_is_unknown_unless_another_key_verifies(repository):
    line = repository.source_line("")
    unread = {"/etc/apt/trusted.gpg": None}
    assert update(repository, keys=unread, line=line).error.finding.kind is Kind.UNKNOWN
    assert (
        update(repository, keys=unread | {"/etc/apt/trusted.gpg.d/k.gpg": KEY.binary}, line=line).error
        is None
    )


def test_a_stand_in_counts_only_for_its_own_source(repository):
    keys = {KEYRING: STAND_IN_PREFIX + b"vendor"}
    assert update(repository, Archive(Network(), lambda key, entry: True), keys).error is None
    assert (
        update(repository, Archive(Network(), lambda key, entry: False), keys).error.finding.code
        == "key-unknown"
    )


@pytest.mark.real
def test_apt_3_takes_a_sha1_binding_with_gpgv_or_a_policy_that_allows_it(repository):
    repository.key = gpg_key(binding="SHA1")
    keys = {KEYRING: repository.publish().key.binary}
    allowing = {POLICY_FILES[0]: b'[hash_algorithms]\nsha1 = "always"\n'}
    assert "SHA-1" in str(update(repository, keys=keys, apt="3.0.3", installed={"sqv", "gpgv"}).error)
    assert update(repository, keys=keys, apt="3.0.3", installed={"gpgv"}).error is None
    assert update(repository, keys=keys | allowing, apt="3.0.3").error is None
    assert update(repository, keys=keys, apt="2.8.3").error is None


@pytest.mark.parametrize("has_release", [True, False])
def test_an_index_has_a_limit_on_its_unpacked_size(server, monkeypatch, has_release):
    repository = Repository(server, "repo", compressions=(".gz",))
    repository.publish(f"package{number} 1" for number in range(20))
    monkeypatch.setattr("imagegen.managers.apt.archive.indexes.MAX_INDEX_BYTES", 2000)
    if not has_release:
        del server.files["/repo/Release"]
    finding = update(repository, line=repository.source_line()).error.finding
    assert (finding.kind, finding.code) == (Kind.UNKNOWN, "too-large")


def test_a_stanza_has_a_limit(server):
    server.files["/repo/Packages.gz"] = gzip.compress(b"Package: jq\nDescription: " + b"a" * 2**21)
    assert update(None, line=f"deb [trusted=yes] {server.url}/repo /").error.finding.code == "too-large"


def test_a_deb_gives_its_control_files_and_scripts():
    source = {"/etc/apt/sources.list.d/vendor.list": "deb http://vendor.invalid /\n"}
    deb = read_deb(build_deb("keyring 1.1-1", files=source, scripts={"postinst": "#!/bin/sh\n"}))
    assert deb.control.startswith("Package: keyring\nVersion: 1.1-1\n")
    assert deb.entries["/etc/apt/sources.list.d/vendor.list"].content == b"deb http://vendor.invalid /\n"
    assert deb.scripts == {"postinst": "#!/bin/sh\n"}


def mutations(data: bytes, count: int):
    chance = random.Random(7)
    for _ in range(count):
        start = chance.randrange(len(data))
        end = start + chance.choice([1, 1, 4, 60, len(data)])
        yield data[:start] + chance.randbytes(chance.randrange(3)) + data[end:]


def test_a_damaged_deb_is_refused_or_read_whole():
    whole = build_deb("keyring 1.1-1")
    for data in mutations(whole, 500):
        try:
            assert read_deb(data).control
        except SourceError as error:
            assert error.finding.code == "bad-deb"


def test_no_damage_to_inrelease_or_a_key_changes_what_is_listed(repository, server):
    path = "/repo/dists/stable/InRelease"
    for key in mutations(KEY.armoured, 40):
        result = update(repository, keys={KEYRING: dearmor(key) or key})
        assert result.error or versions(result) == ["1.6-2"]
    for damaged in mutations(server.files[path], 60):
        server.files[path] = damaged
        result = update(repository)
        assert result.error or (versions(result), result.lists[0].label) == (["1.6-2"], "Tests")
