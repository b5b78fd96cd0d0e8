"""From a command's name to its model, its script, or the rule for programs with neither."""

import posixpath
import re
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.modes import is_executable
from imagegen.machine.values import Status, is_known, to_text
from imagegen.shell.programs import opaque, scripts, system
from imagegen.shell.programs.arguments import Program
from imagegen.shell.run.conditions import run_test
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError

if TYPE_CHECKING:
    from imagegen.shell.run.interpreter import Shell

# The commonest first, because each is imported only when no earlier one has the name.
_MODULES = (
    "managers.apt.programs.apt_get",
    "shell.programs.scripts",
    "shell.programs.printing",
    "shell.programs.files",
    "managers.apt.programs.marks",
    "shell.programs.system",
    "shell.programs.text",
    "shell.programs.downloads",
    "managers.apt.programs.dpkg",
    "managers.apt.programs.keys",
    "shell.programs.sed",
    "shell.programs.wrappers",
    "shell.programs.awk",
    "managers.apt.programs.apt_cache",
    "managers.apt.programs.repositories",
)
_SMALL_MODELS: dict[str, Program] = {
    "[": run_test,
    "test": run_test,
    "true": lambda *_: 0,
    "false": lambda shell, _: shell.complain("it reaches `false`"),
}
_APT_TOOLS = ("apt", "dpkg")
# What a slip in a Dockerfile leaves in the place of a command.
_NO_PROGRAM = re.compile(r"RUN|ENV|ARG|COPY|WORKDIR|\w+=.*|\[.+|-.+")


@lru_cache(maxsize=1024)
def _model(name: str) -> Program | None:
    tables = (import_module(f"imagegen.{module}").PROGRAMS for module in _MODULES)
    return _SMALL_MODELS.get(name) or next((table[name] for table in tables if name in table), None)


def run(shell: "Shell", argv: Sequence[str]) -> Status:
    shell.budget.spend()
    folder, name = posixpath.split(argv[0])
    try:
        if not folder and (wrapper := _wrapper_of_apt(shell, name)):
            return scripts.execute(shell, wrapper, argv)
        if (not folder or folder in system.SYSTEM_FOLDERS) and (model := _model(name)):
            return _missing(shell, name) or _off_the_path(shell, argv[0]) or model(shell, argv)
        if not is_known(argv[0]):
            raise Unmodelled
        path = shell.path(argv[0]) if folder else system.locate(shell, name)
        if _is_certainly_no_program(shell, argv[0], path):
            return system.report_missing(shell, name, None)
        if path is None or not is_known(path):
            raise Unmodelled
        return scripts.execute(shell, path, argv)
    except FileError as error:
        return shell.complain(str(error))
    except Unmodelled as error:
        return opaque.run(shell, argv, error.reason)


def _wrapper_of_apt(shell: "Shell", name: str) -> str | None:
    """A script that PATH finds before the real tool, such as one that adds -y or retries."""
    for folder in system.path_folders(shell) if name.startswith(_APT_TOOLS) else ():
        if folder in system.SYSTEM_FOLDERS:
            break
        path = posixpath.join(shell.path(folder), name)
        if (file := shell.files.find(path)) and file.content.startswith("#!") and is_executable(file.mode):
            return path
    return None


def _off_the_path(shell: "Shell", command: str) -> int:
    """127 when PATH was replaced where it was meant to be extended."""
    if shell.machine.replaying or not command.startswith(_APT_TOOLS):
        return 0
    folders = system.path_folders(shell)
    if not is_known(*folders) or any(shell.path(folder) in ("/usr/bin", "/bin") for folder in folders):
        return 0
    message = f"`{command}` is not found, because PATH is {to_text(':'.join(folders))}"
    shell.report(Finding(Kind.ERROR, codes.COMMAND_NOT_FOUND, message, fix="keep $PATH in the new PATH"))
    return 127


def _is_certainly_no_program(shell: "Shell", command: str, path: str | None) -> bool:
    """Any other program that the check cannot find is taken to be there."""
    if shell.machine.replaying or "/" in command or (path is not None and is_known(path)):
        return False
    if command.startswith("apt-get"):
        return path is None and shell.machine.whole and not shell.process.unset_means
    if command in system.OTHER_PACKAGE_MANAGERS:
        return path is None and bool(shell.machine.dpkg.installed)
    return bool(_NO_PROGRAM.fullmatch(command))


def _missing(shell: "Shell", name: str) -> int:
    """127 when a tool that apt's steps lean on is certainly not in the image."""
    if shell.machine.replaying or not shell.machine.whole:
        return 0
    packages = system.PACKAGES_OF_TOOL.get(name)
    if (packages or name == "apt-key") and system.locate(shell, name) is None:
        return system.report_missing(shell, name, packages[0] if packages else None)
    if name.startswith(_APT_TOOLS) and not system.has_apt(shell) and system.locate(shell, name) is None:
        return system.report_missing(shell, name, None)
    return 0
