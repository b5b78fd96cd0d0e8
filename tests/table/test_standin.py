import pytest

from imagegen.findings import Kind, SourceError, Verdict
from imagegen.managers.apt.archive.keys import trusted_keys
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.preferences import parse_preferences
from imagegen.managers.apt.formats.sources import SourceEntry, parse_sources
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.net.mirrors import Mirrors
from imagegen.table.load import load_table
from imagegen.table.standin import stand_in

CUDNN_DEVEL = "nvidia/cuda:12.4.1-cudnn-devel-ubuntu22.04"
REPOSITORY = "https://developer.download.nvidia.com/compute/cuda/repos"


def files_of(reference: str, arch: str = "amd64") -> dict[str, bytes]:
    entries = stand_in().image(reference, f"linux/{arch}").history[0].layer.contents.entries
    return {path: entry.content for path, entry in entries.items() if entry.kind == "file"}


def system_of(reference: str, arch: str = "amd64") -> AptSystem:
    files = files_of(reference, arch)
    texts = {path: content.decode() for path, content in files.items()}
    dpkg, lists = DpkgState.parse(texts["/var/lib/dpkg/status"], partial=True), []
    for entry in parse_sources(texts):
        listed, key = stand_in().package_list(entry, arch)
        assert key in trusted_keys(entry, files, dpkg.apt_version).keys
        lists.append(listed)
    return AptSystem(arch, dpkg=dpkg, lists=tuple(lists), preferences=parse_preferences(texts))


def install(reference: str, words: str):
    return simulate(
        system_of(reference), parse_command(["apt-get", "install", "-y", *words.split()], Config())
    )


def test_the_held_cudnn_conflict_shows_from_the_table_alone():
    outcome = install(CUDNN_DEVEL, "--no-upgrade cudnn9-cuda-12 libcublas-12-4 cuda-nvtx-12-4")
    assert outcome.verdict is Verdict.FAIL
    assert "libcudnn9-cuda-12 is held at 9.1.0.70-1" in outcome.problems[0].message


def test_its_fix_resolves():
    outcome = install(CUDNN_DEVEL, "cudnn9-cuda-12-4=9.1.0.70-1 libcudnn9-static-cuda-12=9.1.0.70-1")
    assert outcome.verdict is Verdict.OK
    assert {change.key for change in outcome.installed} == {"cudnn9-cuda-12-4", "libcudnn9-static-cuda-12"}


@pytest.mark.parametrize(
    ("image", "words", "verdict"),
    [
        ("12.4.1-devel-ubuntu22.04", "git build-essential", Verdict.OK),
        ("12.4.1-devel-ubuntu22.04", "no-such-package", Verdict.UNKNOWN),
        ("12.4.1-base-ubuntu22.04", "libnccl2=2.21.5-1+cuda12.4", Verdict.OK),
        ("12.4.1-base-ubuntu22.04", "libnccl2=2.21.4-1+cuda12.4", Verdict.UNKNOWN),
        ("12.4.1-base-ubuntu22.04", "libnccl2=2.32.3-1+cuda12.9", Verdict.UNKNOWN),
        ("12.4.1-base-ubuntu22.04", "libnccl2", Verdict.UNKNOWN),
        ("12.4.1-base-ubuntu22.04", "cudnn9-cuda-12", Verdict.UNKNOWN),
        ("13.0.2-base-ubuntu24.04", "cudnn9-cuda-13", Verdict.UNKNOWN),
        ("12.4.1-base-ubuntu22.04", "libnccl-dev=2.21.5-1+cuda12.4", Verdict.FAIL),
        ("12.4.1-runtime-ubuntu22.04", "libnccl2=2.23.4-1+cuda12.4", Verdict.FAIL),
        ("12.4.0-runtime-ubuntu22.04", "cuda-libraries-dev-12-4=12.4.1-1", Verdict.FAIL),
    ],
)
def test_a_partial_index_shows_conflicts_and_never_absence(image, words, verdict):
    assert install(f"nvidia/cuda:{image}", words).verdict is verdict


@pytest.mark.parametrize(
    ("image", "arch", "holds"),
    [
        ("12.4.1-base-ubuntu22.04", "amd64", ""),
        ("12.4.1-cudnn-runtime-ubuntu20.04", "arm64", "libcublas-12-4 libcudnn9-cuda-12 libnccl2"),
        (
            "11.8.0-cudnn8-devel-ubuntu22.04",
            "amd64",
            "libcublas-11-8 libcublas-dev-11-8 libcudnn8 libnccl-dev libnccl2",
        ),
        ("12.6.0-runtime-ubuntu24.04", "amd64", "libcublas-12-6 libnccl2"),
        ("12.6.0-runtime-ubuntu24.04", "arm64", "libcublas-12-6"),
        ("13.1.0-runtime-ubuntu24.04", "amd64", "libcublas-13-1"),
    ],
)
def test_holds_are_those_of_nvidias_recipes(image, arch, holds):
    assert sorted(system_of(f"nvidia/cuda:{image}", arch).dpkg.holds) == holds.split()


