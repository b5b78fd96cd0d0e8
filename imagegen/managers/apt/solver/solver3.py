"""apt 3's new solver. It backtracks, but takes only candidates, and removes no manual package."""

from collections.abc import Iterator

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.formats.relations import Clause
from imagegen.managers.apt.solver.orders import mention, merit
from imagegen.managers.apt.solver.requested import plan_of_wishes
from imagegen.managers.apt.solver.search import Demand, Search
from imagegen.managers.apt.solver.stages import missing_essentials
from imagegen.managers.apt.solver.trail import Why

_NEEDED, _MANUAL, _RECOMMENDED, _AUTOMATIC = range(4)


class Solver3:
    def __init__(
        self, system: AptSystem, command: Command, request: Request, may_remove_manual: bool
    ) -> None:
        self.plan = plan = plan_of_wishes(system, request)
        self._upgrades = command.verb in ("upgrade", "dist-upgrade")
        plan.holds = system.dpkg.holds  # Whatever --ignore-hold says.
        self._may_remove = command.verb != "upgrade"
        self._may_add = self._may_remove or command.allows_new_packages or bool(plan.start.broken)
        self._may_remove_manual = system.config.flag("APT::Solver::RemoveManual", may_remove_manual)

    def solve(self) -> bool:
        plan = self.plan
        taken = Search(list(self._goals()), self._demands_of, self._rivals_of).solve()
        if taken is None:
            return False
        chosen = {node.key: node for node in taken}
        for key in {**plan.after.nodes, **chosen}:
            plan.put(key, chosen.get(key), Why.NEW_SOLVER)
        return True

    def _goals(self) -> Iterator[Demand]:
        plan, system = self.plan, self.plan.system
        for key in missing_essentials(plan) if self._upgrades and self._may_remove else ():
            yield Demand(None, self._allowed(key), _NEEDED)
        requested = sorted(
            filter(None, map(plan.after.nodes.get, plan.operands)), key=lambda node: mention(system, node.key)
        )
        for key in dict.fromkeys([*(node.key for node in requested), *plan.after.nodes]):
            is_auto = key in system.dpkg.auto and key not in plan.manual
            is_bound = (
                key in plan.operands or key in plan.holds or system.is_vital(key) or not self._may_remove
            )
            is_optional = not is_bound and (is_auto or self._may_remove_manual)
            yield Demand(None, self._allowed(key), _AUTOMATIC if is_auto else _MANUAL, is_optional)

    def _allowed(self, key: str) -> list[PackageVersion]:
        plan = self.plan
        current = plan.before.nodes.get(key)
        if key in plan.operands or key in plan.holds or not (current or self._may_add):
            return list(filter(None, [plan.after.nodes.get(key)]))
        candidate = plan.candidate(key)
        if candidate and plan.is_out_of_step(candidate):
            return []
        versions = [candidate, current] if self._upgrades else [current, candidate]
        return list(dict.fromkeys(filter(None, versions)))

    def _options(self, clause: Clause) -> list[PackageVersion]:
        plan = self.plan
        options: list[PackageVersion] = []
        for relation in clause:
            nodes = [n for key in plan.start.keys_offering[relation.name] for n in self._allowed(key)]
            fitting = [node for node in nodes if node.satisfies(relation)]
            # Preference ranks packages. The versions of one keep their order, whatever their Priority.
            keys = [
                node.key
                for node in sorted(fitting, key=lambda n: (merit(plan.system, relation.name, n), n.key))
            ]
            options += sorted(fitting, key=lambda node: keys.index(node.key))
        options = sorted(dict.fromkeys(options), key=lambda node: node.key not in plan.before.nodes)
        if len(clause) > 1 and not self._upgrades and plan.before.meets(clause):
            # Whether apt upgrades the first alternative or rests on a later one turns on its order of work.
            plan.is_approximate |= bool(options) and options[0] not in plan.before.members
        return options

    def _demands_of(self, node: PackageVersion) -> list[Demand]:
        plan = self.plan
        needs = plan.start.depends_of(node)
        wishes = (need.clause for need in plan.wishes_to_follow(node))
        return [
            *(Demand(node, self._options(clause), _NEEDED) for clause in needs),
            *(
                Demand(node, self._options(clause), _RECOMMENDED, not self._must_keep(node, clause))
                for clause in wishes
            ),
        ]

    def _must_keep(self, node: PackageVersion, wish: Clause) -> bool:
        """An upgrade may not take away what an installed package recommends and has."""
        plan = self.plan
        current = plan.before.nodes.get(node.key)
        return (
            self._upgrades
            and current is not None
            and wish in plan.wishes(current)
            and plan.before.meets(wish)
        )

    def _rivals_of(self, node: PackageVersion) -> Iterator[PackageVersion]:
        yield from (other for other in self._allowed(node.key) if other is not node)
        for relation in node.excludes:
            for key in self.plan.start.keys_offering[relation.name]:
                yield from (other for other in self._allowed(key) if other.is_excluded_by(node, relation))
