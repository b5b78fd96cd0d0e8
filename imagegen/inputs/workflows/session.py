"""What all runs of a repository's workflows share."""

import posixpath
import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from imagegen.document import Node
from imagegen.errors import InputError
from imagegen.files import read_text
from imagegen.inputs.given import Given
from imagegen.inputs.repository import Repository, joined
from imagegen.inputs.workflows.event_uses import EventUses
from imagegen.inputs.workflows.events import Project
from imagegen.inputs.workflows.reach import Reach
from imagegen.inputs.workflows.runner.workspace import first_files, repository_tree
from imagegen.inputs.workflows.sightings import Sightings
from imagegen.inputs.workflows.values import Partial, without_marks
from imagegen.machine.files import Tree
from imagegen.machine.filesystem import FileSystem
from imagegen.matrix.expand import MAX_CELLS
from imagegen.shell.budget import Budget
from imagegen.yaml_text import parse_document

MAX_CALL_DEPTH = 10
MAX_STEPS = 30 * MAX_CELLS
MAX_COMMANDS = 500_000
"""Both are for one workflow, with all its events."""


@dataclass
class Session:
    repository: Repository
    project: Project
    given: Given | None
    """What the command line says. There is one when it names the workflows."""
    sightings: Sightings = field(default_factory=Sightings)
    workflow: str = ""
    """The one that is being started."""
    has_blank_inputs: bool = False
    """The run is a dispatch that leaves an input empty."""
    event_uses: EventUses = field(default_factory=EventUses)
    documents: dict[Path, tuple[str, Node]] = field(default_factory=dict)
    _local_paths: dict[str, Path | None] = field(default_factory=dict)
    settable: set[str] = field(default_factory=set)
    """The keys that `--set` may name."""
    used_given_matrix: bool = False
    steps_read: int = 0
    budget: Budget = field(default_factory=Budget)
    scripts: dict[Hashable, tuple[Mapping[str, str] | Partial, Any]] = field(default_factory=dict)
    """In the present run, what each script that built nothing did, by all that it could read."""
    may_hide_builds: bool = False
    """In the present run, another repository's name or other inputs may lead to more places that build."""

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.repository)

    @cached_property
    def tree(self) -> Tree:
        return repository_tree(self.repository.root)

    @cached_property
    def first_files(self) -> FileSystem:
        """One object for every job, so that their states can be told to be the same."""
        return first_files(self.tree)

    @cached_property
    def overrides(self) -> dict[str, Node]:
        values = self.given.values if self.given else {}
        return {
            key: replace(node, quoted=node.value not in ("true", "false")) for key, node in values.items()
        }

    def document(self, path: Path, *, is_named: bool = False) -> Node:
        """One that the user has named may lie anywhere."""
        if path not in self.documents:
            if (text := read_text(path) if is_named else self.repository.text(path)) is None:
                raise InputError("is not a file in the repository", path)
            self.documents[path] = text, parse_document(without_marks(text), str(path))
        text, document = self.documents[path]
        self.event_uses.note(text)
        return document

    def local(self, uses: str) -> Node | None:
        """The workflow or action that `uses` names, if it is this repository's."""
        if uses not in self._local_paths:
            self._local_paths[uses] = self._local_path(uses)
        return self.document(path) if (path := self._local_paths[uses]) else None

    def _local_path(self, uses: str) -> Path | None:
        if remote := re.fullmatch(r"([\w.-]+/[\w.-]+)/([^@]+)@.*", uses):
            is_own = remote[1].lower() == self.project.name.lower()
            names = [remote[2]] if is_own else []
        elif uses.startswith("./"):
            # Under `actions/checkout` with a `path`, the first folder is the repository itself.
            name = posixpath.normpath(uses)
            names = [name, *([name.partition("/")[2]] if "/.github/" in name else [])]
        else:
            return None
        folders = [joined(self.repository.root, name) for name in names]
        files = (file for path in folders for file in (path, path / "action.yml", path / "action.yaml"))
        return next((file for file in files if self.repository.text(file) is not None), None)

    def begin(self, workflow: Path) -> None:
        self.workflow, self.steps_read, self.budget = str(workflow), 0, Budget(limit=MAX_COMMANDS)
        self.event_uses = EventUses()

    def count(self, node: Node) -> None:
        self.steps_read += 1
        if self.steps_read > MAX_STEPS:
            raise node.error(
                f"with its matrices and calls, the workflow is past the limit of {MAX_STEPS:,} steps"
            )
