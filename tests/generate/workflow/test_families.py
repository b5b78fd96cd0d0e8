"""The workflow of a family, and the settings of its builds. tests/build/test_family.py really runs one."""

import json
from pathlib import Path

import pytest
import yaml

from imagegen.generate.jobs.records import Folder
from tests.generate.workflow.project import commit_all, git, imagegen, write
from tests.generate.workflow.runner import program
from tests.generate.workflow.test_workflow import CI, lint
from tests.rig.images import system_image

WORKFLOW = Path(".github/workflows/images-core.yml")
CORE = {"image": "ghcr.io/acme/core", "dockerfile": "core/Dockerfile", "matrix": {"n": [1, 2]}, "ci": CI}
CHILD = {"image": "ghcr.io/acme/app", "from": "core", "dockerfile": "app/Dockerfile"}
GOOGLE = "us-docker.pkg.dev/acme/images/core"
FAMILIES = {
    "600 cells": {
        "core": {**CORE, "matrix": {"n": list(range(100))}},
        "app": {**CHILD, "matrix": {"m": ["a", "b", "c"]}, "tests": {"t": "true"}},
        "tool": {"from": "app", "matrix": {"m": ["a", "b"]}},
    },
    "every setting": {
        "core": {
            "image": [GOOGLE, "quay.io/acme/core", "acme/core", "core"],
            "matrix": {"cuda": ["12.8"], "flavor": ["runtime", "devel"], "arch": ["amd64", "arm64"]},
            "ci": {**CI, "on_push": "changed", "remote_builder": "tcp://builder:1234", "comments": True},
        },
        "an app": {
            "from": "core",
            "secrets": ["HF_TOKEN"],
            "builder": {"copy": "/opt"},
            "ci": {"sbom": True},
        },
    },
}


def generate(**files):
    write("core/Dockerfile", "FROM scratch")
    write("app/Dockerfile", "ARG BASE_IMAGE\nFROM $BASE_IMAGE")
    for name, keys in {"core": CORE, **files}.items():
        write(f"matrices/{name}.yaml", json.dumps(keys))
    return imagegen("workflow")


def jobs():
    return yaml.safe_load(WORKFLOW.read_text())["jobs"]


def written():
    return sorted(path.stem for path in WORKFLOW.parent.iterdir())


@pytest.mark.real
@pytest.mark.parametrize("name", FAMILIES)
def test_linters_find_nothing(name):
    result = generate(**FAMILIES[name])
    assert result.exit_code == 0, result.output
    lint(*WORKFLOW.parent.iterdir())


def test_each_level_waits_for_the_one_above_and_the_gate_for_all():
    generate(**FAMILIES["600 cells"])
    needs = {name: job.get("needs") for name, job in jobs().items()}
    assert needs["build-level-2-2"] == "plan-level-2"
    assert needs["plan-level-3"] == ["plan", "build-level-2", "build-level-2-2"]
    assert set(needs["gate"]) == needs.keys() - {"gate", "publish", "drift"}
    assert (written(), jobs()["gate"]["name"]) == (["images-core"], "gate (core)")


def test_no_job_with_outputs_has_a_password_and_only_publish_logs_in_for_copies():
    generate(**FAMILIES["every setting"])
    texts = {name: json.dumps(job) for name, job in jobs().items()}
    assert not any("_PASSWORD" in texts[name] for name, job in jobs().items() if "outputs" in job)
    assert [name for name, text in texts.items() if "REGISTRY_QUAY_IO_PASSWORD" in text] == ["publish"]
    assert [name for name, text in texts.items() if "secrets.HF_TOKEN" in text] == ["build-level-2"]
    concurrency = yaml.safe_load(WORKFLOW.read_text())["concurrency"]
    assert concurrency["cancel-in-progress"] == "${{ github.event_name == 'pull_request' }}"


def test_a_file_that_joins_a_family_gives_up_its_own_workflow():
    generate(app={**CORE, "image": "app"})
    assert written() == ["images-app", "images-core"]
    write("matrices/app.yaml", json.dumps(CHILD))
    assert imagegen("workflow", "matrices/app.yaml").exit_code == 0
    assert (written(), "build-level-2" in jobs()) == (["images-core"], True)


