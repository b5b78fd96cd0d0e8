"""The generated files, judged by actionlint, zizmor and GitHub's limits."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from imagegen.generate.jobs.records import Folder
from tests.generate.workflow.project import HOSTILE, imagegen, write
from tests.rig.tools import require, search_path

ROOT = Path(__file__).parents[3]
WORKFLOW = Path(".github/workflows/images-m.yml")
CI = {"install": "git+https://example.com/acme/imagegen@1234567"}
SMALL = {
    "image": "ghcr.io/acme/cuda",
    "matrix": {"cuda": ["12.8"], "ubuntu": ["24.04"], "arch": ["amd64", "arm64"]},
    "ci": CI,
}
HAND_WRITTEN = {**SMALL, "dockerfile": "Dockerfile"}
TESTS = [{"name": f"{HOSTILE} {n}", "run": HOSTILE, "runs_on": ["gpu"], "gpus": "all"} for n in range(150)]
MATRICES = {
    "small": SMALL,
    "300 cells": {**HAND_WRITTEN, "matrix": {"a": list(range(150)), "b": ["x", HOSTILE]}},
    "150 tests": {**SMALL, "tests": TESTS, "ci": {**CI, "comments": True}, "presets": {"smoke": {}}},
    "docker hub": {**SMALL, "image": "acme/cuda", "tests": TESTS[:1], "ci": {"drift": False}},
    "single name": {**SMALL, "image": "cuda"},
    "own runners": {**SMALL, "ci": {"runs_on": {"amd64": ["self-hosted", "it's big"]}}},
    "own registry": {**SMALL, "image": "registry.example.com:5000/cuda"},
}


def generate(matrix):
    write("Dockerfile", "FROM scratch")
    write("matrices/m.yaml", json.dumps(matrix))
    return imagegen("workflow")


def jobs():
    return yaml.safe_load(WORKFLOW.read_text())["jobs"]


def lint(*files):
    env = {"PATH": search_path()}
    for argv in ([require("actionlint")], [require("zizmor"), "--offline", "--persona=pedantic"]):
        done = subprocess.run([*argv, *files], capture_output=True, text=True, env=env)
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", MATRICES)
@pytest.mark.real
def test_linters_find_nothing(name):
    assert generate(MATRICES[name]).exit_code == 0
    files = sorted(WORKFLOW.parent.iterdir())
    for text in map(Path.read_text, files):
        assert "pwned" not in text
        assert all(re.search(r"@[0-9a-f]{40} ", line) for line in re.findall(r"uses: .*", text))
        for job in yaml.safe_load(text)["jobs"].values():
            assert job["timeout-minutes"]
            assert not any("${{" in step.get("run", "") for step in job["steps"])
    lint(*files)


@pytest.mark.real
def test_this_repositorys_own_workflows(monkeypatch, refreshed_table):
    monkeypatch.chdir(ROOT)
    assert imagegen("workflow", "--check").exit_code == 0
    lint(*ROOT.glob(".github/workflows/*.yml"))


@pytest.mark.parametrize(
    ("name", "fanned_out"),
    [("small", ["build"]), ("300 cells", ["build", "build-2"]), ("150 tests", ["build", "test", "test-2"])],
)
def test_jobs_are_split_into_the_fewest_shards(name, fanned_out):
    generate(MATRICES[name])
    assert [key for key, job in jobs().items() if "strategy" in job] == fanned_out
    assert all(jobs()[key]["strategy"]["fail-fast"] is False for key in fanned_out)
    assert set(jobs()["gate"]["needs"]) >= {"plan", *fanned_out}


def test_an_unset_source_warns_and_never_becomes_a_bare_name():
    result = generate({**SMALL, "ci": {}})
    assert (result.exit_code, "`ci.install` must be set" in result.stderr) == (0, True)
    assert 'IMAGEGEN_SOURCE: ""' in WORKFLOW.read_text()
    assert str(Path.cwd()) not in WORKFLOW.read_text()


def test_check_sees_drift_and_own_stale_files_go():
    generate(MATRICES["150 tests"])
    theirs = write(".github/workflows/images-theirs.yml", "name: theirs")
    assert imagegen("workflow", "--check").exit_code == 0
    write("matrices/m.yaml", json.dumps(SMALL))
    before = WORKFLOW.read_text()
    assert (imagegen("workflow", "--check").exit_code, WORKFLOW.read_text()) == (1, before)
    imagegen("workflow")
    assert sorted(WORKFLOW.parent.iterdir()) == [WORKFLOW, theirs]


def test_ci_false_is_passed_over_unless_the_file_is_named():
    assert (generate({**SMALL, "ci": False}).exit_code, WORKFLOW.exists()) == (0, False)
    assert (imagegen("workflow", "matrices/m.yaml").exit_code, WORKFLOW.exists()) == (0, True)


def test_an_optional_selector_that_matches_nothing_is_pointed_out():
    result = generate({**SMALL, "optional": [{"arch": "arm64"}, {"cuda": "11.8"}]})
    assert result.stderr == "warning: matrices/m.yaml:1: no cell matches the optional cuda=11.8\n"


def test_a_single_name_is_published_under_the_repository(monkeypatch):
    generate({"image": "cuda", "dockerfile": "Dockerfile", "matrix": {"n": [1]}, "ci": CI})
    assert jobs()["build"]["permissions"]["packages"] == "write"
    for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "RUNNER_TEMP"):
        monkeypatch.setenv(name, name)
    monkeypatch.setenv("GITHUB_REPOSITORY", "Acme/Images")
    imagegen("ci", "plan", "matrices/m.yaml", "--build-shards=1", "--test-shards=0", "--offline")
    (build,) = Folder(Path("RUNNER_TEMP/imagegen")).require_run().builds
    assert (build.tags, build.staging, build.cache) == (
        ["ghcr.io/acme/images/cuda:n1"],
        "ghcr.io/acme/images/cuda:ci-m-n1-amd64",
        "ghcr.io/acme/images/cuda:cache-m-n1-amd64",
    )


def test_a_users_file_is_never_overwritten():
    write(str(WORKFLOW), "name: mine")
    assert (generate(SMALL).exit_code, WORKFLOW.read_text()) == (2, "name: mine")


@pytest.mark.parametrize(
    ("path", "matrix", "message"),
    [
        ("../m.yaml", SMALL, "outside this folder"),
        ("${{ x }}.yaml", SMALL, "only a path of letters"),
        ("m.yaml", {**SMALL, "ci": {"timeout": "6h"}}, "longer than GitHub's hosted runners allow"),
        ("m.yaml", {**SMALL, "ci": {"runs_on": {"amd64": "${{ x }}"}}}, "GitHub would evaluate"),
    ],
)
def test_refusals(path, matrix, message):
    result = imagegen("workflow", write(path, json.dumps(matrix)))
    assert result.exit_code == 2
    assert message in result.stderr
