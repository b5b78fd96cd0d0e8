"""The record of a plan: each change in the order it was made, with the rule and the package behind it."""

from collections.abc import Iterable
from enum import IntEnum

from imagegen.managers.apt.cache.package_version import PackageVersion


class Why(IntEnum):
    """Each value is the number of a rule in docs/apt-rules.md."""

    ASKED_FOR = 6
    NEEDED = 14
    FAILED = 17
    IN_THE_WAY = 27
    RECOMMENDED = 30
    SAME_SOURCE = 33
    TIED_TO_AN_UPGRADE = 35
    BROKEN = 44
    OUTSCORED = 48
    GAVE_WAY = 53
    OTHER_ALTERNATIVE = 56
    SECOND_TRY = 60
    OFFERED_AGAIN = 64
    NEW_SOLVER = 65
    UNNEEDED = 68
    UPGRADE = 69
    KEPT_BACK = 75
    MENDING = 78


Decision = tuple[str, PackageVersion | None, PackageVersion | None, Why, PackageVersion | None]
"""A package, its planned version before and after, why it changed, and the version that caused that.

A plain tuple, because a command makes hundreds of them.
"""


def causes(trail: Iterable[Decision], key: str) -> list[str]:
    """The packages whose changes led to the last change of this one, from the first to itself."""
    chains: dict[str, list[str]] = {}
    for changed, _, _, _, cause in trail:
        earlier = chains.get(cause.key, [cause.key]) if cause else []
        chains[changed] = earlier[: earlier.index(changed) + 1] if changed in earlier else [*earlier, changed]
    return chains.get(key, [key])
