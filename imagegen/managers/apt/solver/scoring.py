"""The scores by which the second stage settles disputes (rules 39 to 43)."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from imagegen.managers.apt.cache.package_version import SIBLINGS, PackageVersion
from imagegen.managers.apt.formats.relations import Relation
from imagegen.managers.apt.solver.baseline import Memo
from imagegen.managers.apt.solver.orders import tie_place
from imagegen.managers.apt.solver.planning import Plan

_BY_PRIORITY = (0, 3, 2, 1, -1, -2)
_UNLISTED = -2
_VITAL, _VITAL_BONUS, _FAVOUR = 100, 5000, 10000


class Scores(Memo[str, int]):
    """By package, as the plan stood when they were made. Only those that are asked for are worked out."""

    def __init__(self, plan: Plan, favoured: Collection[str], guess: int) -> None:
        super().__init__(self._score)
        self._plan = plan
        self._planned = plan.after.nodes.copy()
        self._favoured = favoured
        self._guess = guess
        self._own = Memo(self._own_score)
        self._relations = _relations_by_name(self._planned.values())
        self._at_first = Memo(self._score)
        self._places = Memo(self._place)

    def next_after(self, last: str, waiting: Iterable[str]) -> str:
        """Rule 45: whose turn follows that of `last`. An empty name stands for the start and the end."""
        places = map(self._places.__getitem__, waiting)
        later = (place for place in places if not last or place > self._places[last])
        return min(later, default=(0, 0, ""))[-1]

    @property
    def had_a_tie(self) -> bool:
        """Rule 4: whether two packages that waited for a turn had equal scores."""
        return len({place[0] for place in self._places.values()}) < len(self._places)

    def _place(self, key: str) -> tuple[int, int, str]:
        """A score that rises later does not change it."""
        return -self._at_first[key], tie_place(key, self._guess), key

    def _score(self, key: str) -> int:
        score = self._own[key]
        if node := self._planned.get(key):
            score += sum(
                self._inherited(name) for name, _ in node.offers if name not in node.twins
            )  # Rule 114.
        return score + _FAVOUR * (key in self._favoured) + _VITAL_BONUS * self._plan.system.is_vital(key)

    def _inherited(self, name: str) -> int:
        """Rule 42."""
        relations = self._relations.get(name, ()) if name in self._planned else ()
        return sum(max(self._own[user], 0) for user, _, sign in relations if sign > 0)

    def _own_score(self, key: str) -> int:
        node = self._planned.get(key)
        twins = key.partition(":")[0] + SIBLINGS  # Rule 103.
        score = self._points(key, key, node) + self._points(twins, key, node)
        if node is None:
            return score
        provided = (name for name, _ in node.offers if name not in (key, twins))
        return score + self._standing(node) + sum(self._points(name, key, node) for name in provided)

    def _standing(self, node: PackageVersion) -> int:
        """Rule 39."""
        plan, system = self._plan, self._plan.system
        candidate = node.key in plan.before.nodes and plan.candidate(node.key)
        return (
            (_BY_PRIORITY[node.priority] if system.lists_with(node) else _UNLISTED)
            + bool(candidate and system.lists_with(candidate))
            + _VITAL * system.is_vital(node.key)
        )

    def _points(self, name: str, key: str, node: PackageVersion | None) -> int:
        """Rules 40, 41 and 114: what a package gets from the relations to a name that it answers to."""
        bearer = node if name.endswith(SIBLINGS) else self._planned.get(name)
        return sum(
            sign
            for user, relation, sign in self._relations.get(name, ())
            if (sign > 0 or user != key)
            and (not relation.operator or all(each and each.satisfies(relation) for each in (node, bearer)))
        )


def _relations_by_name(nodes: Iterable[PackageVersion]) -> dict[str, list[tuple[str, Relation, int]]]:
    """Who names each name, in which relation, and whether that is for it or against it."""
    found = defaultdict(list)
    for node in nodes:
        for clause in node.depends + node.recommends:
            for relation in clause:
                found[relation.name].append((node.key, relation, 1))
        for relation in node.excludes:
            found[relation.name].append((node.key, relation, -1))
    return found
