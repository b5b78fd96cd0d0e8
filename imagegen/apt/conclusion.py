"""From a resolver's plan to the command's outcome."""

from dataclasses import replace

from imagegen.apt.command import Command
from imagegen.apt.consent import Consent
from imagegen.apt.explain import Explanation
from imagegen.apt.garbage import sweep
from imagegen.apt.node import Node
from imagegen.apt.operands import Request
from imagegen.apt.outcome import Outcome
from imagegen.apt.partial import doubts
from imagegen.apt.plan import Plan
from imagegen.apt.status import DpkgState
from imagegen.apt.wishes import plan_of_wishes
from imagegen.findings import Kind


def conclude(plan: Plan, solved: bool, command: Command, request: Request, answer: str | None) -> Outcome:
    system, config, warnings = plan.system, plan.system.config, tuple(request.warnings)
    if not solved:
        wishes = plan_of_wishes(system, request)
        wishes.holds = plan.holds
        causes = (request.doubting(cause) for cause in Explanation(wishes, request).problems(plan))
        return Outcome(system.dpkg, problems=(*request.problems, *causes), warnings=warnings)
    if command.autoremoves:
        sweep(plan, installed_too=True)
    incoming = plan.incoming()
    downloads = incoming + _reinstalled(plan, command, request)
    refusals = map(request.doubting, Consent(plan, command, request, answer).problems(downloads))
    problems = (*request.problems, *refusals)
    if errors := tuple(problem for problem in problems if problem.kind is Kind.ERROR):
        return Outcome(system.dpkg, problems=errors, warnings=warnings)
    problems += tuple(doubts(plan, request))
    if command.simulates or config.flag("APT::Get::Download-Only") or config.flag("APT::Get::Print-URIs"):
        return Outcome(system.dpkg, problems=problems, warnings=warnings)
    changes = tuple(map(plan.start.changes.__getitem__, incoming))
    if pinned := {target.key for target in request.targets if target.version is not None}:
        changes = tuple(replace(each, pinned=True) if each.key in pinned else each for each in changes)
    removed = tuple(node.package for node in plan.outgoing())
    return Outcome(_state_after(plan, incoming), changes, removed, problems, warnings)


def _reinstalled(plan: Plan, command: Command, request: Request) -> list[Node]:
    if command.verb != "reinstall" and not command.config.flag("APT::Get::ReInstall"):
        return []
    unchanged = (t.node for t in request.targets if t.node and t.node is plan.before.nodes.get(t.key))
    return [node for node in dict.fromkeys(unchanged) if plan.system.lists_with(node)]


def _state_after(plan: Plan, incoming: list[Node]) -> DpkgState:
    before = plan.system.dpkg
    after = before.with_changes({n.key: n.package for n in incoming}, [n.key for n in plan.outgoing()])
    manual = set() if plan.system.config.flag("APT::Get::Mark-Auto") else plan.manual
    auto = after.auto.union(after.installed.keys() - before.installed.keys()) - manual
    return replace(after, auto=auto, unconfigured=frozenset())
