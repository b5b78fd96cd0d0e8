"""The state of the image that a step runs in."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from imagegen.findings import Evidence, weakest
from imagegen.image.base import BaseImage
from imagegen.machine.doubts import Doubt, Doubts
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.joining import Join, joined_files
from imagegen.machine.paths import Under, is_under
from imagegen.machine.state import State, States
from imagegen.machine.trace import Trace

_State = TypeVar("_State", bound=State)


class System(NamedTuple):
    architecture: str
    """By Debian's name for it."""
    base: BaseImage | None = None
    whole: bool = False
    """The image was read well enough that a missing file is a reason to fail."""
    replaying: bool = False
    """The step is from a base image's history, so it is known to have succeeded."""

    def joined(self, other: "System", _: Join) -> "System | None":
        return self if self == other else None


@dataclass(frozen=True)
class Machine:
    files: FileSystem
    system: System
    states: States = field(default_factory=States)
    doubts: Doubts = field(default_factory=Doubts)
    trace: Trace = field(default_factory=Trace)

    def joined(self, other: "Machine", reason: str, exactly: bool) -> "Machine | None":
        """One machine that stands for both, or None where they must be followed apart."""
        join, parts = Join(reason, exactly, self.states.guarded), list[Any]()
        for name, join_parts in _JOINS.items():
            mine, theirs = getattr(self, name), getattr(other, name)
            parts.append(mine if mine is theirs else join_parts(mine, theirs, join))
            if parts[-1] is None:
                return None
        return Machine(**dict(zip(_JOINS, parts, strict=True)))

    def state(self, kind: type[_State]) -> _State:
        return cast(_State, self.states.by_type.get(kind) or kind())

    def with_state(self, state: State) -> "Machine":
        states = States({**self.states.by_type, type(state): state})
        return Machine(self.files, self.system, states, self.doubts, self.trace)

    def with_files(self, files: FileSystem) -> "Machine":
        return (
            self if files is self.files else Machine(files, self.system, self.states, self.doubts, self.trace)
        )

    def with_trace(self, **changes: Any) -> "Machine":
        return Machine(self.files, self.system, self.states, self.doubts, self.trace._replace(**changes))

    def with_empty_log(self) -> "Machine":
        return self.with_trace(log=()) if self.trace.log else self

    @cached_property
    def sequels(self) -> dict[Hashable, tuple["Machine", int]]:
        """The machine and the status that a command gave here, for the other builds that get this far."""
        return {}

    def resting_on(self, evidence: Evidence) -> "Machine":
        found = weakest([self.trace.evidence, evidence])
        return self if found == self.trace.evidence else self.with_trace(evidence=found)

    def doubting(self, doubt: Doubt) -> "Machine":
        return Machine(
            self.files.doubting(doubt), self.system, self.states, self.doubts.added(doubt), self.trace
        )

    @cached_property
    def anywhere(self) -> Under:
        """Where a program with no model may write."""
        return Under(("/",), self.states.guarded)

    def guards(self, path: str) -> bool:
        return any(is_under(path, folder) for folder in self.states.guarded)

    def with_unnamed_file(self, path: str, file: File) -> "Machine":
        """After a write under a name that cannot be known, to a folder that a package manager reads."""
        for kind in self.states.by_type:
            if kind.unnamed_file and Under(kind.guarded)(path):
                return self.with_files(self.files.with_file(kind.unnamed_file, file))
        return self

    def has_package(self, name: str, at_least: str = "") -> bool:
        return any(state.has_package(name, at_least) for state in self.states.by_type.values())

    @property
    def is_debian(self) -> bool:
        """Or a relative, such as Ubuntu."""
        return any(map(self.has_package, ("apt", "dpkg", "dash")))


# The files come last, because comparing them costs most. A test holds that no part is left out.
_JOINS: dict[str, Callable[[Any, Any, Join], Any]] = {
    "system": System.joined,
    "trace": Trace.joined,
    "states": States.joined,
    "doubts": Doubts.joined,
    "files": joined_files,
}
