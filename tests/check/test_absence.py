"""A source that a checkout may lack for a reason of git's is no proven failure."""

import json
from pathlib import Path

import pytest

from tests.generate.workflow.project import commit_all, git, imagegen, write


@pytest.mark.parametrize(
    ("source", "verdict", "reason"),
    [
        ("data/sparse", "unknown", "sparse checkout"),
        ("vendor/lib.c", "unknown", "submodule"),
        ("data/absent", "fail", "is not in the context"),
    ],
)
def test_what_git_leaves_out(source, verdict, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("data/kept", "data/sparse"):
        write(name, "text")
    write("Dockerfile", f"FROM scratch\nCOPY {source} /")
    commit_all()
    git("update-index", "--skip-worktree", "data/sparse")
    Path("data/sparse").unlink()
    git("update-index", "--add", "--cacheinfo", f"160000,{git('rev-parse', 'HEAD').strip()},vendor")
    Path("vendor").mkdir()
    report = json.loads(imagegen("check", "--offline", "-f", "Dockerfile", "--format", "json").stdout)
    (cell,) = report["cells"]
    assert cell["verdict"] == verdict
    assert reason in cell["findings"][0]["message"]
