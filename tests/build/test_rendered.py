"""Rendered Dockerfiles, really built against reconstructed repositories, and compared with the prediction."""

import json
from pathlib import Path

import pytest

from tests.generate.workflow.project import HOSTILE, imagegen, write
from tests.table.vendor import Vendors, cudnn, nccl, publish_new_release, tensorrt, toolkit

TOOLKIT = toolkit("12.4.1", "12.4.127-1", "12.4.5.8-1", "12.3.1.170-1", "12.2.5.30-1")
SHIPPED = [*TOOLKIT, *nccl("2.21.5-1+cuda12.4")]
OTHERS = [
    *(line for version in ("2.20.5-1+cuda12.4", "2.27.7-1+cuda13.0") for line in nccl(version)),
    *(line for version in ("9.3.0.75-1", "9.10.2.21-1", "9.12.0.46-1") for line in cudnn(version)),
    *(line for cuda in ("12.9", "13.0") for line in tensorrt(f"10.13.2.6-1+cuda{cuda}")),
]
HOLDS = ["libcublas-12-4", "libcublas-dev-12-4", "libnccl-dev", "libnccl2"]
ROCMINFO = "1.0.0.60200-66~22.04"
ROCM = [
    f"rocminfo {ROCMINFO}",
    *(
        f"{name} 6.2.0.60200-66~22.04 ; Depends: rocminfo (= {ROCMINFO})"
        for name in ("rocm-hip-runtime", "rocm-dev")
    ),
    "rocm-libs 6.2.0.60200-66~22.04",
    *(f"{name} 2.20.5.60200-66~22.04" for name in ("rccl", "rccl-dev")),
]


