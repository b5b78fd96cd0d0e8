"""Expected versions are those of NVIDIA's recipes."""

import re

import pytest

from imagegen.errors import CannotWorkError, InputError
from tests.generate.workflow.project import HOSTILE, imagegen, write
from tests.table.plans import MATRIX, cell, plan


@pytest.mark.parametrize(
    ("asked", "releases", "passed_over"),
    [
        ("12.4.0", ["12.4.0"], None),
        ("12.4", ["12.4.1"], None),
        ("12.8", ["12.8.1"], "12.8.2"),
        ("12", ["12.9.1"], "12.9.2"),
        ('">=13.0,<13.2"', ["13.0.2", "13.1.0"], "13.0.3, 13.1.2"),
        ("latest", ["13.1.0"], "13.5.0"),
        ("13.2", ["13.2.1"], None),
        ("[12.4, 12.4.1]", ["12.4.1"], None),
    ],
)
def test_releases_are_picked_among_those_that_the_table_describes(asked, releases, passed_over):
    planned = plan(f"matrix: {{cuda: {asked}, ubuntu: 22.04}}")
    assert [each.values["cuda"] for each in planned.cells] == releases
    assert [passed_over in note for note in planned.notes] == ([True] if passed_over else [])


@pytest.mark.parametrize(
    ("values", "base", "cudnn", "nccl"),
    [
        ("cuda: 12.4.1, ubuntu: 22.04", "12.4.1-cudnn-devel-ubuntu22.04", "9.1.0.70", "2.21.5"),
        ("cuda: 12.3.2, ubuntu: 22.04", "12.3.2-cudnn9-devel-ubuntu22.04", "9.0.0.312", "2.20.3"),
        ("cuda: 11.8, ubuntu: 20.04", "11.8.0-cudnn8-devel-ubuntu20.04", "8.9.6.50", "2.16.2"),
        ("cuda: 11.8, ubuntu: 22.04", "11.8.0-cudnn8-devel-ubuntu22.04", "8.9.6.50", "2.15.5"),
        ("cuda: 12.4.1, flavor: base", "12.4.1-base-ubuntu22.04", "none", "none"),
        ("cuda: 12.4.1, cudnn: none", "12.4.1-devel-ubuntu22.04", "none", "2.21.5"),
        ("cuda: 12.4.1, cudnn: 9.3", "12.4.1-devel-ubuntu22.04", "9.3.0.75", "2.21.5"),
        ("cuda: 12.4.1, cudnn: 9.1.0.70", "12.4.1-cudnn-devel-ubuntu22.04", "9.1.0.70", "2.21.5"),
        ("cuda: 12.2.0, ubuntu: 22.04", "12.2.0-devel-ubuntu22.04", "9.25.0.15", "2.23.4"),
        ("cuda: 13.1.0, ubuntu: 22.04", "13.1.0-devel-ubuntu22.04", "9.20.0.48", "2.29.3"),
        ("cuda: 13.2.1, ubuntu: 24.04", "13.2.1-cudnn-devel-ubuntu24.04", "9.20.0.48", "2.30.4"),
        ("cuda: 13.9.0, ubuntu: 24.04", "13.9.0-cudnn-devel-ubuntu24.04", "auto", "auto"),
    ],
)
def test_auto_is_what_nvidia_ships_or_else_the_newest_known(values, base, cudnn, nccl):
    only = cell(values)
    assert (only.recipe.base, only.values["cudnn"], only.values["nccl"]) == (
        f"nvidia/cuda:{base}",
        cudnn,
        nccl,
    )


@pytest.mark.parametrize(
    ("asked", "deb"),
    [
        ("2.20", "2.20.5-1+cuda12.4"),
        ("2.21.5-1", "2.21.5-1+cuda12.4"),
        ("2.22.3-1+cuda12.6", "2.22.3-1+cuda12.6"),
        ("2.99.1", "2.99.1-1+cuda12.4"),
        ("2.99", "2.99.*-1+cuda12.4"),
    ],
)
def test_a_library_version_becomes_a_deb_version(asked, deb):
    assert cell(f"cuda: 12.4.1, nccl: {asked}").recipe.builds["nccl"].deb == deb


def test_a_release_newer_than_the_table_is_left_to_a_live_check():
    (finding,) = cell("cuda: 14.0.0, ubuntu: 24.04").findings
    assert (finding.code, finding.severity, finding.line) == ("beyond-table", "note", 1)


