"""`table update` on PyPI, PyTorch's index and AMD's repository, and the note about newer releases."""

import json
from pathlib import Path

import pytest

from imagegen.errors import CannotWorkError
from imagegen.table import load
from imagegen.table.load import load_table
from tests.generate.workflow.project import imagegen, write
from tests.rig.server import status
from tests.table.plans import MATRIX, cell, dockerfile
from tests.table.vendor import Vendors, publish_new_release, publish_wheels

PYPI, WHL = "/pypi/simple", "/pytorch/whl"
LINUX = "cp312-cp312-manylinux_2_28_x86_64"


@pytest.fixture
def vendors(server, registry, impatient):
    running = Vendors(server, registry)
    publish_new_release(running)
    return running


def update(vendors):
    return imagegen("table", "update", *vendors.options)


def test_a_table_without_the_pypi_rows_learns_the_same_ones(vendors, monkeypatch):
    bundled = load_table().pypi
    for package in {package for package, _ in bundled}:
        rows = load_table().on_pypi(package).values()
        versions = {row.version: " and ".join(("numpy>=1", *row.requires)) for row in rows}
        publish_wheels(vendors.server, PYPI, package, versions | {"0.0.1": "", "99.0.0rc1": ""})
    monkeypatch.setattr(load, "BUNDLED_FILES", tuple(p for p in load.BUNDLED_FILES if p.name != "pypi.yaml"))
    assert (load_table().pypi, update(vendors).exit_code) == ({}, 0)
    assert {row[:3] for row in load_table().pypi.values()} == {row[:3] for row in bundled.values()}
    assert len(bundled) > 250


def test_a_new_major_release_brings_its_libraries_but_no_image(vendors):
    publish_wheels(vendors.server, PYPI, "cuda-toolkit", {"14.0.0": ""})
    publish_wheels(vendors.server, PYPI, "nvidia-cudnn-cu14", {"10.1.0.5": ""})
    requirement = 'cuda-toolkit[cublas] (==14.0.0) if platform_system == "Linux"'
    publish_wheels(vendors.server, PYPI, "torch", {"2.17.0": requirement}, LINUX)
    assert "learned nvidia-cudnn-cu14 on PyPI: 10.1.0.5\n" in update(vendors).stdout
    assert load_table().pypi["torch", "2.17.0"].requires == ("cuda-toolkit==14.0.0",)
    assert cell("cuda: latest").values["cuda"] == "13.9.0"
    assert update(vendors).stdout == "The table has all that was found.\n"


def test_pytorchs_index_gives_builds_with_what_goes_with_them(vendors):
    def publish(index, name, versions):
        publish_wheels(vendors.server, index, name, versions, LINUX)

    everywhere = [
        "2.9.1+cu129",
        "2.17.0+cu139",
        "2.17.0+rocm7.3.1",
        "2.17.0+cpu",
        "2.17.0+cu139.with.pypi.cudnn",
    ]
    publish(WHL, "torch", dict.fromkeys([*everywhere, "2.18.0rc1+cu139", "1.13.1+cu117"], ""))
    publish(f"{WHL}/cu129", "torchvision", {"0.24.1+cu129": "", "0.25.0+cu129": ""})
    publish(
        f"{WHL}/cu139", "torchvision", {"0.31.0+cu139": "torch (==2.17.0)", "0.32.0+cu139": "torch>=2.18"}
    )
    publish(f"{WHL}/cu139", "torchaudio", {"2.2.0": "", "2.11.1+cu139": "torch>=2.11"})
    publish_wheels(vendors.server, f"{WHL}/cu139", "torch", {"2.16.0+cu139": ""}, "cp312-cp312-win_amd64")
    assert [line for line in update(vendors).stdout.splitlines() if line.startswith("learned torch")] == [
        "learned torch 2.9.1 in cu129, torchvision 0.24.1",
        "learned torch 2.17.0 in cu139, torchvision 0.31.0, torchaudio 2.11.1",
        "learned torch 2.17.0 in rocm7.3.1",
    ]
    assert "torchvision==0.31.0" in dockerfile("cuda: 13.9, torch: latest")
    with pytest.raises(CannotWorkError, match=r"no build for CUDA 13.9.*source: index of .*/whl on 20"):
        cell("cuda: 13.9, torch: 2.16.0")
    assert update(vendors).stdout == "The table has all that was found.\n"


def test_an_index_that_is_read_only_in_part_rules_nothing_out(vendors):
    publish_wheels(vendors.server, WHL, "torch", {"2.17.0+cu139": ""}, LINUX)
    vendors.server.fail("/cu129/", status(503))
    result = update(vendors)
    assert (result.exit_code, result.stderr.count("HTTP 503")) == (0, 1)
    assert cell("cuda: 13.9, torch: 2.16.0").values["torch"] == "2.16.0"


