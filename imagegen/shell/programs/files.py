"""The programs that make, move and remove files."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from imagegen.machine import modes
from imagegen.machine.filesystem import DIRECTORY, Chmod, File
from imagegen.machine.machine import holds_apt_state, is_apt_state
from imagegen.machine.values import Status, is_known, to_text
from imagegen.shell.programs.arguments import Arguments, Program, require_known, write_lines
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError

if TYPE_CHECKING:
    from imagegen.shell.run.interpreter import Shell


def _existing(shell: "Shell", name: str, follow_last: bool = True) -> File:
    found = shell.find(name, follow_last)
    if found is None and not shell.machine.whole:
        raise Unmodelled
    if found is None:
        raise FileError(f"there is no file {to_text(shell.path(name))}")
    return found


def _rm(shell: "Shell", argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "rRfdv", "recursive:r force:f verbose:v one-file-system preserve-root")
    paths = {shell.path(name): shell.find(name, follow_last=False) for name in arguments.operands if name}
    if "r" not in arguments and "R" not in arguments:
        paths = {path: file for path, file in paths.items() if not file or file.kind != "directory"}
    present = [path for path, file in paths.items() if file and is_known(path)]
    for path in present:
        shell.require_writable(path)
    shell.files = shell.files.without(present)
    missing = [path for path, file in paths.items() if file is None]
    if missing and "f" not in arguments and shell.machine.whole:
        raise FileError(f"there is no file {to_text(missing[0])} to remove")
    return 0


def _make_directories(shell: "Shell", names: Sequence[str]) -> int:
    for path in map(shell.path, names):
        if is_known(path) and not shell.files.is_directory(path):
            shell.files = shell.files.with_file(path, DIRECTORY)
    return 0


def _mkdir(shell: "Shell", argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "pvm:", "parents:p mode=:m verbose:v")
    # Elsewhere, a program with no model may have removed the folder.
    for path in filter(is_apt_state, map(shell.path, arguments.operands)):
        if "p" not in arguments and shell.files.is_directory(path):
            raise FileError(f"the directory {to_text(path)} exists, and mkdir has no -p")
    return _make_directories(shell, arguments.operands)


def _touch(shell: "Shell", argv: Sequence[str]) -> int:
    for name in Arguments(argv, "am").operands:
        shell.open_for_writing(name, append=True)
    return 0


def _pairs(shell: "Shell", arguments: Arguments) -> list[tuple[str, str]]:
    """Each source, with the path that it gets."""
    *sources, target = [*arguments.operands, *arguments.all("t")] or [""]
    require_known(target, *sources)
    if not sources:
        raise Unmodelled
    into = "T" not in arguments and (shell.files.is_directory(shell.path(target)) or target.endswith("/"))
    if not into and "T" not in arguments and ("t" in arguments or len(sources) > 1):
        raise Unmodelled
    return [
        (
            source,
            shell.path(posixpath.join(target, posixpath.basename(source.rstrip("/"))) if into else target),
        )
        for source in sources
    ]


def _copy(shell: "Shell", source: str, destination: str, mode: int | None = None) -> None:
    found = _existing(shell, source)
    # Where the destination may be a directory, the copy may land inside it.
    if (
        (there := shell.files.find(destination))
        and there.kind == "unknown"
        and "." not in posixpath.basename(destination)
    ):
        raise Unmodelled
    if found.kind == "directory":
        shell.files = shell.files.with_graft(
            destination, shell.files, shell.files.resolve(shell.path(source))
        )
    elif found.kind == "unknown" and "." not in posixpath.basename(source)[1:]:
        raise Unmodelled
    else:
        shell.put(destination, found._replace(kind="file", mode=found.mode if mode is None else mode))


def _cp_or_mv(shell: "Shell", argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "rRafnpvLPdTt:", "recursive:r archive:a force:f verbose:v")
    for source, destination in _pairs(shell, arguments):
        if "n" in arguments and shell.files.find(destination):
            raise Unmodelled
        _copy(shell, source, destination)
        if argv[0].endswith("mv"):
            shell.files = shell.files.without([shell.path(source)])
    return 0


def _install(shell: "Shell", argv: Sequence[str]) -> int:
    if "-y" in argv:
        return shell.complain("`install` has no option -y: is `apt-get` missing before it?")
    arguments = Arguments(argv, "dDvTm:o:g:t:", "directory:d mode=:m owner=:o group=:g")
    if "d" in arguments:
        return _make_directories(shell, arguments.operands)
    for source, destination in _pairs(shell, arguments):
        _make_directories(shell, [posixpath.dirname(destination)] if "D" in arguments else [])
        mode = modes.changed(0, arguments.get("m", "755"))
        if source.startswith("/dev/"):
            shell.put(destination, File("file", shell.read_file(source), mode=mode))
        else:
            _copy(shell, source, destination, mode)
    return 0


def _ln(shell: "Shell", argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "sfnvT", "symbolic:s force:f")
    if "s" not in arguments:
        raise Unmodelled
    if "n" in arguments and (last := shell.find(argv[-1], follow_last=False)) and last.kind == "symlink":
        arguments.options.append(("T", ""))
    for target, path in _pairs(shell, arguments):
        shell.files = shell.files.with_file(path, File("symlink", target))
    return 0


def _share_apt_folders(shell: "Shell", names: Sequence[str]) -> None:
    if any(is_apt_state(path) or holds_apt_state(path) for path in map(shell.path, names)):
        shell.machine = replace(shell.machine, shares_apt_folders=True)


def _chown(shell: "Shell", argv: Sequence[str]) -> Status:
    _share_apt_folders(shell, argv[2:])
    raise Unmodelled


def _chmod(shell: "Shell", argv: Sequence[str]) -> int:
    mode, *names = [word for word in argv[1:] if word not in ("-R", "-v", "-f", "--")] or [""]
    require_known(*names)
    _share_apt_folders(shell, names)
    for path in map(shell.path, names):
        if "-R" in argv or not shell.files.is_directory(path):
            shell.files = shell.files.with_frame(Chmod(shell.files.resolve(path), mode))
    return 0


def _mktemp(shell: "Shell", argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "dtq", "directory:d suffix= tmpdir")
    shell.machine = replace(shell.machine, temporaries=shell.machine.temporaries + 1)
    stem = posixpath.basename(next(iter(arguments.operands), "tmp.XXX"))
    path = "/tmp/" + re.sub("X{3,}", str(shell.machine.temporaries), stem) + arguments.get("suffix")
    shell.files = shell.files.with_file(path, DIRECTORY if "d" in arguments else File("file", mode=0o600))
    return write_lines(shell, [path])


def _realpath(shell: "Shell", argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "fem")
    paths = [shell.path(name) for name in arguments.operands]
    found = [shell.files.find(path) for path in paths]
    if (argv[0].endswith("readlink") and not arguments.options) or any(
        not f or f.kind == "unknown" for f in found
    ):
        raise Unmodelled
    return write_lines(shell, [shell.files.resolve(path) for path in paths])


PROGRAMS: dict[str, Program] = {
    **dict.fromkeys(("cp", "mv"), _cp_or_mv),
    **dict.fromkeys(("realpath", "readlink"), _realpath),
    **dict.fromkeys(("chown", "chgrp"), _chown),
    "chmod": _chmod,
    "install": _install,
    "ln": _ln,
    "mkdir": _mkdir,
    "mktemp": _mktemp,
    "pwd": lambda shell, _: write_lines(shell, [shell.process.directory]),
    "rm": _rm,
    "touch": _touch,
}
