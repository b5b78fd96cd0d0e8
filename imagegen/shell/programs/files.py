"""The programs that make, move and remove files."""

import posixpath
import re
from collections.abc import Sequence

from imagegen.machine import modes
from imagegen.machine.files import File
from imagegen.machine.frames import Attributes
from imagegen.machine.paths import is_under, parent_of
from imagegen.machine.users import GROUP, PASSWD, Accounts
from imagegen.machine.values import Field, is_known, to_text
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments, require_known, write_lines
from imagegen.shell.programs.attributes import refuse_unknown_account
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError


def _is_surely(shell: Shell, file: File | None, *kinds: str) -> bool:
    """A base image's history is known to have worked, whatever the model makes of it."""
    return bool(file and file.is_certain and file.kind in kinds and not shell.machine.system.replaying)


def _existing(shell: Shell, name: str, follow_last: bool = True) -> File:
    found = shell.find(name, follow_last)
    if found is None and not shell.machine.system.whole:
        raise Unmodelled
    if found is None:
        raise shell.no_file(name)
    return found


def _remove(shell: Shell, paths: Sequence[str]) -> str | None:
    """Remove what can be removed, and tell of the first that cannot."""
    removable, refusals = [], []
    for path in paths:
        real = shell.files.resolve(path, follow_last=False)
        refusal = shell.refusal(parent_of(real), modes.WRITE, "remove files from")
        if mount := next((target for target in shell.process.mounts if is_under(target, real)), None):
            refusals.append(f"{to_text(mount)} cannot be removed while it is a mount")
        elif refusal and (found := shell.files.entry(real)) and found.is_certain:
            refusals.append(refusal)
        else:
            removable.append(path)
    shell.files = shell.files.without(removable)
    return next(iter(refusals), None)


def _rm(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "rRfdv", "recursive:r force:f verbose:v one-file-system preserve-root")
    paths = {shell.path(name): shell.find(name, follow_last=False) for name in arguments.operands if name}
    is_deep = any(letter in arguments for letter in "rRd")
    folders = [path for path, file in paths.items() if file and file.kind == "directory" and not is_deep]
    if unnamed := [name for name in arguments.operands if not is_known(name)]:
        shell.doubt_files("`rm`", unnamed, adds=False)
    present = [path for path, file in paths.items() if file and is_known(path) and path not in folders]
    if refusal := _remove(shell, present):
        raise FileError(refusal)
    if folders and _is_surely(shell, paths[folders[0]], "directory"):
        raise FileError(f"{to_text(folders[0])} is a directory, and rm has no -r")
    missing = [path for path, file in paths.items() if file is None]
    if missing and "f" not in arguments and shell.machine.system.whole:
        raise FileError(f"there is no file {to_text(missing[0])} to remove")
    return 0


def _rmdir(shell: Shell, argv: Sequence[str]) -> int:
    for name in Arguments(argv, "v").operands:
        require_known(name)
        found, path = _existing(shell, name, follow_last=False), shell.path(name)
        inside = (shell.find(f"{path}/{each}", follow_last=False) for each in shell.files.listing(path))
        if found.kind == "directory" and any(file and file.is_certain for file in inside):
            raise FileError(f"the directory {to_text(path)} is not empty")
        if refusal := _remove(shell, [path]):
            raise FileError(refusal)
    return 0


def make_directory(shell: Shell, path: str, maker: str = "`mkdir`") -> None:
    """With its parents."""
    if not is_known(path):
        shell.doubt_files(maker, [path])
        return
    first = path
    while first != "/" and shell.files.find(parent_of(first)) is None:
        first = parent_of(first)
    if _is_surely(shell, found := shell.files.find(first), "file"):
        raise FileError(f"{to_text(path)} exists, and is not a directory")
    if found is None:
        shell.require_parent(first)
    shell.files = shell.files.with_directory(path, shell.new_directory())


