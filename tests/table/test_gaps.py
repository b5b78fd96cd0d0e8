"""The table refuses only what a complete source rules out. The rest goes to the live check."""

import json

import pytest

from imagegen.errors import CannotWorkError
from tests.generate.workflow.project import imagegen, write
from tests.table.plans import cell, dockerfile, plan


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ("cuda: 12.9, torch: 2.9.1", "torchaudio==2.9.1"),
        ("cuda: 12.9, torch: 2.10.0", "torchvision==0.25.0"),
        ("cuda: 12.9, torch: '2.10'", "whl/cu129"),
        ("cuda: 12.9, torch: 2.13.0", "torch==2.13.0"),
        ("cuda: '13.0', torch: 2.14.1", "torchvision==0.29.1"),
        ("cuda: 13.2.1, torch: 2.14.1", "torchaudio==2.11.1"),
        ("cuda: 13.1, torch: 2.14.1, torch_cuda: auto", "whl/cu130"),
        ("cuda: '13.0', torch: 2.15.0", "torch==2.15.0"),
        ("cuda: '13.0', cudnn: 9.18", "libcudnn9-cuda-13=9.18.*"),
        ("cuda: '13.0', cudnn: 9.18.1.3", "libcudnn9-cuda-13=9.18.1.3-1"),
        ("cuda: 12.4, nccl: 2.22.3", "libnccl2=2.22.3-1+cuda12.4"),
        ("cuda: 12.2.1", "12.2.1-cudnn8-devel-ubuntu22.04"),
        ("cuda: 11.7.1", "11.7.1-cudnn8-devel-ubuntu22.04"),
        ("cuda: 13.2.2", "13.2.2-cudnn-devel-ubuntu24.04"),
        ("cuda: 13.0.3, ubuntu: 26.04", "13.0.3-cudnn-devel-ubuntu26.04"),
    ],
)
def test_a_version_in_a_gap_is_rendered_and_is_unknown_offline(values, text):
    assert "beyond-table" in [finding.code for finding in cell(values).findings]
    assert text in dockerfile(values)
    assert imagegen("check", "--offline").exit_code == 3


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("cuda: '13.0', torch: 2.4.0", r"only for 11.8, 12.1, 12.4 \(source: PyTorch's index"),
        ("cuda: 12.1, torch: 2.6.0", r"no build for CUDA 12.1.*source: PyTorch's index"),
        ("cuda: 12.4, torch: 2.8.0", r"no build for CUDA 12.4.*source: .*RELEASE.md"),
        ("cuda: 13.1, torch: 2.13.0", r"no build for CUDA 13.1.*source: .*RELEASE.md"),
        ("cuda: 12.4, torch: 2.4.2", r"no torch 2.4.2 \(source: torch on PyPI.*did you mean 2.4.1"),
        ("cuda: '13.0', cudnn: 8.9.7.29", r"source: nvidia-cudnn-cu13 begins with 9.12.0.46"),
        ("cuda: 11.8, cudnn: 9.12.0.46", r"needs cuDNN 9.10 or older.*source: .*manifests/cudnn"),
        ("cuda: 12.7.0", r"no such release \(source: cuda-toolkit on PyPI"),
        ("cuda: 11.6.0", r"is gone from its registry \(end-of-life in "),
        ("cuda: 12.4.1, ubuntu: 24.04", r"source: .*dist/12.4.1"),
    ],
)
def test_a_refusal_names_the_complete_source(values, cause):
    with pytest.raises(CannotWorkError, match=cause):
        cell(values)


def test_a_range_takes_only_what_the_table_has():
    cells = plan("matrix: {cuda: [12.8, '13.0'], torch: '>=2.11,<2.13'}").cells
    pairs = [(each.values["cuda"], each.values["torch"]) for each in cells]
    assert pairs == [("12.8.1", "2.11.0"), ("13.0.2", "2.11.0"), ("13.0.2", "2.12.1")]


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("11.6.0-devel-ubuntu20.04", "image-not-found"),
        ("11.4.2-cudnn8-runtime-ubuntu18.04", "image-not-found"),
        ("11.6.2-devel-ubuntu20.04", "not-cached"),
    ],
)
def test_an_image_that_nvidia_has_deleted_is_not_found_offline(tag, code):
    write("Dockerfile", f"FROM nvidia/cuda:{tag}\n")
    (only,) = json.loads(imagegen("check", "-f", "Dockerfile", "--offline", "--format=json").stdout)["cells"]
    assert [finding["code"] for finding in only["findings"]] == [code]


def test_the_cu132_index_gets_the_torchaudio_that_it_has():
    assert "torchaudio==2.11.1" in dockerfile("cuda: 13.2.1, torch: 2.13.0")


def test_a_wheel_is_not_taken_for_a_deb_or_an_image():
    sheets = json.loads(imagegen("table", "--format=json").stdout)
    newest = {"cuda-toolkit": "13.5.1", "torch": "2.16.0", "nvidia-nccl-cu13": "2.32.7"}
    assert newest.items() <= {(row["package"], each) for row in sheets["pypi"] for each in row["versions"]}
    assert "13.5.1" not in {row["version"] for row in sheets["releases"]}
    assert "only a wheel, and no image or .deb, of CUDA 13.5.1" in cell("cuda: 13.5.1").findings[0].message
    assert cell("cuda: '13.0', cudnn: latest").values["cudnn"] == "9.20.0.48"
    answer = imagegen("table", "--only", "cuda=13.0,cudnn=9.29")
    assert (answer.exit_code, "has only a wheel, and no .deb, of cuDNN 9.29" in answer.stdout) == (3, True)


def test_latest_says_what_pypi_shows_beyond_it():
    cuda, nccl = plan("matrix: {cuda: latest, nccl: latest}").notes
    assert cuda.endswith("and has only a wheel of 13.5.1")
    assert nccl.startswith("nccl latest is 2.29.3, the table's newest build for CUDA 13.1; PyPI has 2.32.7")
    assert "has torch 2.16.0 from PyPI, but no build" in imagegen("table", "--only", "torch=2.16").stdout
