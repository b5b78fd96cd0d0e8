"""The comment and drift jobs, against a stand-in for the `gh` program."""

import base64
import json
import os
import sys
from pathlib import Path

import pytest

from imagegen.generate.jobs.comments import latest_directives
from imagegen.generate.jobs.records import Folder, Result, Status
from tests.generate.workflow.project import HOSTILE, commit_all, git, imagegen, write
from tests.generate.workflow.runner import SCHEDULE, Runner, program, pull_request

GH = """
import json, sys
from pathlib import Path
folder, path = Path(sys.argv[0]).parent, sys.argv[2].removeprefix("repos/acme/images/")
with (folder / "calls").open("a") as calls:
    print(json.dumps([path, *sys.argv[3:]]), file=calls)
print(json.dumps(json.loads((folder / "answers").read_text())[path]))
"""
MATRIX = "dockerfile: Dockerfile\nmatrix: {n: [1, 2]}\npresets: {smoke: {only: [n=1]}}"
RUNS = "actions/workflows/images-m.yml/runs?event=pull_request&head_sha=abc"
RUN = {
    "id": 5,
    "status": "completed",
    "created_at": "2026-01-01T10:00:00Z",
    "html_url": "https://example.com/5",
}


def comment(body, login="writer"):
    return {"body": body, "user": {"login": login, "type": "User"}, "created_at": "2026-01-01T11:00:00Z"}


@pytest.fixture
def github(tmp_path, monkeypatch):
    """Takes further answers, and gives a function that lists the calls which changed something."""
    folder = tmp_path / "bin"
    program(folder, "gh", f"#!{sys.executable}{GH}")
    (folder / "calls").touch()
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    monkeypatch.setenv("GITHUB_REPOSITORY", "acme/images")
    monkeypatch.setenv("GITHUB_REF_NAME", "main")
    monkeypatch.setenv("GITHUB_EVENT_PATH", "event.json")
    write("Dockerfile", "FROM scratch")
    write("m.yaml", "dockerfile: Dockerfile\nmatrix: {n: [1]}")
    usual = {
        "collaborators/writer/permission": {"permission": "write"},
        "collaborators/reader/permission": {"permission": "read"},
        "pulls/7": {"head": {"sha": "abc"}},
        "contents/m.yaml?ref=abc": {"content": base64.b64encode(MATRIX.encode()).decode()},
        RUNS: {"workflow_runs": [RUN]},
        "actions/runs/5": RUN,
        **dict.fromkeys(["actions/runs/5/rerun", "actions/runs/5/cancel", "issues/7/comments"]),
    }

    def answering(answers=None):
        (folder / "answers").write_text(json.dumps(usual | (answers or {})))
        return lambda: [c for c in map(json.loads, (folder / "calls").read_text().splitlines()) if c[1:]]

    return answering


def answer(body, login="writer"):
    write("event.json", json.dumps({"comment": comment(body, login), "issue": {"number": 7}}))
    return imagegen("ci", "comment", "m.yaml").exit_code


def test_a_writers_comment_stops_the_run_and_starts_it_again(github):
    changes = github({RUNS: {"workflow_runs": [RUN | {"status": "in_progress"}]}})
    assert answer("/test smoke") == 0
    assert [call[0] for call in changes()] == [
        "actions/runs/5/cancel",
        "actions/runs/5/rerun",
        "issues/7/comments",
    ]
    assert changes()[-1][-1] == "body=Started 1 cell of m.yaml: https://example.com/5"


@pytest.mark.parametrize(("body", "login"), [("/test smoke", "reader"), ("see /test smoke", "writer")])
def test_other_comments_start_nothing(github, body, login):
    changes = github()
    assert (answer(body, login), changes()) == (0, [])


@pytest.mark.parametrize(
    ("body", "run", "cause"),
    [
        ("/test smok", RUN, "did you mean 'smoke'?"),
        (f"/only n={HOSTILE}", RUN, "```text\nthe selection matches no cell"),
        ("/test smoke", RUN | {"created_at": "2026-01-01T11:00:05Z"}, "was pushed after the comment"),
    ],
)
def test_a_refusal_is_replied_at_once(github, body, run, cause):
    changes = github({RUNS: {"workflow_runs": [run]}})
    assert answer(body) == 2
    (reply,) = changes()
    assert cause in reply[-1]


def test_the_plan_takes_the_newest_directives_of_a_writer(github):
    pages = [
        [comment("/test old"), comment("/test smoke")],
        [comment("/test all", "reader"), comment("thanks")],
    ]
    github({"issues/7/comments": pages})
    assert [node.text() for node in latest_directives(7).presets] == ["smoke"]


