"""What to use in place of a tag that a registry does not have."""

import re
from collections.abc import Iterable

from imagegen import codes
from imagegen.findings import Evidence
from imagegen.net.failures import Absent
from imagegen.table.versions import in_full, numbers

_VERSION = re.compile(r"v?(\d{1,9}(?:\.\d{1,9})*)(.*)", re.DOTALL | re.ASCII)


class NoSuchTag(Absent):
    """`successor` is the one of `tags` to use in place of `wanted`, if any can serve."""

    def __init__(self, message: str, evidence: Evidence, wanted: str, tags: Iterable[str]) -> None:
        self.wanted, self.successor = wanted, successor_of(wanted, tags)
        remark = " (the nearest that the table knows)" if evidence.source == "table" else ""
        fix = self.successor and f"use the tag {self.successor} in place of {wanted}{remark}"
        super().__init__(codes.IMAGE_NOT_FOUND, message, evidence, fix)


def successor_of(wanted: str, tags: Iterable[str]) -> str | None:
    """The same variant in the nearest version of the same major: the newest patch of its minor, if any."""
    if not (asked := _VERSION.fullmatch(wanted)):
        return None
    own = numbers(in_full(asked[1]))
    found = (_VERSION.fullmatch(tag) for tag in tags)
    versions = {match[0]: numbers(in_full(match[1])) for match in found if match and match[2] == asked[2]}

    def distance(tag: str) -> tuple[int, bool, int]:
        _, minor, patch = versions[tag]
        return abs(minor - own[1]), minor < own[1], -patch

    return min(
        (tag for tag in versions if versions[tag][0] == own[0] and tag != wanted), key=distance, default=None
    )
