"""From a command's name to its model, its script, or the rule for programs with neither."""

import posixpath
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from importlib import import_module

from imagegen.machine.paths import SYSTEM_FOLDERS
from imagegen.machine.values import Status, is_known, unknown
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import opaque, scripts, search
from imagegen.shell.run.conditions import run_test
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError

# The commonest first, because each is imported only when no earlier one has the name.
_MODULES = (
    *("scripts", "printing", "files", "attributes", "system", "text", "transfers", "sed", "wrappers"),
    *("archives", "accounts", "switch_user", "checksums", "utilities", "awk", "finding"),
)
_SMALL_MODELS: dict[str, Program] = {
    "[": run_test,
    "test": run_test,
    "true": lambda *_: 0,
    "false": lambda shell, _: shell.complain("it reaches `false`"),
}
_BUILT_IN = frozenset("[ test true false echo printf pwd which kill jobs times bg fg".split())
_BUILT_INTO_BASH = frozenset(
    "time bind caller compgen complete coproc dirs disown enable fc help history logout suspend".split()
)
_MODELLED_FOLDERS = ("", "/usr/local/bin", *SYSTEM_FOLDERS)


@lru_cache(maxsize=1024)
def _model(name: str) -> Program | None:
    tables = (import_module(f"imagegen.shell.programs.{module}").PROGRAMS for module in _MODULES)
    return _SMALL_MODELS.get(name) or next((table[name] for table in tables if name in table), None)


def run(shell: Shell, argv: Sequence[str]) -> Status:
    shell.budget.spend()
    try:
        return _run(shell, argv)
    except FileError as error:
        return shell.complain(str(error))
    except Unmodelled as error:
        return opaque.run(shell, argv, error.reason)


def _run(shell: Shell, argv: Sequence[str]) -> Status:
    word, process = argv[0], shell.process
    folder, name = posixpath.split(word)
    if folder in _MODELLED_FOLDERS and (given := shell.outside.programs.get(name)):
        return given(shell, argv)
    if word in _BUILT_IN or (process.bash and word in _BUILT_INTO_BASH):
        return (_model(word) or _has_no_effect)(shell, argv)
    if word in process.aliases or not is_known(name):
        raise Unmodelled
    path = search.locate(shell, word)
    if folder not in _MODELLED_FOLDERS and shell.outside.unmodelled and not (path and is_known(path)):
        raise Unmodelled
    if path is None and not shell.machine.system.replaying:
        return search.report_missing(shell, word)
    path = (
        path
        if path and (is_known(path) or not folder)
        else shell.path(word)
        if folder
        else unknown("a program")
    )
    if _is_a_wrapper(shell, path):
        with suppress(Unmodelled):
            return scripts.execute(shell, path, argv)
    for manager in shell.outside.managers:
        if model := manager.program(shell, name, path):
            return model(shell, argv)
    if folder in _MODELLED_FOLDERS and (model := _model(name)):
        return model(shell, argv)
    if not is_known(path):
        raise Unmodelled
    return scripts.execute(shell, path, argv)


def _has_no_effect(shell: Shell, argv: Sequence[str]) -> Status:
    return opaque.may_make_files(shell, f"`{argv[0]}`", paths=shell.places_of([]))


def _is_a_wrapper(shell: Shell, path: str) -> bool:
    """A shell script that PATH finds before the real tool, such as one that adds -y or retries."""
    if not is_known(path) or posixpath.dirname(path) in SYSTEM_FOLDERS:
        return False
    file = shell.files.find(path)
    words = file.content[:80].partition("\n")[0].split() if file and file.content.startswith("#!") else []
    return any(posixpath.basename(word) in scripts.PROGRAMS for word in words)