def test_a_repository_that_was_read_rules_out_what_it_lacks(vendors):
    assert cell("cuda: 13.9.0, ubuntu: 22.04, nccl: 2.40.3").values["nccl"] == "2.40.3"
    update(vendors)
    with pytest.raises(CannotWorkError, match=r"there is no NCCL 2.40.3 .*source: index of .*x86_64 on 20"):
        cell("cuda: 13.9.0, nccl: 2.40.3")
    assert cell("cuda: 13.9.0, nccl: 2.41.3").values["nccl"] == "2.41.3"


@pytest.mark.parametrize("has_listing", [True, False])
def test_amds_repository_and_tags_give_rocm_releases(vendors, has_listing):
    for release in ("7.3", "7.2.4"):
        vendors.amd(release, ["rccl 2.28.3.70300-12~22.04"])
    vendors.amd("7.3", ["rccl 2.28.3.70300-12~24.04"], suite="noble")
    if has_listing:
        folders = ("..", "5.7", "7.2.4", "7.3", "7.4_rc1", "latest")
        vendors.server.files["/amd/rocm/apt/"] = "".join(
            f'<a href="{f}/">{f}/</a>\n' for f in folders
        ).encode()
    for tag in ("7.3", "7.3-complete", "latest"):
        vendors.image(f"rocm/dev-ubuntu-22.04:{tag}")
    assert "learned ROCm 7.3.0 on Ubuntu 22.04: runtime devel\n" in update(vendors).stdout
    assert cell("rocm: latest").recipe.base == "rocm/dev-ubuntu-22.04:7.3-complete"
    assert cell("rocm: 7.3, ubuntu: 24.04", "base: ubuntu").findings == ()
    row = load_table().releases["rocm", "7.2.4", "22.04", "amd64"]
    assert (row.contents, row.evidence, row.gone) == ({"rccl": "2.28.3"}, "listing", ("runtime", "devel"))
    assert update(vendors).stdout == "The table has all that was found.\n"


def test_the_other_sources_are_learned_when_the_registry_is_down(vendors):
    publish_wheels(vendors.server, PYPI, "cuda-toolkit", {"13.6.0": ""})
    vendors.registry.fail(".", status(503))
    assert update(vendors).exit_code == 3
    assert "13.6.0" in load_table().on_pypi("cuda-toolkit")
    assert "releases" not in Path("matrices/table/updates.yaml").read_text()


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("latest", "`cuda: latest` is 13.1.0 by the table, but the registry has 13.9.0"),
        ("13.1", "`cuda: 13.1` is 13.1.0 by the table, but the registry has 13.1.2"),
        ("'>=13.1'", "`cuda: >=13.1` is 13.1.0 by the table, but the registry has 13.1.2, 13.9.0"),
        ("13.1.0", None),
        ("12.4", None),
    ],
)
def test_check_says_when_the_registry_has_a_newer_release(vendors, value, message):
    for tag in ("13.1.0-base-ubuntu22.04", "13.1.2-base-ubuntu22.04", "14.0.0-base-ubuntu26.04"):
        vendors.image(f"nvidia/cuda:{tag}")
    write(MATRIX, f"matrix:\n  cuda: {value}\n  ubuntu: 22.04\n  flavor: base\n")

    def notes(*options):
        cells = json.loads(imagegen("check", "--format=json", *options).stdout)["cells"]
        return [each for cell in cells for each in cell["findings"] if each["code"] == "newer-release"]

    found = notes(*vendors.options)
    assert {(note["line"], note["message"]) for note in found} == ({(2, message)} if message else set())
    assert all("imagegen table update" in note["fix"] for note in found)
    assert notes("--offline", *vendors.options) == []


def test_a_newer_release_is_news_for_each_cell_that_could_take_it_and_not_for_a_child(vendors):
    for flavor in ("base", "runtime"):
        vendors.image(f"nvidia/cuda:13.1.0-{flavor}-ubuntu22.04")
    axes = "cuda: latest, ubuntu: 22.04, flavor: [base, runtime], cudnn: none, nccl: none"
    write("matrices/core.yaml", f"matrix: {{{axes}}}")
    write("matrices/app.yaml", "from: core\nmatrix: {cuda: '>=13'}")
    printed = imagegen("check", *vendors.options).stdout
    assert [line for line in printed.splitlines() if "newer-release" in line] == [
        "matrices/core.yaml:1  note[newer-release]  2 of 4 cells: matrix=core"
    ]


@pytest.mark.parametrize(("base", "notes"), [("nvidia/cuda:${cuda}-base-ubuntu22.04", 1), ("scratch", 0)])
def test_a_hand_written_file_is_told_too_if_it_starts_from_that_image(vendors, base, notes):
    vendors.image("nvidia/cuda:13.1.0-base-ubuntu22.04")
    write("Dockerfile", f"ARG cuda\nFROM {base}\n")
    write(MATRIX, "dockerfile: Dockerfile\nmatrix: {cuda: latest}\n")
    assert imagegen("check", *vendors.options).stdout.count("but the registry has 13.9.0") == notes
