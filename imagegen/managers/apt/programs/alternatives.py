"""The programs that choose what a link points to: update-alternatives, and dpkg-reconfigure for /bin/sh."""

from collections.abc import Sequence

from imagegen.findings import Kind
from imagegen.machine.files import File
from imagegen.machine.users import number
from imagegen.machine.values import Status, is_known, to_text
from imagegen.managers.apt.files.installed import PROGRAM
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.accounts import lacks_root
from imagegen.shell.programs.arguments import require_known
from imagegen.shell.signals import Unmodelled

_FAILS = 2
_CHOSEN = 2**40
"""The priority that stands for a choice by hand."""


def _link(name: str) -> str:
    return f"/etc/alternatives/{name}"


def _priority_file(name: str) -> str:
    """In the model alone."""
    return f"/var/lib/dpkg/alternatives/{name}.priority"


def _point(shell: Shell, name: str, target: str, priority: int) -> None:
    files = shell.files.with_file(_link(name), File("symlink", target))
    shell.files = files.with_file(_priority_file(name), File("file", str(priority)))


def _install(shell: Shell, words: Sequence[str]) -> Status:
    link, name, target, priority, *rest = words
    followers = [rest[start + 1 : start + 4] for start in range(0, len(rest), 4)]
    if len(rest) % 4 or any(word != "--slave" for word in rest[::4]) or number(priority) is None:
        raise Unmodelled
    if shell.find(target) is None and shell.machine.system.whole:
        return shell.complain(f"update-alternatives is given {to_text(target)}, which does not exist", _FAILS)
    best = shell.find(_priority_file(name))
    if best and is_known(best.content) and int(best.content) >= int(priority):
        return 0
    for each_link, each_name, each_target in ([link, name, target], *followers):
        _point(shell, each_name, each_target, int(priority))
        # It leaves a real file in place. Most of the programs that people point elsewhere are links.
        old = shell.find(each_link, follow_last=False)
        if old is None or old.kind != "file" or old.content == PROGRAM.content:
            shell.files = shell.files.with_file(each_link, File("symlink", _link(each_name)))
    return 0


def _update_alternatives(shell: Shell, argv: Sequence[str]) -> Status:
    verb, *words = [word for word in argv[1:] if word not in ("--quiet", "--force", "--verbose")] or [""]
    require_known(*words)
    is_install, is_set = verb == "--install" and len(words) >= 4, verb == "--set" and len(words) == 2
    if not (is_install or is_set):
        raise Unmodelled
    if lacks_root(shell, "update-alternatives", Kind.UNCHECKED):
        return _FAILS
    if is_install:
        return _install(shell, words)
    if shell.find(_link(words[0]), follow_last=False) is None and shell.machine.system.whole:
        return shell.complain(f"there is no alternative named {to_text(words[0])}", _FAILS)
    _point(shell, words[0], words[1], _CHOSEN)
    return 0


def _reconfigure(shell: Shell, argv: Sequence[str]) -> Status:
    """The only reason to reconfigure dash is to make sh bash."""
    if "dash" not in argv:
        raise Unmodelled
    shell.files = shell.files.with_file("/bin/sh", File("symlink", "bash"))
    return 0


PROGRAMS: dict[str, Program] = {"update-alternatives": _update_alternatives, "dpkg-reconfigure": _reconfigure}
