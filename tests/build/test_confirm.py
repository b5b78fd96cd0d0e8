"""`check --engine docker`: real apt in the real base image."""

import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from imagegen.findings import Kind
from imagegen.managers.apt.command.result import Problem
from imagegen.managers.apt.command.simulate import simulate
from tests.check.project import Project
from tests.rig.server import delivered
from tests.rig.world import World, cases_of

pytestmark = pytest.mark.usefixtures("shared_cache")

REACHING_APT = [case for case in cases_of("dockerfiles") if case["name"] != "tag-never-published"]
INSTALL = "RUN apt-get update && apt-get install -y"


@pytest.fixture
def project(engine, real_world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield Project(tmp_path, real_world)
    assert engine.docker("ps", "--all", "--quiet", "--filter=label=imagegen.temporary").stdout == ""


@pytest.mark.parametrize("case", REACHING_APT, ids=lambda case: case["name"])
def test_real_apt_agrees_with_the_model(project, real_world, case):
    real_world.server.requests.clear()
    cell = project.check(case["dockerfile"], "--engine=docker")
    assert [f["message"] for f in cell["findings"] if f["code"].startswith("engine-")] == [
        "real apt in the base image agrees on every apt command"
    ]
    assert cell["verdict"] == case["verdict"]
    assert not real_world.server.asked_for(r"\.deb$")


@pytest.mark.parametrize(
    ("words", "mistake", "verdict", "real"),
    [
        ("no-such-package", {"problems": ()}, "fail", "real apt: fails"),
        ("jq", {"problems": (Problem(Kind.ERROR, "mistake", ("no",)),)}, "unknown", "real apt: passes"),
        ("jq", {"installed": ()}, "ok", "real apt: passes, with jq=1.6-2 libjq1=1.6-2"),
    ],
)
def test_a_mistake_of_the_model_is_reported_as_our_bug(project, monkeypatch, words, mistake, verdict, real):
    monkeypatch.setattr(
        "imagegen.managers.apt.programs.apt_get.simulate",
        lambda *arguments: replace(simulate(*arguments), **mistake),
    )
    cell = project.check_steps(f"{INSTALL} {words}", "--engine=docker")
    message = cell.finding("engine-disagrees")["message"]
    assert cell["verdict"] == verdict
    assert all(part in message for part in ("bug in imagegen", "sha256:", f"install -y {words}", real))


def test_ctrl_c_leaves_no_container(project, debian_root):
    with World(root=debian_root) as world:
        project.world = world
        project.check_steps(f"{INSTALL} jq")
        # The check's own request passes, and real apt's hangs.
        world.server.fail("InRelease", lambda reply: reply, times=1)
        world.server.fail("InRelease", delivered("silent"))
        command = [sys.executable, "-m", "imagegen", "check", "-f", "Dockerfile", "--engine=docker"]
        process = subprocess.Popen(command)
        while not any("APT" in request.headers["User-Agent"] for request in world.server.requests):
            assert process.poll() is None
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
