"""From a command's name to its model, its script, or the rule for programs with neither."""

import posixpath
from collections.abc import Sequence
from typing import TYPE_CHECKING

from imagegen.shell.conditions import run_test
from imagegen.shell.packages import apt_cache, apt_get, dpkg, keys, marks, repositories
from imagegen.shell.programs import (
    awk,
    downloads,
    files,
    opaque,
    printing,
    scripts,
    sed,
    system,
    text,
    wrappers,
)
from imagegen.shell.programs.arguments import Program
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError
from imagegen.shell.values import Status, is_known

if TYPE_CHECKING:
    from imagegen.shell.interpreter import Shell

_PACKAGE_TOOLS = {**apt_get.PROGRAMS, **apt_cache.PROGRAMS, **marks.PROGRAMS, **dpkg.PROGRAMS}
_MODELS: dict[str, Program] = {
    **{
        name: model
        for module in (
            awk,
            downloads,
            files,
            keys,
            printing,
            repositories,
            scripts,
            sed,
            system,
            text,
            wrappers,
        )
        for name, model in module.PROGRAMS.items()
    },
    **_PACKAGE_TOOLS,
    "[": run_test,
    "test": run_test,
    "true": lambda *_: 0,
    "false": lambda shell, _: shell.complain("it reaches `false`"),
}


def run(shell: "Shell", argv: Sequence[str]) -> Status:
    shell.budget.spend()
    folder, name = posixpath.split(argv[0])
    try:
        if name in _MODELS and (not folder or folder in system.SYSTEM_FOLDERS):
            return _missing(shell, name) or _MODELS[name](shell, argv)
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
    if name in _PACKAGE_TOOLS and not system.has_apt(shell) and system.locate(shell, name) is None:
        return system.report_missing(shell, name, None)
    return 0
