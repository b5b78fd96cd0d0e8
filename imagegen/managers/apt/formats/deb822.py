"""The `Field: value` stanzas of indexes, dpkg's status, Release files, sources and preferences."""

import re
from collections.abc import Iterator
from functools import lru_cache

_VALUE = r"[ \t]*+:(.*(?:\n[ \t].*)*)"
_ANY_FIELD = re.compile(rf"\n([^\s:#]++){_VALUE}")
_STANZA = re.compile(r"(?:^.+\n?)+", re.MULTILINE)
_COMMENT = re.compile(r"^#.*\n?", re.MULTILINE)


# Every stanza then shares the same few key strings.
_lower = lru_cache(maxsize=256)(str.lower)


def only(*names: str) -> re.Pattern[str]:
    """For `parse_fields`, which then passes over the other fields."""
    return re.compile(rf"\n(?ai:({'|'.join(names)})){_VALUE}")


def parse_fields(stanza: str, wanted: re.Pattern[str] = _ANY_FIELD) -> dict[str, str]:
    """One stanza's values by lower-case field name. Of a repeated field, the last counts."""
    return {_lower(name): value.strip() for name, value in wanted.findall("\n" + stanza)}


def split_stanzas(text: str) -> Iterator[tuple[int, str]]:
    """Each stanza's first line number and its text, without comment lines."""
    text = text.replace("\r\n", "\n")
    line, position = 1, 0
    for match in _STANZA.finditer(text):
        line += text.count("\n", position, match.start())
        position = match.start()
        stanza = _COMMENT.sub("", match[0]) if "#" in match[0] else match[0]
        if stanza.strip():
            yield line, stanza


def parse_stanzas(text: str) -> Iterator[dict[str, str]]:
    return (parse_fields(stanza) for _, stanza in split_stanzas(text))
