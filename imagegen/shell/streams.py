"""A shell's pipes and files."""

from dataclasses import replace
from itertools import count

from imagegen.machine import modes
from imagegen.machine.filesystem import File, FileSystem, normalised
from imagegen.machine.machine import UNKNOWN_SOURCES, Machine, is_apt_state
from imagegen.machine.values import Place, derived_from, is_known, to_text, unknown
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
        self.has_looked_at_files = False
        self._pipe_numbers = count()

    @property
    def files(self) -> FileSystem:
        return self.machine.files

    @files.setter
    def files(self, files: FileSystem) -> None:
        self.machine = replace(self.machine, files=files)

    def path(self, name: str) -> str:
        return normalised(self.process.directory, name)

    def find(self, name: str, follow_last: bool = True) -> File | None:
        self.has_looked_at_files = True
        return self.files.find(self.path(name), follow_last) if name else None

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
            new = File("file", self.budget.sized(old.content + text), None, self.place, old.mode)
            self.files = self.files.with_file(descriptor, new)

    def open_for_writing(self, name: str, append: bool = False) -> Descriptor:
        if name in _STANDARD_FILES:
            return self.process.descriptors.get(_STANDARD_FILES[name])
        path = self.path(name)
        if not is_known(path) and is_apt_state(path):
            self.put(UNKNOWN_SOURCES, File("file", derived_from(path)))
        if path.startswith("/dev/") or not is_known(path):
            return None
        self.require_writable(path)
        if (old := self.files.find(path)) is None or not append:
            self.put(path, File("file", mode=old.mode if old else modes.NEW_FILE))
        return path

    def require_writable(self, path: str) -> None:
        """Owners are not modelled, but apt's files are root's unless the Dockerfile gives them away."""
        if self.process.root or self.machine.shares_apt_folders or not is_apt_state(path):
            return
        if (old := self.files.find(path)) is None or not (old.written_at or old.origin):
            raise FileError(f"only root may change {to_text(path)}, and USER names someone else")

    def put(self, path: str, file: File) -> None:
        """Make a file, as open(2) would."""
        self.require_writable(path)
        parent = path.rpartition("/")[0] or "/"
        if self.machine.whole and self.files.find(parent) is None:
            raise FileError(f"{to_text(path)} cannot be written: there is no directory {to_text(parent)}")
        if self.files.is_directory(path) and file.kind != "directory":
            raise FileError(f"{to_text(path)} is a directory")
        self.files = self.files.with_file(path, file._replace(written_at=file.written_at or self.place))

    def read_file(self, name: str) -> str:
        if name in ("-", "/dev/stdin"):
            return self.read()
        if name.startswith(PIPE_FOLDER) and name.removeprefix(PIPE_FOLDER).isdecimal():
            return self.close(int(name.removeprefix(PIPE_FOLDER)))
        if name == "/dev/null":
            return ""
        found = self.find(name)
        if found and found.kind != "directory":
            return found.content
        if found or self.machine.whole:
            raise FileError(f"there is no file {to_text(self.path(name))}")
        return unknown(f"the content of {to_text(name)}")
