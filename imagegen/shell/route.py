"""The choices that one run of a step makes at its unknown conditions."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

MAX_ROUTES = 32
_Ending = TypeVar("_Ending")


class Diverges(Exception):
    """A trial of the branches met something that cannot be joined."""


class TooManyRoutes(Exception):
    pass


@dataclass
class Route:
    """The choices of one run of a step."""

    planned: Sequence[int] = ()
    coarse: bool = False
    """Join branches that differ only in variables or in files that apt never reads, at the cost of those."""
    room: int | None = None
    """It is abandoned as soon as it opens more routes than this."""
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
            if self.room is not None and len(self.untried) > self.room:
                raise TooManyRoutes
        return self.taken[-1]


def every_route(
    follow: Callable[[Route], _Ending],
    like: Route,
    limit: int = MAX_ROUTES,
    are_enough: Callable[[Collection[_Ending]], bool] = lambda _: False,
    finishes_first: bool = False,
) -> list[_Ending]:
    """The endings, with the last choice changing fastest. Raises TooManyRoutes past the limit."""
    waiting, endings = deque[Sequence[int]]([()]), dict[tuple[int, ...], _Ending]()
    while waiting and not are_enough(endings.values()):
        if (room := limit - len(endings) - len(waiting)) < 0:
            raise TooManyRoutes
        # Changing the earliest choice first shows in a few runs that there are too many.
        route = Route(waiting.popleft(), like.coarse, room, scripts=like.scripts, is_sample=like.is_sample)
        if finishes_first and not endings:
            route.room = None
        ending = follow(route)
        endings[tuple(route.taken)] = ending
        waiting += route.untried
    return [endings[taken] for taken in sorted(endings, key=lambda taken: [(n > 0, -n) for n in taken])]
