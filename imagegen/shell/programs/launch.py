"""From a command's name to its model, its script, or the rule for programs with neither."""

import posixpath
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from imagegen.shell.conditions import run_test
from imagegen.shell.programs import opaque, scripts, system
from imagegen.shell.programs.arguments import Program
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError
from imagegen.shell.values import Status, is_known

if TYPE_CHECKING:
    from imagegen.shell.interpreter import Shell

# The commonest first, because each is imported only when no earlier one has the name.
_MODULES = (
    *("packages.apt_get", "programs.scripts", "programs.printing", "programs.files", "packages.marks"),
    *("programs.system", "programs.text", "programs.downloads", "packages.dpkg", "packages.keys"),
    *("programs.sed", "programs.wrappers", "programs.awk", "packages.apt_cache", "packages.repositories"),
)
_SMALL_MODELS: dict[str, Program] = {
    "[": run_test,
    "test": run_test,
    "true": lambda *_: 0,
    "false": lambda shell, _: shell.complain("it reaches `false`"),
}


@lru_cache(maxsize=1024)
def _model(name: str) -> Program | None:
    tables = (import_module(f"imagegen.shell.{module}").PROGRAMS for module in _MODULES)
    return _SMALL_MODELS.get(name) or next((table[name] for table in tables if name in table), None)


def run(shell: "Shell", argv: Sequence[str]) -> Status:
    shell.budget.spend()
    folder, name = posixpath.split(argv[0])
    try:
        if (not folder or folder in system.SYSTEM_FOLDERS) and (model := _model(name)):
            return _missing(shell, name) or model(shell, argv)
        if not is_known(argv[0]):
            raise Unmodelled
        path = shell.path(argv[0]) if folder else system.locate(shell, name)
        if path is None or not is_known(path):
            raise Unmodelled
        return scripts.execute(shell, path, argv)
    except FileError as error:
        return shell.complain(str(error))
    except Unmodelled as error:
        return opaque.run(shell, argv, error.reason)


def _missing(shell: "Shell", name: str) -> int:
    """127 when a tool that apt's steps lean on is certainly not in the image."""
    if shell.machine.replaying or not shell.machine.whole:
        return 0
    packages = system.PACKAGES_OF_TOOL.get(name)
    if (packages or name == "apt-key") and system.locate(shell, name) is None:
        return system.report_missing(shell, name, packages[0] if packages else None)
    if name.startswith(("apt", "dpkg")) and not system.has_apt(shell) and system.locate(shell, name) is None:
        return system.report_missing(shell, name, None)
    return 0
