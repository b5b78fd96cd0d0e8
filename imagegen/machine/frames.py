"""The changes that a file system is a stack of."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

from imagegen.machine import modes
from imagegen.machine.doubts import Doubt
from imagegen.machine.files import DIRECTORY, File, Tree, unknown_file
from imagegen.machine.paths import EVERYWHERE, is_under, normalised

_FEW = 32
Adjustment = Callable[[File | None], File | None]
Answer = File | Adjustment | Literal["as below"] | None
"""What a frame says of a path: what is there, how it changes what lies below, or that it is absent."""


def _directory_over(directory: File, below: File | None) -> File:
    """A directory that is there already keeps its owner and its mode."""
    if below is None:
        return directory
    return below if below.kind == "directory" else DIRECTORY


_IMPLIED_DIRECTORY = partial(_directory_over, DIRECTORY)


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

    @cached_property
    def written(self) -> list[str]:
        """The paths that a step of the build wrote."""
        return [path for path, file in self.files.items() if file.written_at]

    @cached_property
    def _removed_trees(self) -> tuple[str, ...]:
        return tuple(path.rstrip("/") + "/" for path in self.removed)

    def hides(self, path: str) -> bool:
        if len(self.removed) < _FEW:
            return f"{path}/".startswith(self._removed_trees)
        while path and path not in self.removed:
            path = path.rpartition("/")[0]
        return (path or "/") in self.removed

    def look(self, path: str) -> Answer:
        if found := self.files.get(path):
            return found
        if self.removed and self.hides(path):
            return DIRECTORY if path in self.children else None
        return _IMPLIED_DIRECTORY if path in self.children else "as below"


@dataclass(frozen=True)
class Blur:
    """Where in the order of changes a doubt arose."""

    doubt: Doubt

    def look(self, path: str) -> Answer:
        return self._over if self.doubt.paths and self.doubt.paths(path) else "as below"

    @cached_property
    def _made(self) -> File:
        made = unknown_file(f"a file that {self.doubt.cause} may have made", self.doubt.origin)
        return made._replace(doubts=(self.doubt,))

    def _over(self, below: File | None) -> File | None:
        doubt = self.doubt
        if below is None:
            return self._made if doubt.adds else None
        matters = doubt.adds and below.doubts if below.kind == "unknown" else doubt.changes
        return below._replace(doubts=(*below.doubts, doubt)) if matters else below


@dataclass(frozen=True, eq=False)
class Graft:
    """Another tree's `source`, laid over `destination`."""

    destination: str
    tree: Tree
    source: str
    keeps_directories: bool = False
    """Directories inside that are there already keep their owners and modes, as the top one always does."""

    def translate(self, path: str) -> str | None:
        if not (path.startswith(self.destination) and is_under(path, self.destination)):
            return None
        return normalised(self.source, path[len(self.destination) :].lstrip("/"))

    def look(self, path: str) -> Answer:
        if not (source := self.translate(path)) or not (found := self.tree.entry(source)):
            return "as below"
        if found.kind == "unknown":
            # A doubt names the paths and the packages of the machine that it arose in.
            moved = tuple(replace(doubt, paths=EVERYWHERE) for doubt in found.doubts)
            return partial(_perhaps_copied, found._replace(doubts=moved))
        if found.kind == "directory" and (self.keeps_directories or path == self.destination):
            return partial(_directory_over, found)
        return found


def _perhaps_copied(copy: File, below: File | None) -> File:
    if below is None:
        return copy
    if below.kind == "unknown":
        return copy._replace(doubts=copy.doubts and below.doubts and (*below.doubts, *copy.doubts))
    return below._replace(doubts=(*below.doubts, Doubt("a copy of files that are not known")))


@dataclass(frozen=True, eq=False)
class Attributes:
    """New modes or owners for all that is at or under a path."""

    path: str
    mode: str | None = None
    """As for chmod."""
    uid: int | Literal["same"] | None = "same"
    gid: int | Literal["same"] | None = "same"

    def look(self, path: str) -> Answer:
        return self.applied if is_under(path, self.path) else "as below"

    def applied(self, file: File | None) -> File | None:
        if file is None:
            return None
        is_directory = file.kind == "directory"
        return file._replace(
            mode=file.mode if self.mode is None else modes.changed(file.mode, self.mode, is_directory),
            uid=file.uid if self.uid == "same" else self.uid,
            gid=file.gid if self.gid == "same" else self.gid,
            doubts=() if file.kind == "unknown" else file.doubts,
        )


Frame = Edits | Blur | Graft | Attributes
