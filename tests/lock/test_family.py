"""A family, checked and locked against servers on loopback."""

import json
from pathlib import Path

import pytest

from tests.generate.workflow.project import imagegen, write
from tests.lock.team import CUDA, Team
from tests.table.vendor import Vendors, cudnn

CHILD = "from: m\npackages: [libcudnn9-cuda-12]\n"


@pytest.fixture
def team(server, registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Team(tmp_path, Vendors(server, registry))


def checked(*arguments):
    return json.loads(imagegen("check", "--format=json", *arguments).stdout)["cells"]


def locked(name):
    (cell,) = json.loads(Path(f"matrices/{name}.lock").read_text())["cells"].values()
    return cell


def test_a_child_is_checked_on_a_parent_that_no_registry_has(team):
    team.rendered("git")
    write("matrices/app.yaml", "from: m\npackages: [git, libfoo]")
    parent, child = checked()
    assert (child["verdict"], child["needs"], child["packages"]) == (
        "ok",
        [parent["id"]],
        {"libfoo": "1.0-1"},
    )
    assert checked("matrices/app.yaml") == [child]


@pytest.mark.parametrize(("user", "verdict"), [("", "fail"), ("user: root", "ok")])
def test_a_hand_written_parents_user_is_the_childs(team, user, verdict):
    team.hand_written("USER 1000")
    write("matrices/app.yaml", f"from: m\npackages: [git]\n{user}")
    assert [cell["verdict"] for cell in checked()] == ["ok", verdict]


def test_each_file_locks_what_it_adds(team):
    team.rendered("libfoo=1.0-1")
    write("matrices/app.yaml", CHILD)
    team.succeed("lock")
    assert (list(locked("m")["packages"]), list(locked("m")["bases"])) == (["libfoo"], [team.base])
    assert (list(locked("app")["packages"]), locked("app")["bases"]) == (["libcudnn9-cuda-12"], {})
    team.publish(cudnn("9.3.0.75-1"))
    assert checked("--locked")[1]["packages"] == {"libcudnn9-cuda-12": "9.1.0.70-1"}
    assert "9.3.0.75-1" in team.succeed("lock", "--upgrade")


def test_the_child_of_a_failing_parent_is_not_locked(team):
    team.rendered("absent")
    write("matrices/app.yaml", CHILD)
    assert imagegen("lock").exit_code == 1
    assert list(Path("matrices").glob("*.lock")) == []


@pytest.mark.parametrize(
    ("offered", "verdict"), [(["python3.12 3.12.1", "python3.12-venv 3.12.1"], "ok"), ([], "fail")]
)
def test_the_doubt_about_a_python_goes_once_the_index_has_answered(team, offered, verdict):
    team.rendered("", CUDA.replace("}", ", python: 3.12}"))
    assert "may not be in its archive" in str(checked("--offline"))
    team.vendors.distro.publish([*team.vendors.distro.packages, *offered])
    (cell,) = checked()
    assert (cell["verdict"], "may not be in its archive" in str(cell)) == (verdict, False)
