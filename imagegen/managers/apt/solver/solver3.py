"""apt 3's new solver. It backtracks, but takes only candidates, and removes no manual package."""

from collections.abc import Iterator

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.formats.relations import Clause
from imagegen.managers.apt.solver.baseline import Memo
from imagegen.managers.apt.solver.orders import merit, tie_place
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.requested import plan_of_wishes
from imagegen.managers.apt.solver.search import Demand, Search
from imagegen.managers.apt.solver.stages import essentials
from imagegen.managers.apt.solver.trail import Why

_NEEDED_NEW, _NEEDED, _MANUAL, _RECOMMENDED, _SPARE, _UPGRADABLE, _AUTOMATIC = range(7)


class Solver3:
    def __init__(
        self, system: AptSystem, command: Command, request: Request, guess: int, failed: Plan | None = None
    ) -> None:
        """`guess` picks one order for goals of equal rank. `failed` is the classic solver's plan, if any."""
        self._guess = guess
        self.plan = plan = plan_of_wishes(system, request)
        self._upgrades = command.verb in ("upgrade", "dist-upgrade")
        plan.holds = system.dpkg.holds  # Whatever --ignore-hold says.
        self._may_remove = command.verb != "upgrade"
        allows_new = command.allows_new_packages and not failed  # Rule 100.
        self._brought = failed.after.nodes if failed else {}
        self._may_add = self._may_remove or allows_new or bool(plan.start.broken)
        self._may_remove_manual = system.config.flag("APT::Solver::RemoveManual", bool(failed))
        self._allowed = Memo(self._versions_allowed)
        self._options = Memo(self._best_first)

    def solve(self) -> bool:
        plan = self.plan
        taken = Search(list(self._goals()), self._demands_of, self._rivals_of).solve()
        if taken is None:
            return False
        if any(node.key not in plan.operands and plan.is_out_of_step(node) for node in taken):
            return False  # Rule 116.
        chosen = {node.key: node for node in taken}
        if self._upgrades:  # Rule 86: in another order, apt may make an upgrade that is left out here.
            upgradable = (versions for key in plan.before.nodes if len(versions := self._allowed[key]) > 1)
            plan.is_approximate |= any(chosen.get(newest.key) is not newest for newest, *_ in upgradable)
        for key in {**plan.after.nodes, **chosen}:
            plan.put(key, chosen.get(key), Why.NEW_SOLVER)
        return True

    def _stays(self, key: str) -> bool:
        plan = self.plan
        if key in plan.operands or key in plan.holds or plan.system.is_vital(key) or not self._may_remove:
            return True
        return not (self._is_automatic(key) or self._may_remove_manual)

    def _is_automatic(self, key: str) -> bool:
        return key in self.plan.system.dpkg.auto and key not in self.plan.manual

    def _goals(self) -> Iterator[Demand]:
        plan = self.plan
        for key in essentials(plan) if self._upgrades and self._may_remove else ():
            if key not in plan.before.nodes:
                yield Demand(None, self._allowed[key], _NEEDED_NEW)
        for key in sorted(plan.after.nodes, key=lambda key: (tie_place(key, self._guess), key)):
            stays = self._stays(key)
            rank = _AUTOMATIC if self._is_automatic(key) else _MANUAL if stays else _SPARE  # Rule 100.
            if rank == _AUTOMATIC and self._upgrades and len(self._allowed[key]) > 1:
                rank = _UPGRADABLE  # Rule 86.
            yield Demand(None, self._allowed[key], rank, is_optional=not stays)

    def _versions_allowed(self, key: str) -> list[PackageVersion]:
        plan = self.plan
        current = plan.before.nodes.get(key)
        may_be_there = current or self._may_add or key in self._brought
        if key in plan.operands or key in plan.holds or not may_be_there:
            return list(filter(None, [plan.after.nodes.get(key)]))
        candidate = plan.candidate(key)
        versions = [candidate, current] if self._upgrades else [current, candidate]
        return list(dict.fromkeys(filter(None, versions)))

    def _best_first(self, clause: Clause) -> list[PackageVersion]:
        plan = self.plan
        options: list[PackageVersion] = []
        for relation in clause:
            nodes = [n for key in plan.start.keys_offering[relation.name] for n in self._allowed[key]]
            fitting = [node for node in nodes if node.satisfies(relation)]
            if len(fitting) > 1:
                # Merit ranks packages. The versions of one keep their order, whatever their Priority.
                ranked = sorted(fitting, key=lambda node: (merit(plan.system, relation.name, node), node.key))
                keys = [node.key for node in ranked]
                fitting.sort(key=lambda node: keys.index(node.key))
            options += fitting
        return sorted(dict.fromkeys(options), key=lambda node: node.key not in plan.before.nodes)

    def _demands_of(self, node: PackageVersion) -> list[Demand]:
        plan, demands = self.plan, []
        for clause in plan.start.depends_of(node):
            options = self._options[clause]
            is_new = not (options and options[0].key in plan.before.nodes)  # Rule 86.
            demands.append(Demand(node, options, _NEEDED_NEW if is_new else _NEEDED))
            if len(clause) > 1 and not self._upgrades and plan.before.meets(clause):
                # Whether apt upgrades the first alternative or rests on a later one turns on its order.
                plan.is_approximate |= bool(options) and options[0] not in plan.before.members
        for clause in (need.clause for need in plan.wishes_to_follow(node)):
            demands.append(
                Demand(node, self._options[clause], _RECOMMENDED, not self._must_meet(node, clause))
            )
        return demands

    def _must_meet(self, node: PackageVersion, wish: Clause) -> bool:
        """Rule 88."""
        plan = self.plan
        current = plan.before.nodes.get(node.key)
        if not self._upgrades or current is None:
            return False
        if wish in (earlier := plan.wishes(current)):
            return plan.before.meets(wish)
        names = {relation.name for clause in earlier for relation in clause}
        return not self._may_remove and names.isdisjoint(relation.name for relation in wish)

    def _rivals_of(self, node: PackageVersion) -> Iterator[PackageVersion]:
        yield from (other for other in self._allowed[node.key] if other is not node)
        for relation in node.excludes:
            for key in self.plan.start.keys_offering[relation.name]:
                yield from (other for other in self._allowed[key] if other.is_excluded_by(node, relation))
