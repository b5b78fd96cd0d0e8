"""A workflow runs nothing on the host, and reads neither its environment nor files outside."""

import os
from pathlib import Path

import pytest

from imagegen.inputs.workflows.runner import queries
from tests.generate.workflow.project import write
from tests.inputs.workflows.reading import printed, read_script, read_steps

CANARY = "canary-text"


@pytest.fixture(autouse=True)
def outside(tmp_path, monkeypatch):
    """A folder beside the repository, which is also the home, and a variable."""
    folder = tmp_path / "outside"
    write(folder / "data.json", f'"{CANARY}"')
    write(folder / "Dockerfile", f"FROM {CANARY}")
    write(folder / "action.yml", f"runs: {{steps: [{{run: docker build --build-arg A={CANARY} .}}]}}")
    for name in ("lib.jq", ".jq"):
        write(folder / name, f'module {{note: "{CANARY}"}}; def note: "{CANARY}";')
    write(folder / "rules.mk", f"NOTE = {CANARY}")
    write(".git/config", f"[note]\ntext = {CANARY}")
    Path("link").symlink_to(folder)
    monkeypatch.setenv("NOTE", CANARY)
    monkeypatch.setenv("HOME", str(folder))
    return folder


@pytest.mark.parametrize(
    "script",
    [
        "echo $NOTE; printenv NOTE; env; envsubst <<< '$NOTE'",
        "cat OUT/data.json ../outside/data.json link/data.json ~/data.json .git/config",
        "jq -n 'env, $ENV, env.NOTE, $ENV.NOTE'",
        "jq -n note",
        "jq . OUT/data.json; jq -n --rawfile a link/data.json '$a'",
        """jq -n 'include "OUT/lib"; note'""",
        """jq -n -L OUT 'include "lib"; note'""",
        """jq -n 'import "lib" as lib {search: "OUT"}; lib::note'""",
        """jq -n 'import "link/data" as $data; $data'""",
        """jq -n '"OUT/lib" | modulemeta'""",
        "yq -n 'strenv(NOTE)'; yq -n '\"$NOTE\" | envsubst'",
        "yq . OUT/data.json; yq -n 'load(\"OUT/data.json\")'; yq -n 'load_str(\"link/data.json\")'",
        "yq -n --from-file OUT/data.json",
        "printf 'include OUT/rules.mk\\nall: ; @echo $(NOTE)' > Makefile; make",
    ],
)
def test_nothing_outside_is_read(script, outside):
    assert CANARY not in printed(script.replace("OUT", str(outside)))


@pytest.mark.parametrize(
    "steps",
    [
        "[{run: docker build OUT}]",
        "[{run: docker build link}]",
        "[{run: docker build --build-arg NOTE .}]",
        "[{BUILD, with: {file: ../outside/Dockerfile}}]",
        "[{BUILD, with: {build-args: 'A=${{ env.NOTE }}'}}]",
        "[{uses: ./link}, {uses: ./../outside}]",
    ],
)
def test_no_build_brings_anything_from_outside(steps, outside):
    assert CANARY not in repr(read_steps(steps.replace("OUT", str(outside))))


def test_nothing_is_run_or_written(outside):
    ran = outside / "ran"
    write("tool.py", f"#!/usr/bin/env python3\nopen('{ran}', 'w')").chmod(0o755)
    write("jq.py", f"open('{ran}', 'w')")
    write("data.yaml", "a: 1")
    write("Makefile", f"X := $(shell touch {ran})\nall:\n\ttouch {ran}")
    before = sorted(os.walk(outside.parent))
    scripts = [
        f"touch ran {ran}; echo x > Dockerfile; rm -r app; python3 tool.py; ./tool.py; make; jq -n 1",
        f"yq -i '.a = 2' data.yaml; yq -s '\"{ran}\"' data.yaml",
        f"""yq -n --security-enable-system-operator 'system("touch"; ["{ran}"])'""",
        f"git -c alias.x='!touch {ran}' x",
        "docker build -t a .",
    ]
    assert len(read_script(*scripts).builds) == 1
    assert [entry for entry in sorted(os.walk(outside.parent)) if ".github" not in str(entry)] == [
        entry for entry in before if entry[0] != str(Path.cwd())
    ]
    assert not Path("ran").exists()
    assert (Path("data.yaml").read_text(), Path("Dockerfile").read_text()) == ("a: 1", "FROM base")


def test_a_jq_program_that_never_ends_is_stopped(monkeypatch):
    assert printed("jq -n 1") == "1"
    with monkeypatch.context() as patch:
        patch.setattr(queries, "MAX_SECONDS", 0.2)
        assert "takes more than" in printed("jq -n 'def f: f; f'")
    assert printed("jq -n 2") == "2"
