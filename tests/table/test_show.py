import json

import pytest

from tests.generate.workflow.project import imagegen
from tests.table.plans import ROOT


def ask(question: str) -> dict:
    return json.loads(imagegen("table", "--only", question, "--format", "json").stdout)


def test_which_cuda_for_a_torch_a_driver_and_a_gpu():
    answer = ask("torch=2.8,driver=550,gpu_archs=sm_90")
    assert {row["version"][:4] for row in answer["releases"]} == {"12.6", "12.8", "12.9"}
    assert {row["index"] for row in answer["wheels"]} == {"cu126", "cu128", "cu129"}
    (reason,) = answer["why_not"]
    assert reason.startswith("torch 2.8 has no build for CUDA 11.8 / 12.0 / ")


def test_why_not():
    result = imagegen("table", "--only", "cuda=13.0", "--only", "gpu_archs=7.0")
    assert result.exit_code == 1
    assert "not 7.0" in result.stdout
    assert "nearest that works: cuda=12.9.1; or gpu_archs=7.5" in result.stdout


def test_a_release_with_its_contents_and_its_source():
    (row,) = ask("cuda=12.4.1,ubuntu=jammy")["releases"]
    assert row["contents"] == {"nccl": "2.21.5-1+cuda12.4", "cudnn": "9.1.0.70-1"}
    assert (row["ubuntu"], row["arch"]) == (["22.04"], ["amd64", "arm64"])
    assert row["source"].endswith("dist/12.4.1/@9257ca04")


def test_any_ubuntu_narrows_nothing():
    assert ask("rocm=6.1.0,ubuntu=latest") == ask("rocm=6.1.0")


def test_builds_of_one_library():
    answer = ask("nccl=2.21.5")
    assert [row["for"] for row in answer["builds"]] == ["12.2", "12.4", "12.5"]


def test_show_picks_the_parts():
    text = imagegen("table", "--show", "ubuntu").stdout
    assert "noble" in text
    assert "cudnn" not in text


@pytest.mark.parametrize(
    ("question", "status", "message"),
    [
        ("cudaa=12", 2, "did you mean 'cuda'"),
        ("cuda=twelve", 2, "takes a version"),
        ("cuda=12.7", 1, "the table has no CUDA 12.7"),
        ("cuda=14.0.0", 3, "a live check decides"),
        ("cuda=12.4,ubuntu=24.04", 1, "only for 20.04, 22.04"),
    ],
)
def test_questions_without_an_answer(question, status, message):
    result = imagegen("table", "--only", question)
    assert (result.exit_code, message in result.output) == (status, True)


def test_the_compatibility_page_is_current(refreshed_table):
    page = (ROOT / "docs/compatibility.md").read_text()
    assert page == imagegen("table", "--format", "markdown").stdout, "run `make compatibility`"
