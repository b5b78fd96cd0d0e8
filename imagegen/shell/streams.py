"""A shell's pipes and files."""

import re
from collections.abc import Iterable
from itertools import count

from imagegen.machine import modes
from imagegen.machine.access import described, obstacle
from imagegen.machine.doubts import Doubt
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.machine import Machine
from imagegen.machine.paths import Under, is_under, normalised, parent_of
from imagegen.machine.values import Origin, Place, derived_from, is_known, known_pieces, to_text, unknown
from imagegen.shell.budget import Budget
from imagegen.shell.state import Descriptor, Process

_STANDARD_FILES = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}
PIPE_FOLDER = "/dev/fd/pipe"


class FileError(Exception):
    """A file that is certainly missing, or certainly cannot be written."""


class Streams:
    def __init__(self, machine: Machine, process: Process, budget: Budget, place: Place) -> None:
        self.machine = machine
        self.process = process
        self.budget = budget
        self.place = place
        """The command that runs now."""
        self.pipes: dict[int, str] = {}
        self.rests_on: Doubt | None = None
        """What may have changed a file that this route has tested or read."""
        self._pipe_numbers = count()

    @property
    def files(self) -> FileSystem:
        return self.machine.files

    @files.setter
    def files(self, files: FileSystem) -> None:
        self.machine = self.machine.with_files(files)

    def path(self, name: str) -> str:
        return normalised(self.process.directory, name)

    def find(self, name: str, follow_last: bool = True) -> File | None:
        return self.files.find(self.path(name), follow_last) if name else None

    def rely_on(self, file: File) -> None:
        if file.doubts and file.kind != "unknown":
            self.rests_on = file.doubts[-1]

    def new_pipe(self, content: str = "") -> int:
        self.pipes[number := next(self._pipe_numbers)] = content
        return number

    def close(self, descriptor: Descriptor) -> str:
        return self.pipes.pop(descriptor, "") if isinstance(descriptor, int) else ""

    def peek(self, number: int = 0) -> str:
        descriptor = self.process.descriptors.get(number)
        return self.pipes.get(descriptor, "") if isinstance(descriptor, int) else ""

    def read(self, number: int = 0, size: int | None = None) -> str:
        waiting = self.peek(number)
        if waiting and isinstance(descriptor := self.process.descriptors[number], int):
            self.pipes[descriptor] = "" if size is None else waiting[size:]
        return waiting[:size]

    def write(self, text: str, number: int = 1) -> None:
        self.write_to(self.process.descriptors.get(number), text)

    def write_to(self, descriptor: Descriptor, text: str) -> None:
        if isinstance(descriptor, int):
            self.pipes[descriptor] = self.budget.sized(self.pipes.get(descriptor, "") + text)
        elif descriptor and text:
            old = self.files.find(descriptor) or File("file")
            content = self.budget.sized(old.content + text)
            new = old._replace(kind="file", content=content, origin=None, written_at=self.place)
            self.files = self.files.with_file(descriptor, new)

    def open_for_writing(self, name: str, append: bool = False) -> Descriptor:
        if name in _STANDARD_FILES:
            return self.process.descriptors.get(_STANDARD_FILES[name])
        path = self.path(name)
        if path.startswith("/dev/"):
            return None
        if not is_known(path):
            self.put(path, File("file", derived_from(path)))
            return None
        old = self.files.find(path)
        if old and old.kind != "unknown":
            self.require(path, modes.WRITE, "write")
        if old is None:
            self.put(path, self.new_file())
        elif old.kind == "unknown":
            # A package would have made it for root, so it is as much out of reach as a new one.
            if old.doubts and not any(doubt.changes for doubt in old.doubts):
                self.require(parent_of(path), modes.WRITE, "write to")
            self.files = self.files.with_file(path, File("file", old.content * append, None, self.place))
        elif old.kind == "directory" and old.is_certain:
            raise FileError(f"{to_text(path)} is a directory")
        elif not append:
            attributes = (None,) * 3 if old.doubts else (old.mode, old.uid, old.gid)
            self.files = self.files.with_file(path, File("file", "", None, self.place, *attributes))
        return path

    def new_file(self, mode: int | None = 0o666) -> File:
        user = self.process.user
        return File("file", "", None, self.place, modes.masked(mode, self.process.umask), user.uid, user.gid)

    def new_directory(self) -> File:
        return self.new_file(0o777)._replace(kind="directory")

    def refusal(self, path: str, need: int, verb: str) -> str | None:
        """Why this process is proven not to be allowed to read, write or enter a path."""
        process = self.process
        if (
            (process.user.is_root and not process.mounts)
            or self.machine.system.replaying
            or not is_known(path)
        ):
            return None
        real = self.files.resolve(path)
        mount = max((target for target in process.mounts if is_under(real, target)), key=len, default=None)
        if mount and need & modes.WRITE and process.mounts[mount]:
            return f"it cannot {verb} {to_text(path)}: the mount on {to_text(mount)} is read-only"
        if culprit := obstacle(self.files, process.user, real, need):
            cause = described(self.files, culprit).replace(to_text(path), "it", culprit == path)
            return f"{process.user} may not {verb} {to_text(path)}: {cause}"
        return None

    def require(self, path: str, need: int, verb: str) -> None:
        if refusal := self.refusal(path, need, verb):
            raise FileError(refusal)

    def require_parent(self, path: str) -> None:
        """That a name can be added at this path, or taken away."""
        parent = self.files.find(folder := parent_of(path))
        if parent is None and self.machine.system.whole:
            raise FileError(f"{to_text(path)} cannot be written: there is no directory {to_text(folder)}")
        if parent and parent.kind == "file" and parent.is_certain:
            raise FileError(f"{to_text(path)} cannot be written: {to_text(folder)} is not a directory")
        self.require(folder, modes.WRITE | modes.EXECUTE, "write to")

    def put(self, path: str, file: File) -> None:
        """Make a file, or replace one."""
        if not is_known(path) or "*" in path:
            self.machine = self.machine.with_unnamed_file(path, file._replace(content=derived_from(path)))
            self.doubt_files(f"a file that line {self.place.line} writes", [path])
            return
        if (old := self.files.find(path)) is None or file.kind == "symlink":
            self.require_parent(path)
        elif old.kind == "directory" and old.is_certain and file.kind != "directory":
            raise FileError(f"{to_text(path)} is a directory")
        self.files = self.files.with_file(path, file._replace(written_at=file.written_at or self.place))

    def places_of(self, names: Iterable[str]) -> Under:
        """Where files of these names can be, though a name may be partly unknown or a pattern."""
        folders = []
        for name in names:
            start, *rest = re.split(r"[*?\[]", known_pieces(name)[0])
            is_exact = is_known(name) and not rest
            path = self.path(name if is_exact else start.rpartition("/")[0] or "/" * start.startswith("/"))
            if not is_known(name[:1]):
                path = "/"
            elif not is_known(path):
                path = parent_of(known_pieces(path)[0])
            folders += [self.files.resolve(path, follow_last=False), self.files.resolve(path)]
        return Under(tuple(dict.fromkeys(folders)), self.machine.states.guarded)

    def doubt_files(
        self, cause: str, names: Iterable[str], adds: bool = True, origin: Origin | None = None
    ) -> None:
        self.files = self.files.doubting(Doubt(cause, self.places_of(names), adds=adds, origin=origin))

    def no_file(self, name: str) -> FileError:
        parent = self.files.find(folder := parent_of(self.path(name)))
        cause = f": {to_text(folder)} is not a directory" if parent and parent.kind == "file" else ""
        return FileError(f"there is no file {to_text(self.path(name))}{cause}")

    def read_file(self, name: str) -> str:
        if name in ("-", "/dev/stdin"):
            return self.read()
        if name.startswith(PIPE_FOLDER) and name.removeprefix(PIPE_FOLDER).isdecimal():
            return self.close(int(name.removeprefix(PIPE_FOLDER)))
        if name == "/dev/null":
            return ""
        found = self.find(name)
        if found and found.kind != "directory":
            self.require(self.path(name), modes.READ, "read")
            self.rely_on(found)
            return found.content
        if found or self.machine.system.whole:
            raise self.no_file(name)
        return unknown(f"the content of {to_text(name)}")
