"""The second stage: each broken package disputes with what is in its way (rules 44 to 59)."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from functools import cached_property

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.formats.relations import Clause, Relation
from imagegen.managers.apt.solver.bringing import Bringer
from imagegen.managers.apt.solver.orders import list_place, sweep
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.scoring import Scores
from imagegen.managers.apt.solver.second_tries import SecondTries
from imagegen.managers.apt.solver.trail import Why

_MAX_ROUNDS = 20
_FIRST_ROUND_OF_RISES = 3


class _Result(Enum):
    """What came of facing one alternative."""

    NOTHING = auto()
    OTHER_YIELDS = auto()
    WHOLE_WHEN_PUT_BACK = auto()
    SECOND_TRY_WORKED = auto()
    STILL_BROKEN = auto()


def upgrade_the_broken(plan: Plan) -> None:
    """Rules 44 and 97."""
    decided = None
    while decided != len(plan.trail):
        decided = len(plan.trail)
        for key in sweep(plan.broken):
            if not plan.is_changed(key):
                plan.notice(key)  # Rule 98.
                plan.move(key, Why.BROKEN)


def other_side(plan: Plan, relation: Relation) -> list[str]:
    """Rule 46, for a Depends."""
    return _in_facing_order(plan, relation, plan.start.versions_for(relation))


def hit_by(plan: Plan, node: PackageVersion, relation: Relation) -> list[str]:
    """Rule 46, for a clash."""
    hit = {other.key: other for other in plan.after.excluded_by(node, relation)}
    keys = plan.start.keys_offering[relation.name] if hit else ()
    return _in_facing_order(plan, relation, [hit[key] for key in keys if key in hit])


def _in_facing_order(plan: Plan, relation: Relation, nodes: list[PackageVersion]) -> list[str]:
    name = relation.name.partition(":")[0]
    providers = [node for node in nodes if node.package.name != name]
    providers.sort(key=lambda node: list_place(plan.system, node), reverse=True)
    return [node.key for node in nodes if node.package.name == name] + [node.key for node in providers]


class Rounds:
    def __init__(
        self, plan: Plan, scores: Scores, find_unneeded: Callable[[], Collection[str]], is_dist_upgrade: bool
    ) -> None:
        self._may_try_itself = not is_dist_upgrade  # Rule 93.
        self._plan = plan
        self._scores = scores
        self._find_unneeded = find_unneeded
        self._tries = SecondTries(plan)
        self._round = 0
        self._is_moving = False
        self._yielding: list[tuple[str, bool]] = []
        """Rule 48: who gives way at the end of this turn, and whether by being removed."""

    @cached_property
    def _unneeded(self) -> Collection[str]:
        return self._find_unneeded()

    def run(self) -> None:
        """Rule 45."""
        plan = self._plan
        self._is_moving = True
        while self._is_moving and self._round < _MAX_ROUNDS:
            self._round += 1
            self._is_moving, key = False, ""
            while True:
                owed = self._tries.owed_an_offer()
                if not (key := self._scores.next_after(key, [*owed, *(node.key for node in plan.broken())])):
                    break
                if key in owed:
                    self._tries.offer_again(key)
                if plan.is_broken(key):
                    self._take_turn(plan.after.nodes[key])

    def _take_turn(self, node: PackageVersion) -> None:
        """Rule 46."""
        plan = self._plan
        self._yielding = []
        depends = plan.start.depends_of(node)
        if all(plan.after.meets(clause) or self._dispute_clause(node, clause) for clause in depends):
            all(self._dispute_clash(node, relation) for relation in node.excludes)
        for key, is_removed in self._yielding if node.key in plan.after.nodes else ():  # Rule 101.
            self._is_moving = True
            has_changed = (plan.remove if is_removed else plan.put_back)(key, Why.OUTSCORED, node)
            if not has_changed or self._round >= _FIRST_ROUND_OF_RISES:
                self._scores[key] = self._scores[node.key]  # Rule 51.

    def _dispute_clash(self, node: PackageVersion, relation: Relation) -> bool:
        """False if that ends the turn."""
        others = hit_by(self._plan, node, relation)
        return self._settle_alone(node, *self._face(node, relation, others, is_clash=True))

    def _dispute_clause(self, node: PackageVersion, clause: Clause) -> bool:
        """False if that ends the turn."""
        plan, key = self._plan, node.key
        if len(clause) > 1:
            self._dispute_alternatives(node, clause)
        elif others := other_side(plan, clause[0]):
            return self._settle_alone(node, *self._face(node, clause[0], others, is_clash=False))
        elif key not in plan.firm:  # Rule 59.
            self._is_moving = True
            was_broken = any(each.key == key for each in plan.start.broken)
            (plan.remove if was_broken else plan.put_back)(key, Why.GAVE_WAY)
            return False
        return True

    def _settle_alone(self, node: PackageVersion, result: _Result, other: str) -> bool:
        """Rules 53 and 55, where there is no other alternative."""
        if result is _Result.STILL_BROKEN:
            self._remove(node, other)
        return result in (_Result.NOTHING, _Result.OTHER_YIELDS)

    def _dispute_alternatives(self, node: PackageVersion, clause: Clause) -> None:
        plan, key = self._plan, node.key
        results, other = set(), key
        was_incoming = plan.is_incoming(key)
        is_spared, is_30 = False, plan.system.has_apt(generations.FALLS_BACK_ON_NEW_SOLVER)
        for relation in clause:
            if plan.after.meets(clause):
                return
            result, other = self._face(node, relation, other_side(plan, relation), is_clash=False)
            results.add(result)
            if result is _Result.WHOLE_WHEN_PUT_BACK:
                is_spared = True
                if was_incoming:
                    plan.move(key, Why.GAVE_WAY)  # Rule 53.
            elif result is _Result.STILL_BROKEN and key in self._unneeded:
                self._remove(node, other)  # Rule 58.
            elif result is _Result.STILL_BROKEN and self._is_worth_bringing(relation.name):
                is_spared = self._bring_alternative(node, relation.name) and is_30  # Rule 99.
        if key in plan.firm or _Result.OTHER_YIELDS in results:
            return
        self._is_moving = True
        settle = plan.put_back if is_spared else plan.remove  # Rules 53 and 57.
        settle(key, Why.GAVE_WAY, self._blamed(other))

    def _face(
        self, node: PackageVersion, relation: Relation, others: list[str], *, is_clash: bool
    ) -> tuple[_Result, str]:
        """Rule 47, for each package on the other side. Also gives the last one that was faced."""
        plan, scores, key = self._plan, self._scores, node.key
        always_yields = not is_clash and not plan.before.meets((relation,))
        result, other = _Result.NOTHING, key
        for other in others:
            if scores[key] > scores[other] and not always_yields:
                if self._ask_to_yield(node, relation, other, is_clash):
                    result = _Result.OTHER_YIELDS
                    if not is_clash:
                        break  # Rule 91.
            elif key not in plan.firm:
                return self._yield(node, other), other
            elif self._tries.attempt(other, node):  # Rules 52 and 92.
                scores[other] = min(scores[other], scores[key])
                break
        return result, other

    def _ask_to_yield(self, node: PackageVersion, relation: Relation, key: str, is_clash: bool) -> bool:
        plan = self._plan
        candidate, installed = plan.seeming_candidate(key, relation.name), plan.before.nodes.get(key)
        if (
            is_clash
            and relation in node.breaks
            and candidate
            and not candidate.is_excluded_by(node, relation)
        ):
            plan.move(key, Why.OUTSCORED, node)  # Rule 49.
            return False
        if key in plan.firm and (key in plan.after.nodes or not installed):
            return False  # Rule 50.
        self._yielding.append(
            (key, is_clash and bool(installed and installed.is_excluded_by(node, relation)))
        )
        return True

    def _yield(self, node: PackageVersion, other: str) -> _Result:
        """Rules 53 and 54."""
        plan, cause = self._plan, self._blamed(other)
        self._is_moving = True
        plan.put_back(node.key, Why.GAVE_WAY, cause)
        if not plan.is_broken(node.key):
            return _Result.WHOLE_WHEN_PUT_BACK
        has_worked = self._may_try_itself and self._tries.attempt(node.key, cause)
        return _Result.SECOND_TRY_WORKED if has_worked else _Result.STILL_BROKEN

    def _remove(self, node: PackageVersion, other: str) -> None:
        self._plan.remove(node.key, Why.GAVE_WAY, self._blamed(other))
        if self._round >= _FIRST_ROUND_OF_RISES:  # Rule 51.
            self._scores[node.key] = max(self._scores[node.key], self._scores[other])

    def _is_worth_bringing(self, key: str) -> bool:
        plan = self._plan
        return bool(plan.candidate(key)) and key not in plan.before.nodes and key not in plan.banned

    def _bring_alternative(self, node: PackageVersion, key: str) -> bool:
        """Rule 56. True if it was not dropped again."""
        plan = self._plan
        broken_before = len(plan.broken())
        Bringer(plan).bring_candidate(key, Why.OTHER_ALTERNATIVE, node)
        if plan.is_broken(key) or len(plan.broken()) > broken_before:
            plan.remove(key, Why.FAILED)
            return False
        return True

    def _blamed(self, key: str) -> PackageVersion | None:
        return self._plan.after.nodes.get(key) or self._plan.before.nodes.get(key)
