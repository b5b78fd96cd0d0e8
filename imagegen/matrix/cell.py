"""One image for one platform, and the plan that a matrix file comes to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from imagegen.document import Node
from imagegen.findings import Finding
from imagegen.matrix.contents.model import ImageContents, User
from imagegen.table.recipe import Recipe

DEFAULT_OUT = Path("images")
PARENT_ARGUMENT = "BASE_IMAGE"
BUILDER_PARENT_ARGUMENT = "BUILDER_IMAGE"


class Tagging(NamedTuple):
    usual: str
    """The default tag."""
    fixed: tuple[str, ...]
    stamped: tuple[Node, ...]
    """The templates that need the commit, the ref or the date."""
    names: Mapping[str, Any]
    """What else the templates see."""


@dataclass(frozen=True)
class Cell:
    id: str
    """Unique in its matrix, and safe as a file name, a tag and a shell word."""
    name: str
    """The id without the architecture: the cells of one multi-arch image share it."""
    values: Mapping[str, Any]
    platform: str
    tags: tuple[str, ...]
    """Whole references, the same for all cells of one name. The default tag stands in if none is fixed."""
    tagging: Tagging
    matrix: str
    """The name of its matrix file."""
    dockerfile: Path
    context: Path
    build_args: Mapping[str, str] = field(default_factory=dict)
    target: str | None = None
    findings: tuple[Finding, ...] = ()
    recipe: Recipe | None = None
    """What the table made of the values. None for a hand-written Dockerfile, and for most images on one."""
    is_rendered: bool = True
    contents: ImageContents = field(default_factory=ImageContents)
    asked: Mapping[str, Node] = field(default_factory=dict, compare=False)
    """The values as they were written, here or by an ancestor."""
    parent: "Cell | None" = None
    inherited: frozenset[str] = frozenset()
    """The keys whose values are the parent's."""
    builder: "Cell | None" = None
    """The builder stage, as the image that it would be."""

    @property
    def architecture(self) -> str:
        return self.platform.split("/")[1]

    @property
    def parents(self) -> dict[str, "Cell"]:
        """The cells whose images it needs, by the build argument that names each."""
        parents = {PARENT_ARGUMENT: self.parent} if self.parent else {}
        if self.builder and self.builder.parent and self.builder.parent is not self.parent:
            parents[BUILDER_PARENT_ARGUMENT] = self.builder.parent
        return parents

    def qualified(self, name: str) -> str:
        """Its id or its name, told apart from those of other matrix files. A child's says so already."""
        return name if self.parent else f"{self.matrix}-{name}"

    def lineage(self) -> Iterator["Cell"]:
        """Itself, its parent, and so on."""
        cell: Cell | None = self
        while cell:
            yield cell
            cell = cell.parent

    @property
    def is_foreign(self) -> bool:
        """A hand-written file has a part in it, so the table cannot tell what it holds."""
        return not all(cell.is_rendered for cell in self.lineage())

    @property
    def user(self) -> User | None:
        """Who the image runs as, where the matrix files tell."""
        rendered = takewhile(lambda cell: cell.is_rendered, self.lineage())
        return next((cell.contents.user for cell in rendered if cell.contents.user), None)

    @property
    def venv(self) -> str | None:
        """The Python command of the virtual environment, if this image or an ancestor makes one."""
        if self.parent and (earlier := self.parent.venv):
            return earlier
        if self.recipe and self.recipe.python_command and "python" not in self.inherited:
            return self.recipe.python_command
        return "python3" if self.contents.pip and not self.is_foreign else None

    @property
    def makes_venv(self) -> bool:
        return bool(self.venv) and not (self.parent and self.parent.venv)


class Dropped(NamedTuple):
    values: Mapping[str, Any]
    reason: str


@dataclass(frozen=True)
class Plan:
    cells: tuple[Cell, ...]
    dropped: tuple[Dropped, ...] = ()
    notes: tuple[str, ...] = ()
