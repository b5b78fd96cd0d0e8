"""`from`: which cells a child has, what they are called, and which are chosen."""

import json
from pathlib import Path

import pytest

from imagegen.errors import CannotWorkError, InputError
from imagegen.matrix.plans import plan_matrices
from tests.generate.workflow.conftest import in_empty_folder
from tests.generate.workflow.project import commit_all, git, imagegen, write

__all__ = ["in_empty_folder"]

CORE = """
image: ghcr.io/acme/core
matrix: {cuda: [12.6.3, 12.8.1], ubuntu: ["24.04"], flavor: [runtime], cudnn: [none]}
presets: {smoke: {only: [{cuda: "12.8"}]}}
"""
OLD, NEW = (f"cuda{version}-nocudnn-ubuntu24.04-runtime" for version in ("12.6.3", "12.8.1"))


def family(**files):
    for name, text in {"core": CORE, **files}.items():
        write(f"matrices/{name}.yaml", text)


def cells(name="app", **files):
    family(**files)
    return plan_matrices([Path(f"matrices/{name}.yaml")])[0].cells


def chosen(name, *options):
    result = imagegen("matrix", f"matrices/{name}.yaml", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["include"]


def test_a_child_has_a_cell_for_each_of_its_parents_times_its_own_axes():
    made = cells(app="from: core\nimage: ghcr.io/acme/app\nmatrix: {torch: [2.6, 2.7]}")
    assert [(cell.id, cell.parent.id) for cell in made] == [
        (f"app-{OLD}-torch2.6.0-amd64", f"{OLD}-amd64"),
        (f"app-{OLD}-torch2.7.1-amd64", f"{OLD}-amd64"),
        (f"app-{NEW}-torch2.7.1-amd64", f"{NEW}-amd64"),
    ]
    assert made[2].tags == ("ghcr.io/acme/app:12.8.1-runtime-ubuntu24.04-torch2.7.1",)
    assert made[2].values == {**made[2].parent.values, "torch": "2.7.1", "python": "3.12"}


def test_a_second_value_renames_nothing_in_a_child():
    one = cells(app="from: core\nmatrix: {hpcx: [2.26]}")
    two = cells(app="from: core\nmatrix: {hpcx: [2.26, 2.27]}")
    assert {cell.tags for cell in one} < {cell.tags for cell in two}


def test_parents_come_first_whatever_the_files_are_called():
    family(a="from: b", b="from: core.yaml", c="from: matrices/a.yaml", other="matrix: {cuda: 12.8.1}")
    assert [plan.file.name for plan in plan_matrices([])] == ["core", "b", "a", "c", "other"]
    assert chosen("c")[0]["needs"] == [f"a-{OLD}-amd64"]


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ("{cuda: ['12.8']}", [f"app-{NEW}"]),
        ("{cuda: ['>=12.7'], nccl: [auto], arch: [amd64]}", [f"app-{NEW}"]),
        ("{exclude: [{cuda: '12.6'}]}", [f"app-{NEW}"]),
        ("{n: [a, b], exclude: [{cuda: '12.6', n: a}]}", [f"app-{OLD}-b", f"app-{NEW}-a", f"app-{NEW}-b"]),
        ("{n: [a], include: [{cuda: '12.8', m: x}]}", [f"app-{OLD}-a", f"app-{NEW}-a-x"]),
        ("{include: [{cuda: '12.8', n: a}, {cuda: '12.8', n: b}]}", [f"app-{NEW}-a", f"app-{NEW}-b"]),
        ("{include: [{torch: '2.6'}]}", [f"app-{OLD}-torch2.6.0"]),
    ],
)
def test_a_key_that_the_parent_has_chooses_among_its_cells(matrix, expected):
    assert [cell.name for cell in cells(app=f"from: core\nmatrix: {matrix}")] == expected


@pytest.mark.parametrize(
    ("files", "error", "message"),
    [
        ({"app": "from: app"}, InputError, "app.yaml:1: 'from' goes in a circle: app -> app"),
        ({"app": "from: a", "a": "from: b", "b": "from: a"}, InputError, "circle: a -> b -> a"),
        ({"app": "from: cor"}, InputError, "has no 'cor'; did you mean 'core'"),
        ({"app": "from: ../matrices/core"}, InputError, "must name another matrix file"),
        ({"app": "from: ubuntu:24.04"}, InputError, "to build on an image"),
        ({"app": "from:\nmatrix: {cuda: 12.8}"}, InputError, "another matrix file, but is empty"),
        ({"app": "from: [core]"}, InputError, "'from' must be text"),
        ({"app": "from: core\nbase: ubuntu"}, InputError, "app.yaml:2: 'base' has no effect"),
        ({"app": "from: core\nimage: ghcr.io/acme/core"}, InputError, "two images would have the tag"),
        ({"app": "from: core\nmatrix: {exclude: [{cda: 1}]}"}, InputError, "did you mean 'cuda'"),
        ({"app": "from: core\nmatrix: {cuda: [13.0]}"}, CannotWorkError, "core has no cell with cuda=13.0"),
        ({"app": "from: core\nmatrix: {torch: [2.1]}"}, CannotWorkError, "torch 2.1 fits no cell"),
        ({"app": "from: core\nmatrix: {include: [{torch: 2.1}]}"}, CannotWorkError, "`include` cannot work"),
        (
            {"app": "from: a\nmatrix: {python: [3.13], python_source: [uv]}", "a": "from: core\npip: [x]"},
            CannotWorkError,
            "virtual environment is made with python3 already",
        ),
    ],
)
def test_refusals(files, error, message):
    with pytest.raises(error) as raised:
        cells(**files)
    assert message in str(raised.value)


