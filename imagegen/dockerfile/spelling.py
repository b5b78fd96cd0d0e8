"""Reading the values of variables back from a text in which they were filled in."""

import re

_VARIABLE = re.compile(r"(\$\{[^{}]*\}|\$\([^()]*\)|\$\w+)")


def values_in(written: str, filled: str) -> dict[str, str] | None:
    """What each `$NAME`, `${…}` and `$(…)` became. None if no values could give that text."""
    first, *rest = _VARIABLE.split(written)
    if not rest:
        return {} if written == filled else None
    end = len(filled) - len(rest[-1])
    if not (filled.startswith(first) and filled.endswith(rest[-1]) and len(first) <= end):
        return None
    values, position = {}, len(first)
    for spelling, following in zip(rest[:-2:2], rest[1:-2:2], strict=True):
        if (found := filled.find(following, position, end)) < 0:
            return None
        values[spelling] = filled[position:found]
        position = found + len(following)
    return values | {rest[-2]: filled[position:end]}
