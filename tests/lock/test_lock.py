"""`lock`, `check --locked` and `--probe-files`, while the servers move on."""

import hashlib
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from imagegen.files import write_atomically
from imagegen.lock.file import parse_lock
from tests.lock.team import BASE, CUDA, LOCK, SHIPPED, Team
from tests.rig.images import system_image
from tests.rig.packages import build_deb
from tests.rig.server import status
from tests.table.vendor import Vendors, cudnn, nccl, tensorrt

FORMAT_1 = Path(__file__).with_name("format-1.lock")
OLD, NEW = "9.1.0.70-1", "9.3.0.75-1"
RUNTIME, DEV = "libcudnn9-cuda-12", "libcudnn9-dev-cuda-12"
INSTALL = "RUN apt-get update && apt-get install -y"


@pytest.fixture
def team(server, registry, tmp_path, monkeypatch, impatient):
    monkeypatch.chdir(tmp_path)
    made = Team(tmp_path, Vendors(server, registry))
    made.rendered(f"git, {DEV}")
    return made


def notes(cell):
    return [finding["message"] for finding in cell["findings"] if finding["code"] == "lock-newer"]


def test_a_lock_has_digests_and_gpu_packages_and_render_pins_them(team, server):
    digest = team.push_base()
    team.succeed("lock")
    assert team.locked() == {team.base: digest, RUNTIME: OLD, DEV: OLD}
    deb = server.files[f"/nvidia/ubuntu2204/x86_64/{DEV}_{OLD}_amd64.deb"]
    assert hashlib.sha256(deb).hexdigest() in (first := LOCK.read_text())
    LOCK.unlink()
    team.succeed("lock", "--offline")
    assert LOCK.read_text() == first
    team.succeed("render")
    (text,) = (path.read_text() for path in Path("images").glob("*/Dockerfile"))
    assert all(word in text for word in (f"FROM {team.base}@{digest}", f"{DEV}={OLD}", f"{RUNTIME}={OLD}"))
    assert team.cell("check", "--locked")["findings"] == []


def test_newer_things_are_notes_until_an_upgrade_takes_them(team):
    team.succeed("lock")
    before = LOCK.read_text()
    team.publish(cudnn(NEW))
    team.vendors.distro.publish(["git 1:2.34.1-1ubuntu1.1"])
    digest = team.push_base({"/etc/rebuilt": ""})
    cell = team.cell("check", "--locked")
    assert (cell["verdict"], cell["packages"][DEV], len(notes(cell))) == ("ok", OLD, 4)
    assert "up to date" in team.succeed("lock")
    assert LOCK.read_text() == before
    assert f"| {DEV} | {OLD} | {NEW} |" in team.succeed("lock", "--upgrade")
    assert team.locked() == {team.base: digest, RUNTIME: NEW, DEV: NEW}


def test_a_withdrawn_version_fails_and_locking_again_moves_only_its_chain(team):
    team.rendered(f"{DEV}, tensorrt")
    team.succeed("lock")
    before = team.locked()
    team.publish([*cudnn(NEW), *tensorrt("10.14.1.48-1+cuda12.9")])
    team.withdraw(f"{DEV} {OLD}")
    team.push_base({"/etc/rebuilt": ""})
    assert f"{DEV} {OLD}" in team.cell("check", "--locked").finding("lock-withdrawn")["message"]
    team.succeed("lock")
    assert team.locked() == before | {RUNTIME: NEW, DEV: NEW}


def test_a_deleted_digest_fails_and_locking_again_keeps_the_packages(team, registry):
    team.succeed("lock")
    before = team.locked()
    team.publish(cudnn(NEW))
    digest = team.push_base({"/etc/rebuilt": ""})
    del registry.manifests[before[team.base]]
    assert before[team.base] in team.cell("check", "--locked").finding("lock-digest-gone")["message"]
    team.succeed("lock")
    assert team.locked() == before | {team.base: digest}


def test_a_file_replaced_under_its_version_fails(team):
    team.succeed("lock")
    team.nvidia.debs = {RUNTIME: build_deb(f"{RUNTIME} {OLD}", files={"/other": ""})}
    team.nvidia.publish()
    assert team.cell("check", "--locked").codes == ["lock-hash-changed"]


