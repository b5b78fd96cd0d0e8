"""The part of a shell's state that a subshell copies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from imagegen.machine.modes import DEFAULT_UMASK
from imagegen.machine.users import ROOT, User
from imagegen.machine.values import Place, Status, unknown
from imagegen.machine.watched import Watched
from imagegen.shell.own_variables import IN_BASH, IN_DASH
from imagegen.shell.syntax.tree import Node

Value = str | Mapping[str, str]
"""A string, or a bash array by its keys."""

Descriptor = int | str | None
"""A pipe's number, the path of a file that is written to, or nothing."""

Locate = Callable[[int], Place]
"""Where an offset in a script's text stands in the user's files."""

DEFAULT_IFS = " \t\n"


class Function(NamedTuple):
    body: Node
    locate: Locate


@dataclass
class Process:
    variables: dict[str, Value]
    exported: set[str]
    directory: str = "/"
    user: User = ROOT
    bash: bool = False
    name: str = "sh"
    arguments: tuple[str, ...] = ()
    options: frozenset[str] = frozenset()
    functions: Mapping[str, Function] = field(default_factory=dict)
    exported_functions: Mapping[str, Function] = field(default_factory=dict)
    aliases: frozenset[str] = frozenset()
    """Only their names are kept."""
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
    umask: int | None = DEFAULT_UMASK
    mounts: Mapping[str, bool] = field(default_factory=dict)
    """For each path on which something is mounted, whether it is read-only."""
    status: Status = field(default=0, compare=False)
    pipe_statuses: tuple[Status, ...] = field(default=(0,), compare=False)
    background_status: Status = field(default=0, compare=False)
    read: set[str] = field(default_factory=set, compare=False)
    """The variables that this process or any of its kin has read. Builds that agree on those share a step."""

    @property
    def home(self) -> str:
        return self.value("HOME") or "/root"

    def fork(self) -> "Process":
        child = object.__new__(Process)  # copy() takes ten times as long, and a script forks all the time.
        child.__dict__.update(self.__dict__)
        child.variables, child.exported = dict(self.variables), set(self.exported)
        return child

    def started(self, name: str, arguments: Sequence[str] = (), bash: bool = False) -> "Process":
        """What a shell that is started from this process begins with."""
        environment = self._exported_values()
        own = IN_BASH if bash else IN_DASH
        variables: dict[str, Value] = {**own.defaults, **environment, **own.always}
        child = Process(variables, set(environment), self.directory, self.user, bash, name, read=self.read)
        child.arguments, child.descriptors = tuple(arguments), self.descriptors
        child.failure_handled, child.unset_means = self.failure_handled, self.unset_means
        child.umask, child.mounts = self.umask, self.mounts
        child.variables.update(IFS=DEFAULT_IFS, PWD=self.directory)
        child.exported_functions = self.exported_functions
        if bash:
            child.functions = self.exported_functions
            uid = unknown("the user's id") if self.user.uid is None else str(self.user.uid)
            child.variables = {"UID": uid, "EUID": uid, "BASH_SOURCE": name, **child.variables}
        return child

    def value(self, name: str) -> str | None:
        self.read.add(name)
        value = self.variables.get(name, self.unset_means)
        return value if value is None or isinstance(value, str) else value.get("0")

    def elements(self, name: str) -> Mapping[str, str]:
        self.read.add(name)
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

    def environment(self) -> Watched:
        return Watched(self._exported_values(), self.read)

    def _exported_values(self) -> dict[str, str]:
        return {n: value for n in self.exported if isinstance(value := self.variables.get(n), str)}
