"""A backtracking search for a set of packages that meets a list of demands."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from imagegen.managers.apt.cache.package_version import PackageVersion

MAX_DEAD_ENDS = 2000


class SearchTooLongError(Exception):
    pass


@dataclass(eq=False, slots=True)
class Demand:
    """One of `options`, best first, whenever `owner` is taken."""

    owner: PackageVersion | None
    options: list[PackageVersion]
    rank: int
    """Lower ranks are decided first."""
    is_optional: bool = False

    @property
    def is_for_one_package(self) -> bool:
        return all(node.key == self.options[0].key for node in self.options)


class Search:
    def __init__(
        self,
        goals: list[Demand],
        demands_of: Callable[[PackageVersion], list[Demand]],
        rivals_of: Callable[[PackageVersion], Iterable[PackageVersion]],
    ) -> None:
        self._demands: dict[PackageVersion | None, list[Demand]] = {None: goals}
        self._wanted_by: defaultdict[PackageVersion, list[Demand]] = defaultdict(list)
        self._rivals: defaultdict[PackageVersion, list[PackageVersion]] = defaultdict(list)
        pending = list(goals)
        while pending:
            demand = pending.pop()
            for node in demand.options:
                self._wanted_by[node].append(demand)
                if node not in self._demands:
                    self._demands[node] = demands_of(node)
                    pending += self._demands[node]
                    for rival in rivals_of(node):
                        self._rivals[node].append(rival)
                        self._rivals[rival].append(node)
        self._taken: dict[PackageVersion | None, bool] = {}
        self._open: list[tuple[int, int, Demand]] = []
        self._ticket = count()

    def solve(self) -> list[PackageVersion] | None:
        """The packages taken, or None if the demands cannot be met."""
        impossible = [owner for owner, each in self._demands.items() if any(map(_is_impossible, each))]
        if not self._assume([*((owner, False) for owner in impossible), (None, True)]):
            return None
        choices: list[tuple[PackageVersion, int, list[tuple[int, int, Demand]]]] = []
        dead_ends = 0
        while node := self._next_choice():
            choices.append((node, len(self._taken), self._open.copy()))
            is_sound = self._assume([(node, True)])
            while not is_sound:
                if not choices:
                    return None
                if (dead_ends := dead_ends + 1) > MAX_DEAD_ENDS:
                    raise SearchTooLongError
                node, depth, self._open = choices.pop()
                while len(self._taken) > depth:
                    self._taken.popitem()
                is_sound = self._assume([(node, False)])
        return [node for node, is_taken in self._taken.items() if node and is_taken]

    def _next_choice(self) -> PackageVersion | None:
        while self._open:
            demand = self._open[0][2]
            undecided = [node for node in demand.options if node not in self._taken]
            if undecided and not any(map(self._taken.get, demand.options)) and not self._can_wait(demand):
                return undecided[0]
            heapq.heappop(self._open)
        return None

    def _can_wait(self, demand: Demand) -> bool:
        """Rule 87: one of its packages is needed in any case, and meets it in whichever version."""
        is_narrow = demand.is_for_one_package
        return not (is_narrow and demand.owner is None) and any(
            not other.is_optional
            and self._taken.get(other.owner)
            and (other.owner is None or not is_narrow)
            and other.is_for_one_package
            and set(other.options).issubset(demand.options)
            for node in demand.options
            for other in self._wanted_by[node]
        )

    def _assume(self, facts: list[tuple[PackageVersion | None, bool]]) -> bool:
        """Record these and all that follows from them. False on a contradiction."""
        for node, is_taken in facts:
            if node in self._taken:
                if self._taken[node] != is_taken:
                    return False
                continue
            self._taken[node] = is_taken
            if is_taken:
                facts += [(rival, False) for rival in self._rivals[node]] if node else []
                affected = self._demands[node]
                for demand in affected:
                    heapq.heappush(self._open, (demand.rank, next(self._ticket), demand))
            else:
                affected = self._wanted_by[node] if node else []
            for demand in affected:
                if not demand.is_optional:
                    left = [option for option in demand.options if self._taken.get(option, True)]
                    if not left:
                        facts.append((demand.owner, False))
                    elif len(left) == 1 and self._taken.get(demand.owner):
                        facts.append((left[0], True))
        return True


def _is_impossible(demand: Demand) -> bool:
    return not demand.options and not demand.is_optional
