"""One machine that stands for two, where apt could not tell them apart."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from imagegen.findings import weakest
from imagegen.machine.filesystem import Blur, Edits, FileSystem, Graft, is_under, unknown_file
from imagegen.machine.machine import Machine, is_apt_state
from imagegen.managers.apt.formats.status import DpkgState

_MAX_COMPARED_PATHS = 200


def joined(one: Machine, other: Machine, reason: str, exactly: bool) -> Machine | None:
    """Unless `exactly`, files that apt never reads may differ, and are unknown from then on."""
    if _as_apt_sees_it(one) != _as_apt_sees_it(other):
        return None
    frames = set(one.files.frames) ^ set(other.files.frames)
    touched = {
        path for frame in frames if isinstance(frame, Edits) for path in (*frame.files, *frame.removed)
    }
    differing = {path for path in touched if _differs(one.files, other.files, path)}
    for root in {frame.destination for frame in frames if isinstance(frame, Graft)}:
        differing.update(_differences_under(one.files, other.files, root))
    if differing and (exactly or any(is_apt_state(path) or is_under("/etc/apt", path) for path in differing)):
        return None
    files = one.files
    for frame in other.files.frames:
        files = files.with_frame(frame) if isinstance(frame, Blur) and frame in frames else files
    if differing:
        marks = Edits(
            dict.fromkeys(differing, unknown_file(f"a file that depends on {reason}")), frozenset(differing)
        )
        files = files.with_frame(marks).with_frame(Blur(reason, partial(_is_under_any, frozenset(differing))))
    return replace(
        one,
        files=files,
        opaque=one.opaque or other.opaque,
        shares_apt_folders=one.shares_apt_folders or other.shares_apt_folders,
        unseen_holds=one.unseen_holds or other.unseen_holds,
        unlisted=one.unlisted or other.unlisted,
        evidence=weakest([one.evidence, other.evidence]),
    )


def _as_apt_sees_it(machine: Machine) -> object:
    return (
        _packages(machine.dpkg),
        machine.foreign_architectures,
        machine.lists,
        machine.approximate,
        machine.blind,
        machine.log,
    )


def _packages(dpkg: DpkgState) -> object:
    return dpkg.installed, dpkg.holds, dpkg.auto, dpkg.unconfigured


def _differs(one: FileSystem, other: FileSystem, path: str) -> bool:
    mine, theirs = one.entry(path), other.entry(path)
    if mine is None or theirs is None:
        return mine is not theirs
    return mine.kind != theirs.kind or (mine.kind != "unknown" and mine.content != theirs.content)


def _differences_under(one: FileSystem, other: FileSystem, root: str) -> Iterator[str]:
    paths = [root]
    for path in paths:
        if _differs(one, other, path) or len(paths) > _MAX_COMPARED_PATHS:
            yield path
        else:
            paths += [posixpath.join(path, name) for name in one.names(path) | other.names(path)]


def _is_under_any(directories: frozenset[str], path: str) -> bool:
    return any(is_under(path, directory) for directory in directories)
