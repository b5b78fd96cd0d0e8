"""`torch_cuda`, `python_source`, and an overlay that adds one library."""

import pytest

from imagegen.errors import CannotWorkError
from imagegen.table.load import load_table
from tests.generate.workflow.project import write
from tests.table.plans import cell, dockerfile

UCX = """
format: 1
stacks:
  cuda:
    libraries:
      ucx: {title: UCX, digits: 3, source: our mirror, layers: [{flavor: runtime, packages: [ucx]}]}
builds: |
  library, deb, for, seen, evidence, source
  ucx, 1.18.0-1, 12.4, 22.04/amd64, user, our mirror
"""


@pytest.mark.parametrize("spelling", ["12.8", "cu128", "128", "12.8.1", "auto"])
def test_wheels_for_another_cuda_minor(spelling):
    values = f"cuda: 12.9, torch: 2.7.1, torch_cuda: {spelling}"
    made = cell(values)
    assert (made.values["torch_cuda"], made.findings) == ("12.8", ())
    assert "download.pytorch.org/whl/cu128 " in dockerfile(values)


def test_a_refusal_names_torch_cuda_as_a_way_out():
    with pytest.raises(CannotWorkError, match=r"torch_cuda=12\.8"):
        cell("cuda: 12.9, torch: 2.7.1")


def test_wheels_for_another_major_cannot_be_compiled_against():
    (note,) = cell("cuda: 13.0, torch: 2.7.1, torch_cuda: 12.8").findings
    assert (note.severity, "no extension" in note.message) == ("note", True)


def test_torch_cuda_is_not_for_rocm():
    with pytest.raises(CannotWorkError, match="is for CUDA, not for ROCm"):
        cell("rocm: 6.4, torch: 2.8, torch_cuda: 12.8")


@pytest.mark.parametrize(("source", "warnings"), [("ubuntu", 1), ("deadsnakes", 0), ("uv", 0)])
def test_the_python_311_of_2204_is_a_release_candidate(source, warnings):
    found = cell(f"cuda: 12.8, ubuntu: 22.04, python: 3.11, python_source: {source}").findings
    assert ["3.11.0rc1" in finding.message for finding in found] == [True] * warnings


def test_an_overlay_adds_one_library_to_the_bundled_stack():
    write("matrices/table/ucx.yaml", UCX)
    assert list(load_table().stacks["cuda"].libraries) == ["cudnn", "nccl", "tensorrt", "ucx"]
    assert cell("cuda: 12.4.1, ucx: 1.18").name == "cuda12.4.1-ucx1.18.0-ubuntu22.04-devel"
    assert " ucx=1.18.0-1 " in dockerfile("cuda: 12.4.1, ucx: 1.18")
