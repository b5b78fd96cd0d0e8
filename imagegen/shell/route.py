"""The choices that one run of a step makes at its unknown conditions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

MAX_ROUTES = 32


class Diverges(Exception):
    """A trial of the branches met something that cannot be joined."""


@dataclass
class Route:
    """The choices of one run of a step."""

    planned: Sequence[int] = ()
    coarse: bool = False
    """Join branches that differ only in variables or in files that apt never reads, at the cost of those."""
    taken: list[int] = field(default_factory=list)
    untried: list[list[int]] = field(default_factory=list)
    on_trial: bool = False
    scripts: dict[str, None] = field(default_factory=dict)
    """The text of each script that has been started."""
    is_sample: bool = False
    """Where routes are too many, some of them may stand for all."""

    def commit(self) -> None:
        """Something is about to run whose branch cannot be joined with another, or is costly to try."""
        if self.on_trial:
            raise Diverges

    def choose(self, count: int) -> int:
        if len(self.taken) < len(self.planned):
            self.taken.append(self.planned[len(self.taken)])
        else:
            self.untried += [[*self.taken, other] for other in range(1, count)]
            self.taken.append(0)
        return self.taken[-1]
