import json
import re

import pytest

from imagegen.errors import InputError
from imagegen.table.load import load_table
from imagegen.table.rules import toolchain_findings
from tests.generate.workflow.project import imagegen, write
from tests.table.plans import MATRIX, cell, dockerfile, plan

OVERLAY = "matrices/table/ours.yaml"
BUILDS = "format: 1\nbuilds: |\n  library, deb, for, seen, evidence, source\n"


def include(entry: str):
    write(MATRIX, f"matrix:\n  include:\n  - {{{entry}}}\n")
    return imagegen("render")


@pytest.mark.parametrize(
    ("entry", "reason", "nearest"),
    [
        (
            "cuda: '13.0', gpu_archs: '7.0'",
            "CUDA 13.0.2 needs GPU target 7.5,",
            "cuda=12.9.1; or gpu_archs=7.5",
        ),
        ("cuda: '12.4', gpu_archs: '10.0'", "9.0 or 9.0a, not 10.0", "cuda=12.8.0; or gpu_archs=9.0"),
        ("cuda: '12.4', gcc: 14", "needs GCC 13 or older, not 14", "cuda=12.8.0; or gcc=12"),
        ("cuda: '13.0', torch: 2.4.0", "no build for CUDA 13.0", "cuda=12.4.1; or torch=2.9.0"),
        ("rocm: '6.2', torch: 2.5.0, aotriton: 0.6b", "TensorView<0>", "aotriton=0.7b"),
        ("cuda: '13.0', gpu_archs: '7.0;8.0;9.0+PTX'", "not 7.0", "gpu_archs=8.0;9.0+PTX"),
        ("cuda: '13.0', driver: 550", "driver 580 or newer, not 550", "cuda=12.9.1; or driver=580"),
        ("cuda: '12.6', ubuntu: 20.04, torch: 2.8", "Python 3.9 or newer", "ubuntu=22.04"),
        ("cuda: '12.4', ubuntu: 24.04", "no CUDA 12.4.1 for Ubuntu 24.04", "ubuntu=22.04; or cuda=12.5.1"),
    ],
)
def test_refusals_give_the_reason_and_the_nearest_that_works(entry, reason, nearest):
    result = include(entry)
    assert result.exit_code == 1
    assert "m.yaml:3: this `include` cannot work" in result.stderr
    assert reason in result.stderr
    offered = result.stderr.partition("nearest that works: ")[2].strip().split("; or ")
    assert set(nearest.split("; or ")) <= set(offered)
    asked = {key: value.strip("'") for key, value in (pair.split(": ") for pair in entry.split(", "))}
    for change in offered:
        values = asked | dict(pair.split("=") for pair in change.split())
        assert include(json.dumps(values)[1:-1]).exit_code == 0


@pytest.mark.parametrize(
    "entry",
    [
        "cuda: '11.8', gpu_archs: '9.0'",
        "cuda: '13.0', gpu_archs: '7.5'",
        "cuda: '12.9', gpu_archs: '7.0', cudnn: none",
        "cuda: '12.8', gpu_archs: '10.0', gcc: 14",
        "cuda: '12.4', gcc: 12, torch: 2.4.0, driver: 550",
        "cuda: '13.0', torch: 2.9.0",
        "rocm: '6.2', torch: 2.5.0, aotriton: 0.7b",
        "rocm: '6.1', torch: 2.4.0, aotriton: 0.6b",
        "rocm: '6.1', torch: 2.4.0, aotriton: 0.7b, torch_source: amd",
    ],
)
def test_valid_neighbours_render_without_a_warning(entry):
    result = include(entry)
    assert result.exit_code == 0
    assert "warning" not in result.stderr


def test_every_entry_that_cannot_work_is_named():
    result = include("cuda: 12.4, gcc: 14}\n  - {cuda: 12.4}\n  - {cuda: 13.0, torch: 2.4")
    assert re.findall(r"m.yaml:(\d): this `include` cannot work", result.stderr) == ["3", "5"]


def test_amds_fork_has_rules_of_its_own_and_no_wheels():
    assert "AMD's fork uses" in include("rocm: 6.1, torch: 2.4.0, aotriton: 0.6b, torch_source: amd").stderr
    assert "pip install" not in dockerfile("rocm: 6.1, torch: 2.4.0, torch_source: amd")


def test_a_suffixed_target_is_its_own():
    assert "not 9.0a" in include("cuda: '11.8', gpu_archs: 9.0a").stderr


@pytest.mark.parametrize(
    "values",
    [
        "cuda: 13.5.0, gcc: 15",
        "cuda: 14.0.0, gpu_archs: '9.0'",
        "rocm: 7.1.1, torch: 2.10.0, aotriton: 0.11b",
        "rocm: 6.2, gpu_archs: gfx90a",
        "cuda: 12.4, ubuntu: 22.04, python: 3.12",
    ],
)
def test_a_missing_fact_is_a_warning(values):
    assert [each.code for each in cell(values).findings if each.severity == "warning"] == ["fact-missing"]


