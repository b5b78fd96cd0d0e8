"""Runs a workflow's own `run:` steps in order, and stands in for GitHub and for the `uses:` steps."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from imagegen.document import Node
from imagegen.inputs.workflows.expressions import condition
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.values import as_text
from imagegen.yaml_text import read_document
from tests.rig.tools import require

# Stands in for docker/setup-buildx-action. The engine's own builder has no bridge network, and cannot write
# a cache, an attestation or an archive.
DOCKER = """#!/bin/bash
[ "$1" = buildx ] || exec {docker} "$@"
[ "$2" = build ] || exec {buildx} "${{@:2}}"
echo "$*" >> {calls}
kept=()
for word in "${{@:3}}"; do
  case $word in
    --cache-* | --provenance=* | --sbom=*) ;;
    --output=type=docker,dest=*) archive=${{word#*dest=}}; kept+=(--load) ;;
    --tag=*) tag=${{word#*=}}; kept+=("$word") ;;
    *) kept+=("$word") ;;
  esac
done
{buildx} build --network=host "${{kept[@]}}" || exit
[ -z "$archive" ] || {{ {docker} save --output "$archive" "$tag" && {docker} rmi "$tag"; }}
"""
PUSH = {"event_name": "push", "ref": "refs/heads/main"}
SCHEDULE = {"event_name": "schedule", "ref": "refs/heads/main"}
BY_HAND = {"event_name": "workflow_dispatch", "ref": "refs/heads/main"}


def pull_request(head="acme/images"):
    event = {
        "pull_request": {"number": 7, "head": {"repo": {"full_name": head}}, "user": {"login": "someone"}}
    }
    return {"event_name": "pull_request", "ref": "refs/pull/7/merge", "event": event}


def program(folder: Path, name: str, text: str) -> None:
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text)
    (folder / name).chmod(0o755)


def stand_in_for_buildx(home: Path) -> None:
    programs = {"docker": require("docker"), "buildx": require("docker-buildx")}
    program(home / "bin", "docker", DOCKER.format(**programs, calls=home / "calls"))


@dataclass
class Runner:
    """One run of a workflow, on the last commit of the repository in the working directory."""

    home: Path
    results: dict = field(default_factory=dict)
    """By job id, as `needs` has them."""
    ran: list = field(default_factory=list)
    logins: int = 0
    summary: str = ""
    log: str = ""

    def run(self, workflow, github, inputs=None, secrets=None):
        self.artifacts = Path(tempfile.mkdtemp(dir=self.home))
        program(self.home / "bin", "uv", "#!/bin/sh\n")
        program(self.home / "bin", "imagegen", f'#!/bin/sh\nexec "{sys.executable}" -m imagegen "$@"\n')
        keys = read_document(Path(workflow)).mapping()
        contexts = {"github": {"repository": "acme/images", "run_id": 1, "token": "t", **github}, "env": {}}
        scope = Scope({**contexts, "inputs": inputs or {}, "vars": {}, "secrets": secrets or {}}).with_env(
            keys["env"]
        )
        needs = {}
        for name, job in keys["jobs"].mapping().items():
            own = {need.text(): needs[need.text()] for need in job.mapping().get("needs", Node(None)).items()}
            needs[name] = self._job(job.mapping(), scope.with_contexts(needs=own), own)
            self.results[name] = needs[name]["result"]
        return self

    def _job(self, job, scope, needs):
        if not _runs(job, scope, all(need["result"] == "success" for need in needs.values())):
            return {"result": "skipped", "outputs": {}}
        entries = scope.value(job["strategy"])["matrix"]["include"] if "strategy" in job else [{}]
        assert 0 < len(entries) <= 256
        passed, outputs = True, {}
        for entry in entries:
            cell = scope.with_contexts(matrix=entry, steps={})
            self.ran.append(cell.text(job["name"]))
            passed &= self._steps(job["steps"].items(), cell) or bool(
                cell.value(job.get("continue-on-error"))
            )
            outputs = {key: cell.text(node) for key, node in job.get("outputs", Node(None)).mapping().items()}
        return {"result": "success" if passed else "failure", "outputs": outputs}

    def _steps(self, steps, scope):
        machine = Path(tempfile.mkdtemp(dir=self.home))
        (machine / "temp").mkdir()
        scope = scope.with_contexts(runner={"temp": str(machine / "temp"), "environment": "self-hosted"})
        passed = True
        for step in (step.mapping() for step in steps):
            if not _runs(step, scope, passed, machine / "work"):
                continue
            if "uses" in step:
                action = step["uses"].text().partition("@")[0]
                passed &= self._action(action, scope.value(step.get("with")), machine / "work")
            else:
                passed &= self._script(step, scope.with_env(step.get("env")), machine)
        return passed

    def _action(self, action, given, workspace):
        if action == "actions/checkout":
            depth = f"--depth={as_text(given.get('fetch-depth', 1))}"
            subprocess.run(["git", "clone", "--quiet", depth, Path.cwd().as_uri(), workspace], check=True)
        elif action == "actions/upload-artifact" and Path(given["path"]).exists():
            (self.artifacts / given["name"]).mkdir()
            shutil.copy(given["path"], self.artifacts / given["name"])
        elif action == "actions/download-artifact":
            names = list(self.artifacts.glob(given.get("name") or given["pattern"]))
            for name in names:
                shutil.copytree(name, given["path"], dirs_exist_ok=True)
            return bool(names) or "pattern" in given
        self.logins += action == "docker/login-action"
        return True

    def _script(self, step, scope, machine):
        github = scope.contexts["github"]
        files = {name: machine / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        for file in files.values():
            file.write_text("")
        env = {
            f"GITHUB_{key.upper()}": str(github[key]) for key in ("event_name", "ref", "run_id", "repository")
        }
        env |= {"GITHUB_REF_NAME": "main", "RUNNER_TEMP": machine / "temp", **files, **scope.env}
        env |= {"PATH": f"{self.home / 'bin'}:{os.environ['PATH']}"}
        done = subprocess.run(
            ["bash", "-e", "-c", step["run"].script()],
            cwd=machine / "work",
            env=os.environ | env,
            capture_output=True,
            text=True,
        )
        self.log += done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        self.summary += files["GITHUB_STEP_SUMMARY"].read_text()
        if "id" in step:
            lines = filter(None, files["GITHUB_OUTPUT"].read_text().split("\n"))
            scope.contexts["steps"][step["id"].text()] = {
                "outputs": dict(line.split("=", 1) for line in lines)
            }
        return done.returncode == 0


def _runs(keys, scope, all_passed, workspace=None):
    """An `if` that calls no status function also needs all before it to have passed."""
    text = keys["if"].script() if "if" in keys else "true"
    text = re.sub(r"hashFiles\('(.*?)'\)", lambda m: "'hash'" if (workspace / m[1]).exists() else "''", text)
    return (all_passed or bool(re.search(r"(always|cancelled)\(\)", text))) and condition(
        text, scope.contexts
    )
