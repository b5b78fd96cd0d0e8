"""Each verb as the stages that apt's classic solver goes through. docs/apt-rules.md has the rules."""

from collections.abc import Collection

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.solver.autoremove import drop_unneeded, unneeded_at_first
from imagegen.managers.apt.solver.bringing import Bringer
from imagegen.managers.apt.solver.head_start import take_head_start
from imagegen.managers.apt.solver.keeping_back import keep_back
from imagegen.managers.apt.solver.orders import in_table_order, mention, sweep
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.requested import mark_request
from imagegen.managers.apt.solver.rounds import Rounds, upgrade_the_broken
from imagegen.managers.apt.solver.scoring import Scores
from imagegen.managers.apt.solver.trail import Why


class Stages:
    def __init__(self, system: AptSystem, command: Command, request: Request, guess: int = 0) -> None:
        """`guess` picks one order for packages with equal scores."""
        self.plan = Plan(system)
        self.had_a_tie = False
        self._command = command
        self._request = request
        self._guess = guess
        self._bringer = Bringer(self.plan)
        self._is_reworked = system.has_apt(generations.REWORKED_INSTALL)

    def solve(self) -> bool:
        plan, verb = self.plan, self._command.verb
        if plan.start.broken and not self._request.targets and not self._mend_the_system():
            return False
        mark_request(plan, self._request)
        self._bring_operands()
        if verb == "upgrade":
            self._upgrade()
        elif verb == "dist-upgrade":
            self._dist_upgrade()
        else:
            self._repair(plan.operands)
        if plan.broken():
            return False
        drop_unneeded(plan, installed_too=False)
        return True

    def _bring_operands(self) -> None:
        """Rules 8 and 9."""
        plan = self.plan
        named = dict.fromkeys(target.node for target in self._request.targets)
        keys = [node.key for node in named if node and node.key in plan.operands]
        if not self._is_reworked and len(keys) > 1:
            keys = sorted(dict.fromkeys(keys), key=lambda key: mention(plan.system, key))
        self._bringer.bring_operands(keys[take_head_start(plan, keys) :])

    def _repair(self, favoured: Collection[str], is_dist_upgrade: bool = False) -> None:
        plan = self.plan
        if plan.broken() and not any(map(self._is_beyond_repair, plan.broken())):
            upgrade_the_broken(plan)
            scores = Scores(plan, favoured, self._guess)
            Rounds(plan, scores, self._unneeded, is_dist_upgrade).run()
            self.had_a_tie |= scores.had_a_tie

    def _is_beyond_repair(self, node: PackageVersion) -> bool:
        """A firm package lacks what only a firm or held one could give, so no rounds need be played."""
        plan = self.plan

        def may_come(other: PackageVersion) -> bool:
            if other.key in plan.firm or other.key in plan.holds:
                return False
            return other in (plan.before.nodes.get(other.key), plan.candidate(other.key))

        return node.key in plan.firm and not all(
            any(may_come(other) for relation in clause for other in plan.start.versions_for(relation))
            for clause in plan.unmet(node)
        )

    def _unneeded(self) -> Collection[str]:
        """Rule 58."""
        system = self.plan.system
        is_26 = self._is_reworked and not system.has_apt(generations.FALLS_BACK_ON_NEW_SOLVER)
        return () if is_26 and self._command.verb != "dist-upgrade" else unneeded_at_first(self.plan)

    def _move_all(self, leaving_out: Collection[str] = ()) -> list[str]:
        installed = in_table_order(key for key in self.plan.before.nodes if key not in leaving_out)
        for key in installed:
            self.plan.move(key, Why.UPGRADE)
        return installed

    def _dist_upgrade(self) -> None:
        plan = self.plan
        for key in self._move_all():  # Rules 69 and 70.
            if plan.is_wanting(key) or plan.after.nodes.get(key) is not plan.candidate(key):
                self._bringer.bring_candidate(key, Why.UPGRADE)
        for key in essentials(plan):  # Rule 71.
            if key not in plan.after.nodes or (plan.is_wanting(key) and not plan.is_changed(key)):
                self._bringer.bring_candidate(key, Why.UPGRADE)
        self._move_all()  # Rule 72.
        plan.firm.update(plan.holds)
        self._repair(plan.holds, is_dist_upgrade=True)

    def _upgrade(self) -> None:
        plan = self.plan
        favoured: set[str] = set()
        if self._command.allows_new_packages:  # Rule 74.
            self._move_all()
            for key in sweep(plan.incoming):
                if plan.is_wanting(key):
                    self._bringer.bring_candidate(key, Why.UPGRADE)
            for node in plan.outgoing():
                plan.put_back(node.key, Why.KEPT_BACK)
        else:  # Rules 73 and 120.
            favoured.update(node.key for node in plan.incoming())
            plan.firm |= favoured
            self._move_all(leaving_out={node.key for node in plan.outgoing()})
        scores = Scores(plan, favoured, self._guess)
        keep_back(plan, scores)
        self.had_a_tie |= scores.had_a_tie

    def _mend_the_system(self) -> bool:
        plan = self.plan
        for key in in_table_order(node.key for node in plan.start.broken):  # Rule 78.
            self._bringer.bring_candidate(key, Why.MENDING)
        self._repair(())
        if plan.broken():
            return False
        while any(map(self._can_stay, in_table_order(node.key for node in plan.incoming()))):
            pass
        return True

    def _can_stay(self, key: str) -> bool:
        """Rule 79: put an upgrade back, unless that breaks something."""
        plan = self.plan
        if key not in plan.before.nodes:
            return False
        upgrade = plan.after.nodes[key]
        plan.put(key, plan.before.nodes[key], Why.MENDING)
        if plan.broken():
            plan.put(key, upgrade, Why.MENDING)
        return not plan.is_changed(key)


def essentials(plan: Plan) -> list[str]:
    """Rule 71."""
    system = plan.system
    listed = (key for key in (*system.catalog.keys_with("Essential", "yes"), "apt") if ":" not in key)
    return in_table_order({key for key in listed if plan.candidate(key)})