def test_env_is_that_of_nvidias_recipes():
    env = stand_in().image(f"docker.io/{CUDNN_DEVEL}", "linux/arm64").env
    assert (env["NVARCH"], env["NCCL_VERSION"], env["NV_CUDNN_VERSION"]) == ("sbsa", "2.21.5-1", "9.1.0.70-1")
    assert env["PATH"].startswith("/usr/local/nvidia/bin:/usr/local/cuda/bin:/usr/local/sbin:")


def test_the_repository_is_registered_as_on_that_ubuntu():
    assert "/etc/apt/preferences.d/cuda-repository-pin-600" in files_of(CUDNN_DEVEL)
    assert "/etc/apt/sources.list.d/cuda.list" in files_of("nvidia/cuda:12.8.1-base-ubuntu24.04")


@pytest.mark.parametrize("reference", ["ubuntu:jammy", "ubuntu:24.04", "rocm/dev-ubuntu-22.04:6.2-complete"])
def test_other_bases_have_ubuntus_packages(reference):
    assert install(reference, "git").verdict is Verdict.OK


@pytest.mark.parametrize(
    ("image", "arch", "code"),
    [
        ("12.4.0-cudnn8-devel-ubuntu22.04", "amd64", "image-not-found"),
        ("12.4.1-devel-ubuntu24.04", "amd64", "image-not-found"),
        ("11.8.0-devel-ubuntu18.04", "arm64", "platform-not-found"),
    ],
)
def test_a_tag_that_nvidia_never_published(image, arch, code):
    with pytest.raises(SourceError) as raised:
        stand_in().image(f"nvidia/cuda:{image}", f"linux/{arch}")
    assert (raised.value.finding.kind, raised.value.finding.code) == (Kind.ERROR, code)


@pytest.mark.parametrize(
    "reference",
    [
        "nvidia/cuda:13.9.0-devel-ubuntu24.04",
        "nvidia/cuda:13.2.1-cudnn-devel-ubuntu24.04",
        "nvidia/cuda:12.1.0-cudnn8-devel-ubuntu18.04",
        "nvidia/cuda:11.7.1-devel-ubuntu22.04",
        "nvidia/cuda:12.4.1-devel-ubi9",
        "nvidia/cuda:12.8.1-tensorrt-devel-ubuntu22.04",
        "rocm/dev-ubuntu-22.04:6.2.4",
        "example.invalid/nvidia/cuda:12.4.1-devel-ubuntu22.04",
        "ubuntu:latest",
    ],
)
def test_it_does_not_stand_in_for_what_it_knows_too_little_of(reference):
    assert stand_in().image(reference, "linux/amd64") is None


def test_a_mirrored_address_is_traced_to_its_origin():
    table = stand_in(Mirrors([("docker.io", "127.0.0.1:5000"), (REPOSITORY, "http://127.0.0.1:81/n")]))
    assert table.image(f"127.0.0.1:5000/{CUDNN_DEVEL}", "linux/amd64").env["CUDA_VERSION"] == "12.4.1"
    assert table.image("127.0.0.1:5000/library/ubuntu:22.04", "linux/amd64").partial
    listed, key = table.package_list(SourceEntry("http://127.0.0.1:81/n/ubuntu2204/sbsa", "/"), "arm64")
    assert {package.architecture for package in listed.index.find("libnccl2")} == {"arm64"}
    assert table.download("http://127.0.0.1:81/n/ubuntu2204/sbsa/3bf863cc.pub") == key


def test_downloads():
    deb = stand_in().download(f"{REPOSITORY}/ubuntu2404/sbsa/cuda-keyring_1.1-1_all.deb")
    assert b"ubuntu2404/sbsa/ /" in deb.entries["/etc/apt/sources.list.d/cuda-ubuntu2404-sbsa.list"].content
    assert b"Pin-Priority: 600" in stand_in().download(f"{REPOSITORY}/ubuntu2204/x86_64/cuda-ubuntu2204.pin")
    assert stand_in().download(f"{REPOSITORY}/ubuntu2204/aarch64/3bf863cc.pub") is None
    assert stand_in().download(f"{REPOSITORY}/ubuntu2204/x86_64/7fa2af80.pub") is None


def test_every_fact_has_a_source():
    table = load_table()
    rows = [*table.releases.values(), *table.builds, *table.wheels, *table.rules, *table.ubuntu.values()]
    assert len(rows) > 500
    assert all(len(row.source) > 10 for row in rows)
