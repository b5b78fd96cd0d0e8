"""An unknown that a large layer of the base image could settle says so."""

import random

import pytest

from tests.rig.images import Image, Layer, minimal_root
from tests.rig.repository import Repository, SigningKey

INSTALL = "RUN apt-get update && apt-get install -y"
LIST, KEY = "/etc/apt/sources.list.d/own.list", "/usr/share/keyrings/own.gpg"


@pytest.fixture
def check(project, registry, server, monkeypatch):
    monkeypatch.setattr("imagegen.image.choice.LARGE_BYTES", 10_000)
    key = SigningKey()
    line = Repository(server, "own", key=key).publish(["own 1"]).source_line(f"signed-by={KEY}")
    files = {
        LIST: line,
        KEY: key.binary,
        "/opt/names.list": "own",
        "/opt/big": random.Random(1).randbytes(20_000),
    }
    sources = {"/etc/apt/sources.list": project.world.repositories["distro"].source_line()}

    def run(command, step, *options):
        large = Layer(files, command.format(line=line.strip()))
        registry.push("base:1", Image([minimal_root(), Layer(sources, "COPY . /"), large]))
        return project.check(f"FROM {registry.host}/base:1\n{step}", *options)

    return run


@pytest.mark.parametrize(
    ("command", "step"),
    [
        ("RUN /bin/sh -c /mnt/setup.sh", f"{INSTALL} own"),
        ("RUN /bin/sh -c curl -s $URL | sh", f"{INSTALL} own"),
        (f"RUN /bin/sh -c echo '{{line}}' > {LIST} && makekey > {KEY}", f"{INSTALL} own"),
        (f"RUN /bin/sh -c describe > {LIST}", f"{INSTALL} own"),
        ("COPY own /opt", f"{INSTALL} $(cat /opt/names.list)"),
    ],
)
def test_it_suggests_deep_which_then_decides(check, command, step):
    cell = check(command, step)
    assert cell["verdict"] == "unknown"
    assert any("--deep" in (finding.get("fix") or "") for finding in cell["findings"]), cell["findings"]
    assert check(command, step, "--deep")["verdict"] == "ok"


def test_an_unknown_of_the_dockerfiles_own_making_does_not(check):
    cell = check("COPY own /opt", f"{INSTALL} $(head -c 4 /dev/urandom)")
    assert cell["verdict"] == "unknown"
    assert "--deep" not in str(cell["findings"])
