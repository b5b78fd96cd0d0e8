"""One image for one platform, and the plan that a matrix file comes to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from imagegen.findings import Finding
from imagegen.table.recipe import Recipe

DEFAULT_OUT = Path("images")


@dataclass(frozen=True)
class Cell:
    id: str
    """Unique in its matrix, and safe as a file name, a tag and a shell word."""
    name: str
    """The id without the architecture: the cells of one multi-arch image share it."""
    values: Mapping[str, Any]
    platform: str
    tags: tuple[str, ...]
    """Whole references, the same for all cells of one name."""
    dockerfile: Path
    context: Path
    build_args: Mapping[str, str] = field(default_factory=dict)
    target: str | None = None
    findings: tuple[Finding, ...] = ()
    recipe: Recipe | None = None
    """What the table made of the values. None for a hand-written Dockerfile."""

    @property
    def architecture(self) -> str:
        return self.platform.split("/")[1]


class Dropped(NamedTuple):
    values: Mapping[str, Any]
    reason: str


@dataclass(frozen=True)
class Plan:
    cells: tuple[Cell, ...]
    dropped: tuple[Dropped, ...] = ()
    notes: tuple[str, ...] = ()
