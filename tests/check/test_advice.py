"""Fixes for failures of repositories, keys and tags."""

from pathlib import Path

import pytest

from imagegen.image.tags import successor_of
from tests.managers.apt.archive.cases import GpgKey
from tests.rig.images import minimal_root, system_image
from tests.rig.repository import Repository, SigningKey

INSTALL = "RUN apt-get update && apt-get install -y libnccl2"


@pytest.mark.parametrize(
    ("wanted", "tag"),
    [
        ("11.6.0-base-ubuntu20.04", "11.6.2-base-ubuntu20.04"),
        ("11.6-base-ubuntu20.04", "11.6.2-base-ubuntu20.04"),
        ("11.7.0-base-ubuntu20.04", "11.8.0-base-ubuntu20.04"),
        ("11.6.0-base-ubuntu18.04", None),
        ("10.2-base-ubuntu20.04", None),
        ("latest", None),
    ],
)
def test_a_tag_gives_way_only_to_the_same_variant_of_the_same_major(wanted, tag):
    tags = [f"{version}-base-ubuntu20.04" for version in ("11.6.1", "11.6.2", "11.8.0", "12.0.0")]
    assert successor_of(wanted, [*tags, "11.6.0-devel-ubuntu20.04"]) == tag


def test_offline_the_table_names_the_successor_of_a_deleted_tag(project):
    fix = project.check("FROM nvidia/cuda:11.6.0-base-ubuntu20.04", "--offline").finding("image-not-found")[
        "fix"
    ]
    assert fix.startswith("use the tag 11.8.0-base-ubuntu20.04")


def test_a_missing_key_says_what_to_do(project, server):
    source = Repository(server, "vendor", key=SigningKey()).publish(["libnccl2 1"]).source_line("").strip()
    cell = project.check_steps(f"RUN echo '{source}' > /etc/apt/sources.list\n{INSTALL}")
    assert "signed-by" in cell.finding("key-missing")["fix"]


@pytest.mark.real
def test_a_key_that_apt_3_finds_too_weak_says_what_to_do(project, server, registry):
    key = GpgKey(binding="SHA1")
    source = Repository(server, "vendor", key=key).publish(["libnccl2 1"]).source_line("")
    files = {"/etc/apt/trusted.gpg.d/vendor.gpg": key.binary}
    registry.push(
        "new:1", system_image(source, ["sqv 1"], files=files, root=minimal_root(apt_version="3.0.3"))
    )
    finding = project.check(f"FROM {registry.host}/new:1\n{INSTALL}").finding("signature-rejected")
    assert "older release, whose apt accepts this key" in finding["fix"]


@pytest.mark.parametrize(
    ("platforms", "written"),
    [("linux/arm64", "/sbsa /"), ("linux/arm64,linux/amd64", "/$(uname -m | sed s/aarch64/sbsa/) /")],
)
def test_nvidias_repository_for_x86_64_is_replaced_on_arm64(project, server, registry, platforms, written):
    for name, architecture in {"x86_64": "amd64", "sbsa": "arm64"}.items():
        Repository(server, f"cuda/repos/ubuntu2204/{name}", architectures=[architecture]).publish(
            ["libnccl2 1"]
        )
    registry.push("base:1", *(system_image(architecture=each) for each in ("amd64", "arm64")))
    source = f"deb [trusted=yes] {server.url}/cuda/repos/ubuntu2204/x86_64 /"
    text = f'FROM {registry.host}/base:1\nRUN echo "{source}" > /etc/apt/sources.list\n{INSTALL}\n'
    assert "`sbsa`" in project.check(text, "--platform=linux/arm64")["findings"][0]["fix"]
    result = project.run("check", "-f", "Dockerfile", f"--platform={platforms}", "--fix", "--unsafe-fixes")
    assert (result.exit_code, Path("Dockerfile").read_text()) == (0, text.replace("/x86_64 /", written))
