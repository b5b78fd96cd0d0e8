"""The package as users get it, away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.generate.workflow.project import commit_all
from tests.table.plans import ROOT


def run(*command, **options) -> str:
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_a_new_project_works_in_an_empty_folder(kind, tmp_path, monkeypatch):
    source, site, project = tmp_path / "source", tmp_path / "site", Path.cwd()
    for name in ("imagegen", "dockerfiles"):
        shutil.copytree(
            ROOT / name, source / name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    monkeypatch.chdir(source)
    commit_all()
    requirement = f"git+{source.as_uri()}"
    if kind == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
        (requirement,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", site, requirement)
    monkeypatch.chdir(project)
    shutil.rmtree(source)
    # Without `site`, Python finds the libraries of this environment but not its link to the checkout.
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    for command in ("init", "render", "render --check", "workflow", "check --offline"):
        run(sys.executable, "-S", "-m", "imagegen", *command.split(), env=env)
    written = "".join(path.read_text() for path in project.rglob("*") if path.is_file())
    assert "FROM nvidia/cuda:" in written
    assert str(tmp_path) not in written
