"""A wheel or an sdist, as far as its link and its name tell."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

SDIST_SUFFIXES = (".tar.gz", ".zip", ".tar.bz2", ".tgz", ".tar.xz", ".tar")
_WHEEL = re.compile(r"([^-\s]+)-([^-\s]+)(?:-(\d+)[^-]*)?-([^-]+-[^-]+-[^-]+)\.whl")


class Link(NamedTuple):
    filename: str
    url: str
    """For a file in the image, its path."""
    sha256: str = ""
    requires_python: str = ""
    is_yanked: bool = False
    has_metadata: bool = False
    """The index serves the metadata beside the file (PEP 658)."""
    has_old_metadata: bool = False
    """It says so in the words that a pip before 23.2 reads."""


class Archive(NamedTuple):
    name: str
    version: Version
    link: Link
    tag: str = ""
    """As in a wheel's name: `cp39.cp310-abi3-manylinux1_x86_64`. An sdist has none."""
    build: int = -1
    source: str = ""
    """The index or the find-links that lists it."""

    @property
    def is_wheel(self) -> bool:
        return bool(self.tag)

    def rank(self, ranks: Mapping[str, int]) -> int | None:
        """None for a wheel that cannot be installed. An sdist comes after every wheel."""
        if not self.tag:
            return len(ranks) * 2
        return min((ranks[tag] for tag in single_tags(self.tag) if tag in ranks), default=None)


@lru_cache(maxsize=4096)
def single_tags(tag: str) -> tuple[str, ...]:
    pythons, abis, platforms = (part.split(".") for part in tag.lower().split("-"))
    return tuple(f"{python}-{abi}-{platform}" for python in pythons for abi in abis for platform in platforms)


@lru_cache(maxsize=4096)
def normal_name(name: str) -> str:
    return canonicalize_name(name)


@lru_cache(maxsize=16384)
def version_of(text: str) -> Version | None:
    try:
        return Version(text)
    except InvalidVersion:
        return None


@lru_cache(maxsize=1024)
def python_range(text: str) -> SpecifierSet:
    """A `Requires-Python`. One that is malformed is passed over, as pip does."""
    try:
        return SpecifierSet(re.sub(r"([<>]=?\s*[\d.]+)\.\*", r"\1", text))
    except InvalidSpecifier:
        return SpecifierSet()


def archive_of(link: Link, name: str | None = None, index: str = "") -> Archive | None:
    """None for a file that is no package, or that of another than `name`."""
    if wheel := _WHEEL.fullmatch(link.filename):
        found, version = normal_name(wheel[1]), version_of(wheel[2].replace("_", "-"))
        if version is None or name not in (None, found):
            return None
        return Archive(found, version, link, wheel[4], int(wheel[3] or -1), index)
    suffix = next((suffix for suffix in SDIST_SUFFIXES if link.filename.endswith(suffix)), None)
    stem = link.filename.removesuffix(suffix) if suffix else ""
    for dash in re.finditer("-", stem):
        found, version = normal_name(stem[: dash.start()]), version_of(stem[dash.end() :])
        if version is not None and name in (None, found):
            return Archive(found, version, link, source=index)
    return None
