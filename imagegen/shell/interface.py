"""What programs and package managers see of the shell, and what it asks of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar, cast

from imagegen.findings import Evidence, Finding
from imagegen.machine.doubts import Doubt
from imagegen.machine.machine import Machine
from imagegen.machine.trace import Event, Record
from imagegen.machine.values import Place, Status, unknown
from imagegen.shell.budget import Budget
from imagegen.shell.route import Route
from imagegen.shell.state import Locate, Process
from imagegen.shell.streams import Streams
from imagegen.shell.syntax import tree

_EVENT_COST = 20
"""In commands. It keeps the log of a loop that never ends short."""
_Service = TypeVar("_Service")


class Shell(Streams, ABC):
    """A running shell, along one route."""

    def __init__(
        self,
        machine: Machine,
        process: Process,
        outside: "Outside",
        route: Route,
        budget: Budget,
        place: Place,
    ) -> None:
        super().__init__(machine, process, budget, place)
        self.outside = outside
        self.route = route
        self.locate: Locate = lambda _: place
        self.doubt = ""
        """Why the last status is not known."""
        self.complaint: tuple[Place, str] | None = None
        """Why the last command that failed did so."""

    def complain(self, message: str, status: int = 1) -> int:
        self.complaint = (self.place, message)
        return status

    def report(self, what: Finding | Record) -> None:
        if isinstance(what, Finding) and not what.file:
            what = replace(what, file=self.place.file, line=self.place.line)
        self.budget.spend(_EVENT_COST)
        log = (*self.machine.trace.log, Event(what, self.process.failure_handled))
        self.machine = self.machine.with_trace(log=log)

    def rest_on(self, evidence: Evidence) -> None:
        self.machine = self.machine.resting_on(evidence)

    def forget(self, names: Iterable[str], reason: str) -> None:
        self.process.variables.update(dict.fromkeys(names, unknown(reason)))

    @contextmanager
    def located(self, locate: Locate) -> Iterator[None]:
        before, self.locate = self.locate, locate
        try:
            yield
        finally:
            self.locate = before

    def service(self, kind: type[_Service]) -> _Service:
        return cast(_Service, self.outside.services[kind])

    @abstractmethod
    def launch(self, argv: Sequence[str]) -> Status:
        """Run a program, as exec would find it."""

    @abstractmethod
    def run_text(self, text: str, locate: Locate | None = None) -> Status: ...

    @abstractmethod
    def run(self, node: tree.Node) -> Status: ...

    @abstractmethod
    def test(self, node: tree.Node, handled: bool = True) -> Status:
        """Run a command whose failure does not trip `set -e`."""

    @abstractmethod
    def subshell(
        self, action: Callable[[], Status], descriptors: Mapping[int, int] | None = None
    ) -> Status: ...

    @abstractmethod
    def within(self, child: Process, action: Callable[[], Status]) -> Status:
        """Run `action` as another process, to that process's end."""

    @abstractmethod
    def capture(self, body: tree.Node) -> str:
        """The output of `$(…)`."""

    @abstractmethod
    def substitute_process(self, part: tree.ProcessSubstitution) -> str:
        """The name that `<(…)` stands for."""


Program = Callable[[Shell, Sequence[str]], Status]


class Step(NamedTuple):
    """What is known of the instruction in which a record was made."""

    variables: Mapping[str, str]
    place_of_word: Callable[[str, Place], Place]
    """The line of the instruction that holds a word, given where its command starts."""


class PackageManager(ABC):
    """Its programs, its part of a machine, the files of its packages, and its findings.

    One object serves every build. What it knows of one machine is a `State` in that machine.
    """

    @abstractmethod
    def program(self, shell: Shell, name: str, path: str) -> Program | None:
        """The model of a program of its own. `path` is where PATH leads, which may be an unknown value."""

    def prepared(self, machine: Machine) -> Machine:
        """An empty machine, before any layer."""
        return machine

    def after_layer(self, machine: Machine, paths: Collection[str]) -> Machine:
        """A layer of the base image has just been laid down, with these paths."""
        return machine

    def after_base(self, machine: Machine) -> Machine:
        return machine

    def after_root_copy(self, machine: Machine, source: Machine) -> Machine:
        """`COPY --from=source / /` has just brought every file of another machine."""
        return machine

    def before_unmodelled(self, shell: Shell, argv: Sequence[str], reason: str | None) -> bool:
        """Note what a program with no model may do to its state. True if that accounts for the program."""
        return False

    def rules_out(self, shell: Shell, path: str, doubt: Doubt) -> bool:
        """Whether a doubt stands for its own packages, and none provides this program. It may download."""
        return False

    def package_with(self, shell: Shell, program: str) -> str | None:
        """What to install for a missing program."""
        return None

    def findings(self, record: Record, step: Step) -> Iterable[Finding]:
        """Nothing, for a record that is not its own."""
        return ()

    def is_made_good(self, failure: Event, later: Sequence[Event]) -> bool:
        """Whether the step expects a command to fail, and gets there in another way."""
        return False


@dataclass(frozen=True)
class Outside:
    """All that a shell is given. It does no I/O itself."""

    managers: Sequence[PackageManager] = ()
    programs: Mapping[str, Program] = field(default_factory=dict)
    """Further models by name. They are always found, and come before all others."""
    services: Mapping[type, object] = field(default_factory=dict)
    """What programs may ask of servers, by the protocol that each follows."""
    unmodelled: Callable[[Shell, Sequence[str], str | None], Status] | None = None
    """What is assumed of a program with no model, on a machine where any may be installed."""
    has_network: bool = True