def _mkdir(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "pvm:", "parents:p mode=:m verbose:v")
    for path in map(shell.path, arguments.operands):
        old = shell.files.find(path)
        if "p" not in arguments and _is_surely(shell, old, "directory"):
            raise FileError(f"the directory {to_text(path)} exists, and mkdir has no -p")
        if "p" not in arguments and shell.files.find(parent_of(path)) is None and shell.machine.system.whole:
            raise FileError(f"there is no directory {to_text(parent_of(path))}, and mkdir has no -p")
        make_directory(shell, path)
        if "m" in arguments and old is None:
            mode = modes.changed(0o777, arguments.get("m"), is_directory=True)
            shell.files = shell.files.with_file(path, shell.new_directory()._replace(mode=mode))
    return 0


def _touch(shell: Shell, argv: Sequence[str]) -> int:
    for name in Arguments(argv, "am").operands:
        if (found := shell.find(name)) is None or found.kind == "unknown":
            shell.open_for_writing(name, append=True)
        elif found.uid != shell.process.user.uid:
            shell.require(shell.path(name), modes.WRITE, "write")
    return 0


def _pairs(shell: Shell, arguments: Arguments) -> list[tuple[str, str]]:
    """Each source, with the path that it gets."""
    *sources, target = [*arguments.operands, *arguments.all("t")] or [""]
    require_known(target, *sources)
    if not sources or any("*" in word and shell.find(word) for word in (*sources, target)):
        raise Unmodelled
    there = shell.find(target)
    needs_folder = "t" in arguments or len(sources) > 1
    if there is None and needs_folder and shell.machine.system.whole:
        raise FileError(f"there is no directory {to_text(shell.path(target))}")
    is_new_folder = there is None and shell.files.is_directory(shell.path(sources[0]))
    into = shell.files.is_directory(shell.path(target)) or (target.endswith("/") and not is_new_folder)
    into &= "T" not in arguments
    if not into and "T" not in arguments and needs_folder:
        raise Unmodelled
    matched = {parent_of(shell.path(each)) for each in sources if isinstance(each, Field) and each.is_match}
    if any(map(shell.files.doubt_about, matched)):
        shell.doubt_files("a pattern that may match more files", [target])
    return [
        (
            source,
            shell.path(posixpath.join(target, posixpath.basename(source.rstrip("/"))) if into else target),
        )
        for source in sources
    ]


def _copy(shell: Shell, source: str, destination: str, preserves: bool) -> None:
    found, there = _existing(shell, source), shell.files.find(destination)
    # Where the destination may be a directory, the copy may land inside it.
    if there and there.kind == "unknown" and "." not in posixpath.basename(destination):
        raise Unmodelled
    if found.kind == "unknown" and not re.search(r".\.[a-zA-Z]\w*$", posixpath.basename(source)):
        raise Unmodelled
    user = shell.process.user
    if found.kind == "directory":
        if there is None:
            shell.require_parent(destination)
        tree, real = shell.files, shell.files.resolve(shell.path(source))
        if not (preserves and user.is_root):
            mode = None if shell.process.umask == modes.DEFAULT_UMASK else "unknown"
            tree = tree.with_frame(Attributes(real, mode, user.uid, user.gid))
        shell.files = shell.files.with_graft(destination, tree, real, keeps_directories=not preserves)
        return
    shell.require(shell.path(source), modes.READ, "read")
    like = found if preserves else there or shell.new_file(found.mode)
    owner = like if user.is_root or there else shell.new_file()
    copy = found._replace(kind="file", mode=like.mode, uid=owner.uid, gid=owner.gid)
    shell.put(destination, copy if found.kind == "file" else copy._replace(doubts=()))


def _cp(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "rRafnpvLPdTt:", "recursive:r archive:a force:f verbose:v")
    for source, destination in _pairs(shell, arguments):
        there = shell.files.find(destination)
        if ("n" in arguments and there) or (shell.find(source) is None and shell.find(source, False)):
            raise Unmodelled
        if _is_surely(shell, shell.find(source, False), "directory") and not any(
            c in arguments for c in "rRa"
        ):
            raise FileError(f"{to_text(source)} is a directory, and cp has no -r")
        if there and there.kind == "file" and "f" not in arguments:
            shell.require(destination, modes.WRITE, "write")
        _copy(shell, source, destination, "a" in arguments or "p" in arguments)
    return 0


