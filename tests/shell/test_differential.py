"""The model beside real dash and bash. SHELL_SCRIPTS and SHELL_SEED make a longer or another run."""

import os
import subprocess
import sys

import pytest

from tests.shell.generator import Scripts
from tests.shell.model import modelled, real

COUNT = int(os.environ.get("SHELL_SCRIPTS", "300"))
SEED = int(os.environ.get("SHELL_SEED", "1"))


@pytest.mark.skipif(sys.platform != "linux", reason="the judges are GNU's tools")
@pytest.mark.parametrize("shell", ["dash", "bash"])
@pytest.mark.real
def test_generated_scripts_print_and_end_as_in_the_real_shell(shell, tmp_path):
    scripts, wrong, unknown = Scripts(SEED), [], 0
    has_pipefail = subprocess.run(["sh", "-c", "set -o pipefail"], capture_output=True).returncode == 0
    for number in range(COUNT):
        script = scripts.script(shell)
        if shell == "dash" and has_pipefail:
            script = script.replace("set -o pipefail", ":")
        (folder := tmp_path / str(number)).mkdir()
        ours, theirs = modelled(shell, script), real(shell, script, folder)
        unknown += ours is None
        if ours not in (None, theirs):
            wrong.append(f"{script}\nmodel: {ours}\nreal:  {theirs}")
    print(f"{shell}: {COUNT} scripts, {len(wrong)} wrong, {unknown} unknown")
    assert not wrong, "\n\n".join(sorted(wrong, key=len)[:6])
    assert unknown <= COUNT * 0.05


@pytest.mark.skipif(sys.platform != "linux", reason="the judges are GNU's tools")
@pytest.mark.parametrize(
    "script",
    [
        "printf 'a\\nb' | sed 2q",
        "a=$((1 / 0))\necho next line",
        "export c=x{,-y}; echo $c",
        "set -u; cat <<E || echo failed\n$nothing\nE\necho goes on",
        'echo "${nothing/%*/-}"',
        "echo ' a  b ' | xargs -I{} echo {}-dev",
    ],
)
@pytest.mark.real
def test_corners_that_long_runs_found(script, tmp_path):
    assert modelled("bash", script) == real("bash", script, tmp_path)
