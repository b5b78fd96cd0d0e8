"""What every reader of builds gives back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from imagegen.check.model import Build
from imagegen.check.unread import Unread


@dataclass
class Reading:
    """A reader may give a build twice, and ids that repeat: both are settled once all is read."""

    builds: list[Build] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)
    """The files that describe these builds: workflows, matrices, bake and compose files."""

    def add(self, other: "Reading") -> None:
        self.builds += other.builds
        self.unread += other.unread
        self.files |= other.files


def together(readings: Iterable[Reading]) -> Reading:
    total = Reading()
    for reading in readings:
        total.add(reading)
    return total