def test_a_changed_matrix_is_stale_and_a_comment_is_not(team):
    assert team.cell("check", "--locked").codes == ["lock-missing"]
    team.succeed("lock")
    team.rendered(f"{DEV}, git", f"# a remark\n{CUDA}".replace("22.04", "jammy"))
    assert team.cell("check", "--locked")["verdict"] == "ok"
    team.publish(cudnn(NEW))
    team.rendered(f"{DEV}, tensorrt")
    assert team.cell("check", "--locked").codes == ["lock-stale"]
    team.succeed("lock")
    assert (team.locked()[DEV], "tensorrt" in team.locked()) == (OLD, True)
    team.rendered(f"{DEV}=9.3.*")
    team.succeed("lock")
    assert (team.locked()[RUNTIME], "tensorrt" in team.locked()) == (NEW, False)


def test_lock_completes_a_chain_that_the_table_does_not_know(team):
    team.publish(
        line for v in ("1.0", "2.0") for line in (f"tool {v} ; Depends: libtool1 (= {v})", f"libtool1 {v}")
    )
    team.rendered("tool=1.0")
    assert team.cell("check")["verdict"] == "fail"
    team.succeed("lock")
    assert team.cell("check", "--locked")["packages"] == {"tool": "1.0", "libtool1": "1.0"}
    team.rendered(f"tool=1.0, {DEV}")
    team.succeed("lock")
    team.publish(cudnn(NEW))
    assert "up to date" in team.succeed("lock")


def test_an_upgrade_of_some_cells_leaves_the_others(team):
    team.rendered(DEV, CUDA.replace("}", ", team: [a, b]}"))
    team.succeed("lock")
    team.publish(cudnn(NEW))
    team.succeed("lock", "--upgrade", "--only", "team=b")
    cells = json.loads(LOCK.read_text())["cells"].values()
    assert {cell["values"]["team"]: cell["packages"][DEV]["version"] for cell in cells} == {
        "a": OLD,
        "b": NEW,
    }
    team.succeed("check", "--locked")


def test_a_hand_written_tag_that_moved_fails(team):
    team.hand_written(f"{INSTALL} git")
    team.succeed("lock")
    digest = team.push_base({"/etc/rebuilt": ""})
    assert digest in team.cell("check", "--locked").finding("lock-moved")["message"]


@pytest.mark.parametrize("word", [DEV, f"'{DEV}=9.*'"])
def test_a_hand_written_chain_that_resolves_to_a_newer_cudnn_fails(team, word):
    team.hand_written(f"{INSTALL} git {word}")
    team.succeed("lock")
    team.vendors.distro.publish(["git 1:2.34.1-1ubuntu1.1"])
    team.publish(nccl("2.27.7-1+cuda13.0"))
    assert team.cell("check", "--locked")["verdict"] == "ok"
    team.publish(cudnn(NEW))
    cell = team.cell("check", "--locked")
    assert cell.codes == ["lock-moved", "lock-moved"]
    assert f"is locked at {OLD}, but now resolves to {NEW}" in cell.finding("lock-moved")["message"]


def test_a_newer_cudnn_that_breaks_an_unpinned_chain_is_named_before_any_build(team):
    team.hand_written(f"{INSTALL} {RUNTIME}={OLD} && apt-mark hold {RUNTIME}\n{INSTALL} {DEV}")
    team.succeed("lock")
    team.publish(cudnn(NEW))
    assert f"held at {OLD}" in team.cell("check", "--locked").finding("held-package")["message"]


@pytest.mark.parametrize("exit_code", [1, 3])
def test_a_cell_that_fails_or_is_unknown_leaves_the_old_lock(team, server, exit_code):
    team.succeed("lock")
    before = LOCK.read_text()
    team.publish(cudnn(NEW))
    server.fail("nvidia", status({1: 404, 3: 503}[exit_code]))
    assert team.run("lock", "--upgrade").exit_code == team.run("lock").exit_code == exit_code
    assert LOCK.read_text() == before


def test_the_table_is_not_enough_to_lock(team):
    team.write({"matrices/m.yaml": CUDA})
    assert (team.run("lock", "--offline").exit_code, LOCK.exists()) == (3, False)


def test_no_password_reaches_the_lock(team, server):
    source = team.nvidia.source_line().replace("//", "//me:secret@")
    team.hand_written(f"RUN echo '{source.strip()}' > /etc/apt/sources.list\n{INSTALL} {DEV}")
    team.succeed("lock")
    assert team.locked()[DEV] == OLD
    server.fail(r"\.deb", status(404))
    assert "secret" not in LOCK.read_text() + team.run("check", "--locked", "--probe-files").output