def test_ci_false_parts_a_family():
    generate(app={**CHILD, "ci": False}, tool={"from": "app"}, own={"from": "tool", "ci": {"sbom": True}})
    assert (written(), "build-level-2" in jobs()) == (["images-core", "images-own"], False)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"app": {**CHILD, "ci": {"branches": "dev"}}}, "'ci.branches' is for the family's whole workflow"),
        (
            {"core": {**CORE, "ci": {"install": "git+ssh://git@h.invalid/a@1"}}},
            "write git+https://h.invalid/a@1",
        ),
        ({"core": {**CORE, "ci": {"install": "http://localhost/a.zip"}}}, "the runner's own address"),
        ({"core": {**CORE, "ci": {"install": "./tools/imagegen"}}}, "there is no such folder"),
        ({"core": {**CORE, "ci": {"remote_builder": "${{ x }}"}}}, "BuildKit's address"),
    ],
)
def test_refusals(files, message):
    result = generate(**files)
    assert (result.exit_code, message in result.stderr, WORKFLOW.exists()) == (2, True, False), result.stderr


@pytest.mark.parametrize(
    ("matrix", "ci", "cause"),
    [
        ({"cuda": "12.8", "torch": "2.8"}, {}, "the whole CUDA toolkit and PyTorch"),
        ({"rocm": "6.4"}, {}, "the whole ROCm toolkit"),
        ({"cuda": "12.8", "torch": "2.8", "flavor": "runtime"}, {}, None),
        ({"rocm": "6.4"}, {"runs_on": {"amd64": "big"}}, None),
        ({"rocm": "6.4"}, {"remote_builder": "tcp://builder:1234"}, None),
    ],
)
def test_an_image_that_may_not_fit_on_a_hosted_runner(matrix, ci, cause):
    said = generate(core={"matrix": matrix, "ci": CI | ci}).stderr
    assert f"14 GB, with {cause};" in said if cause else said == ""


@pytest.fixture
def planned(tmp_path, monkeypatch, registry):
    """The builds of a push to main, where GitHub says that the last green run was of `published`."""
    github = {"EVENT_NAME": "push", "REF": "refs/heads/main", "REPOSITORY": "acme/images"}
    github |= {"OUTPUT": tmp_path / "output", "STEP_SUMMARY": tmp_path / "summary"}
    for name, value in github.items():
        monkeypatch.setenv(f"GITHUB_{name}", str(value))
    monkeypatch.setenv("RUNNER_TEMP", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")

    def plan(published, levels=2):
        runs = {"workflow_runs": [{"head_sha": published}] if published else []}
        program(tmp_path / "bin", "gh", f"#!/bin/sh\necho '{json.dumps(runs)}'\n")
        options = [*["--build-shards=1"] * levels, "--test-shards=0", f"--mirror=ghcr.io={registry.host}"]
        imagegen("ci", "plan", "matrices/core.yaml", *options)
        run = Folder(tmp_path / "imagegen").require_run()
        return run.error or {job.title: job for job in run.builds}

    return plan


def test_a_push_builds_what_changed_since_the_last_green_run(planned, registry):
    core = {**CORE, "matrix": {"n": [1]}, "ci": {**CI, "on_push": "changed"}}
    generate(core=core, app=CHILD)
    commit_all()
    green = git("rev-parse", "HEAD").strip()
    write("app/new", "")
    commit_all()
    commit_all()
    both = ["n1-amd64", "app-n1-amd64"]
    assert list(planned(green)) == both, "the parent has not been published"
    digest = registry.push("acme/core:n1", system_image())
    (child,) = planned(green).values()
    assert (child.build_args["BASE_IMAGE"], child.parents) == (f"ghcr.io/acme/core:n1@{digest}", {})
    assert (list(planned(None)), list(planned("0" * 40))) == (both, both)
    assert "outgrown its workflow" in planned(green, levels=1)


def test_a_fault_in_another_family_is_no_concern_but_a_lost_parent_is(planned):
    generate(app=CHILD)
    write("matrices/other.yaml", "matrx: {}")
    write("matrices/its-child.yaml", "from: other")
    assert len(planned(None)) == 4
    write("matrices/app.yaml", json.dumps({**CHILD, "from": "cor"}))
    assert "did you mean 'core'" in planned(None)
