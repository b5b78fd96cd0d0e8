"""The package as users get it, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tests.generate.workflow.project import commit_all
from tests.table.plans import ROOT


def run(*command, **options) -> str:
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_of(package):
    return {p.relative_to(package) for p in package.rglob("*") if p.is_file() and p.suffix != ".pyc"}


@pytest.mark.real
@pytest.mark.parametrize("kind", ["wheel", "sdist", "git", "zip"])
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
    if kind == "zip":
        requirement = tmp_path / "imagegen-main.zip"
        run("git", "archive", "--prefix=imagegen-main/", "--output", requirement, "HEAD")
    elif kind != "git":
        run(sys.executable, "-m", "build", f"--{kind}", "--no-isolation", "--outdir", tmp_path / "dist")
        (requirement,) = (tmp_path / "dist").iterdir()
    options = ["--no-index", "--no-build-isolation", "--no-deps", "--no-compile", "--target", site]
    run(sys.executable, "-m", "pip", "install", *options, requirement)
    templates = {"templates" / path for path in files_of(ROOT / "dockerfiles")}
    assert files_of(site / "imagegen") == files_of(source / "imagegen") | templates
    monkeypatch.chdir(project)
    shutil.rmtree(source)
    # Without `site`, Python finds the libraries of this environment but not its link to the checkout.
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), str(Path(click.__file__).parents[1])])}
    for command in ("init", "render", "render --check", "workflow", "check --offline"):
        run(sys.executable, "-S", "-m", "imagegen", *command.split(), env=env)
    written = "".join(path.read_text() for path in project.rglob("*") if path.is_file())
    assert "FROM nvidia/cuda:" in written
    assert str(tmp_path) not in written
