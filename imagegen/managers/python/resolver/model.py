"""What the resolvers work with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from imagegen.findings import Finding
from imagegen.machine.values import to_text
from imagegen.managers.python.command.projects import Project
from imagegen.managers.python.command.request import Wanted
from imagegen.managers.python.formats.archives import Archive
from imagegen.managers.python.formats.installed import Installed
from imagegen.managers.python.formats.metadata import Metadata

Key = tuple[str, frozenset[str]]
"""A name with extras. It is chosen apart from the plain name, which it then requires."""
NO_EXTRAS: frozenset[str] = frozenset()
ANY_VERSION = SpecifierSet()


@dataclass(eq=False)
class Candidate:
    name: str
    version: Version | None
    """None where it is not known. Such a candidate meets any requirement."""
    archive: Archive | None = None
    installed: Installed | None = None
    project: Project | None = None
    location: str = ""
    """The URL or the path that a requirement named."""
    metadata: Metadata | None = None
    """Read when the candidate is first tried."""
    is_supposed: bool = False
    """It was seen nowhere, and stands for what could not be read."""
    is_from_table: bool = False

    @property
    def is_built_here(self) -> bool:
        return not self.archive.is_wheel if self.archive else bool(self.location)

    def __str__(self) -> str:
        return (
            f"{self.name} {self.version or ''}".strip() if self.name[:1].isalnum() else to_text(self.location)
        )


class Node(NamedTuple):
    candidate: Candidate
    extras: frozenset[str] = NO_EXTRAS

    @property
    def key(self) -> Key:
        return self.candidate.name, self.extras


@dataclass(frozen=True, eq=False)
class Need:
    """A requirement that holds for this Python: the user's, or a candidate's."""

    name: str
    extras: frozenset[str] = NO_EXTRAS
    specifier: SpecifierSet = ANY_VERSION
    exactly: Candidate | None = None
    parent: Node | None = None
    wanted: Wanted | None = None
    obstacle: str = ""
    """Nothing meets this need, which says why its parent cannot be installed."""

    @property
    def key(self) -> Key:
        return self.name, self.extras

    @property
    def pin(self) -> str | None:
        """The one version that it allows."""
        pins = (each.version for each in self.specifier if each.operator in ("==", "==="))
        return next((pin for pin in pins if not pin.endswith("*")), None)

    def admits(self, candidate: Candidate) -> bool:
        if self.exactly is not None:
            return candidate is self.exactly
        return candidate.version is None or self.specifier.contains(candidate.version, prereleases=True)

    def __str__(self) -> str:
        extras = f"[{','.join(sorted(self.extras))}]" if self.extras else ""
        if self.exactly and self.exactly.location:
            return f"{self.name}{extras} @ {to_text(self.exactly.location)}"
        return f"{self.name}{extras}{f'=={self.exactly.version}' if self.exactly else self.specifier}"


class Conflict(Exception):
    """No choice of versions works. `needs` are those that were last found to stand against each other."""

    def __init__(self, needs: Sequence[Need]) -> None:
        self.needs = list(dict.fromkeys(needs))


@dataclass(frozen=True)
class Solution:
    chosen: Mapping[str, Candidate]
    doubts: Sequence[Finding] = field(default_factory=tuple)
    """Why the real tool may choose otherwise, or fail."""

    @property
    def new(self) -> list[Candidate]:
        return [candidate for candidate in self.chosen.values() if candidate.installed is None]