@pytest.fixture
def vendors(server, registry, debian_root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    running = Vendors(server, registry, debian_root)
    shipped_cudnn = cudnn("9.1.0.70-1")
    source = running.nvidia([*SHIPPED, *shipped_cudnn, *OTHERS]).source_line()
    running.image("library/ubuntu:22.04")
    running.image("nvidia/cuda:12.4.1-devel-ubuntu22.04", source, SHIPPED, HOLDS)
    holds = [*HOLDS, "libcudnn9-cuda-12"]
    running.image("nvidia/cuda:12.4.1-cudnn-devel-ubuntu22.04", source, [*SHIPPED, *shipped_cudnn], holds)
    return running


def build(engine, vendors: Vendors, values: str, more: str = "") -> tuple[str, dict[str, str]]:
    """The image, and what it gains over its base, which must be what `check` predicted."""
    write("matrices/m.yaml", f"matrix: {{ubuntu: 22.04, {values}}}\n{more}\n{vendors.matrix_key}")
    assert imagegen("render").exit_code == 0
    checked = imagegen("check", "--format", "json")
    assert checked.exit_code == 0, checked.output
    (path,) = Path("images").glob("*/Dockerfile")
    built = engine.build(path.read_text())
    assert built.ok, built.log
    base = engine.build(next(line for line in path.read_text().splitlines() if line.startswith("FROM")))
    gained = dict(engine.packages(built.image).items() - engine.packages(base.image).items())
    assert gained == json.loads(checked.stdout)["cells"][0]["packages"]
    return built.image, gained


def output(engine, image: str, *command: str) -> str:
    return engine.docker("run", "--rm", "--network=none", image, *command).stdout


def test_a_held_nccl_moves_and_is_held_again(engine, vendors):
    more = f"packages: [git]\nlabels:\n  note: |-\n    {HOSTILE}\\"
    image, gained = build(engine, vendors, "cuda: 12.4.1, nccl: 2.20.5", more)
    assert gained == {
        "git": "1:2.34.1-1",
        "libnccl2": "2.20.5-1+cuda12.4",
        "libnccl-dev": "2.20.5-1+cuda12.4",
    }
    assert output(engine, image, "apt-mark", "showhold").split() == sorted([*HOLDS, "libcudnn9-cuda-12"])
    assert json.loads(engine.docker("inspect", image).stdout)[0]["Config"]["Labels"]["note"] == f"{HOSTILE}\\"


@pytest.mark.parametrize(
    ("values", "more"),
    [("cuda: 12.4.1", "packages: [libcudnn9-cuda-12=9.10.2.21-1]"), ("cuda: 12.4.1, cudnn: 9.10.2", "")],
    ids=["held", "absent"],
)
def test_another_cudnn_comes_with_its_whole_chain(engine, vendors, values, more):
    image, gained = build(engine, vendors, values, more)
    assert gained == {f"libcudnn9{part}-cuda-12": "9.10.2.21-1" for part in ("", "-dev", "-headers")}
    assert "libcudnn9-cuda-12" in output(engine, image, "apt-mark", "showhold")


def test_plain_ubuntu_gets_what_nvidias_image_has(engine, vendors):
    image, gained = build(engine, vendors, "cuda: 12.4.1, arch: [amd64]", "base: ubuntu")
    assert gained == dict(line.split()[:2] for line in (*SHIPPED, *cudnn("9.1.0.70-1")))
    assert output(engine, image, "apt-mark", "showhold").split() == sorted([*HOLDS, "libcudnn9-cuda-12"])


def test_tensorrt_stays_at_one_version_beyond_what_the_table_names(engine, vendors):
    _, gained = build(engine, vendors, "cuda: 12.4.1, tensorrt: 10.13.2")
    assert gained == dict(line.split()[:2] for line in tensorrt("10.13.2.6-1+cuda12.9"))


def test_rocm_on_plain_ubuntu_ranks_amds_packages_above_ubuntus(engine, vendors):
    vendors.amd("6.2", ROCM)
    _, gained = build(engine, vendors, "rocm: 6.2.0", "base: ubuntu")
    assert gained == dict(line.split()[:2] for line in ROCM)


def test_rocm_on_amds_image_gains_rccl(engine, vendors):
    vendors.image("rocm/dev-ubuntu-22.04:6.2", vendors.amd("6.2", ROCM).source_line(), ROCM[:3])
    assert build(engine, vendors, "rocm: 6.2.0, flavor: runtime")[1] == {"rccl": "2.20.5.60200-66~22.04"}


def test_pytorch_is_installed_into_a_virtual_environment(engine, vendors, whole_world):
    """The base is Debian 12, so its real Python is 3.11."""
    address = f"{whole_world.server.url}/debian"
    files = {"/etc/apt/apt.conf.d/docker-no-languages": 'Acquire::Languages "none";\n'}
    vendors.image("nvidia/cuda:12.4.1-base-ubuntu22.04", f"deb {address} bookworm main\n", files=files)
    for name, version in {"torch": "2.5.1", "torchvision": "0.20.1", "torchaudio": "2.5.1"}.items():
        vendors.wheels("cu124", name, version, "cp310-cp310-linux_x86_64", "cp311-cp311-linux_x86_64")
    image, _ = build(engine, vendors, "cuda: 12.4.1, flavor: base, torch: 2.5, python: 3.11")
    script = "import sys, torch, torchvision; print(sys.prefix, torch.__version__, torchvision.__version__)"
    assert output(engine, image, "python", "-c", script) == "/opt/venv 2.5.1+cu124 0.20.1+cu124\n"


@pytest.mark.parametrize("base", ["nvidia", "ubuntu"])
def test_a_release_that_the_table_has_just_learned(engine, vendors, base):
    publish_new_release(vendors)
    assert imagegen("table", "update", *vendors.options).exit_code == 0
    _, gained = build(engine, vendors, "cuda: latest, nccl: 2.41", f"base: {base}")
    assert gained["libnccl2"] == "2.41.2-1+cuda13.9"
    assert gained.get("cuda-cudart-13-9") == ("13.9.11-1" if base == "ubuntu" else None)
