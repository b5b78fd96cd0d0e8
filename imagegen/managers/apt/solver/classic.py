"""apt's classic resolver: a greedy pass, and then repairs."""

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.solver.autoremove import sweep
from imagegen.managers.apt.solver.greedy import Greedy
from imagegen.managers.apt.solver.plan import Plan
from imagegen.managers.apt.solver.repair import Repair
from imagegen.managers.apt.solver.requested import mark_request
from imagegen.managers.apt.solver.upgrade import plan_dist_upgrade, plan_upgrade


class Classic:
    def __init__(self, system: AptSystem, command: Command, request: Request, attempt: int) -> None:
        self.plan = Plan(system)
        self.depends_on_ties = False
        """Whether it went through packages in an order that apt takes from a hash table."""
        self._is_recent = system.has_apt(generations.REWORKED_INSTALL)
        self._command = command
        self._request = request
        self._attempt = attempt

    def solve(self) -> bool:
        plan, verb = self.plan, self._command.verb
        greedy = Greedy(plan)
        if plan.start.broken and not self._request.targets:
            for node in plan.start.broken:
                greedy.install(node.key)
            self._repair(may_upgrade=True)
            if plan.broken():
                return False
        mark_request(plan, self._request)
        for key in [] if plan.start.broken else self._to_complete():
            if self._is_recent or not plan.is_content(plan.after.nodes.get(key)):
                greedy.install(key)
        if verb == "upgrade":
            self.depends_on_ties = True
            plan_upgrade(plan, allow_new=self._command.allows_new_packages, attempt=self._attempt)
        elif verb == "dist-upgrade":
            self.depends_on_ties = True
            plan_dist_upgrade(plan, attempt=self._attempt)
            self._repair(may_upgrade=False)
        elif plan.only_added and not greedy.stumbled and not plan.has_new_clash():
            return True
        else:
            self._repair(may_upgrade=True)
        if plan.broken():
            return False
        if not self._command.autoremoves:
            sweep(plan, installed_too=False)
        return True

    def _to_complete(self) -> list[str]:
        plan = self.plan
        keys = dict.fromkeys(target.key for target in self._request.targets if target.node)
        nodes = [plan.after.nodes[key] for key in keys if key in plan.settled and key in plan.after.nodes]
        if len(nodes) > 1 and not self._is_recent:
            nodes.sort(key=plan.age)
        return [node.key for node in nodes]

    def _repair(self, *, may_upgrade: bool) -> None:
        if self.plan.broken():
            self.depends_on_ties = True
            Repair(self.plan, may_upgrade=may_upgrade, attempt=self._attempt).run()
