"""What a package says of itself: METADATA in a wheel, PKG-INFO in an sdist."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import Version

from imagegen.managers.python.formats.archives import normal_name, version_of

NEEDS_BUILD = "only its build can tell what it requires"
_FIELD = re.compile(
    r"^(Metadata-Version|Name|Version|Requires-Dist|Requires-Python|Provides-Extra|Dynamic):"
    r"(.*(?:\n[ \t].*)*)",
    re.MULTILINE | re.IGNORECASE,
)
_FIRST_TRUSTED_SDIST = Version("2.2")
_OLD_SPELLINGS = (
    (re.compile(r"((?:[<>]=?|~=)\s*[\d.]*\d)\.?\*"), r"\1"),
    (re.compile(r"((?:[<>]=?|~=)\s*[\w.]+)\+[\w.]+"), r"\1"),
    (re.compile(r"(?<=[\d*])\s*(?=[<>]|[!=~]=)"), ","),
)


@dataclass(frozen=True)
class Metadata:
    name: str = ""
    version: str = ""
    requires: tuple[str, ...] = ()
    requires_python: str = ""
    extras: frozenset[str] = frozenset()
    doubt: str = ""
    """Why `requires` is only a guess, as a clause."""

    def text(self) -> str:
        """As a METADATA file."""
        lines = [
            "Metadata-Version: 2.2",
            f"Name: {self.name}",
            f"Version: {self.version}",
            *([f"Requires-Python: {self.requires_python}"] if self.requires_python else []),
            *(f"Provides-Extra: {extra}" for extra in sorted(self.extras)),
            *(f"Requires-Dist: {requirement}" for requirement in self.requires),
            *(["Dynamic: Requires-Dist"] if self.doubt else []),
        ]
        return "\n".join(lines) + "\n"


def headers(text: str) -> str:
    """The fields that matter, without the description that makes up most of the file."""
    head = text.replace("\r\n", "\n").partition("\n\n")[0]
    return "".join(f"{field[0]}\n" for field in _FIELD.finditer(head))


@lru_cache(maxsize=4096)
def parse_metadata(text: str, is_built: bool = True) -> Metadata:
    fields = defaultdict(list)
    for name, value in _FIELD.findall(headers(text)):
        fields[name.lower()].append(" ".join(value.split()))

    def first(name: str) -> str:
        return next(iter(fields[name]), "")

    doubt = ""
    if not is_built:
        is_old = (version_of(first("metadata-version")) or Version("1")) < _FIRST_TRUSTED_SDIST
        if is_old or "requires-dist" in map(str.lower, fields["dynamic"]):
            doubt = NEEDS_BUILD
    extras = frozenset(map(normal_name, fields["provides-extra"]))
    requires = tuple(fields["requires-dist"])
    return Metadata(first("name"), first("version"), requires, first("requires-python"), extras, doubt)


@lru_cache(maxsize=16384)
def strict_requirement(text: str) -> Requirement | None:
    try:
        return Requirement(text)
    except (InvalidRequirement, RecursionError):
        return None


def lenient_requirement(text: str) -> Requirement | None:
    """Also reads `torch>=1.8.*` and its like, which uv and a pip before 24.1 accept."""
    if found := strict_requirement(text):
        return found
    versions, semicolon, marker = text.partition(";")
    for pattern, replacement in _OLD_SPELLINGS:
        versions = pattern.sub(replacement, versions)
    return strict_requirement(versions + semicolon + marker)


def for_extra(requirements: Iterable[str], extra: str) -> list[str]:
    """The requirements as `Requires-Dist` lines that hold only with the extra."""
    parts = (text.partition(";") for text in requirements)
    return [
        f'{what.strip()} ; {f"({marker.strip()}) and " if marker.strip() else ""}extra == "{extra}"'
        for what, _, marker in parts
    ]
