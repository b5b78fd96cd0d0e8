"""The part of a shell's state that a subshell copies."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from imagegen.machine.values import Place, Status
from imagegen.shell.syntax.tree import Node

Value = str | Mapping[str, str]
"""A string, or a bash array by its keys."""

Descriptor = int | str | None
"""A pipe's number, the path of a file that is written to, or nothing."""

Locate = Callable[[int], Place]
"""Where an offset in a script's text stands in the user's files."""


class Function(NamedTuple):
    body: Node
    locate: Locate


@dataclass
class Process:
    variables: dict[str, Value]
    exported: set[str]
    directory: str = "/"
    root: bool = True
    bash: bool = False
    name: str = "sh"
    arguments: tuple[str, ...] = ()
    options: frozenset[str] = frozenset()
    functions: Mapping[str, Function] = field(default_factory=dict)
    associative: frozenset[str] = frozenset()
    descriptors: Mapping[int, Descriptor] = field(default_factory=dict)
    shadowed: tuple[Mapping[str, Value | None], ...] = ()
    """For each running function, the values that its locals hide."""
    exit_trap: str = ""
    unset_means: str | None = None
    """An unknown value, once a script that was not read may have set any variable."""
    errexit_ignored: bool = False
    failure_handled: bool = False
    """The script tests the status of what runs now, with `if` or `||`."""
    status: Status = field(default=0, compare=False)
    pipe_statuses: tuple[Status, ...] = field(default=(0,), compare=False)
    background_status: Status = field(default=0, compare=False)

    def fork(self) -> "Process":
        child = copy(self)
        child.variables, child.exported = dict(self.variables), set(self.exported)
        return child

    def value(self, name: str) -> str | None:
        value = self.variables.get(name, self.unset_means)
        return value if value is None or isinstance(value, str) else value.get("0")

    def elements(self, name: str) -> Mapping[str, str]:
        value = self.variables.get(name, self.unset_means)
        if isinstance(value, str):
            return {"0": value}
        return value or {}

    def assign(self, name: str, text: str) -> None:
        old = self.variables.get(name, "")
        self.variables[name] = text if isinstance(old, str) else {**old, "0": text}
        if "allexport" in self.options:
            self.exported.add(name)

    def restore(self, values: Mapping[str, Value | None]) -> None:
        for name, value in values.items():
            if value is None:
                self.variables.pop(name, None)
            else:
                self.variables[name] = value

    def environment(self) -> dict[str, str]:
        return {n: value for n in self.exported if isinstance(value := self.variables.get(n), str)}
