"""Scripts with what real bash, jq, yq and make print for them.

`python -m tests.inputs.workflows.recorded` records them with the programs on PATH.
yq must be mikefarah's.
"""

import contextlib
import subprocess
import tempfile
from pathlib import Path

import yaml

CASES = Path(__file__).parents[2] / "cases" / "runner.yaml"
RECORDED = yaml.safe_load(CASES.read_text())


def write_files():
    for name, text in RECORDED["files"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def _really_printed(script):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_files()
        done = subprocess.run(
            ["bash", "-c", script], capture_output=True, text=True, stdin=subprocess.DEVNULL
        )
    return done.stdout.rstrip("\n")


if __name__ == "__main__":
    scripts = {script: _really_printed(script) for script in RECORDED["scripts"]}
    files = CASES.read_text().partition("\nscripts:\n")[0]
    CASES.write_text(
        f"{files}\n" + yaml.safe_dump({"scripts": scripts}, sort_keys=False, allow_unicode=True, width=200)
    )
