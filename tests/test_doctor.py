"""`imagegen doctor`, on loopback servers that are made to agree with the table, and then not to."""

import json
from base64 import b64encode

import pytest

from imagegen.table.addresses import StackImage, image_of
from imagegen.table.facts import image_contents
from imagegen.table.load import load_table
from imagegen.table.repositories import KnownRepository, known_packages, row_facts
from tests.generate.workflow.project import imagegen, write
from tests.rig.repository import Repository, SigningKey
from tests.rig.server import LOGIN_PAGE, after, status
from tests.table.vendor import Vendors, publish_wheels

ARCHIVES = ("archive.ubuntu.com/ubuntu", "security.ubuntu.com/ubuntu", "ports.ubuntu.com/ubuntu-ports")
NVIDIA = "ubuntu2404/x86_64"


def nvidia_packages():
    table = load_table()
    row = table.releases["cuda", "13.1.0", "24.04", "amd64"]
    debs = known_packages(table, KnownRepository(table.stacks["cuda"], row_facts(table, row, "devel"), [row]))
    return [" ; ".join((f"{deb.name} {deb.version}", *deb.relations)) for deb in debs if deb.version]


@pytest.fixture
def vendors(server, registry, impatient, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    running, table = Vendors(server, registry), load_table()
    running.mirrors |= {f"http://{address}": f"{server.url}/archive" for address in ARCHIVES}
    for suite in ("noble", "noble-security"):
        settings = {"suite": suite, "origin": "Ubuntu", "fields": {"Codename": "noble"}, "key": SigningKey()}
        Repository(server, "archive", **settings).publish(["jq 1"])
    running.image("library/ubuntu:24.04")
    for row in (row for row in table.releases.values() if row.complete and row[2:4] == ("24.04", "amd64")):
        stack = table.stacks[row.stack]
        for variant in row.images:
            env = image_contents(stack, row_facts(table, row, variant)).env
            running.image(str(image_of(table, stack, StackImage(row.version, row.ubuntu, variant))), env=env)
    running.nvidia(nvidia_packages(), NVIDIA)
    running.amd("6.4.1", ["rccl 2.22.3"], suite="noble")
    for name, version in {"torch": "2.14.0", "torchvision": "0.29.0", "torchaudio": "2.11.1"}.items():
        publish_wheels(server, "/pytorch/whl/cu132", name, {f"{version}+cu132": ""})
    for name, version in {"torch": "2.16.0", "cuda-toolkit": "13.5.1"}.items():
        publish_wheels(server, "/pypi/simple", name, {version: ""})
    return running


def doctor(vendors, *options):
    result = imagegen("doctor", "--format=json", *vendors.options, *options)
    services = json.loads(result.stdout)["services"]
    unwell = {s["name"]: " ".join(saw["text"] for saw in s["saw"] if saw["state"] != "ok") for s in services}
    return result.exit_code, {name: text for name, text in unwell.items() if text}


def test_services_that_agree_with_the_table_are_ok_and_newer_releases_are_no_fault(vendors):
    result = imagegen("doctor", *vendors.options)
    assert (result.exit_code, result.stdout.count("\nok  ")) == (0, 10), result.stdout
    vendors.image("nvidia/cuda:14.0.0-base-ubuntu24.04")
    publish_wheels(vendors.server, "/pypi/simple", "torch", {"2.17.0": ""})
    assert doctor(vendors) == (
        0,
        {
            "CUDA images": "it has CUDA 14.0.0, and the table ends at 13.5.0",
            "PyPI": "it has torch 2.17.0, and the table ends at 2.16.0",
        },
    )


def test_it_takes_mirrors_and_the_timeout_from_the_repositorys_settings(vendors):
    write("imagegen.yaml", f"timeout: 45\nmirrors:\n  settings.test: {vendors.server.url}\n")
    setting = json.loads(imagegen("doctor", "--format=json", *vendors.options).stdout)["setting"]
    assert (setting["timeout"], setting["mirrors for"].partition(",")[0]) == ("45 s", "settings.test")


def test_what_contradicts_the_table_is_named(vendors):
    vendors.image(
        "nvidia/cuda:13.1.0-devel-ubuntu24.04", env={"NV_LIBNCCL_PACKAGE": "libnccl2=2.29.2-1+cuda13.1"}
    )
    packages = [line for line in nvidia_packages() if not line.startswith("cuda-nvtx")]
    vendors.nvidia(
        [line.partition(" ; ")[0] if "libcublas-dev" in line else line for line in packages], NVIDIA
    )
    vendors.server.files["/amd/rocm/rocm.gpg.key"] = SigningKey().armoured
    publish_wheels(vendors.server, "/pytorch/whl/cu132", "torchaudio", {"2.2.0": ""})
    exit_code, unwell = doctor(vendors)
    assert (exit_code, len(unwell)) == (1, 4)
    assert unwell["CUDA images"] == "its nccl is 2.29.2-1+cuda13.1, and none in the table"
    assert "lacks packages that the table has: cuda-nvtx-13-1=13.1.68-1" in unwell["CUDA apt repository"]
    assert "dependencies that these do not: cuda-libraries-dev-13-1" in unwell["CUDA apt repository"]
    assert "not among the keys" in unwell["ROCm apt repository"]
    assert unwell["PyTorch's index"] == "it lacks torchaudio 2.11.1, which the table has"


def test_each_service_that_fails_is_named_and_no_secret_is(vendors, monkeypatch, tmp_path):
    auths = {"auths": {"https://index.docker.io/v1/": {"auth": b64encode(b"me:secret").decode()}}}
    write("docker/config.json", json.dumps(auths))
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path / "docker"))
    monkeypatch.setenv("https_proxy", f"http://me:secret@{vendors.server.host}")
    vendors.server.fail("/pypi/", LOGIN_PAGE)
    vendors.server.fail("secret", status(503))
    vendors.registry.fail("secret", status(401))
    mirrors = [
        f"--mirror=https://download.pytorch.org=http://me:secret@{vendors.server.host}/secret-token",
        f"--mirror=docker.io/rocm={vendors.registry.host}/secret",
    ]
    exit_code, unwell = doctor(vendors, *mirrors)
    assert (exit_code, list(unwell)) == (3, ["ROCm images", "PyTorch's index", "PyPI"])
    monkeypatch.setattr("imagegen.net.progress.WORTH_A_WORD_SECONDS", 0)
    vendors.server.fail("rocm.gpg", after(1.2))
    text = imagegen("doctor", *vendors.options, *mirrors).output
    assert "cannot read <mirror of download.pytorch.org>/whl/cu132/torch/: HTTP 503" in text
    assert "Docker Hub login: yes" in text
    assert [word for word in ("secret", "127.0.0.1", str(tmp_path)) if word in text] == []
