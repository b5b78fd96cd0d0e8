"""pip and uv as a package manager of the machine. The rest of this package is imported only when one runs."""

import posixpath
import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module

from imagegen.machine.doubts import Doubt
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.machine import Machine
from imagegen.managers.python.environments.doubts import PackageFiles
from imagegen.managers.python.environments.listing import new_in
from imagegen.shell.interface import PackageManager, Program, Shell

_PROGRAMS = re.compile(
    r"(?P<python>python(3[\d.]*)?)|(?P<pip>pip(3[\d.]*)?)|(?P<uv>uv)|(?P<venv>virtualenv)|(?P<conda>conda|(micro)?mamba)"
)


@cache
def _model(module: str) -> Program:
    program: Program = import_module(f"imagegen.managers.python.programs.{module}").run
    return program


class Pip(PackageManager):
    """Its programs ask the shell for the service `Network`."""

    def program(self, shell: Shell, name: str, path: str) -> Program | None:
        found = _PROGRAMS.fullmatch(name)
        return _model(found.lastgroup) if found and found.lastgroup else None

    def before_unmodelled(self, shell: Shell, argv: Sequence[str], reason: str | None) -> bool:
        if any("native" in word.lower() for word in argv):
            from imagegen.managers.python.diagnose.gpu import native_targets

            for finding in native_targets(argv):
                shell.report(finding)
        return False

    def rules_out(self, shell: Shell, path: str, doubt: Doubt) -> bool:
        if not isinstance(doubt.paths, PackageFiles):
            return False
        from imagegen.managers.python.programs.running import lack_script

        return lack_script(shell, doubt.paths, posixpath.basename(path))


def new_packages(machines: Sequence[Machine], base: Machine | None) -> dict[str, dict[str, str]]:
    """By environment, what the steps have installed in every one of the ways that a build may go."""
    first, *others = (new_in(machine.files, base.files if base else FileSystem()) for machine in machines)
    common = {
        prefix: {
            name: version
            for name, version in packages.items()
            if all(other.get(prefix, {}).get(name) == version for other in others)
        }
        for prefix, packages in first.items()
    }
    return {prefix: packages for prefix, packages in common.items() if packages}
