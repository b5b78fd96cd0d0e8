"""`imagegen diff` in real git repositories."""

import json
from pathlib import Path

import pytest

from tests.generate.workflow.project import commit_all, git

pytestmark = pytest.mark.real

MATRIX = """\
image: ghcr.io/acme/cuda
matrix:
  cuda: [{cuda}]
  ubuntu: ["20.04", "22.04"]
  flavor: [{flavors}]
packages: [git]
"""
INSTALL = "RUN apt-get update && apt-get install -y"


def matrix(cuda, flavors="runtime, devel"):
    return {"matrices/cuda.yaml": MATRIX.format(cuda=cuda, flavors=flavors)}


def commit(project, files):
    project.write(files)
    commit_all()


def diff(project, *options):
    result = project.run("diff", "HEAD", *options)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout) if "--format=json" in options else result.stdout


def changes(document):
    return [
        (c["kind"], c["name"], c["old"], c["new"]) for build in document["changed"] for c in build["changes"]
    ]


def test_a_bump_of_cuda_shows_nccl_and_cudnn_moving_on_one_screen(project):
    project.write(matrix("12.4.1"))
    project.run("render")
    commit(project, {})
    project.write(matrix("12.6.3"))
    text = diff(project, "--offline")
    assert text.count("libnccl2 2.21.5-1+cuda12.4 → 2.23.4-1+cuda12.6") == 1
    assert text.count("libcudnn9-cuda-12 9.1.0.70-1 → 9.5.1.17-1") == 1
    assert text.endswith(": 4 changed\n")
    assert len(text.splitlines()) <= 24
    assert "| apt | libnccl2 2.21.5-1+cuda12.4 → 2.23.4-1+cuda12.6 |" in diff(
        project, "--offline", "--format=markdown"
    )


def test_cells_are_paired_by_what_stays_the_same(project):
    commit(project, matrix("12.4.1, 12.6.3"))
    project.write(matrix("12.8.1, 12.6.3", "devel, base, runtime"))
    document = diff(project, "--offline", "--format=json")
    assert {
        each["id"].replace("12.8.1", "12.4.1") == each["previous_id"] for each in document["changed"]
    } == {True}
    assert [len(document[key]) for key in ("changed", "unchanged", "added", "removed")] == [4, 4, 4, 0]
    assert all("-base-" in each["id"] for each in document["added"])


def test_a_script_that_changes_moves_packages_and_verdicts(project):
    dockerfile = project.on("cuda:12.4.1-cudnn-devel", "COPY install.sh /\nRUN sh -e /install.sh")
    commit(project, {"Dockerfile": dockerfile, "install.sh": f"{INSTALL[4:]} tini"})
    assert diff(project).endswith(": 1 unchanged\n")
    project.write({"install.sh": f"{INSTALL[4:]} curl"})
    assert changes(diff(project, "--format=json")) == [
        ("apt", "curl", None, "7.81.0-1ubuntu1.20"),
        ("apt", "tini", "0.19.0-1", None),
    ]
    project.write({"install.sh": f"{INSTALL[4:]} cudnn9-cuda-12"})
    assert "verdict  ok → fail (held-package)" in diff(project)


def test_a_change_that_moves_nothing_known_is_not_called_no_change(project):
    commit(project, {"Dockerfile": project.on("plain:1", "ENV A=1")})
    project.write({"Dockerfile": project.on("plain:1", "ENV A=2")})
    assert "steps  changed in Dockerfile" in diff(project)


def test_builds_that_come_and_go(project):
    commit(project, {"old/Dockerfile": project.on("plain:1", "ENV A=1")})
    git("rm", "-r", "old")
    project.write({"new/Dockerfile": project.on("plain:1", f"{INSTALL} nope")})
    document = diff(project, "--format=json")
    assert [(each["dockerfile"], each["verdict"]) for each in document["added"] + document["removed"]] == [
        ("new/Dockerfile", "fail"),
        ("old/Dockerfile", "ok"),
    ]


def test_a_revision_that_cannot_be_read_does_not_block_the_change_that_mends_it(project):
    commit(project, {"matrices/cuda.yaml": "matrix: ["})
    project.write(matrix("12.6.3"))
    assert "HEAD cannot be read, so every build counts as added" in diff(
        project, "--offline", "matrices/cuda.yaml"
    )


def test_it_works_in_a_folder_of_the_repository(project, monkeypatch):
    commit(project, {"a/Dockerfile": project.on("plain:1", "ENV A=1"), "b/Dockerfile": "FROM scratch"})
    project.write({"a/Dockerfile": project.on("plain:1", f"{INSTALL} tini")})
    monkeypatch.chdir("a")
    assert changes(diff(project, "--format=json")) == [("apt", "tini", None, "0.19.0-1")]


def test_it_touches_no_file_and_runs_no_program_of_the_repositorys(project):
    commit(
        project, {"Dockerfile": project.on("plain:1", "ENV A=1"), ".gitattributes": "* filter=spy diff=spy"}
    )
    project.write({".git/spy": f"#!/bin/sh\ntouch {project.folder}/ran\ncat", "Dockerfile": "FROM scratch"})
    Path(".git/spy").chmod(0o755)
    for key in ("filter.spy.smudge", "filter.spy.clean", "diff.spy.textconv", "core.fsmonitor"):
        git("config", key, str(project.folder / ".git/spy"))

    def state():
        return {path: path.stat().st_mtime_ns for path in project.folder.rglob("*")}

    before = state()
    assert "base" in diff(project)
    assert state() == before


@pytest.mark.parametrize("ref", ["nope", "HEAD:Dockerfile"])
def test_a_ref_that_is_no_commit_is_bad_input(project, ref):
    commit(project, {"Dockerfile": "FROM scratch"})
    result = project.run("diff", ref)
    assert (result.exit_code, f"{ref!r} is no commit" in result.stderr) == (2, True)
