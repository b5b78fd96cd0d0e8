"""What a shell sets for itself, against the real shells."""

import subprocess

import pytest

from tests.rig.tools import require
from tests.shell.model import endings, modelled, real

pytestmark = pytest.mark.real


def own_names(shell):
    listing = "compgen -v" if shell == "bash" else "set | sed -n 's/=.*//p'"
    names = subprocess.check_output([require(shell), "-c", listing], env={}, text=True).split()
    return sorted(set(names) - {"PATH", "BASH_LOADABLES_PATH", "COMP_WORDBREAKS", "DIRSTACK"})


@pytest.mark.parametrize("shell", ["bash", "dash"])
def test_set_u_does_not_stop_at_a_variable_that_the_shell_sets(shell, tmp_path):
    scripts = [f'set -u; : "${name}"' for name in own_names(shell)]
    scripts += ['set -u; f() { : "$FUNCNAME ${BASH_LINENO[0]}"; }; f'] if shell == "bash" else []
    passing = [script for script in scripts if real(shell, script, tmp_path)[1]]
    assert len(passing) > 5
    assert [script for script in passing if any(each.status for each in endings(shell, script))] == []


@pytest.mark.parametrize("shell", ["bash", "dash"])
def test_an_inherited_value_counts_where_it_does_in_the_real_shell(shell, tmp_path):
    known = set()
    for name in own_names("bash"):
        script = f"{name}=77 {shell} -c 'echo \"${name}\"'"
        if name not in ("BASH", "PWD") and (answer := modelled("dash", script)):
            assert answer == real("dash", script, tmp_path), name
            known.add(name)
    assert {"UID", "EUID", "HOSTNAME", "OSTYPE", "SHELL"} <= known
