"""The variables that a shell sets for itself as it starts, as dash 0.5.12 and bash 5.2 do."""

from collections.abc import Mapping
from typing import NamedTuple

from imagegen.machine.values import unknown


class OwnVariables(NamedTuple):
    defaults: Mapping[str, str]
    """The environment overrides these. So after `ARG UID=1000`, `$UID` is 1000 in bash too."""
    always: Mapping[str, str]


def _unknowns(names: str) -> dict[str, str]:
    return {name: unknown(f"${name}") for name in names.split()}


IN_DASH = OwnVariables({"PS2": "> ", "PS4": "+ ", **_unknowns("PS1 _")}, {"OPTIND": "1", **_unknowns("PPID")})
IN_BASH = OwnVariables(
    {
        "OSTYPE": "linux-gnu",
        "TERM": "dumb",
        **_unknowns("BASH_ARGC BASH_ARGV0 BASH_LINENO FUNCNAME GROUPS HOSTNAME HOSTTYPE"),
        **_unknowns("MACHTYPE SHELL"),
    },
    {
        "BASH": "/bin/bash",
        "OPTERR": "1",
        **IN_DASH.always,
        **_unknowns("BASHOPTS BASHPID BASH_COMMAND BASH_EXECUTION_STRING BASH_SUBSHELL BASH_VERSINFO"),
        **_unknowns("BASH_VERSION EPOCHREALTIME EPOCHSECONDS HISTCMD LINENO RANDOM SECONDS SHELLOPTS"),
        **_unknowns("PS4 SHLVL SRANDOM _"),
    },
)
