"""`build` with a real engine, registry and repository."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from imagegen.build.builder import Builder
from tests.lock.team import CUDA, Team
from tests.rig.images import system_image
from tests.rig.packages import build_deb
from tests.rig.repository import Repository
from tests.rig.server import status
from tests.table.vendor import Vendors, cudnn

DEV = "libcudnn9-dev-cuda-12"
INSTALL = "apt-get update && apt-get install -y"


@pytest.fixture
def team(engine, server, registry, debian_root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Team(tmp_path, Vendors(server, registry, debian_root))


def cells_of(result):
    return {cell["values"]["name"]: cell for cell in json.loads(result.stdout)["cells"]}


def said(cell):
    return {finding["code"]: finding["message"] for finding in cell["findings"]}


def test_lock_render_check_build_verify_push_and_pull_back(team, engine, real_registry):
    team.rendered(f"git, {DEV}", f"image: {real_registry}/acme/cuda\ntags: [locked]\n{CUDA}")
    team.succeed("lock")
    team.publish(cudnn("9.3.0.75-1"))
    team.push_base({"/etc/rebuilt": ""})
    team.succeed("render")
    predicted = team.cell("check", "--locked", "--probe-files")["packages"]
    built = team.cell("build", "--push")
    image = f"{real_registry}/acme/cuda:locked"
    assert (built["verdict"], built.codes) == ("ok", [])
    assert built.finding("built")["message"] == f"built, verified and pushed: {image}"
    (log,) = Path(".imagegen/logs").glob("*.log")
    assert f"Setting up {DEV} (9.1.0.70-1)" in log.read_text()
    engine.docker("rmi", image)
    engine.docker("pull", image)
    assert engine.packages(image).items() >= predicted.items() >= {(DEV, "9.1.0.70-1"), ("git", "1:2.34.1-1")}
    assert engine.docker("run", "--rm", "--network=none", image, "ls", "/etc/rebuilt", check=False).returncode
    assert engine.docker("ps", "--all", "--quiet").stdout == ""
    team.hand_written("RUN true")
    team.write({"Dockerfile": f"FROM {image}\nRUN {INSTALL} {DEV}=9.1.0.70-1\n"})
    assert team.cell("check", "-f", "Dockerfile")["packages"] == {}


def test_each_cell_stands_alone_and_only_verified_ones_are_pushed(team, engine, real_registry, server):
    # The check cannot see what a maintainer script or a perl program does.
    broken_compiler = {"/usr/bin/nvcc": "#!/bin/sh\nexit 1\n"}
    team.nvidia.debs = {"cuda-nvcc": build_deb("cuda-nvcc 1", files=broken_compiler)}
    team.publish(["cuda-nvcc 1", "vanished 1"])
    server.fail("vanished_1", status(404))
    names = ["git", "no-such-package", "vanished", "cuda-nvcc", "libfoo"]
    purge = """perl -e 'system(reverse("oofbil P- gkpd")."")'"""
    more = f"image: {real_registry}/alone\ntags: ['{{{{ name }}}}']\nmatrix: {{name: [{', '.join(names)}]}}\n"
    # BuildKit reads stdout and stderr apart, and can put a line of one inside a line of the other.
    team.hand_written(f"ARG name\nRUN {INSTALL} $name 2>&1\nRUN {purge}", more)
    result = team.run("build", "--push", "--format=json")
    cells = cells_of(result)
    assert (result.exit_code, [name for name in names if cells[name]["verdict"] == "ok"]) == (1, ["git"])
    assert not list(Path(".imagegen/logs").glob("*no-such-package*"))
    assert "E: Failed to fetch" in said(cells["vanished"])["build-failed"]
    assert "vanished is in the index" in said(cells["vanished"])["deb-not-found"]
    assert "nvcc does not start" in said(cells["cuda-nvcc"])["smoke-test"]
    assert "the image has no libfoo" in said(cells["libfoo"])["image-differs"]
    pulled = [
        name
        for name in names
        if not engine.docker("pull", f"{real_registry}/alone:{name}", check=False).returncode
    ]
    assert pulled == ["git"]


def test_a_lock_that_no_longer_holds_starts_no_build(team):
    team.hand_written(f"RUN {INSTALL} {DEV}")
    team.succeed("lock")
    team.publish(cudnn("9.3.0.75-1"))
    assert set(team.cell("build").codes) == {"lock-moved"}
    assert not list(Path(".imagegen/logs").glob("*.log"))


def test_a_base_comes_from_the_mirror_on_the_command_line(team):
    team.write({"matrices/m.yaml": f"{CUDA}packages: [git]\n"})
    assert team.cell("build", *team.vendors.options)["verdict"] == "ok"


def test_a_multi_arch_tag_moves_only_when_every_architecture_is_verified(team, registry, real_registry):
    registry.push("both:1", *(system_image(architecture=name) for name in ("amd64", "arm64")))
    team.base = f"{registry.host}/both:1"
    # Without apt in it, an image needs no emulator for a smoke test.
    steps = "FROM scratch\nCOPY --from=0 /usr/lib/os-release /"
    team.hand_written(steps, f"image: {real_registry}/multi\ntags: ['1']\nmatrix: {{arch: [amd64, arm64]}}\n")
    team.write({"user/Dockerfile": f"FROM {real_registry}/multi:1\n"})
    assert "push-incomplete" in team.cell("build", "--push", "--only=arch=arm64").codes
    assert team.run("check", "-f", "user/Dockerfile").exit_code == 1
    team.succeed("build", "--push")
    team.succeed("check", "-f", "user/Dockerfile", "--platform=linux/amd64", "--platform=linux/arm64")


def test_ctrl_c_stops_the_build(team, engine):
    team.hand_written("RUN echo started && sleep 300")
    process = subprocess.Popen([sys.executable, "-m", "imagegen", "build"], stderr=subprocess.PIPE, text=True)
    while not any("started\n" in log.read_text() for log in Path(".imagegen/logs").glob("*.log")):
        assert process.poll() is None
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1].splitlines()[-1], process.returncode) == ("interrupted", 130)


@pytest.mark.parametrize("arguments", [["build"], ["check", "--engine", "docker"]])
def test_without_an_engine_one_line_says_so(server, registry, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    team = Team(tmp_path, Vendors(server, registry))
    team.rendered("git")
    assert not Path(os.environ["DOCKER_HOST"].removeprefix("unix://")).exists()
    result = team.run(*arguments)
    assert (result.exit_code, result.output.count("\n")) == (3, 1)
    assert "no Docker engine" in result.stderr


def test_a_step_that_is_not_apts_fails_with_its_last_words_and_its_line(team):
    team.hand_written("RUN perl -e 'die qq(no room left)'")
    failure = team.cell("build").finding("build-failed")
    assert (failure["line"], "no room left at" in failure["message"]) == (2, True)


def test_a_version_published_after_the_check_keeps_the_image_from_its_tag(team, engine, monkeypatch):
    team.hand_written(f"RUN {INSTALL} {DEV}", "image: late\nmatrix: {name: [one]}\n")
    run = Builder.run
    monkeypatch.setattr(Builder, "run", lambda *given: team.publish(cudnn("9.3.0.75-1")) or run(*given))
    cell = team.cell("build")
    assert (cell["verdict"], set(cell.codes)) == ("fail", {"image-differs"})
    assert "9.3.0.75-1, and the check predicted 9.1.0.70-1" in cell.finding("image-differs")["message"]
    assert engine.docker("images", "--quiet", "late").stdout == ""


def test_a_value_that_is_set_builds_without_the_lock(team):
    team.rendered("git")
    team.succeed("lock")
    cell = team.cell("build", "--set", "gpu_archs=8.0")
    assert (cell["verdict"], set(cell.codes)) == ("ok", {"lock-stale"})


def test_a_mirror_reaches_the_source_that_the_dockerfile_writes(team, server):
    Repository(server, "copy/tools").publish(["tool 1"])
    source = f"deb [trusted=yes] {server.url}/gone/tools /"
    team.hand_written(f"RUN echo '{source}' > /etc/apt/sources.list && {INSTALL} tool")
    built = team.cell("build", f"--mirror={server.url}/gone={server.url}/copy")
    assert (built["verdict"], built.codes, built["packages"]) == ("ok", [], {"tool": "1"})
