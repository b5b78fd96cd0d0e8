"""The package names that resemble one which does not exist, found without a pass over them all."""

import re
from bisect import bisect
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property, lru_cache

from imagegen.managers.apt.cache.catalog import Catalog

_NUMBERS = re.compile(r"[0-9][0-9.-]*|t64$", re.MULTILINE)
_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789+-."
_NEIGHBOURS = 25
_LONGEST_NAME = 100


class Spelling:
    def __init__(self, catalog: Catalog) -> None:
        self._names = catalog.names

    def like(self, name: str) -> Iterator[str]:
        """The same name with other numbers, then one slip of the keys away, then other near spellings."""
        if len(name) > _LONGEST_NAME:
            return
        same_shape = self._by_shape.get(_NUMBERS.sub("", name), [])
        yield from get_close_matches(name, [n for n in same_shape if abs(len(n) - len(name)) < 6], 2, 0)
        slips = get_close_matches(name, self._names.intersection(_slips(name)), 2, 0.8)
        yield from slips
        near = {
            *_around(self._forwards, name),
            *(each[::-1] for each in _around(self._backwards, name[::-1])),
        }
        others = [each for each in near if each[:2] == name[:2] and each not in slips]
        yield from get_close_matches(name, others, 2, 0.8)

    @cached_property
    def _by_shape(self) -> dict[str, list[str]]:
        names, groups = list(self._names), dict[str, list[str]]()
        for name, shape in zip(names, _NUMBERS.sub("", "\n".join(names)).split("\n"), strict=False):
            groups.setdefault(shape, []).append(name)
        return groups

    @cached_property
    def _forwards(self) -> list[str]:
        return sorted(self._names)

    @cached_property
    def _backwards(self) -> list[str]:
        return sorted(name[::-1] for name in self._names)


def _slips(name: str) -> Iterator[str]:
    """With one character left out, added or changed, or two swapped."""
    for at in range(len(name) + 1):
        start, rest = name[:at], name[at:]
        yield start + rest[1:]
        yield start + rest[1:2] + rest[:1] + rest[2:]
        yield from [f"{start}{each}{end}" for end in (rest, rest[1:]) for each in _CHARACTERS]


def _around(names: list[str], name: str) -> list[str]:
    at = bisect(names, name)
    return names[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]


spelling_of = lru_cache(maxsize=8)(Spelling)
