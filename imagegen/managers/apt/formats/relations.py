"""Relations between packages, such as `libc6 (>= 2.34) | libc6.1`."""

import re
from functools import lru_cache

from imagegen.managers.apt.formats.version import version_key

_RELATION = re.compile(r"\s*([^\s(\[<]+)\s*(?:\(\s*(<<|<=|>=|>>|[<=>])?\s*([^\s)]*)\s*\))?")
_ABOVE_ALL = "\U0010ffff"
NO_VERSION = ""
"""The version key of a Provides with no version: only a relation with no version accepts it."""


class Relation:
    """A name and the version keys that it accepts: `low <= key < high`."""

    __slots__ = ("high", "low", "name", "operator", "version")

    def __init__(self, name: str, operator: str = "", version: str = "") -> None:
        self.name = name
        self.operator = operator
        self.version = version
        self.low, self.high = NO_VERSION, _ABOVE_ALL
        if operator:
            key = version_key(version)
            just_above = key + "\0"
            self.low = just_above if operator == ">>" else "\0" if operator[0] == "<" else key
            self.high = key if operator == "<<" else _ABOVE_ALL if operator[0] == ">" else just_above

    def accepts(self, key: str) -> bool:
        return self.low <= key < self.high

    def __str__(self) -> str:
        return f"{self.name} {self.operator} {self.version}" if self.operator else self.name


Clause = tuple[Relation, ...]
"""Alternatives, of which one must hold."""


def parse_relations(field: str) -> tuple[Clause, ...]:
    return tuple(filter(None, map(_parse_clause, field.split(",")))) if field else ()


@lru_cache(maxsize=1 << 16)
def _parse_clause(text: str) -> Clause:
    matches = filter(None, map(_RELATION.match, text.split("|")))
    return tuple(
        Relation(match[1], match[2] or ("=" if match[3] else ""), match[3] or "") for match in matches
    )
