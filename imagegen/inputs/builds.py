"""What `check -f` and `check --workflow` share: platforms, names, and choosing among builds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from imagegen.check.model import Build
from imagegen.errors import InputError
from imagegen.image.reference import normal_platform
from imagegen.matrix.expand import MAX_CELLS
from imagegen.matrix.selection import Selection
from imagegen.matrix.values import flatten, unique_names

DEFAULT_PLATFORM = "linux/amd64"


def parse_platforms(text: str) -> list[str]:
    """Platforms as Docker spells them. Raises ValueError for a word that is none."""
    platforms = {normal_platform(word): word for word in text.replace(",", " ").split()}
    for platform, word in platforms.items():
        if not re.fullmatch(
            r"linux/(amd64|arm64|arm|386|ppc64le|s390x|riscv64|mips64le|loong64)(/v[0-9]+)?", platform
        ):
            raise ValueError(f"{word!r} is no Linux platform, such as linux/amd64 or linux/arm64")
    return list(platforms)


def cell_name(words: Iterable[str], platform: str) -> str:
    return "-".join([*filter(None, words), platform.removeprefix("linux/")])


def chosen(builds: Sequence[Build], selection: Selection, *sources: Path | None) -> list[Build]:
    """The builds, each with an id of its own, that the selection keeps. All change when a source does."""
    if len(builds) > MAX_CELLS:
        raise InputError(f"with its platforms, the matrix has more than the limit of {MAX_CELLS:,} cells")
    if selection.presets:
        raise selection.presets[0].error("presets belong to a matrix file of imagegen's, and none is given")
    ids = unique_names([build.id for build in builds])
    builds = [replace(build, id=name) for build, name in zip(builds, ids, strict=True)]
    labels = [{"id": build.id, "platform": build.platform, **flatten(build.values)} for build in builds]
    wanted = selection.cells
    wanted.require_keys({key for cell in labels for key in cell})
    kept = [build for build, cell in zip(builds, labels, strict=True) if wanted.keeps(cell)]
    if not kept:
        raise wanted.nothing_among(labels)
    if selection.changed_since is None:
        return kept
    from imagegen.matrix.changes import Changes

    changes = Changes(selection.changed_since)
    return [build for build in kept if changes.touch(Path(build.path), build.context, *sources)]
