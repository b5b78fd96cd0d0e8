"""Debian's version order, as deb-version(7) defines it."""

import re
from functools import lru_cache

_RUNS = re.compile(r"([^0-9]*)([0-9]*)")
_END = "\x02"
# A tilde sorts before the end of a run, and letters before all other characters.
_RANKS = {code: code + 128 for code in range(128) if not chr(code).isalpha()} | {ord("~"): 1}


@lru_cache(maxsize=1 << 16)
def version_key(version: str) -> str:
    """A string that sorts as the version does, so that a comparison costs one string comparison."""
    epoch, colon, rest = version.partition(":")
    if not colon:
        epoch, rest = "", version
    upstream, dash, revision = rest.rpartition("-")
    if not dash:
        upstream, revision = rest, ""
    return _part_key(epoch) + _part_key(upstream) + _part_key(revision)


def compare_versions(left: str, right: str) -> int:
    """Negative, zero or positive as `left` is older than, the same as or newer than `right`."""
    left_key, right_key = version_key(left), version_key(right)
    return (left_key > right_key) - (left_key < right_key)


@lru_cache(maxsize=1 << 12)
def _part_key(part: str) -> str:
    key = ""
    for text, digits in _RUNS.findall(part)[:-1] or [("", "")]:
        number = digits.lstrip("0")
        key += f"{text.translate(_RANKS)}{_END}{chr(min(len(number), 0xFFFF))}{number}"
    return key + _END