def test_a_family_has_a_limit_to_its_depth():
    levels = {f"l{number}": f"from: {f'l{number - 1}' if number else 'core'}" for number in range(120)}
    assert len(cells("l20", **levels)) == 2
    with pytest.raises(InputError, match="limit of 100 levels"):
        cells("l119")


def test_a_hand_written_child_gets_its_parent_and_its_values_as_arguments():
    write("Dockerfile", "ARG BASE_IMAGE\nFROM ${BASE_IMAGE}\n")
    arguments = cells(app="from: core\ndockerfile: Dockerfile")[1].build_args
    assert (arguments["BASE_IMAGE"], arguments["cuda"]) == (
        "ghcr.io/acme/core:12.8.1-runtime-ubuntu24.04",
        "12.8.1",
    )
    write("Dockerfile", "FROM ubuntu:24.04\n")
    with pytest.raises(InputError, match="cannot get the parent's image"):
        cells()


def test_torch_on_a_hand_written_parent_needs_to_know_what_that_holds():
    write("Dockerfile", "FROM scratch")
    core, app = "dockerfile: Dockerfile\nmatrix: {cuda: [12.8.1], flavor: [ours]}", "from: core\nmatrix: {%s}"
    with pytest.raises(InputError, match="say what it holds with the axes 'ubuntu'"):
        cells(core=core, app=app % "torch: [2.7]")
    (made,) = cells(core=core, app=app % "torch: [2.7], ubuntu: [22.04]")
    assert made.values == {
        "cuda": "12.8.1",
        "flavor": "ours",
        "ubuntu": "22.04",
        "torch": "2.7.1",
        "python": "3.10",
    }


def test_a_hand_written_parents_python_is_taken_as_it_is():
    write("Dockerfile", "FROM scratch")
    core = "dockerfile: Dockerfile\nmatrix: {cuda: [12.8.1], ubuntu: [jammy], python: [3.11]}"
    (made,) = cells(core=core, app="from: core\nmatrix: {torch: [2.7]}")
    assert (made.findings, imagegen("render").exit_code) == ((), 0)
    assert "RUN python3 -m pip install" in made.dockerfile.read_text()


def test_selections_follow_the_family():
    family(app="from: core")
    assert [entry["id"] for entry in chosen("app", "--preset=smoke")] == [f"app-{NEW}-amd64"]
    assert [entry["id"] for entry in chosen("app", "--only=cuda=12.6")] == [f"app-{OLD}-amd64"]
    assert [entry["cuda"] for entry in chosen("app", "--set=cuda=12.9")] == ["12.9.1"]
    assert {entry["nccl"] for entry in chosen("app", "--set=nccl=2.25", "--set=cuda=12.8")} == {"2.25.1"}
    assert imagegen("matrix", "matrices/app.yaml", "--only=matrix=core").exit_code == 2


def test_what_is_built_on_an_optional_cell_is_optional():
    family(core=CORE + "optional: [{cuda: '12.6'}]", app="from: core")
    assert [entry["optional"] for entry in chosen("app")] == [True, False]


def test_a_change_chooses_the_cells_below_it_and_no_others():
    def changed():
        imagegen("render")
        since = {name: chosen(name, "--changed-since=HEAD") for name in ("core", "app", "tool")}
        commit_all()
        return {name: [entry["cuda"] for entry in entries] for name, entries in since.items() if entries}

    family(app="from: core", tool="from: app\ncopy: [{from: src/*.py, to: /app/}]")
    write("src/a.py", "")
    imagegen("render")
    commit_all()
    write("README.md", "")
    assert changed() == {}
    write("src/b.py", "")
    assert changed() == {"tool": ["12.6.3", "12.8.1"]}
    family(core=CORE + "packages: [{value: git, only: {cuda: '12.8'}}]")
    assert changed() == {name: ["12.8.1"] for name in ("core", "app", "tool")}


def test_the_commit_the_ref_and_the_date_enter_no_committed_file(monkeypatch):
    for name in ("GITHUB_SHA", "GITHUB_HEAD_REF", "GITHUB_REF_NAME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    family(app="from: core\ntags: ['{{ ref }}-{{ date }}-{{ commit }}-{{ cuda }}']")
    assert imagegen("render").exit_code == 0
    assert "needs a git commit" in imagegen("matrix", "matrices/app.yaml").stderr
    commit_all()
    git("switch", "--create", "fix/it's")
    assert chosen("app")[0]["tags"] == [f"app:fix-it-s-20231114-{git('rev-parse', 'HEAD')[:7]}-12.6.3"]
    assert imagegen("render", "--check").exit_code == 0


def test_a_report_names_a_files_cells_as_only_takes_them():
    family(app="from: core\nrun: [exit 1]")
    assert "2 of 4 cells: matrix=app\n" in imagegen("check", "--offline").stdout
    assert "2 cells: 2 fail" in imagegen("check", "--offline", "--only", "matrix=app").stdout


def test_a_list_gives_every_cell_the_same_keys():
    family(core="matrix: {cuda: [12.4.1, 12.8.1], ubuntu: [22.04, 24.04]}")
    assert imagegen("list").stdout.splitlines()[1:4] == [
        "  cuda=12.4.1 ubuntu=22.04",
        "  cuda=12.8.1 ubuntu=22.04",
        "  cuda=12.8.1 ubuntu=24.04",
    ]