def test_combinations_that_cannot_work_are_dropped_with_their_reasons():
    planned = plan("matrix: {cuda: [12.4.1, 13.0.2], ubuntu: [22.04, 24.04], cudnn: [auto, 8]}")
    assert [each.id for each in planned.cells] == [
        "cuda12.4.1-ubuntu22.04-devel-amd64",
        "cuda12.4.1-cudnn8.9.7.29-ubuntu22.04-devel-amd64",
        "cuda13.0.2-ubuntu22.04-devel-amd64",
        "cuda13.0.2-ubuntu24.04-devel-amd64",
    ]
    reasons = [reason for _, reason in planned.dropped]
    assert reasons[0].startswith("NVIDIA has no CUDA 12.4.1 for Ubuntu 24.04, only for 20.04, 22.04 (source")
    assert reasons[-1].startswith("there is no cuDNN 8 for CUDA 13.0")


def test_a_value_that_fits_no_cell_is_judged_before_exclude():
    text = "matrix:\n  cuda: [12.4.1]\n  ubuntu:\n  - 22.04\n  - 24.04\n  exclude: [{ubuntu: 24.04}]"
    with pytest.raises(CannotWorkError, match=r"(?s)m.yaml:5: ubuntu 24.04 fits no cell.*cuda=12.5.1"):
        plan(text)


def test_a_value_may_be_excluded_from_every_cell_that_it_fits():
    planned = plan("matrix: {cuda: [12.4.1, 12.8], ubuntu: [22.04, noble], exclude: [{cuda: 12.8}]}")
    assert [each.name for each in planned.cells] == ["cuda12.4.1-ubuntu22.04-devel"]


def test_set_is_a_selection_and_faults_no_other_axis():
    write(MATRIX, "matrix: {cuda: [12.4.1, 12.8], ubuntu: [22.04]}")
    result = imagegen("matrix", MATRIX, "--set", "ubuntu=24.04")
    assert result.exit_code == 0
    assert re.findall(r'"id": "(.*?)"', result.stdout) == ["cuda12.8.1-ubuntu24.04-devel-amd64"]


def test_an_include_that_spoils_a_combination_is_an_error():
    with pytest.raises(CannotWorkError, match=r"(?s):4: this `include` cannot work.*GCC 13 or older"):
        plan("matrix:\n  cuda: [12.4.1, 12.8]\n  include:\n  - {cuda: 12.4, gcc: 14}")


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ("cuda: 12.7", CannotWorkError, "no CUDA 12.7; did you mean 12."),
        ("cuda: 12.4.7", CannotWorkError, "did you mean 12.4.1"),
        ("cuda: 12.4, nccl: 2.22", CannotWorkError, "only for 12.5, 12.6; for CUDA 12.4 it has 2.2"),
        ("cuda: 12.4, nccl: 2.27.7-1+cuda13.0", CannotWorkError, "not built for CUDA 12"),
        ("cuda: 11.8, ubuntu: 18.04, arch: arm64", CannotWorkError, "no CUDA 11.8.0 for arm64"),
        ("rocm: 6.2, arch: arm64", CannotWorkError, "ROCm is for amd64 only"),
        ("rocm: 6.2, flavor: base", CannotWorkError, "ROCm has the flavors runtime, devel"),
        ("rocm: 6.2, cudnn: 9", CannotWorkError, "cuDNN is for CUDA"),
        ("cuda: 12.4, cudn: 9", InputError, "unknown axis 'cudn'; did you mean 'cudnn'"),
        ("cuda: 12.4, flavor: devl", InputError, "did you mean 'devel'"),
        ("cuda: 12.4, ubuntu: jamy", InputError, "did you mean 'jammy'"),
        ("cuda: lates", InputError, "did you mean 'latest'"),
        ('cuda: ">=new"', InputError, "is not a version"),
        ("cuda: 12.4, gcc: '12; id'", InputError, "a major version"),
        ("cuda: 12.4, gpu_archs: '$(id)'", InputError, "a list such as"),
        ("cuda: [{a: b}]", InputError, "must be text"),
        ("cuda: 12.4, exclude: [{cuda: twelve}]", InputError, "takes a version"),
        ("cuda: 12.4, exclude: [{cuda: 12}]", InputError, "leaves no cell"),
        ("ubuntu: 22.04", InputError, "each cell needs `cuda` or `rocm`"),
        ("cuda: 12.4, rocm: 6.2", InputError, "not both"),
    ],
)
def test_errors_name_the_line_and_the_cause(values, error, message):
    with pytest.raises(error, match=f"(?s)m.yaml:2: .*{re.escape(message)}"):
        plan(f"# a comment\nmatrix: {{{values}}}")


def test_other_spellings_give_the_same_cells():
    clean = plan("matrix: {cuda: ['12.4.1'], ubuntu: ['22.04'], arch: [amd64], flavor: [devel]}").cells
    assert plan("matrix: {cuda: 12.4.1, ubuntu: Jammy, arch: x86_64, flavor: Devel}").cells == clean