def test_probe_files_finds_a_missing_deb_and_one_of_another_size(team, server):
    assert team.cell("check", "--probe-files")["verdict"] == "ok"
    assert not server.asked_for(r"\.deb")
    server.files["/ubuntu/pool/git_2.34.1-1_amd64.deb"] += b"more"
    server.fail(f"{DEV}_", status(404))
    assert sorted(team.cell("check", "--probe-files").codes) == ["deb-not-found", "deb-size"]
    assert team.cell("check")["verdict"] == "ok"


def test_a_kill_at_any_moment_leaves_a_whole_lock(team):
    team.succeed("lock")
    old, seen = LOCK.read_text(), set()
    team.publish(cudnn(NEW))
    killed_mid_write = """if True:
        import os, signal, imagegen.cli.lock as lock
        def write_and_die(path, text, write=lock.write_atomically):
            os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
            write(path, text)
        lock.write_atomically = write_and_die
        lock.command(["--upgrade"])
    """
    assert subprocess.run([sys.executable, "-c", killed_mid_write]).returncode == -signal.SIGKILL
    assert LOCK.read_text() == old

    def look_at_every_line(frame, event, argument):
        if frame.f_code is write_atomically.__code__:
            seen.add(LOCK.read_text())
            return look_at_every_line
        return None

    sys.settrace(look_at_every_line)
    try:
        team.succeed("lock", "--upgrade")
    finally:
        sys.settrace(None)
    assert (seen, team.locked()[DEV]) == ({old, LOCK.read_text()}, NEW)


def test_a_lock_of_format_1_is_read_as_it_was_written(team):
    team.write({"matrices/m.yaml": f"{CUDA}packages: [git, {DEV}]\n"})
    shutil.copy(FORMAT_1, LOCK)
    team.succeed("render")
    (text,) = (path.read_text() for path in Path("images").glob("*/Dockerfile"))
    assert f"{DEV}={OLD}" in text
    assert "FROM nvidia/cuda:12.4.1-devel-ubuntu22.04@sha256:" in text
    assert parse_lock(FORMAT_1.read_text(), FORMAT_1).to_text() == FORMAT_1.read_text()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1,', '"version": 2,', "format version 2, newer than the 1"),
        ('  "cells"', '<<<<<<< ours\n  "cells"', "m.lock:4: has a merge conflict"),
        ('"cells"', '"rooms"', "the key 'cells' is missing"),
        (f'"{OLD}"', '"1; rm -rf /"', "is no version"),
        ("\n}\n", "", "is not a whole lock"),
    ],
)
@pytest.mark.parametrize("command", ["lock", "render", "check"])
def test_a_lock_that_cannot_be_read_is_refused_and_kept(team, command, old, new, cause):
    LOCK.write_text(text := FORMAT_1.read_text().replace(old, new))
    result = team.run(command)
    assert (result.exit_code, LOCK.read_text()) == (2, text)
    assert cause in result.stderr


def test_architectures_share_the_index_digest_and_keep_their_own_hashes(team, registry):
    team.nvidia.architectures = ("amd64", "arm64")
    sources = team.nvidia.publish().source_line()
    digest = registry.push(
        BASE, *(system_image(sources, SHIPPED, architecture=a) for a in ("amd64", "arm64"))
    )
    team.rendered(DEV, CUDA.replace("}", ", arch: [amd64, arm64]}"))
    team.succeed("lock")
    cells = json.loads(LOCK.read_text())["cells"].values()
    assert [cell["bases"] for cell in cells] == [{team.base: digest}] * 2
    assert len({cell["packages"][DEV]["sha256"] for cell in cells}) == 2
    team.publish(cudnn(NEW))
    team.succeed("check", "--locked", "--only", "arch=arm64")
    assert "up to date" in team.succeed("lock")


def test_a_lock_past_its_limit_is_bad_input(team, monkeypatch):
    team.succeed("lock")
    monkeypatch.setattr("imagegen.lock.file.MAX_LOCK_BYTES", 100)
    result = team.run("check", "--locked")
    assert result.exit_code == 2
    assert "m.lock" in result.stderr and "limit" in result.stderr
