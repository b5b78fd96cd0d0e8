"""Which build of the old revision became which of the new. A bump changes a cell's id."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import product, takewhile

from imagegen.check.labels import selector_values
from imagegen.check.model import Build

_MAX_COMPARISONS = 250_000
_WORD_WEIGHT = 3
"""A word, such as a flavor, tells more of what an image is for than a version does."""


def paired(old: Sequence[Build], new: Sequence[Build]) -> dict[int, int]:
    """For each new build that has a predecessor, that one's position."""
    pairs: dict[int, int] = {}
    kinships: list[Callable[[Build], Hashable]] = [
        lambda build: (_home(build), build.platform, repr(selector_values(build))),
        lambda build: (_home(build), build.platform, build.target),
        lambda build: (build.id, build.platform),
    ]
    for kinship in kinships:
        kin: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (builds, taken) in enumerate([(old, set(pairs.values())), (new, set(pairs))]):
            for position, build in enumerate(builds):
                if position not in taken:
                    kin[kinship(build)][side].append(position)
        for olds, news in kin.values():
            pairs |= _nearest({n: old[n] for n in olds}, {n: new[n] for n in news})
    return pairs


def _home(build: Build) -> str:
    return build.matrix or build.path


def _nearest(old: dict[int, Build], new: dict[int, Build]) -> dict[int, int]:
    if len(old) * len(new) > _MAX_COMPARISONS:
        return dict(zip(new, old, strict=False))
    before, after = ({n: {**selector_values(b), "id": b.id} for n, b in side.items()} for side in (old, new))
    pairs: dict[int, int] = {}
    for was, now in sorted(product(old, new), key=lambda pair: _distance(before[pair[0]], after[pair[1]])):
        if was in before and now not in pairs:
            pairs[now] = was
            del before[was]
    return pairs


def _distance(old: dict[str, str], new: dict[str, str]) -> tuple[int, int]:
    differing = [(old.get(key, ""), new.get(key, "")) for key in old | new if old.get(key) != new.get(key)]
    weight = sum(1 if re.search(r"\d", was + now) else _WORD_WEIGHT for was, now in differing)
    return weight, -sum(_shared_start(was, now) for was, now in differing)


def _shared_start(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))