def test_architectures_share_an_image_and_where_possible_its_dockerfile():
    alike = plan("matrix: {cuda: 12.6.3, ubuntu: 24.04, arch: [amd64, arm64]}").cells
    # NVIDIA's arm64 image of this release has no NCCL.
    unlike = plan("matrix: {cuda: 12.6.0, ubuntu: 24.04, arch: [amd64, arm64]}").cells
    assert len({(each.name, each.tags, each.dockerfile) for each in alike}) == 1
    assert len({(each.name, each.tags) for each in unlike}) == 1
    assert len({each.dockerfile for each in unlike}) == 2


def test_default_tags_are_in_nvidias_style():
    cells = plan("image: r/i\nmatrix: {cuda: 12.4.1, cudnn: [auto, none, 9.3], flavor: runtime}").cells
    assert [each.tags[0].removeprefix("r/i:") for each in cells] == [
        "12.4.1-cudnn-runtime-ubuntu22.04",
        "12.4.1-runtime-ubuntu22.04",
        "12.4.1-cudnn9.3.0.75-runtime-ubuntu22.04",
    ]


def test_tags_are_templates():
    tags = "image: r/i\ntags: ['{{ tag }}', 'cu{{ cuda | replace(\".\", \"\") }}', '${{ matrix.flavor }}']"
    assert cell("cuda: 12.4", tags).tags == ("r/i:12.4.1-cudnn-devel-ubuntu22.04", "r/i:cu1241", "r/i:devel")


@pytest.mark.parametrize(
    ("tag", "message"),
    [
        ("{{ cuda }}", "two images would have the tag m:12.4.1"),
        ("{{ cudaa }}", "'cudaa' is undefined; did you mean 'cuda'"),
        ("{cuda}", "a value is written {{ cuda }}"),
        ("{{ cuda.__class__ }}", "unsafe"),
    ],
)
def test_bad_tags(tag, message):
    with pytest.raises(InputError, match=f"m.yaml:2: .*{re.escape(message)}"):
        plan(f"matrix: {{cuda: 12.4, flavor: [runtime, devel]}}\ntags: ['{tag}']")


def test_own_axes_tell_images_apart_with_safe_names():
    values = [HOSTILE, "../../up", "A", "a"]
    cells = plan(
        "matrix:\n  cuda: 12.4\n  note:\n" + "".join(f"  - |-\n    {value}\n" for value in values)
    ).cells
    assert [each.values["note"] for each in cells] == values
    assert len({each.id.lower() for each in cells}) == len({each.tags for each in cells}) == len(values)
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9._-]*", each.id) for each in cells)
    assert {str(each.dockerfile.parent.parent) for each in cells} == {"images"}


def test_a_hand_written_file_gets_every_axis_as_a_build_argument():
    more = "dockerfile: docker/Dockerfile\nbuild_args: {BASE: 'x:${{ matrix.cuda }}'}"
    only = cell("cuda: 12.8, cudnn: auto, nccl: 2.21.5-1, flavor: cudnn-devel, arch: arm64", more)
    assert only.build_args == {
        "cuda": "12.8.1",
        "cudnn": "9.8.0.87",
        "nccl": "2.21.5-1",
        "flavor": "cudnn-devel",
        "arch": "arm64",
        "BASE": "x:12.8.1",
    }
    assert (only.platform, str(only.context), only.recipe) == ("linux/arm64", "docker", None)


def test_a_hand_written_file_needs_no_gpu_axis_and_no_release_that_the_table_knows():
    cells = plan("dockerfile: Dockerfile\nmatrix: {tool: [jq, tini], cuda: [11.7.1]}").cells
    assert [each.id for each in cells] == ["jq-cuda11.7.1-amd64", "tini-cuda11.7.1-amd64"]
    assert cell("tool: jq", "dockerfile: Dockerfile").build_args == {"tool": "jq"}


@pytest.mark.parametrize(
    ("asked", "ubuntu"), [("", "24.04"), ("python: 3.10", "22.04"), ("gcc: 11", "22.04")]
)
def test_the_default_ubuntu_is_the_newest_that_has_what_is_asked_for(asked, ubuntu):
    assert cell(f"cuda: 12.8.1, {asked}").values["ubuntu"] == ubuntu


@pytest.mark.parametrize("more", ["", "dockerfile: Dockerfile"])
def test_a_platform_axis_does_not_pass_for_the_architecture(more):
    with pytest.raises(InputError, match="the axis for that is 'arch'"):
        cell("cuda: 12.8.1, platform: [linux/arm64]", more)
