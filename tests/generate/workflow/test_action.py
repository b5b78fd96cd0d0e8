"""The GitHub Action and the pre-commit hooks that this repository offers."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.generate.workflow.project import imagegen, write
from tests.generate.workflow.runner import program

ROOT = Path(__file__).parents[3]
UVX = f'#!/bin/sh\n[ "$4" = "$GITHUB_ACTION_PATH" ] && shift 5 && exec "{sys.executable}" -m imagegen "$@"\n'


@pytest.mark.parametrize(
    ("step", "options", "fail_on_unknown", "code", "annotation"),
    [
        ("apt-get install -y jq", "", "false", 0, "1 cell: 1 ok"),
        ("apt-get install -y absent", "", "false", 1, "::error file=$(touch pwned) file,line=3"),
        ("apt-get install -y jq", "--offline", "false", 0, "::warning "),
        ("apt-get install -y jq", "--offline", "true", 3, "::warning "),
    ],
)
@pytest.mark.slow
def test_the_actions_script(world, tmp_path, step, options, fail_on_unknown, code, annotation):
    base = f"{world.registry.host}/cuda:12.4.1-base"
    write("$(touch pwned) file", f"FROM {base}\nRUN apt-get update && \\\n  {step}")
    program(tmp_path / "bin", "uvx", UVX)
    env = {"ARGS": f"-f '$(touch pwned) file'\n{options}", "FAIL_ON_UNKNOWN": fail_on_unknown}
    env |= {"GITHUB_ACTION_PATH": str(ROOT), "PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}
    script = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], env=os.environ | env, capture_output=True, text=True
    )
    assert (done.returncode, Path("pwned").exists()) == (code, False)
    assert annotation in done.stdout


def test_the_hooks_commands_pass_in_a_new_project():
    imagegen("init")
    imagegen("render")
    hooks = {
        hook["id"]: shlex.split(hook["entry"])
        for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    }
    assert imagegen(*hooks["imagegen-check"][1:], "--offline").exit_code == 0
    assert imagegen(*hooks["imagegen-render"][1:]).exit_code == 0
