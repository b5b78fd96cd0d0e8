"""A Packages file, of which only the stanzas that are asked for are ever parsed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from mmap import mmap
from typing import Any, cast

from imagegen.managers.apt.formats.package import Package

_NAME_OR_PROVIDES = re.compile(rb"\n[Pp](?i:ackage:[ \t]*(\S+)|rovides:(.*(?:\n[ \t].*)*))")
_FIRST_NAME = re.compile(rb"(?i:package):[ \t]*(\S+)")
# Rule 2 of docs/apt-rules.md: the order in which a stanza's fields count, whatever their order in the file.
_FIELDS = (
    b"Package Pre-Depends Depends Conflicts Breaks Recommends Suggests Replaces Enhances Provides".split()
)
_FIELD_RANKS = {field: rank for rank, field in enumerate(_FIELDS)}
_MENTIONS = re.compile(rb"\n(%s):(.*)" % b"|".join(_FIELDS))
_CLASHES = re.compile(rb"\n(?:Conflicts|Breaks):.*")
_QUALIFIERS = re.compile(rb"[(:][^,|]*")
_SEPARATORS = bytes.maketrans(b",|", b"  ")
_SCAN_STEP = 1 << 19
_REPLACES = re.compile(rb"\nReplaces:(.*)")

Offsets = dict[str, list[int]]
Keeper = Callable[[str, Callable[[], Any]], Any]
"""Gives the result of a named scan, from an earlier run if it can. The results are plain values."""


class PackageIndex:
    """Shared between cells; a stanza is always the same `Package` object."""

    def __init__(self, data: bytes | mmap, keep: Keeper = lambda _, scan: scan()) -> None:
        has_crlf = b"\r\n" in data[:1024]
        self._data = bytes(data).replace(b"\r\n", b"\n") if has_crlf else data
        self._keep = keep
        self._packages: dict[int, Package] = {}

    def __len__(self) -> int:
        return sum(map(len, self.directory[0].values()))

    def names(self) -> Iterator[str]:
        return iter(self.directory[0])

    def find(self, name: str) -> list[Package]:
        """Every version and architecture of a package, in the file's order."""
        return list(map(self._package_at, self.directory[0].get(name, ())))

    def providers(self, name: str) -> list[Package]:
        return list(map(self._package_at, self.directory[1].get(name, ())))

    def position(self, package: Package) -> int:
        """A number that grows with a stanza's place in the file."""
        offsets = self.directory[0].get(package.name, ())
        return next((at for at in offsets if self._package_at(at) is package), 0)

    def with_field(self, field: str, value: str) -> list[Package]:
        """The packages whose field is, or lists, this value."""
        line = rb"\n%s:(?:.*[ ,])?%s *(?=[,\n]|\Z)" % (field.encode(), re.escape(_encoded(value)))
        return [self._package_at(match.start() + 1) for match in re.finditer(line, self._data)]

    def replacing(self, name: str) -> list[Package]:
        return [self._package_at(at) for at in self._replacements.get(name, ())]

    def containing(self, name: str) -> Iterator[Package]:
        """The packages whose stanza has this word anywhere."""
        word = rb"%s(?![^ ,:(|\n])" % re.escape(_encoded(name))
        return (self._package_at(match.start()) for match in re.finditer(word, self._data))

    def first_mention(self, name: str) -> int | None:
        """A name's rank in the order in which apt learns of names: as packages, or in relations."""
        return self._mentions.get(_encoded(name))

    def first_mention_in(self, architecture: str, name: str, *, is_native: bool) -> int | None:
        """Rule 106: the same among one architecture's stanzas. It is slower, and counts in other steps."""
        if is_native or self._data.find(b"\nArchitecture: %s\n" % _encoded(architecture)) >= 0:
            for package in self.containing(name):
                if package.architecture == architecture or (is_native and package.architecture == "all"):
                    stanza = _encoded(f"\n{package.to_text()}")
                    lines = _mentioning_lines(stanza if is_native else _CLASHES.sub(b"", stanza))
                    if _encoded(name) in (names := _names_in(b",".join(lines))):
                        return self.position(package) + names.index(_encoded(name))
        return None

    def mentioned_names(self) -> Iterator[str]:
        return (name.decode(errors="replace") for name in self._mentions)

    @cached_property
    def directory(self) -> tuple[Offsets, Offsets]:
        """Offsets into stanzas: by the name that they have, and by the names that they provide."""
        return cast(tuple[Offsets, Offsets], self._keep("offsets", self._scan_names))

    @cached_property
    def _mentions(self) -> dict[bytes, int]:
        return dict(zip(self._keep("mentions", self._scan_mentions).split(), count()))

    @cached_property
    def _replacements(self) -> Offsets:
        return cast(Offsets, self._keep("offsets of replacers", self._scan_replacements))

    def _scan_mentions(self) -> bytes:
        names: dict[bytes, None] = {}
        start, size = 0, len(self._data)
        while start < size:
            end = self._data.find(b"\n\n", start + _SCAN_STEP) % (size + 1)
            lines = b",".join(_mentioning_lines(b"\n" + self._data[start:end]))
            names |= dict.fromkeys(_names_in(b",".join(dict.fromkeys(lines.split(b",")))))
            start = end
        return b" ".join(names)

    def _scan_replacements(self) -> Offsets:
        replacing: dict[bytes, list[int]] = {}
        for match in _REPLACES.finditer(self._data):
            for name in dict.fromkeys(_names_in(match[1])):
                replacing.setdefault(name, []).append(match.end())
        return _by_text(replacing)

    def _scan_names(self) -> tuple[Offsets, Offsets]:
        named: defaultdict[bytes, list[int]] = defaultdict(list)
        providing: defaultdict[bytes, list[int]] = defaultdict(list)
        if first := _FIRST_NAME.match(self._data):
            named[first[1].lower()].append(0)
        for match in _NAME_OR_PROVIDES.finditer(self._data):
            if name := match[1]:
                named[name.lower()].append(match.end())
            elif match[2]:
                for name in _names_in(match[2]):
                    providing[name].append(match.end())
        return _by_text(named), _by_text(providing)

    def _package_at(self, offset: int) -> Package:
        start = self._data.rfind(b"\n\n", 0, offset) + 1
        if (package := self._packages.get(start)) is None:
            end = self._data.find(b"\n\n", offset)
            stanza = self._data[start : end if end >= 0 else None].decode(errors="replace")
            package = self._packages.setdefault(start, Package.parse(stanza))
        return package


def _by_text(offsets: dict[bytes, list[int]]) -> Offsets:
    return {name.decode(errors="replace"): each for name, each in offsets.items()}


def _mentioning_lines(stanzas: bytes) -> list[bytes]:
    lines: dict[int, bytes] = {}
    first = 0
    for field, value in _MENTIONS.findall(stanzas):
        if not (rank := _FIELD_RANKS[field]):
            first += len(_FIELDS)
        lines[first + rank] = value
    return [lines[place] for place in sorted(lines)]


def _names_in(relations: bytes) -> list[bytes]:
    return _QUALIFIERS.sub(b"", relations).translate(_SEPARATORS).split()


def _encoded(name: str) -> bytes:
    return name.encode(errors="replace")
