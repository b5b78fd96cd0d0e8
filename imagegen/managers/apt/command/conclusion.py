"""From a resolver's plan to the command's outcome."""

from dataclasses import replace

from imagegen import codes
from imagegen.findings import Kind
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.command.confirmation import Confirmation
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.command.partial import doubts
from imagegen.managers.apt.command.result import CommandResult, Problem
from imagegen.managers.apt.diagnose.explain import Explanation
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.solver.autoremove import drop_unneeded
from imagegen.managers.apt.solver.baseline import hand_on
from imagegen.managers.apt.solver.loops import essential_loop
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.requested import plan_of_wishes


def conclude(
    plan: Plan, solved: bool, command: Command, request: Request, answer: str | None
) -> CommandResult:
    system, config, warnings = plan.system, plan.system.config, tuple(request.warnings)
    if not solved:
        wishes = plan_of_wishes(system, request)
        wishes.holds = plan.holds
        causes = (request.doubting(cause) for cause in Explanation(wishes, request).problems(plan))
        return CommandResult(system.dpkg, problems=(*request.problems, *causes), warnings=warnings)
    if command.autoremoves:
        drop_unneeded(plan, installed_too=True)
    incoming = plan.incoming()
    downloads = incoming + _reinstalled(plan, request)
    refusals = map(request.doubting, Confirmation(plan, command, request, answer).problems(downloads))
    problems = (*request.problems, *refusals)
    if errors := tuple(problem for problem in problems if problem.kind is Kind.ERROR):
        return CommandResult(system.dpkg, problems=errors, warnings=warnings)
    problems += tuple(doubts(plan, request))
    only_fetches = config.flag("APT::Get::Download-Only") or config.flag("APT::Get::Print-URIs")
    if not only_fetches and (loop := essential_loop(plan)):
        problems += (_may_find_no_order(*loop),)
    if command.simulates or only_fetches:
        return CommandResult(system.dpkg, problems=problems, warnings=warnings)
    changes = tuple(map(plan.start.changes.__getitem__, incoming))
    if pinned := {target.key for target in request.targets if target.version is not None}:
        changes = tuple(replace(each, pinned=True) if each.key in pinned else each for each in changes)
    removed = tuple(node.package for node in plan.outgoing())
    dpkg = _state_after(plan, incoming)
    hand_on(system.architectures, dpkg, plan.after)
    return CommandResult(dpkg, changes, removed, problems, warnings)


def _may_find_no_order(old: PackageVersion, new: PackageVersion) -> Problem:
    lines = (
        f"the installed {old} conflicts with {new}, and essential packages need both",
        f"  so apt may refuse to go on, rather than remove {old.key} for a moment",
        "  only running apt can settle this",
    )
    return Problem(Kind.UNKNOWN, codes.SOLVER_DEPENDENT, lines, 0, (old.key, new.key))


def _reinstalled(plan: Plan, request: Request) -> list[PackageVersion]:
    if not request.reinstalls:
        return []
    asked = (target for target in request.targets if target.key in plan.operands)  # Rule 7.
    unchanged = (t.node for t in asked if t.node and t.node is plan.before.nodes.get(t.key))
    return [node for node in dict.fromkeys(unchanged) if plan.system.lists_with(node)]


def _state_after(plan: Plan, incoming: list[PackageVersion]) -> DpkgState:
    before = plan.system.dpkg
    after = before.with_changes({n.key: n.package for n in incoming}, [n.key for n in plan.outgoing()])
    manual = set() if plan.system.config.flag("APT::Get::Mark-Auto") else plan.manual
    auto = after.auto.union(after.installed.keys() - before.installed.keys()) - manual
    return replace(after, auto=auto, unconfigured=frozenset())
