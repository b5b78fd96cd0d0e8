"""What the operators of `${name…}` do to one value."""

import re
from collections.abc import Sequence
from typing import TypeVar

from imagegen.machine.values import derived_from, is_known
from imagegen.shell.patterns import glob_matches
from imagegen.shell.signals import GiveUp

_Item = TypeVar("_Item")
_MAX_SEARCHED_CHARACTERS = 4096


def _is_plain(pattern: str) -> bool:
    """Such a pattern can be applied to the known parts of a value."""
    return is_known(pattern) and bool(re.fullmatch(r"[^*?[\\(]+|\\.", pattern))


def trimmed(value: str, operator: str, pattern: str) -> str:
    """`#`, `##`, `%` and `%%`."""
    has_it = value.startswith if operator[0] == "#" else value.endswith
    if _is_plain(pattern) and pattern[0] != "\\" and has_it(pattern):
        return value.removeprefix(pattern) if operator[0] == "#" else value.removesuffix(pattern)
    if not is_known(value, pattern) or len(value) > _MAX_SEARCHED_CHARACTERS:
        return derived_from(value, pattern)
    cuts = range(len(value) + 1)
    for cut in cuts if operator in ("#", "%%") else reversed(cuts):
        removed, kept = (value[:cut], value[cut:]) if operator[0] == "#" else (value[cut:], value[:cut])
        if glob_matches(pattern, removed):
            return kept
    return value


def replaced(value: str, operator: str, pattern: str, replacement: str) -> str:
    """`/`, `//`, `/#` and `/%`."""
    if operator == "//" and _is_plain(pattern) and len(character := pattern.removeprefix("\\")) == 1:
        return value.replace(character, replacement)
    if not is_known(value, pattern) or len(value) > _MAX_SEARCHED_CHARACTERS:
        return derived_from(value, pattern)
    if operator in ("/#", "/%"):
        kept = trimmed(value, operator[1] * 2, pattern)
        if kept == value and not glob_matches(pattern, ""):
            return value
        return replacement + kept if operator == "/#" else kept + replacement
    if not value and pattern:
        return replacement if glob_matches(pattern, "") else ""
    result, start = "", 0
    while start < len(value) and pattern:
        end = _longest_match(value, start, pattern)
        result += replacement if end else value[start]
        start = end or start + 1
        if end and operator == "/":
            break
    return result + value[start:]


def _longest_match(value: str, start: int, pattern: str) -> int | None:
    if not glob_matches(pattern + "*", value[start:]):
        return None
    if "*" in pattern and len(value) > _MAX_SEARCHED_CHARACTERS // 4:
        raise GiveUp("a pattern takes too long to match")
    last = len(value) if "*" in pattern else start + len(pattern)
    ends = range(min(last, len(value)), start, -1)
    return next((end for end in ends if glob_matches(pattern, value[start:end])), None)


def recased(value: str, operator: str) -> str:
    """`^`, `^^`, `,` and `,,`."""
    count = len(value) if len(operator) == 2 else 1
    change = str.upper if operator[0] == "^" else str.lower
    return "".join(change(c) if c.isascii() else c for c in value[:count]) + value[count:]


def sliced(items: Sequence[_Item], start: int, length: int | None) -> Sequence[_Item]:
    """`:offset:length`, of characters or of elements."""
    rest = items[start:] if start >= -len(items) else items[:0]
    return rest if length is None else rest[:length]
