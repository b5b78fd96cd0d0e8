"""An image's files as a stack of changes, where a path is present, absent or unknown."""

import posixpath
from collections.abc import Iterable, Iterator

from imagegen.machine.doubts import Doubt
from imagegen.machine.files import DIRECTORY, ROOTS_DIRECTORY, File, Tree
from imagegen.machine.frames import Adjustment, Attributes, Blur, Edits, Frame, Graft
from imagegen.machine.paths import normalised, parent_of
from imagegen.machine.values import derived_from, is_known

_MAX_LINKS = 40
_EDITS_PER_FRAME = 64
_REMEMBERS_EVERY = 8
"""Of the levels that a look-up passes, these keep its answer, for all that grow from them."""


class FileSystem:
    """Immutable. One that grows from another shares its frames, and what was looked up in them."""

    __slots__ = ("_entries", "_names", "_resolved", "_solid", "below", "depth", "top")

    def __init__(self, top: Frame | None = None, below: "FileSystem | None" = None) -> None:
        self.top = top
        self.below = below
        self.depth: int = below.depth + 1 if below else 0
        self._entries: dict[str, File | None] = {}
        self._names: dict[str, set[str]] = {}
        self._resolved: dict[str, str] = {"/": "/"}
        """Shared with those that have the same links."""
        self._solid: FileSystem | None = None
        """The same without doubts and attributes, if it has any. They cost most, and make no file or link."""
        if below and isinstance(top, Blur | Attributes):
            self._solid, self._resolved = below._solid or below, below._resolved
        elif below and below._solid:
            self._solid = FileSystem(top, below._solid)

    @staticmethod
    def of(*frames: Frame) -> "FileSystem":
        """Oldest first."""
        files = FileSystem()
        for frame in frames:
            files = FileSystem(frame, files)
        return files

    def frames(self, since: "FileSystem | None" = None) -> Iterator[Frame]:
        """Newest first."""
        level = self
        while level.top and level.below and level is not since:
            yield level.top
            level = level.below

    def entry(self, path: str) -> File | None:
        if path in self._entries:
            return self._entries[path]
        if not is_known(path):
            return File("unknown", derived_from(path))
        level, adjustments = self, list["Adjustment | FileSystem"]()
        while level.top and level.below and path not in level._entries:
            if not level.depth % _REMEMBERS_EVERY:
                adjustments.append(level)
            answer = level.top.look(path)
            if answer is None or isinstance(answer, File):
                found = answer
                break
            if not isinstance(answer, str):
                adjustments.append(answer)
            level = level.below
        else:
            found = level._entries.get(path, ROOTS_DIRECTORY if path == "/" else None)
        for adjust in reversed(adjustments):
            if not isinstance(adjust, FileSystem):
                found = adjust(found)
            elif path != "/":
                adjust._entries[path] = found
        self._entries[path] = found = DIRECTORY if path == "/" and found is None else found
        return found

    def names(self, directory: str) -> set[str]:
        if self._solid:
            return self._solid.names(directory)
        level, names = self, set[str]()
        while level.below and directory not in level._names:
            if isinstance(frame := level.top, Edits):
                names.update(frame.children.get(directory, ()))
            elif isinstance(frame, Graft):
                if source := frame.translate(directory):
                    names |= frame.tree.names(source)
                elif posixpath.dirname(frame.destination) == directory:
                    names.add(posixpath.basename(frame.destination))
            level = level.below
        self._names[directory] = names = names.union(level._names.get(directory, ()))
        return names

    def resolve(self, path: str, follow_last: bool = True) -> str:
        """The path with its symbolic links followed."""
        if follow_last and (real := self._resolved.get(path)):
            return real
        folder, _, name = path.rpartition("/")
        if (real := self._resolved.get(folder or "/")) is None:
            real = self._resolved[folder] = self._followed(folder)
        real = f"{real.rstrip('/')}/{name}"
        if not follow_last:
            return real.rstrip("/") or "/"
        is_link = (found := (self._solid or self).entry(real)) and found.kind == "symlink"
        real = self._resolved[path] = self._followed(real) if is_link else real.rstrip("/") or "/"
        return real

    def _followed(self, path: str) -> str:
        pending, resolved, links = path.split("/")[:0:-1], "", 0
        while pending:
            candidate = f"{resolved}/{pending.pop()}"
            found = (self._solid or self).entry(candidate)
            if found and found.kind == "symlink" and links < _MAX_LINKS:
                pending += normalised(resolved or "/", found.content).split("/")[:0:-1]
                resolved, links = "", links + 1
            else:
                resolved = candidate.rstrip("/")
        return resolved or "/"

    def find(self, path: str, follow_last: bool = True) -> File | None:
        return self.entry(self.resolve(path, follow_last) if is_known(path) else path)

    def written_file(self, path: str) -> File | None:
        """A regular file as it was written, with no later doubt or attribute. Quicker than `find`."""
        found = (self._solid or self).entry(self.resolve(path) if is_known(path) else path)
        return found if found and found.kind == "file" else None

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
        top = self.top
        if isinstance(frame, Blur) and frame == top:
            return self
        if (
            isinstance(frame, Edits)
            and isinstance(top, Edits)
            and len(top.files) + len(frame.files) < _EDITS_PER_FRAME
        ):
            kept = {path: file for path, file in top.files.items() if not frame.hides(path)}
            return FileSystem(Edits({**kept, **frame.files}, top.removed | frame.removed), self.below)
        return FileSystem(frame, self)

    def doubting(self, doubt: Doubt) -> "FileSystem":
        return self.with_frame(Blur(doubt)) if doubt.paths else self

    def with_file(self, path: str, file: File) -> "FileSystem":
        if file.kind == "symlink":
            return self.with_frame(Edits({self.resolve(path, follow_last=False): file}))
        return self._with_same_links({self.resolve(path): file})

    def _with_same_links(self, files: dict[str, File]) -> "FileSystem":
        changed = self.with_frame(Edits(files))
        changed._resolved = self._resolved
        return changed

    def with_directory(self, path: str, new: File = DIRECTORY) -> "FileSystem":
        """As `mkdir -p`. What may have been there already has an owner and a mode that are not known."""
        made, path = {}, self.resolve(path)
        while (found := self.entry(path)) is None or found.kind != "directory":
            made[path], path = DIRECTORY if found else new, parent_of(path)
        return self._with_same_links(made) if made else self

    def without(self, paths: Iterable[str]) -> "FileSystem":
        removed = frozenset(self.resolve(path, follow_last=False) for path in paths)
        if not removed:
            return self
        gone = Edits({}, removed)
        parents = {parent: self.entry(parent) for parent in map(parent_of, removed) if not gone.hides(parent)}
        kept = {path: file for path, file in parents.items() if file and file.kind == "directory"}
        return self.with_frame(Edits(kept, removed))

    def with_graft(
        self, destination: str, tree: Tree, source: str, keeps_directories: bool = False
    ) -> "FileSystem":
        destination = self.resolve(destination)
        graft = Graft(destination, tree, source, keeps_directories)
        return self.with_directory(parent_of(destination)).with_frame(graft)
