"""The packages that a build adds, wherever its steps have put or copied them."""

import re

from imagegen.machine.files import Tree
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Edits, Graft
from imagegen.machine.paths import is_under, normalised, parent_of
from imagegen.machine.values import is_known, to_text

REPORTED = "REPORTED"
"""In the model alone, this file of a `.dist-info` has the name and version that a step installs."""
_IN_A_PREFIX = re.compile(r"(.*)/lib/python3\.\d+/(?:site|dist)-packages")


def new_in(files: FileSystem, base: FileSystem) -> dict[str, dict[str, str]]:
    """By environment, the packages that steps have installed and that `base` does not have."""
    found: dict[str, dict[str, str]] = {}
    for path in sorted(_marks(files, base, {})):
        mark = files.entry(path)
        if (
            mark
            and mark.kind == "file"
            and is_known(mark.content)
            and not ((old := base.entry(path)) and old.kind == "file")
        ):
            site = parent_of(parent_of(path))
            prefix = in_prefix[1] or "/" if (in_prefix := _IN_A_PREFIX.fullmatch(site)) else site
            name, _, version = mark.content.partition(" ")
            found.setdefault(to_text(prefix), {})[name] = version
    return found


def _files_behind(tree: Tree) -> FileSystem | None:
    """A stage's files are copied through a view of them. A build context has none."""
    files = getattr(tree, "files", tree)
    return files if isinstance(files, FileSystem) else None


def _marks(files: FileSystem, base: FileSystem, seen: dict[FileSystem, set[str]]) -> set[str]:
    """Every path at which a mark was written or to which one was copied. Some have since been removed."""
    if files in seen:
        return seen[files]
    paths = set[str]()
    for frame in files.frames(since=base):
        if isinstance(frame, Edits):
            paths.update(path for path in frame.files if path.endswith(f".dist-info/{REPORTED}"))
        elif isinstance(frame, Graft) and (tree := _files_behind(frame.tree)):
            copied = (path for path in _marks(tree, base, seen) if is_under(path, frame.source))
            paths.update(
                normalised(frame.destination, path[len(frame.source) :].lstrip("/")) for path in copied
            )
    return seen.setdefault(files, paths)
