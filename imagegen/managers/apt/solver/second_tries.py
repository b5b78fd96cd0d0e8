"""A package's one further chance to reach its candidate during the repair (rules 60 to 64)."""

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.formats.relations import Relation
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.trail import Why


class SecondTries:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._spent: set[str] = set()
        """Rule 63."""
        self._upgrades = {node.key for node in plan.incoming() if node.key in plan.before.nodes}
        """Those that were planned when the repair began."""

    def attempt(self, key: str, cause: PackageVersion | None) -> bool:
        """Rule 60."""
        plan = self._plan
        has_nowhere_to_go = plan.first_candidate(key) in (None, plan.before.nodes.get(key))
        if key in self._spent or key in plan.operands or key in plan.turned_away or has_nowhere_to_go:
            return False
        self._spent.add(key)
        was_changed = plan.is_changed(key)
        if plan.is_held(key) or not plan.move(key, Why.SECOND_TRY, cause):
            return False
        if self._mend(plan.after.nodes[key]):
            return True
        (plan.remove if was_changed else plan.put_back)(key, Why.FAILED)
        return False

    def _mend(self, node: PackageVersion) -> bool:
        plan = self._plan
        for clause in plan.start.depends_of(node):
            if not plan.after.meets(clause) and not any(self._supply(node, each) for each in clause):
                return False
        return all(self._escape(node, each) for each in node.excludes if plan.after.excluded_by(node, each))

    def _supply(self, node: PackageVersion, relation: Relation) -> bool:
        plan = self._plan
        key = self._stand_in(relation, node)
        return bool(plan.seeming_choices(relation)) and key not in plan.firm and self.attempt(key, node)

    def _escape(self, node: PackageVersion, relation: Relation) -> bool:
        """Rule 62."""
        plan = self._plan
        key = self._stand_in(relation, node)
        if key in plan.firm:
            return False
        is_hit_anyway = any(each.is_excluded_by(node, relation) for each in plan.seeming_choices(relation))
        return is_hit_anyway or self.attempt(key, node)

    def _stand_in(self, relation: Relation, owner: PackageVersion) -> str:
        """Rule 61."""
        plan = self._plan
        keys = plan.start.keys_offering[relation.name]
        if relation.name in keys:
            return relation.name
        candidates = (each for each in map(plan.first_candidate, keys) if each and each.key != owner.key)
        return next((each.key for each in candidates if relation.name in dict(each.offers)), relation.name)

    def owed_an_offer(self) -> list[str]:
        """Rule 64."""
        plan = self._plan
        kept = (key for key in self._upgrades if not plan.is_changed(key))
        return [key for key in kept if plan.candidate(key) is not plan.before.nodes[key]]

    def offer_again(self, key: str) -> None:
        """Rules 64 and 94."""
        plan = self._plan
        self._upgrades.remove(key)
        self._spent.add(key)
        broken_before = len(plan.broken())
        plan.move(key, Why.OFFERED_AGAIN)
        if plan.is_broken(key) or len(plan.broken()) > broken_before:
            plan.put_back(key, Why.OFFERED_AGAIN)