def test_python_is_ubuntus_by_default_and_read_as_typed():
    assert cell("cuda: 12.4, ubuntu: 22.04, torch: 2.5").values["python"] == "3.10"
    assert cell("cuda: 12.4, ubuntu: 22.04, torch: 2.5, python: 3.10").findings == ()


def test_a_range_of_torch_gives_each_minor():
    cells = plan("matrix: {cuda: 12.6, torch: '>=2.6,<2.9'}").cells
    assert [each.values["torch"] for each in cells] == ["2.6.0", "2.7.1", "2.8.0"]


def test_rules_hold_for_a_hand_written_file_in_a_matrix():
    planned = plan("dockerfile: Dockerfile\nmatrix: {torch: [2.4.0, 2.5.0], aotriton: [0.6b, 0.7b]}")
    assert [each.name for each in planned.cells] == ["torch2.4.0-aotriton0.6b", "torch2.5.0-aotriton0.7b"]


def test_a_dockerfiles_own_targets_get_warnings():
    env = {"TORCH_CUDA_ARCH_LIST": "7.0 8.0 Ampere", "CUDAARCHS": "75-real;native;121"}
    found = toolchain_findings(load_table(), "13.0.2", env, gcc="16")
    assert [(name, finding.severity) for name, finding in found] == [
        ("gcc", "warning"),
        ("TORCH_CUDA_ARCH_LIST", "warning"),
    ]
    assert "not 7.0:" in found[1][1].message


def test_users_add_rules_and_take_bundled_ones_away():
    write(
        OVERLAY,
        """
        format: 1
        rules:
          torch-2.4-aotriton:
          our-fork:
            when: {torch: 2.4}
            require: {aotriton: ">= 0.7b"}
            reason: our fork needs it
            source: our own build
        """,
    )
    refused = include("rocm: 6.1, torch: 2.4.0, aotriton: 0.6b")
    assert "AOTriton 0.7b or newer, not 0.6b: our fork needs it (source: our own build)" in refused.stderr
    assert include("rocm: 6.1, torch: 2.4.0, aotriton: 0.7b").exit_code == 0


def test_a_new_stack_takes_a_data_file_and_a_template():
    write(
        OVERLAY,
        """
        format: 1
        stacks:
          acme:
            title: Acme
            vendor: Acme
            template: acme.j2
            flavors: runtime
            architectures: amd64
            image: acme.invalid/sdk:{version}-{variant}-{ubuntu}
            repository:
              url: https://acme.invalid/{version}
              suite: /
              key: https://acme.invalid/key
              pin: release o=Acme
            layers: [{flavor: runtime, packages: ["acme-runtime={version}-1; held"]}]
            source: an example
        releases: |
          stack, version, ubuntu, arch, images, contents, evidence, source
          acme, 2.1.0, 24.04, amd64, runtime, , user, an example
        """,
    )
    write(
        "dockerfiles/acme.j2",
        '{% extends "image.Dockerfile.j2" %}{% block extra %}ENV ACME={{ acme }}\n{% endblock %}',
    )
    assert "FROM acme.invalid/sdk:2.1.0-runtime-24.04\nENV ACME=2.1.0" in dockerfile("acme: 2")
    assert "acme-runtime=2.1.0-1" in dockerfile("acme: 2", "base: ubuntu")
    assert imagegen("check", "--offline").exit_code == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules: {}", ":1: a file of the table must say `format: 1`"),
        ("format: 2\nnews: 1", ":1: has format 2, and this imagegen reads 1"),
        ("format: 1\nrule: {}", ":2: unknown key 'rule'; did you mean 'rules'"),
        ("format: 1\nrules:\n  a: {require: {gcc: 12}, reason: r}", ":3: 'a' has no 'source'"),
        (
            "format: 1\nrules:\n  a: {require: {gccc: 12}, reason: r, source: s}",
            ":3: the table has no axis 'gccc'",
        ),
        (
            "format: 1\nrules:\n  a: {require: {gcc: '>=x'}, reason: r, source: s}",
            ":3: '>=x' is not a version",
        ),
        ("format: 1\nbuilds: [a]", ":2: 'builds' must be text"),
        ("format: 1\nbuilds: |\n  library, deb", ":3: the first row must name the columns"),
        (BUILDS + "\n  nccl, 1", ":5: the row has 2 values"),
        (BUILDS + "  nccl, $(x), 12, , user, s", ":4: 'deb' must"),
        (BUILDS + "  nccl, 1, 12, , user,", ":4: 'source' must"),
        (BUILDS + "  ncl, 1, 12, , user, s", ":4: the table has no library"),
    ],
)
def test_mistakes_in_the_overlay(text, message):
    write(OVERLAY, text)
    with pytest.raises(InputError, match=re.escape(OVERLAY + message)):
        load_table()


def test_the_nearest_for_a_range_starts_from_the_release_that_was_refused():
    said = include("cuda: '>=12.8,<13.1', gpu_archs: '7.0'").stderr
    assert "CUDA 13.0.2 needs GPU target" in said
    assert "cuda=12.9.1" in said.partition("nearest that works: ")[2]
