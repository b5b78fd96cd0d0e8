"""Faults and limits as a user meets them: whole processes, under a memory cap."""

import gzip
import json
import resource
import subprocess
import sys
import tarfile

import pytest

from imagegen.net.cache import Cache
from tests.rig.images import Image, Layer, minimal_root, system_image
from tests.rig.repository import Repository
from tests.rig.server import status

MEMORY_CAP = 2**30


@pytest.fixture
def start(server, registry, tmp_path):
    repository = Repository(server, "repo").publish(["jq 1.6-2"])
    registry.push("base:1", system_image(repository.source_line().replace("//", "//me:secret@")))
    dockerfile = tmp_path / "Dockerfile"
    dockerfile.write_text(f"FROM {registry.host}/base:1\nRUN apt-get update && apt-get install -y jq\n")

    def started(*limits):
        def confine():
            for limit, value in [(resource.RLIMIT_AS, MEMORY_CAP)] * (sys.platform == "linux") + list(limits):
                resource.setrlimit(limit, (value, value))

        command = [sys.executable, "-m", "imagegen", "check", "-f", dockerfile, "--format=json"]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=confine)

    return started


def ending(process):
    out, err = process.communicate()
    assert err == b""
    assert b"secret" not in out
    (cell,) = json.loads(out)["cells"]
    return process.returncode, [finding["code"] for finding in cell["findings"][:1]]


@pytest.mark.slow
def test_runs_share_an_empty_cache(start):
    assert [ending(process) for process in [start() for _ in range(3)]] == [(0, [])] * 3


@pytest.mark.slow
def test_a_full_disk_costs_only_the_cache(start):
    assert ending(start((resource.RLIMIT_FSIZE, 100))) == (0, [])
    assert not list(Cache().directory.rglob("*.tmp"))
    assert ending(start()) == (0, [])


def test_a_lasting_fault_ends_in_unknown(start, server):
    server.fail(".", status(429, {"Retry-After": "21600"}))
    assert ending(start()) == (3, ["unreachable"])


@pytest.mark.slow
def test_an_index_that_unpacks_to_gigabytes_is_unknown(start, server):
    stanzas = gzip.compress(b"Package: a\nVersion: 1\n\n" * 2**20)
    server.files = {"/repo/Packages.gz": stanzas * 200}
    assert ending(start()) == (3, ["too-large"])


@pytest.mark.slow
def test_a_layer_that_unpacks_to_gigabytes_is_unknown(start, registry):
    member = tarfile.TarInfo("zeros")
    member.size = 2**24
    bomb = Layer(b"")
    bomb.blob = gzip.compress(member.tobuf() + bytes(member.size)) * 400
    registry.push("base:1", Image([minimal_root(), bomb]))
    assert ending(start()) == (3, ["too-large"])
