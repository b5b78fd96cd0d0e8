"""The generated workflow's own `run:` steps, in order, with a real engine and a real registry."""

import json
import os
import urllib.request
from urllib.error import HTTPError

import pytest

from tests.generate.workflow.project import HOSTILE, commit_all, imagegen, write
from tests.generate.workflow.runner import BY_HAND, PUSH, Runner, pull_request, stand_in_for_buildx

DOCKERFILE = """
FROM {registry}/cuda:12.4.1-base
ARG package
ARG NOTE
RUN apt-get update && apt-get install -y $package
RUN printf %s "$NOTE" > /note && test "$NOTE" != broken || perl -e 'die "fatal: no compiler"'
"""
INSTALLED = {"name": "installed", "run": "dpkg -s jq", "only": ["package=jq"]}


class Project:
    def __init__(self, home, registry, name):
        self.home, self.registry, self.name = home, registry, name

    def commit(self, packages, **keys):
        matrix = {
            "image": f"{self.registry}/{self.name}",
            "dockerfile": "app/Dockerfile",
            "ci": {"install": "."},
        }
        write(
            "matrices/m.yaml",
            json.dumps({**matrix, "matrix": {"package": packages}, "tags": "{{ package }}", **keys}),
        )
        written = imagegen("workflow")
        assert written.exit_code == 0, written.stderr
        commit_all()

    def run(self, event, **inputs):
        return Runner(self.home).run(".github/workflows/images-m.yml", event, inputs)

    def get(self, path):
        accept = {"Accept": "application/vnd.docker.distribution.manifest.list.v2+json"}
        request = urllib.request.Request(f"http://{self.registry}/v2/{self.name}/{path}", headers=accept)
        with urllib.request.urlopen(request) as response:
            return json.load(response)

    def released(self):
        return sorted(tag for tag in self.get("tags/list")["tags"] if not tag.startswith("ci-"))


@pytest.fixture
def project(engine, real_world, real_registry, tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    stand_in_for_buildx(tmp_path)
    write("app/Dockerfile", DOCKERFILE.format(registry=real_world.registry.host))
    return Project(tmp_path, real_registry, f"app-{os.urandom(4).hex()}")


def test_optional_failures_leave_the_gate_green_and_the_tags_move(project, engine):
    tests = [
        INSTALLED,
        {"name": HOSTILE, "run": "echo 'fatal: no GPU'; exit 3", "optional": True},
        {"name": "slow", "run": "echo waiting for rank 1; sleep 600", "timeout": "3s", "optional": True},
    ]
    matrix = {"package": ["jq", "absent"], "NOTE": [HOSTILE]}
    project.commit([], matrix=matrix, tests=tests, optional=["package=absent"])
    run = project.run(PUSH)
    assert (run.results["gate"], run.results["publish"]) == ("success", "success"), run.log
    assert not any("absent" in name for name in run.ran)
    for said in ("failed the check (optional)", "fatal: no GPU", "timeout of 3 s", "waiting for rank 1"):
        assert said in run.summary
    assert project.released() == ["jq"]
    assert [entry["platform"]["architecture"] for entry in project.get("manifests/jq")["manifests"]] == [
        "amd64"
    ]
    assert (
        engine.docker("run", "--rm", f"{project.registry}/{project.name}:jq", "cat", "/note").stdout
        == HOSTILE
    )
    assert engine.docker("ps", "--all", "--quiet", "--filter=name=imagegen-test").stdout == ""
    for option in ("--cache-to=type=registry", "--provenance=mode=max", "--sbom=false"):
        assert option in (project.home / "calls").read_text()


def test_a_required_failure_turns_the_gate_red_and_no_tag_moves(project):
    project.commit(["jq", "tini"], tests=[{"name": "installed", "run": "dpkg -s jq"}])
    run = project.run(PUSH)
    assert (run.results["gate"], run.results["publish"]) == ("failure", "skipped"), run.log
    assert "failed (required): test installed in" in run.summary
    assert "package 'tini'" not in run.summary
    assert "package 'jq' is not installed" in run.summary
    assert project.released() == []


def test_a_fork_tests_what_it_changed_with_no_login_and_no_push(project):
    project.commit(["tini"], tests=[INSTALLED])
    project.commit(["tini", "jq"], tests=[INSTALLED])
    run = project.run(pull_request("stranger/images"))
    assert (run.results["gate"], run.results["test"], run.logins) == ("success", "success", 0), run.log
    assert not any("tini" in name for name in run.ran)
    with pytest.raises(HTTPError, match="404"):
        project.get("tags/list")


def test_a_pull_request_that_changes_no_cell_skips_cleanly(project):
    project.commit(["jq"], tests=[INSTALLED])
    write("README.md", "new")
    commit_all()
    run = project.run(pull_request())
    assert (run.ran, run.results["gate"]) == (["plan", "plan m", "gate (m)"], "success"), run.log
    assert "no cell has changed" in run.summary


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [({"preset": "smok"}, "did you mean 'smoke'?"), ({"set": "NOTE=broken"}, "fatal: no compiler at")],
)
def test_a_run_by_hand_that_fails_says_why(project, inputs, cause):
    project.commit(["jq"], presets={"smoke": {}})
    run = project.run(BY_HAND, **inputs)
    assert run.results["gate"] == "failure"
    assert cause in run.summary, run.log


def test_architectures_share_one_tag_which_moves_only_when_all_were_built(project):
    write("app/Dockerfile", "FROM scratch\nCOPY Dockerfile /")
    project.commit([], matrix={"package": ["both"], "arch": ["amd64", "arm64"]})
    run = project.run(BY_HAND, only="arch=amd64")
    assert (run.results["publish"], project.released()) == ("success", []), run.log
    project.run(PUSH)
    index = project.get("manifests/both")["manifests"]
    assert [entry["platform"]["architecture"] for entry in index] == ["amd64", "arm64"]
