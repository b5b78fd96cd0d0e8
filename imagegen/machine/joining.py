"""One file system that stands for two, after the ways of an unknown condition."""

import posixpath
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from imagegen.machine.doubts import Doubt
from imagegen.machine.files import unknown_file
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Attributes, Blur, Edits, Frame, Graft
from imagegen.machine.paths import Under, is_under

_MAX_COMPARED_PATHS = 200


class Join(NamedTuple):
    reason: str
    """What the choice between the two depends on."""
    exactly: bool
    """Otherwise files may differ, and are unknown from then on."""
    guarded: tuple[str, ...] = ()
    """The folders that a package manager reads, where no file may differ."""


def joined_files(one: FileSystem, other: FileSystem, join: Join) -> FileSystem | None:
    mine, theirs = _since_they_parted(one, other)
    edits = (frame for frame in (*mine, *theirs) if isinstance(frame, Edits))
    touched = {path for frame in edits for path in (*frame.files, *frame.removed)}
    grafted = {frame.destination for frame in (*mine, *theirs) if isinstance(frame, Graft)}
    # One difference in a guarded folder settles it, and machines that stay apart are often compared.
    guarded_first = sorted(touched, key=lambda path: not path.startswith(join.guarded))
    edited = (path for path in guarded_first if _differs(one, other, path))
    found = set()
    for path in chain(edited, *(_differences_under(one, other, root) for root in grafted)):
        if join.exactly or _is_guarded(path, join):
            return None
        found.add(path)
    differing = frozenset(found)
    files = one
    for frame in theirs:
        files = files.with_frame(frame) if isinstance(frame, Blur) and frame not in mine else files
    unsure = {path for path in touched - differing if _attributes(one, path) != _attributes(other, path)}
    unsure |= {frame.path for frame in (*mine, *theirs) if isinstance(frame, Attributes)}
    for path in sorted(unsure):
        files = files.with_frame(Attributes(path, "unknown", None, None))
    if differing:
        marks = dict.fromkeys(differing, unknown_file(f"a file that depends on {join.reason}"))
        inside = Doubt(join.reason, Under(tuple(sorted(differing))), changes=False)
        files = files.with_frame(Edits(marks, differing)).doubting(inside)
    return files


def _since_they_parted(one: FileSystem, other: FileSystem) -> tuple[list[Frame], list[Frame]]:
    levels = [one, other]
    frames: tuple[list[Frame], list[Frame]] = [], []
    while levels[0] is not levels[1]:
        deeper = int(levels[1].depth > levels[0].depth)
        top, below = levels[deeper].top, levels[deeper].below
        if top is None or below is None:
            break
        frames[deeper].append(top)
        levels[deeper] = below
    return frames


def _differences_under(one: FileSystem, other: FileSystem, root: str) -> Iterator[str]:
    paths = [root]
    for path in paths:
        if _differs(one, other, path) or len(paths) > _MAX_COMPARED_PATHS:
            yield path
        else:
            paths += [posixpath.join(path, name) for name in one.names(path) | other.names(path)]


def _is_guarded(path: str, join: Join) -> bool:
    return any(is_under(path, folder) or is_under(folder, path) for folder in join.guarded)


def _differs(one: FileSystem, other: FileSystem, path: str) -> bool:
    mine, theirs = one.entry(path), other.entry(path)
    if mine is None or theirs is None:
        return mine is not theirs
    return mine.kind != theirs.kind or (mine.kind != "unknown" and mine.content != theirs.content)


def _attributes(files: FileSystem, path: str) -> object:
    return (file := files.entry(path)) and (file.mode, file.uid, file.gid)