def _mv(shell: Shell, argv: Sequence[str]) -> int:
    for source, destination in _pairs(shell, Arguments(argv, "fvTt:", "force:f verbose:v")):
        found = _existing(shell, source, follow_last=False)
        shell.require_parent(destination)
        if found.kind == "symlink":
            shell.put(destination, found)
        else:
            _copy(shell, source, destination, preserves=True)
        if refusal := _remove(shell, [shell.path(source)]):
            raise FileError(refusal)
    return 0


def _install(shell: Shell, argv: Sequence[str]) -> int:
    if "-y" in argv:
        return shell.complain("`install` has no option -y: is `apt-get` missing before it?")
    arguments = Arguments(argv, "dDvpTm:o:g:t:", "directory:d mode=:m owner=:o group=:g")
    owner, group, user = arguments.get("o"), arguments.get("g"), shell.process.user
    if status := refuse_unknown_account(shell, "install", owner, group):
        return status
    uid = Accounts(shell.machine, PASSWD).id_of(owner) if owner else user.uid
    gid = Accounts(shell.machine, GROUP).id_of(group) if group else user.gid
    mode = modes.changed(0, arguments.get("m", "755"))
    if "d" in arguments:
        for path in map(shell.path, arguments.operands):
            make_directory(shell, path)
            if is_known(path) and (made := shell.files.find(path)):
                shell.files = shell.files.with_file(path, made._replace(mode=mode, uid=uid, gid=gid))
        return 0
    if "D" in arguments and "t" in arguments:
        make_directory(shell, shell.path(arguments.get("t")))
    for source, destination in _pairs(shell, arguments):
        if "D" in arguments:
            make_directory(shell, parent_of(destination))
        there = shell.files.find(destination)
        if there and there.kind == "unknown" and "." not in posixpath.basename(destination):
            raise Unmodelled
        shell.require_parent(destination)
        origin = None if source.startswith("/dev/") else _existing(shell, source).origin
        shell.put(destination, File("file", shell.read_file(source), origin, None, mode, uid, gid))
    return 0


def _ln(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "sfnvT", "symbolic:s force:f")
    if "s" not in arguments:
        raise Unmodelled
    if "n" in arguments and (last := shell.find(argv[-1], follow_last=False)) and last.kind == "symlink":
        arguments.options.append(("T", ""))
    for target, path in _pairs(shell, arguments):
        old = shell.files.find(path, follow_last=False)
        if "f" not in arguments and _is_surely(shell, old, "file", "symlink"):
            raise FileError(f"{to_text(path)} exists, and ln has no -f")
        shell.put(path, File("symlink", target))
    return 0


def _mktemp(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "dtq", "directory:d suffix= tmpdir")
    shell.machine = shell.machine.with_trace(temporaries=(count := shell.machine.trace.temporaries + 1))
    stem = posixpath.basename(next(iter(arguments.operands), "tmp.XXX"))
    path = "/tmp/" + re.sub("X{3,}", str(count), stem) + arguments.get("suffix")
    made = shell.new_directory()._replace(mode=0o700) if "d" in arguments else shell.new_file(0o600)
    shell.files = shell.files.with_file(path, made)
    return write_lines(shell, [path])


def _realpath(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "fem")
    paths = [shell.path(name) for name in arguments.operands]
    found = [shell.files.find(path) for path in paths]
    if (argv[0].endswith("readlink") and not arguments.options) or any(
        not f or f.kind == "unknown" for f in found
    ):
        raise Unmodelled
    return write_lines(shell, [shell.files.resolve(path) for path in paths])


PROGRAMS: dict[str, Program] = {
    **dict.fromkeys(("realpath", "readlink"), _realpath),
    "cp": _cp,
    "install": _install,
    "ln": _ln,
    "mkdir": _mkdir,
    "mktemp": _mktemp,
    "mv": _mv,
    "pwd": lambda shell, _: write_lines(shell, [shell.process.directory]),
    "rm": _rm,
    "rmdir": _rmdir,
    "touch": _touch,
}
