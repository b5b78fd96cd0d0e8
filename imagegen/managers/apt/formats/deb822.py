"""The `Field: value` stanzas of indexes, dpkg's status, Release files, sources and preferences."""

import re
from collections.abc import Iterator
from functools import lru_cache

_FIELD = re.compile(r"\n([^\s:#]++)[ \t]*+:(.*(?:\n[ \t].*)*)")
_STANZA = re.compile(r"(?:^.+\n?)+", re.MULTILINE)
_COMMENT = re.compile(r"^#.*\n?", re.MULTILINE)


# Every stanza then shares the same few key strings.
_lower = lru_cache(maxsize=256)(str.lower)


def parse_fields(stanza: str) -> dict[str, str]:
    """One stanza's values by lower-case field name. Of a repeated field, the last counts."""
    parts = _FIELD.split("\n" + stanza)
    return dict(zip(map(_lower, parts[1::3]), map(str.strip, parts[2::3]), strict=True))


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
