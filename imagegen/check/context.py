"""The build context as a tree of files. Nothing outside its folder can be reached through it."""

import os
import posixpath
import stat
from collections.abc import Callable, Iterable
from pathlib import Path

from imagegen.dockerfile.parse import ignore_matcher
from imagegen.errors import DockerRefusesError
from imagegen.files import read_text
from imagegen.machine.files import DIRECTORY, File, unknown_file
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Graft
from imagegen.machine.values import Place, from_bytes, to_bytes, to_text, unknown

MAX_CONTEXT_FILE_BYTES = 4 * 2**20


def context_files(
    folder: Path | None, dockerfile: str, drafts: Iterable[tuple[str, bytes]] = ()
) -> FileSystem:
    """Links are followed inside the tree, as Docker follows them, and never on the host."""
    tree = Folder(folder, dockerignore(folder, dockerfile), drafts) if folder else _Unavailable()
    return FileSystem.of(Graft("/", tree, "/"))


class _Unavailable:
    def entry(self, path: str) -> File | None:
        return unknown_file("a file of the build context, which is not at hand")

    def names(self, directory: str) -> set[str]:
        return set()


class Folder:
    def __init__(
        self, folder: Path, is_ignored: Callable[[str], bool], drafts: Iterable[tuple[str, bytes]] = ()
    ) -> None:
        self._drafts = dict(drafts)
        self._folder = folder
        self._is_ignored = is_ignored
        self._entries: dict[str, File | None] = {"/": DIRECTORY}

    def _is_folder(self, path: str) -> bool:
        return (found := self.entry(path)) is not None and found.kind == "directory"

    def _on_host(self, path: str) -> Path:
        return self._folder / os.fsdecode(to_bytes(path[1:]))

    def entry(self, path: str) -> File | None:
        if path not in self._entries:
            in_a_folder = "\0" not in path and self._is_folder(posixpath.dirname(path))
            self._entries[path] = (
                self._read(path) if in_a_folder and not self._is_ignored(to_text(path[1:])) else None
            )
        return self._entries[path]

    def _read(self, path: str) -> File | None:
        file = self._on_host(path)
        try:
            status = file.lstat()
            if stat.S_ISDIR(status.st_mode):
                return File("directory", mode=status.st_mode & 0o777, uid=0, gid=0)
            if stat.S_ISLNK(status.st_mode):
                return File("symlink", from_bytes(os.fsencode(file.readlink())))
            if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_CONTEXT_FILE_BYTES:
                return File("file", unknown(f"the content of {file}, which is too large to read"))
            return File(
                "file",
                from_bytes((self._drafts and self._drafts.get(os.path.realpath(file))) or file.read_bytes()),
                Place(os.path.normpath(file), 1),
                None,
                status.st_mode & 0o777,
                0,
                0,
            )
        except FileNotFoundError:
            return None
        except OSError as error:
            return unknown_file(f"{file}, which cannot be read: {error.strerror}")

    def names(self, directory: str) -> set[str]:
        if not self._is_folder(directory):
            return set()
        return {from_bytes(os.fsencode(path.name)) for path in self._on_host(directory).glob("*")}


def ignore_files(folder: Path, dockerfile: str) -> tuple[Path, Path]:
    """The first of these that exists counts."""
    return Path(f"{dockerfile}.dockerignore"), folder / ".dockerignore"


def dockerignore(folder: Path, dockerfile: str) -> Callable[[str], bool]:
    for path in ignore_files(folder, dockerfile):
        if path.is_file():
            lines = [line.strip() for line in read_text(path).split("\n") if not line.startswith("#")]
            try:
                return ignore_matcher([_from_root(line) for line in lines if line])
            except ValueError as error:
                raise DockerRefusesError(f"has a pattern that Docker refuses: {error}", path) from None
    return lambda _: False


def _from_root(pattern: str) -> str:
    negation = "!" if pattern.startswith("!") else ""
    return negation + (pattern.removeprefix("!").lstrip("/") or ".")
