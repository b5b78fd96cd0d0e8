"""The first pass of apt's classic resolver: follow dependencies depth first, taking the first that works.

It never backtracks over a choice that succeeded. What it leaves broken goes to `repair`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.formats.relations import Clause
from imagegen.managers.apt.solver.baseline import Need
from imagegen.managers.apt.solver.plan import Plan


class _Rivals(NamedTuple):
    can_all_yield: bool
    to_upgrade: Sequence[str]
    to_remove: Sequence[str]


_NO_RIVALS = _Rivals(True, (), ())


class Greedy:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._is_recent = plan.system.has_apt(generations.REWORKED_INSTALL)
        self._upgrades_siblings = self._is_recent and plan.system.config.flag(
            "APT::Get::Upgrade-By-Source-Package", True
        )
        self.stumbled = False
        """Whether anything failed on the way, so that the plan may be broken."""

    def install(self, key: str) -> bool:
        """Plan a package's candidate with all it needs. A settled one stays planned though that fails."""
        plan = self._plan
        node = plan.candidate(key)
        planned = plan.after.nodes.get(key)
        if node is None or (planned is not node and not plan.may_become(key, node)):
            return self._stumble()
        is_settled = key in plan.settled
        is_current = node is plan.before.nodes.get(key)
        if not is_settled and (is_current or planned is node) and plan.is_content(planned):
            plan.put(key, node)
            return True
        outlook, members = plan.start.outlooks[node], plan.after.members
        needs = (
            outlook.needs if is_settled else [need for need in outlook.needs if members.isdisjoint(need[1])]
        )
        wishes: Sequence[Clause] = plan.wishes(node)
        wishes = wishes and plan.after.lacks(wishes)
        rivals = _NO_RIVALS
        if not plan.has_clear_way(outlook):
            # This first look does not notice that a candidate was dropped.
            doubtful = plan.dropped.lacks(plan.after.lacks(node.depends))
            if not is_current and not all(map(self._choices, doubtful)):
                return self._stumble() if is_settled else self._give_up(key)
            rivals = self._sort_out_rivals(node)
            if not rivals.can_all_yield and not is_settled:
                return self._stumble()
        if self._is_recent and not is_current and key in plan.before.nodes:
            rivals = rivals._replace(to_upgrade=[*rivals.to_upgrade, *self._left_behind(node)])
        if planned is not node:
            plan.put(key, node)
        if is_settled:
            return self._complete(node, needs, wishes, rivals, True) or self._stumble()
        # While its dependencies are being chosen, none of them may undo it.
        plan.settled.add(key)
        fine = self._complete(node, needs, wishes, rivals, False)
        plan.settled.discard(key)
        return fine or self._give_up(key)

    def _complete(
        self,
        node: PackageVersion,
        needs: Sequence[Need],
        wishes: Sequence[Clause],
        rivals: _Rivals,
        is_settled: bool,
    ) -> bool:
        """A settled package carries on past a failure; any other stops at the first."""
        plan = self._plan
        members, settled = plan.after.members, plan.settled
        fine = rivals.can_all_yield
        for key in rivals.to_upgrade:
            if not plan.is_incoming(key) and not self.install(key):
                if not plan.remove(key):
                    fine = False
                elif is_settled:
                    settled.add(key)
            if not fine and not is_settled:
                return False
        if self._upgrades_siblings and node.package.source in plan.start.by_source:
            self._upgrade_siblings(node)
        for clause, ways in needs:
            if members.isdisjoint(ways):
                if not self._satisfy(clause, is_settled):
                    if not is_settled:
                        return False
                    fine = False
            elif is_settled and (len(clause) > 1 or clause[0].name not in settled):
                fine &= self._settle_only_choice(ways)
        for clause in wishes:
            if not plan.after.meets(clause) and plan.is_worth_wishing(node, clause):
                self._satisfy(clause, False)
        return (not rivals.to_remove or all(map(plan.remove, rivals.to_remove))) and fine

    def _satisfy(self, clause: Clause, is_binding: bool) -> bool:
        plan = self._plan
        choices = self._choices(clause)
        if len(choices) == 1:
            key = choices[0].key
            if is_binding:
                if not plan.attempt(key, choices[0]):
                    return False
                plan.settled.add(key)
            return self.install(key)
        ordered = self._in_order(clause, choices)
        return any(plan.candidate(node.key) is node and self.install(node.key) for node in ordered)

    def _settle_only_choice(self, ways: frozenset[PackageVersion]) -> bool:
        """A dependency that is already met, in the only way it can be, is as firm as its owner."""
        plan = self._plan
        considered = [
            node for node in ways if node in plan.before.members or plan.candidate(node.key) is node
        ]
        if len(considered) != 1 or (key := considered[0].key) in plan.settled:
            return True
        plan.settled.add(key)
        return self.install(key)

    def _left_behind(self, node: PackageVersion) -> list[str]:
        """The installed packages that name the old version of this one, even as one alternative."""
        plan = self._plan
        old = plan.before.nodes[node.key]
        return [
            user.key
            for user in plan.start.dependents.get(node.key, ())
            if user in plan.after.members
            and any(
                old.satisfies(r) and not node.satisfies(r)
                for clause in (*user.depends, *plan.wishes(user))
                for r in clause
            )
        ]

    def _upgrade_siblings(self, node: PackageVersion) -> None:
        """Installed packages that are built from the same source move to the same build."""
        plan, siblings = self._plan, []
        for current in plan.start.by_source[node.package.source]:
            other = plan.candidate(current.key)
            if other and other is not current and not plan.is_incoming(other.key):
                build = (other.package.source, other.package.source_version)
                if build == (node.package.source, node.package.source_version):
                    siblings.append(other.key)
        for key in [key for key in siblings if plan.take_candidate(key)]:
            self.install(key)

    def _choices(self, clause: Clause) -> list[PackageVersion]:
        if len(clause) == 1:
            return self._plan.candidates_for(clause[0])
        return list(
            dict.fromkeys(node for relation in clause for node in self._plan.candidates_for(relation))
        )

    def _in_order(self, clause: Clause, choices: list[PackageVersion]) -> Iterator[PackageVersion]:
        """Upgrading what is installed comes before adding anything."""
        plan = self._plan
        for is_installed in (True, False):
            pool = [node for node in choices if (node.key in plan.before.nodes) == is_installed]
            for relation in clause:
                yield from plan.by_preference(relation, [node for node in pool if node.satisfies(relation)])

    def _sort_out_rivals(self, node: PackageVersion) -> _Rivals:
        """Decide the fate of what a package conflicts with: stay out, be upgraded or be removed."""
        plan = self._plan
        is_settled = node.key in plan.settled
        fine = True
        to_upgrade, to_remove = [], []
        unusable: set[str] = set()
        for relation in node.excludes:
            if not is_settled and not plan.after.excluded_by(node, relation):
                continue
            candidates = plan.candidates_for(relation)
            for rival in candidates:
                key = rival.key
                if rival is plan.before.nodes.get(key) or not rival.is_excluded_by(node, relation):
                    continue
                if plan.is_incoming(key) and not plan.keep(key):
                    fine = False
                elif is_settled:
                    plan.drop_candidate(key)
                    if key not in plan.before.nodes:
                        plan.settled.add(key)
                else:
                    unusable.add(key)
            for rival in plan.before.excluded_by(node, relation):
                key = rival.key
                if plan.candidate(key) is rival and rival not in candidates:
                    # apt overlooks an installed rival whose candidate it has just dropped.
                    self.stumbled = True
                elif plan.candidate(key) not in (rival, None) and key not in unusable:
                    to_upgrade.append(key)
                elif not plan.may_become(key, None):
                    fine = False
                elif is_settled:
                    plan.put(key, None)
                    plan.drop_candidate(key)
                    plan.settled.add(key)
                else:
                    to_remove.append(key)
        return _Rivals(fine, to_upgrade, to_remove)

    def _give_up(self, key: str) -> bool:
        plan = self._plan
        if key in plan.after.nodes:
            plan.put(key, plan.before.nodes.get(key))
        plan.drop_candidate(key)
        return self._stumble()

    def _stumble(self) -> bool:
        self.stumbled = True
        return False
