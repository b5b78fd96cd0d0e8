"""What happened on the way to a machine."""

from typing import NamedTuple, Protocol

from imagegen.findings import LIVE, Evidence, Finding, Kind, weakest
from imagegen.machine.values import Place


class Record(Protocol):
    """A command and what came of it, which whoever recorded it later turns into findings or builds."""

    @property
    def fails(self) -> bool: ...


class Event(NamedTuple):
    what: Finding | Record
    handled: bool
    """The script tests the command's status."""

    @property
    def is_failure(self) -> bool:
        return self.what.kind is Kind.ERROR if isinstance(self.what, Finding) else self.what.fails


class Trace(NamedTuple):
    log: tuple[Event, ...] = ()
    """Of the present step."""
    evidence: Evidence = LIVE
    guess: tuple[Place, str] | None = None
    """The last unknown condition of which this route took one way."""
    temporaries: int = 0
    """How many names mktemp has given out."""

    def joined(self, other: "Trace", _: object) -> "Trace | None":
        if self.log != other.log:
            return None
        evidence, temporaries = (
            weakest([self.evidence, other.evidence]),
            max(self.temporaries, other.temporaries),
        )
        return self._replace(evidence=evidence, temporaries=temporaries)
