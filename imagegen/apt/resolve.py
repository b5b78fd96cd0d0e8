"""From a request to a plan, by the resolver that the system's apt uses."""

from imagegen.apt.command import Command
from imagegen.apt.garbage import unneeded
from imagegen.apt.greedy import Greedy
from imagegen.apt.node import Node
from imagegen.apt.operands import Request, Target
from imagegen.apt.plan import Plan
from imagegen.apt.preferences import release_matches
from imagegen.apt.repair import Repair
from imagegen.apt.system import AptSystem
from imagegen.apt.upgrade import plan_dist_upgrade, plan_upgrade


def mark_request(plan: Plan, request: Request) -> None:
    """Put the user's own wishes into the plan, with none of their consequences."""
    config = plan.system.config
    may_upgrade, may_add = config.flag("APT::Get::Upgrade", True), not config.flag("APT::Get::Only-Upgrade")
    for target in sorted(request.targets, key=lambda target: target.node is None):
        key, is_installed = target.key, target.key in plan.before.nodes
        if target.node:
            plan.candidates[key] = target.node
            if may_add and (may_upgrade or not is_installed):
                plan.manual.add(key)
            if not (may_upgrade if is_installed else may_add):
                continue
        plan.put(key, target.node)
        plan.settled.add(key)
    for target in request.targets:
        if target.node and target.release:
            _follow_release(plan, target.node, target, set())


def _follow_release(plan: Plan, node: Node, target: Target, seen: set[str]) -> None:
    """`name/release` also takes from that release the dependencies that no candidate meets."""
    seen.add(node.key)
    for clause in node.depends + plan.wishes(node):
        if any(plan.candidates_for(relation) for relation in clause):
            continue
        for other in (other for relation in clause for other in plan.versions_for(relation)):
            lists = plan.system.lists_with(other)
            if other.key not in seen and any(release_matches(target.release or "", s) for s in lists):
                plan.candidates[other.key] = other
                if plan.is_incoming(other.key):
                    plan.put(other.key, other)
                _follow_release(plan, other, target, seen)
                break


class Classic:
    """apt's default resolver up to 3.0."""

    def __init__(self, system: AptSystem, command: Command, request: Request, reverse_ties: bool) -> None:
        self.plan = Plan(system)
        self.depends_on_ties = False
        """Whether it went through packages in an order that apt takes from a hash table."""
        self._command = command
        self._request = request
        self._reverse_ties = reverse_ties

    def solve(self) -> bool:
        plan, config, verb = self.plan, self.plan.system.config, self._command.verb
        greedy = Greedy(plan)
        mends = config.flag("APT::Get::Fix-Broken")
        if plan.broken_at_start and mends:
            for node in plan.broken_at_start:
                greedy.install(node.key)
            self._repair(may_upgrade=True)
        starts_broken = bool(plan.broken() if mends else plan.broken_at_start)
        if starts_broken and (mends or not self._command.operands):
            return False
        mark_request(plan, self._request)
        if starts_broken:
            if plan.broken():
                return False
        else:
            for key in self._to_complete():
                greedy.install(key, forced=True)
        if verb == "upgrade":
            self.depends_on_ties = True
            allow_new = config.flag("APT::Get::Upgrade-Allow-New", self._command.program == "apt")
            plan_upgrade(plan, allow_new=allow_new, reverse_ties=self._reverse_ties)
        elif verb == "dist-upgrade":
            self.depends_on_ties = True
            plan_dist_upgrade(plan, reverse_ties=self._reverse_ties)
            self._repair(may_upgrade=False)
        elif plan.only_added and not greedy.stumbled and not plan.has_new_clash():
            return True
        else:
            self._repair(may_upgrade=True)
        if plan.broken():
            return False
        for key in unneeded(plan) - plan.before.nodes.keys():
            plan.remove(key)
        return True

    def _to_complete(self) -> list[str]:
        plan = self.plan
        keys = dict.fromkeys(target.key for target in self._request.targets if target.node)
        return [key for key in keys if key in plan.settled and key in plan.after.nodes]

    def _repair(self, *, may_upgrade: bool) -> None:
        if self.plan.broken():
            self.depends_on_ties = True
            Repair(self.plan, may_upgrade=may_upgrade, reverse_ties=self._reverse_ties).run()
