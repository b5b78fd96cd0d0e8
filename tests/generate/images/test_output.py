import json
import shutil
import subprocess
from pathlib import Path

import pytest

from imagegen.generate.images.project import remote_source
from tests.generate.workflow.project import HOSTILE, imagegen, write
from tests.rig.tools import require
from tests.table.plans import MATRIX, ROOT

TWO = "matrix: {cuda: 12.4, flavor: [runtime, devel], arch: [amd64, arm64]}"
DEVEL = Path("images/m-cuda12.4.1-ubuntu22.04-devel/Dockerfile")
RUNTIME = Path("images/m-cuda12.4.1-ubuntu22.04-runtime/Dockerfile")
BAKE = Path("images/docker-bake.json")


def tree() -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in Path("images").rglob("*") if path.is_file()}


@pytest.fixture
def rendered():
    write(MATRIX, TWO)
    assert imagegen("render").exit_code == 0
    return tree()


def test_the_result_does_not_depend_on_how_the_matrix_is_named(rendered):
    assert set(rendered) == {DEVEL, RUNTIME, BAKE}
    assert imagegen("render", "--check", Path(MATRIX).absolute()).exit_code == 0


@pytest.mark.parametrize("path", [DEVEL, BAKE])
@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text(path.read_text() + "# mine\n")])
def test_check_reports_drift_and_render_mends_it(rendered, path, spoil):
    spoil(path)
    spoiled = tree()
    result = imagegen("render", "--check")
    assert (result.exit_code, result.stdout, tree()) == (1, f"out of date: {path}\n", spoiled)
    imagegen("render")
    assert tree() == rendered


def test_a_checkout_with_crlf_is_no_drift(rendered):
    DEVEL.write_bytes(rendered[DEVEL].replace(b"\n", b"\r\n"))
    assert imagegen("render", "--check").exit_code == 0


def test_stale_files_go_and_the_users_stay(rendered):
    own = [write("images/mine/Dockerfile", DEVEL.read_text()), write(DEVEL.with_name("notes"), "mine")]
    write(MATRIX, "matrix: {cuda: 12.4, flavor: base}")
    assert f"stale: {DEVEL}" in imagegen("render", "--check").stdout
    imagegen("render")
    assert set(tree()) == {*own, BAKE, Path("images/m-cuda12.4.1-ubuntu22.04-base/Dockerfile")}
    assert not RUNTIME.parent.exists()


def test_a_selection_removes_nothing(rendered):
    assert imagegen("render", "--only", "flavor=devel", "--only", "arch=arm64").exit_code == 0
    assert tree() == rendered


def test_one_matrix_leaves_anothers_files_until_that_is_deleted(rendered):
    other = write("matrices/other.yaml", TWO)
    imagegen("render", other)
    assert len(tree()) == len(json.loads(BAKE.read_text())["target"]) + 1 == 5
    assert imagegen("render", "--check").exit_code == 0
    other.unlink()
    imagegen("render")
    assert tree() == rendered


@pytest.mark.parametrize("path", [DEVEL, BAKE])
def test_a_users_file_is_never_replaced(path):
    write(MATRIX, TWO)
    write(path, "{}")
    result = imagegen("render")
    assert (result.exit_code, tree()) == (2, {path: b"{}"})
    assert f"{path}: was not written by imagegen" in result.stderr


def test_an_error_leaves_everything_as_it_was(rendered):
    write("own.j2", "{% if flavor == 'devel' %}{{ missing }}{% endif %}")
    write(MATRIX, f"{TWO}\ntemplate: own.j2")
    assert (imagegen("render").exit_code, tree()) == (2, rendered)


def test_two_matrices_cannot_share_a_tag():
    for name in "ab":
        write(f"matrices/{name}.yaml", f"image: r/i\n{TWO}")
    assert "an image of matrices/a.yaml has the tag r/i:12.4.1-cudnn-" in imagegen("render").stderr


@pytest.mark.real
def test_buildx_reads_the_bake_file():
    shutil.copytree(ROOT / "matrices", "matrices", ignore=shutil.ignore_patterns("table"))
    write("docker/Dockerfile", "FROM scratch")
    value = HOSTILE + " ${HOME} %{ if }"
    axes = f"arch: [amd64, arm64]\n  note: |-\n    {value}"
    write(
        MATRIX,
        f"dockerfile: docker/Dockerfile\ncontext: .\nmatrix:\n  {axes}",
    )
    assert imagegen("render", "--out", "out").exit_code == 0
    command = [require("docker-buildx"), "bake", "--file", "out/docker-bake.json", "--print"]
    targets = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["target"]
    assert all(Path(target["context"], target["dockerfile"]).is_file() for target in targets.values())
    assert targets["cuda-cuda12_8_1-ubuntu24_04-devel"]["platforms"] == ["linux/amd64", "linux/arm64"]
    notes = [target["args"]["note"] for target in targets.values() if "args" in target]
    # Printing escapes again, as the output is itself a bake file.
    assert [note.replace("$${", "${").replace("%%{", "%{") for note in notes] == [value, value]


@pytest.mark.parametrize("path", sorted((ROOT / "matrices").glob("*.yaml")), ids=lambda path: path.name)
def test_every_shipped_matrix_passes_offline(path, refreshed_table):
    result = imagegen("check", "--offline", "--strict", path)
    assert result.exit_code == 0, result.output


def test_init_starts_a_project_that_works_and_replaces_nothing():
    for command in ("init", "render", "render --check", "workflow", "check --offline"):
        assert imagegen(*command.split()).exit_code == 0
    write("matrices/cuda.yaml", "mine")
    assert (imagegen("init").exit_code, Path("matrices/cuda.yaml").read_text()) == (2, "mine")


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://git.invalid/a/imagegen", "git+https://git.invalid/a/imagegen@abc"),
        ("https://token:x@git.invalid/a.git", "git+https://git.invalid/a.git@abc"),
        ("ssh://git@git.invalid/a.git", "git+https://git.invalid/a.git@abc"),
        ("ssh://git@git.invalid:2222/a.git", "git+https://git.invalid/a.git@abc"),
        ("http://localhost:8000/a.git", None),
        ("file:///home/me/imagegen", None),
    ],
)
def test_init_names_only_a_remote_source(url, source):
    assert remote_source(json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}})) == source


def test_a_target_that_lost_a_key_is_written_again(rendered):
    BAKE.write_text(BAKE.read_text().replace('"context"', '"folder"'))
    assert (imagegen("render").exit_code, tree()) == (0, rendered)