@pytest.mark.parametrize(
    ("open_ones", "path", "method"), [([], "pulls", "POST"), ([{"number": 3}], "pulls/3", "PATCH")]
)
def test_a_new_lock_is_proposed_once(github, tmp_path, open_ones, path, method):
    changes = github({"pulls?state=open&head=acme:imagegen/upgrade-m": open_ones, path: {"html_url": "u"}})
    write("m.lock", "old")
    commit_all()
    git("init", "--bare", str(tmp_path / "origin"))
    git("remote", "add", "origin", str(tmp_path / "origin"))
    text = write("changes.md", "- libnccl2 moves")
    assert imagegen("ci", "propose", "m.yaml", text).stdout == "the lock is up to date\n"
    Path("m.lock").write_text("new")
    assert imagegen("ci", "propose", "m.yaml", text).stdout == "proposed u\n"
    assert git("show", "--name-only", "--format=", "origin/imagegen/upgrade-m") == "m.lock\n"
    (call,) = changes()
    assert call[:3] == [path, "--method", method]
    assert any(word.endswith("approve its run.\n\n- libnccl2 moves") for word in call)


def commit_workflow(world, packages, **keys):
    write(
        "Dockerfile",
        f"FROM {world.registry.host}/plain:1\nARG p\nRUN apt-get update && apt-get install -y $p",
    )
    write(
        "m.yaml",
        json.dumps({"dockerfile": "Dockerfile", "matrix": {"p": packages}, "ci": {"install": ".", **keys}}),
    )
    imagegen("workflow", "m.yaml")
    commit_all()


@pytest.mark.slow
def test_the_drift_job_fails_on_a_stale_lock_and_proposes_a_new_one(github, world, tmp_path):
    changes = github({"pulls?state=open&head=acme:imagegen/upgrade-m": [], "pulls": {"html_url": "u"}})
    commit_workflow(world, ["jq"])
    assert imagegen("lock", "m.yaml").exit_code == 0
    commit_workflow(world, ["jq", "tini"])
    git("config", "receive.shallowUpdate", "true")
    run = Runner(tmp_path).run(".github/workflows/images-m.yml", SCHEDULE)
    assert (run.ran, run.results["drift"]) == (["drift"], "failure"), run.log
    assert "tini" in git("show", "imagegen/upgrade-m:m.lock")
    assert [call[0] for call in changes()] == ["pulls"]


@pytest.mark.slow
def test_a_run_that_a_comment_started_follows_it_and_not_the_changes(github, world, tmp_path):
    github({"issues/7/comments": [[comment("/only p=absent")]]})
    commit_workflow(world, ["jq", "absent"], comments=True)
    commit_all()
    event = pull_request("stranger/images") | {"triggering_actor": "github-actions[bot]"}
    run = Runner(tmp_path).run(".github/workflows/images-m.yml", event)
    assert (run.ran, run.results["gate"]) == (["plan", "gate (m)"], "failure"), run.log
    assert "required jobs: 1 failed the check" in run.summary


@pytest.mark.slow
def test_strict_stops_a_cell_that_is_unknown(github, world, tmp_path):
    commit_workflow(world, ["jq"], strict=True)
    write("Dockerfile", Path("Dockerfile").read_text().replace("$p", "linux-headers-$(uname -r)"))
    commit_all()
    run = Runner(tmp_path).run(".github/workflows/images-m.yml", pull_request())
    assert (run.ran, run.results["gate"]) == (["plan", "gate (m)"], "failure"), run.log
    assert "unknown[" in run.summary
    assert "| verdict | ok → unknown (unknown-word) |" in run.summary.partition("## imagegen diff")[2]


@pytest.mark.parametrize(
    ("body", "left_out"),
    [
        ("/test smoke", ["n2-amd64"]),
        ("/var n: 1", ["n1-amd64", "n2-amd64"]),
        ("/skip n=3", []),
        ("/test", []),
    ],
)
def test_a_comment_cannot_pass_the_gate_on_part_of_what_changed(github, monkeypatch, body, left_out):
    github({"issues/7/comments": [[comment(body)]]})
    write("m.yaml", MATRIX.replace("[1, 2]", "[1, 2, 3]") + "\noptional: [n=3]")
    for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "RUNNER_TEMP"):
        monkeypatch.setenv(name, name)
    monkeypatch.setenv("COMMENTED_ON", "7")
    imagegen("ci", "plan", "m.yaml", "--build-shards=1", "--test-shards=0", "--offline")
    folder = Folder(Path("RUNNER_TEMP/imagegen"))
    run = folder.require_run()
    for job in run.builds:
        folder.write_result(run, job, Result(Status.PASSED))
    report = imagegen("report", folder.path, "--offline")
    assert (run.left_out, report.exit_code) == (left_out, 1 if left_out else 0)
    assert ("m: passed in part" in report.stdout) == ("comment /test" in report.stdout) == bool(left_out)


@pytest.mark.slow
def test_a_template_that_changed_without_a_render_stops_a_pull_request(tmp_path):
    write("m.yaml", "matrix: {cuda: 12.4.1}\nci: {install: .}")
    imagegen("render", "m.yaml")
    imagegen("workflow", "m.yaml")
    commit_all()
    write("dockerfiles/cuda.Dockerfile.j2", "FROM scratch\n")
    commit_all()
    run = Runner(tmp_path).run(".github/workflows/images-m.yml", pull_request())
    assert (run.results["gate"], "is missing or stale" in run.summary) == ("failure", True), run.log
