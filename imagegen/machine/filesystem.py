"""An image's files as a stack of changes, where a path is present, absent or unknown."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from imagegen.machine import modes
from imagegen.machine.values import Place, derived_from, is_known, unknown

_MAX_LINKS = 40
_EDITS_PER_FRAME = 64


class File(NamedTuple):
    kind: Literal["file", "directory", "symlink", "unknown"]
    content: str = ""
    """The bytes, a link's target, or for an unknown path the reason."""
    origin: Place | None = None
    """Where in the user's own files the content starts."""
    written_at: Place | None = None
    mode: int = modes.PERMISSIVE


DIRECTORY = File("directory")


def unknown_file(reason: str) -> File:
    return File("unknown", unknown(reason))


class Tree(Protocol):
    def entry(self, path: str) -> File | None:
        """What is at a normalised path, with no link followed."""

    def names(self, directory: str) -> set[str]:
        """The names known in a directory. Some may since have been removed."""


def is_under(path: str, directory: str) -> bool:
    return path == directory or path.startswith(directory.rstrip("/") + "/")


def normalised(directory: str, path: str) -> str:
    return "/" + posixpath.normpath(posixpath.join(directory, path)).lstrip("/")


@dataclass(frozen=True, eq=False)
class Edits:
    files: Mapping[str, File]
    removed: frozenset[str] = frozenset()
    """Paths under which nothing older shows."""

    @cached_property
    def children(self) -> Mapping[str, set[str]]:
        children = defaultdict(set)
        for path in self.files:
            while path != "/":
                parent, _, name = path.rpartition("/")
                path = parent or "/"
                seen = path in children
                children[path].add(name)
                if seen:
                    break
        return dict(children)

    def hides(self, path: str) -> bool:
        while self.removed and path:
            if path in self.removed:
                return True
            path = path.rpartition("/")[0]
        return "/" in self.removed


@dataclass(frozen=True)
class Blur:
    """Something ran that may have made files. What was there is taken to stay."""

    maker: str
    covers: Callable[[str], bool]


@dataclass(frozen=True, eq=False)
class Graft:
    """Another tree's `source`, laid over `destination`."""

    destination: str
    tree: Tree
    source: str

    def translate(self, path: str) -> str | None:
        if not is_under(path, self.destination):
            return None
        return normalised(self.source, path[len(self.destination) :].lstrip("/"))


class Chmod(NamedTuple):
    """A change of mode for every file at or under a path."""

    path: str
    specification: str


Frame = Edits | Blur | Graft | Chmod


@dataclass(frozen=True, eq=False)
class FileSystem:
    frames: tuple[Frame, ...] = ()
    """Newest first."""
    _entries: dict[str, File | None] = field(default_factory=dict, init=False, repr=False)

    def entry(self, path: str) -> File | None:
        if path not in self._entries:
            self._entries[path] = DIRECTORY if path == "/" else self._search(path)
        return self._entries[path]

    def _search(self, path: str) -> File | None:
        chmods: list[Chmod] = []
        found = self._search_frames(path, chmods)
        for chmod in reversed(chmods):
            if found and found.kind == "file":
                found = found._replace(mode=modes.changed(found.mode, chmod.specification))
        return found

    def _search_frames(self, path: str, chmods: list[Chmod]) -> File | None:
        doubt = None
        for frame in self.frames:
            if isinstance(frame, Chmod):
                if is_under(path, frame.path):
                    chmods.append(frame)
            elif isinstance(frame, Edits):
                if found := frame.files.get(path):
                    return found
                if frame.hides(path):
                    return DIRECTORY if path in frame.children else doubt
                if path in frame.children:
                    return DIRECTORY
            elif isinstance(frame, Blur):
                if doubt is None and frame.covers(path):
                    doubt = unknown_file(f"a file that {frame.maker} may have made")
            elif (source := frame.translate(path)) and (found := frame.tree.entry(source)):
                if found.kind != "unknown":
                    return found
                doubt = doubt or found
        return doubt

    def names(self, directory: str) -> set[str]:
        names: set[str] = set()
        for frame in self.frames:
            if isinstance(frame, Edits):
                names.update(frame.children.get(directory, ()))
            elif isinstance(frame, Graft):
                if source := frame.translate(directory):
                    names |= frame.tree.names(source)
                elif posixpath.dirname(frame.destination) == directory:
                    names.add(posixpath.basename(frame.destination))
        return names

    def resolve(self, path: str, follow_last: bool = True) -> str:
        """The path with its symbolic links followed."""
        pending, resolved, links = path.split("/")[:0:-1], "", 0
        while pending:
            candidate = f"{resolved}/{pending.pop()}"
            found = self.entry(candidate)
            if found and found.kind == "symlink" and (pending or follow_last) and links < _MAX_LINKS:
                pending += normalised(resolved or "/", found.content).split("/")[:0:-1]
                resolved, links = "", links + 1
            else:
                resolved = candidate.rstrip("/")
        return resolved or "/"

    def find(self, path: str, follow_last: bool = True) -> File | None:
        if not is_known(path):
            return File("unknown", derived_from(path))
        return self.entry(self.resolve(path, follow_last))

    def is_directory(self, path: str) -> bool:
        return (found := self.find(path)) is not None and found.kind == "directory"

    def listing(self, directory: str) -> list[str]:
        """The names that are, or may be, in a directory."""
        real = self.resolve(directory)
        return sorted(name for name in self.names(real) if self.entry(posixpath.join(real, name)))

    def doubt_about(self, directory: str) -> File | None:
        """Why the directory may hold more than its listing."""
        return self.entry(posixpath.join(self.resolve(directory), "\0"))

    def files_in(self, directory: str) -> Iterator[tuple[str, File]]:
        for name in self.listing(directory):
            path = posixpath.join(directory, name)
            if (found := self.find(path)) and found.kind != "directory":
                yield path, found

    def with_frame(self, frame: Frame) -> "FileSystem":
        top = self.frames[0] if self.frames else None
        if isinstance(frame, Blur) and self._already_has(frame):
            return self
        if isinstance(frame, Edits) and isinstance(top, Edits) and len(top.files) < _EDITS_PER_FRAME:
            kept = {path: file for path, file in top.files.items() if not frame.hides(path)}
            return FileSystem((Edits({**kept, **frame.files}, top.removed | frame.removed), *self.frames[1:]))
        return FileSystem((frame, *self.frames))

    def _already_has(self, blur: Blur) -> bool:
        """Whether a like blur stands, with nothing removed since."""
        for frame in self.frames:
            if isinstance(frame, Blur) and frame.covers == blur.covers:
                return True
            if isinstance(frame, Edits) and frame.removed:
                break
        return False

    def with_file(self, path: str, file: File) -> "FileSystem":
        return self.with_frame(Edits({self.resolve(path, file.kind != "symlink"): file}))

    def without(self, paths: Iterable[str]) -> "FileSystem":
        removed = frozenset(self.resolve(path, follow_last=False) for path in paths)
        parents = {parent for path in removed if self.is_directory(parent := posixpath.dirname(path))}
        kept = {parent: DIRECTORY for parent in parents if not Edits({}, removed).hides(parent)}
        return self.with_frame(Edits(kept, removed))

    def with_graft(self, destination: str, tree: Tree, source: str) -> "FileSystem":
        destination = self.resolve(destination)
        parent = self.with_file(posixpath.dirname(destination), DIRECTORY)
        return parent.with_frame(Graft(destination, tree, source))
