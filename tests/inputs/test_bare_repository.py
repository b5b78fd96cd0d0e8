"""What a repository with only a workflow and a Dockerfile gets from the hook, the Action and the settings."""

import json
import os
import re
import shlex
import subprocess

import pytest
import yaml

from tests.generate.workflow.project import imagegen, write
from tests.generate.workflow.runner import program
from tests.generate.workflow.test_action import ROOT, UVX
from tests.inputs.listing import checked, write_all
from tests.rig.images import system_image
from tests.rig.repository import Repository
from tests.rig.server import after

WORKFLOW = """
on: push
jobs:
  image:
    runs-on: ubuntu-latest
    strategy: {matrix: {package: [%s]}}
    steps:
      - uses: actions/checkout@v4
      - uses: docker/build-push-action@v6
        with: {context: ., build-args: "PACKAGE=${{ matrix.package }}"}
"""
INSTALL = "ARG PACKAGE\nRUN apt-get update && apt-get install -y $PACKAGE\n"


@pytest.fixture
def base(server, registry):
    registry.push("base:1", system_image(Repository(server, "repo").publish(["jq 1.6-2"]).source_line()))
    return f"{registry.host}/base:1"


def write_repository(base, packages="jq", steps=INSTALL):
    files = {".github/workflows/ci.yml": WORKFLOW % packages, "Dockerfile": f"FROM {base}\n{steps}"}
    write_all(files)
    return files


@pytest.mark.parametrize(("packages", "code", "summary"), [("jq", 0, "1 ok"), ("jq, absent", 1, "1 fail")])
def test_the_hook_needs_no_arguments(base, packages, code, summary):
    files = write_repository(base, packages)
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    hook = next(each for each in hooks if each["id"] == "imagegen-check")
    assert all(re.search(hook["files"], name) for name in files)
    result = imagegen(*shlex.split(hook["entry"])[1:])
    assert (result.exit_code, summary in result.stdout) == (code, True), result.output


