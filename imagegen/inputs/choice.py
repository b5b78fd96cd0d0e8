"""Choosing among builds: by --only and --skip, by the settings, and by what has changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from imagegen.check.contexts import is_local
from imagegen.check.labels import selector_values
from imagegen.check.model import Build
from imagegen.errors import InputError
from imagegen.matrix.expand import MAX_CELLS
from imagegen.matrix.selection import Selection
from imagegen.matrix.selector import Filter, Normalise, Selector, as_typed
from imagegen.matrix.values import unique_names


def refuse_presets(selection: Selection) -> None:
    if selection.presets:
        raise selection.presets[0].error("presets belong to a matrix file of imagegen's, and none is given")


def with_ids(builds: Sequence[Build]) -> list[Build]:
    """Each with an id of its own."""
    ids = unique_names([build.id for build in builds])
    return [replace(build, id=name) for build, name in zip(builds, ids, strict=True)]


def chosen(
    builds: Sequence[Build],
    selection: Selection,
    skipped: Iterable[Selector] = (),
    meanings: Callable[[Build], Normalise] = lambda _: as_typed,
) -> list[Build]:
    if len(builds) > MAX_CELLS:
        raise InputError(f"with its platforms, the matrix has more than the limit of {MAX_CELLS:,} cells")
    wanted, settings = selection.cells, Filter(skip=tuple(skipped))
    if wanted == settings == Filter():
        return list(builds)
    labels = [selector_values(build) for build in builds]
    keys = {key for cell in labels for key in cell}
    wanted.require_keys(keys)
    kept = [
        build
        for build, cell, meaning in zip(builds, labels, map(meanings, builds), strict=True)
        if wanted.keeps(cell, meaning) and settings.keeps(cell, meaning)
    ]
    if not kept and wanted != Filter():
        raise wanted.nothing_among(labels)
    return kept


def changed(builds: Sequence[Build], selection: Selection, sources: Iterable[Path | None]) -> list[Build]:
    """Those that --changed-since keeps. All change when a source does, and a child when its parent does."""
    if selection.changed_since is None:
        return list(builds)
    from imagegen.matrix.changes import Changes

    changes = Changes(selection.changed_since)
    if changes.touch(*sources):
        return list(builds)

    def is_changed(build: Build) -> bool:
        folders = map(Path, filter(is_local, build.contexts.values()))
        is_own = changes.touch(Path(build.path), build.context, *folders)
        return is_own or any(map(is_changed, build.parents.values()))

    return list(filter(is_changed, builds))
