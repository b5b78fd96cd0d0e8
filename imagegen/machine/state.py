"""What a package manager keeps in a machine."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Self

from imagegen.machine.joining import Join


class State(ABC):
    """Immutable. With no arguments, a subclass makes the state of a machine that it has never touched."""

    guarded: ClassVar[tuple[str, ...]] = ()
    """The folders that the manager reads. A program with no model is taken to leave them alone."""
    unnamed_file: ClassVar[str | None] = None
    """Stands for whatever was written to those folders under a name that cannot be known."""

    @abstractmethod
    def joined(self, other: Self, join: Join) -> Self | None:
        """One state that stands for both, or None where they must be followed apart."""

    def has_package(self, name: str, at_least: str = "") -> bool:
        """Whether this package of the operating system is known to be installed."""
        return False

    def may_have_added(self, account: str) -> bool:
        """Whether one of its packages may have added a user or a group of this name."""
        return False


@dataclass(frozen=True)
class States:
    by_type: Mapping[type[State], State] = field(default_factory=dict)

    @cached_property
    def guarded(self) -> tuple[str, ...]:
        return tuple(folder for kind in self.by_type for folder in kind.guarded)

    def joined(self, other: "States", join: Join) -> "States | None":
        both = {}
        for kind in {**self.by_type, **other.by_type}:
            mine, theirs = self.by_type.get(kind) or kind(), other.by_type.get(kind) or kind()
            if (state := mine if mine is theirs else mine.joined(theirs, join)) is None:
                return None
            both[kind] = state
        return States(both)