@pytest.mark.parametrize(
    ("packages", "code", "printed"),
    [("jq", 0, "1 cell: 1 ok"), ("jq, absent", 1, "::error file=Dockerfile,line=3")],
)
def test_the_action_needs_no_arguments(base, tmp_path, packages, code, printed):
    write_repository(base, packages)
    program(tmp_path / "bin", "uvx", UVX)
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    defaults = {name: declared["default"] for name, declared in action["inputs"].items()}
    env = {"ARGS": defaults["args"], "FAIL_ON_UNKNOWN": defaults["fail-on-unknown"]}
    env |= {"GITHUB_ACTION_PATH": str(ROOT), "PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}
    command = ["bash", "-eo", "pipefail", "-c", action["runs"]["steps"][-1]["run"]]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert (done.returncode, printed in done.stdout) == (code, True), done.stdout + done.stderr


def test_the_settings_mirrors_are_read_in_place_of_the_servers(base, server, registry):
    registry.push("moved:1", system_image(Repository(server, "old").publish(["make 4.3-1"]).source_line()))
    Repository(server, "new").publish(["jq 1.6-2"])
    write_repository(f"{registry.host}/moved:1")
    assert checked()[0] == 1
    write("imagegen.yaml", f"mirrors: ['{server.url}/old={server.url}/new']")
    assert checked()[0] == 0
    assert checked("--mirror", f"{server.url}/old={server.url}/old")[0] == 1


def test_the_settings_timeout_ends_a_wait_unless_the_option_is_longer(base, server, impatient):
    write_repository(base)
    write("imagegen.yaml", "timeout: 0.2")
    server.fail("Packages", after(0.6), times=100)
    code, report = checked()
    assert (code, [cell["verdict"] for cell in report["cells"]]) == (3, ["unknown"])
    assert checked("--timeout", "30")[0] == 0


def test_require_python_makes_an_undecided_pip_step_unknown(base):
    write_repository(base, steps="RUN $(uname -v) || true\nRUN pip install --no-index $(uname -v)\n")
    code, report = checked()
    (cell,) = report["cells"]
    assert (code, cell["verdict"], len(cell["unchecked"])) == (0, "ok", 1), cell
    code, report = checked("--require", "python")
    (cell,) = report["cells"]
    assert (code, cell["verdict"], cell["unchecked"]) == (3, "unknown", [])
    assert ("python-unchecked", 3) in [(each["code"], each["line"]) for each in cell["findings"]]


def test_require_python_covers_an_index_that_is_not_in_the_cache():
    venv = "RUN apt-get update && apt-get install -y python3-venv && python3 -m venv /v"
    write("Dockerfile", f"FROM ubuntu:24.04\n{venv}\nRUN /v/bin/pip install numpy\n")
    assert checked("--offline")[0] == 0
    code, report = checked("--offline", "--require", "python")
    assert (code, [each["code"] for each in report["cells"][0]["findings"]]) == (3, ["not-cached"])


@pytest.mark.parametrize(
    ("path", "option"), [("Dockerfile", "-f"), (".github/workflows/ci.yml", "--workflow")]
)
def test_a_file_named_without_its_option_gets_the_option(path, option):
    write_repository("scratch")
    result = imagegen("check", path)
    assert (result.exit_code, f"`{option} {path}`" in result.stderr) == (2, True)


def test_only_takes_the_dash_that_a_list_gives_a_missing_value():
    write("Dockerfile", "FROM scratch AS grpc\nFROM scratch\n")
    write("compose.yaml", "services: {a: {build: .}, b: {build: {context: ., target: grpc}}}")
    for choice, target in {"-": None, "*": "grpc"}.items():
        listed = json.loads(imagegen("list", "--format=json", f"--only=target={choice}").stdout)
        assert [build["target"] for build in listed["builds"]] == [target]


SCRIPTED = """
on: push
jobs:
  image:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: |
          flags=()
          while IFS= read -r line; do flags+=(--build-arg "$line"); done <<< "%s"
          docker build "${flags[@]}" .
"""
NEEDS_REF = 'ARG PACKAGE REF\nRUN set -u; test -n "$REF" && apt-get update && apt-get install -y $PACKAGE\n'


@pytest.mark.parametrize(
    ("lines", "steps", "verdict"),
    [
        ("REF=$(git ls-remote x)${NEWLINE}PACKAGE=jq", NEEDS_REF, "ok"),
        ("REF=$(git ls-remote x)${NEWLINE}PACKAGE=absent", NEEDS_REF, "fail"),
        ("$(./arguments.py)", NEEDS_REF, "unknown"),
        ("$(./arguments.py)", "ARG REF\nRUN git clone $REF\n", "fail"),
    ],
)
def test_an_argument_that_a_script_may_pass_is_no_reason_to_fail(base, lines, steps, verdict):
    workflow = SCRIPTED % lines.replace("${NEWLINE}", "\n          ")
    write_all({".github/workflows/ci.yml": workflow, "Dockerfile": f"FROM {base}\n{steps}"})
    write("arguments.py", "#!/usr/bin/env python3\n").chmod(0o755)
    report = json.loads(imagegen("check", "--format", "json").stdout)
    assert report["verdict"] == verdict


def test_an_argument_that_is_passed_only_if_it_has_a_value_may_have_one(base):
    script = "ref=$(git ls-remote x); a=(); "
    script += '[ -n "$ref" ] && a=(--build-arg "REF=$ref"); docker build "${a[@]}" .'
    workflow = f"on: push\njobs:\n  j:\n    steps:\n      - run: |\n          {script}\n"
    write_all(
        {".github/workflows/ci.yml": workflow, "Dockerfile": f'FROM {base}\nARG REF\nRUN test -n "$REF"\n'}
    )
    (cell,) = json.loads(imagegen("check", "--format", "json").stdout)["cells"]
    assert (cell["verdict"], [each["code"] for each in cell["findings"]]) == ("unknown", ["needs-arguments"])
