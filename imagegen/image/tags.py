"""What to use in place of a tag that a registry does not have."""

import re
from collections.abc import Iterable

_VERSION = re.compile(r"v?(\d{1,9}(?:\.\d{1,9})*)(.*)", re.DOTALL)
ADVICE = re.compile(r"use the tag (\S+) in place of (\S+)")


def advice_for(wanted: str, tags: Iterable[str]) -> str | None:
    tag = _successor(wanted, tags)
    return tag and f"use the tag {tag} in place of {wanted}"


def _successor(wanted: str, tags: Iterable[str]) -> str | None:
    """The same variant in the nearest version of the same major: the newest patch of its minor, if any."""
    if not (asked := _VERSION.fullmatch(wanted)):
        return None
    own = _numbers(asked[1])
    found = (_VERSION.fullmatch(tag) for tag in tags)
    versions = {match[0]: _numbers(match[1]) for match in found if match and match[2] == asked[2]}

    def distance(tag: str) -> tuple[int, bool, int]:
        _, minor, patch = versions[tag]
        return abs(minor - own[1]), minor < own[1], -patch

    return min(
        (tag for tag in versions if versions[tag][0] == own[0] and tag != wanted), key=distance, default=None
    )


def _numbers(version: str) -> list[int]:
    return [*map(int, version.split(".")), 0, 0][:3]
