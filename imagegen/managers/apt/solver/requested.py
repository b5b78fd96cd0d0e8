"""The user's own wishes as a plan, before any resolver has drawn their consequences."""

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.operands import Request, Target
from imagegen.managers.apt.formats.relations import Clause, Relation
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.trail import Why


def plan_of_wishes(system: AptSystem, request: Request) -> Plan:
    plan = Plan(system)
    mark_request(plan, request)
    return plan


def mark_request(plan: Plan, request: Request) -> None:
    """Rules 5 to 7."""
    config = plan.system.config
    may_upgrade, may_add = config.flag("APT::Get::Upgrade", True), not config.flag("APT::Get::Only-Upgrade")
    for target in _in_order(plan, request):
        key, is_installed = target.key, target.key in plan.before.nodes
        if target.node:
            plan.choose(key, target.node)
            is_skipped = not (may_upgrade if is_installed else may_add)
            if may_add and not (is_skipped and request.reinstalls):
                plan.manual.add(key)
            if is_skipped:
                continue
        plan.put(key, target.node, Why.ASKED_FOR)
        plan.operands.add(key)
        plan.banned.discard(key)
        (plan.firm.add if target.node else plan.ban)(key)
    for target in request.targets:
        if target.node and target.release:
            _follow_release(plan, target.node, target.release, set())


def _in_order(plan: Plan, request: Request) -> list[Target]:
    """Rules 122 and 123: of several wishes for one package, the last in this order counts."""
    targets = request.targets
    if len({target.key for target in targets}) < len(targets):
        if not plan.system.has_apt(generations.REWORKED_INSTALL):
            targets = sorted(targets, key=lambda target: _place(plan, target))
        targets = list({(t.node or t.key, _is_loosely_chosen(t)): t for t in targets}.values())
        targets.sort(key=_is_loosely_chosen)
    return sorted(targets, key=lambda target: target.node is not None)


def _is_loosely_chosen(target: Target) -> bool:
    return bool(target.node and (target.release or target.version not in (None, target.node.version)))


def _place(plan: Plan, target: Target) -> int:
    """Where its version stands in the lists."""
    versions = [package.version for package, _ in plan.system.catalog.listings(target.key)]
    version = target.node.version if target.node else ""
    return versions.index(version) if version in versions else len(versions)


def _follow_release(plan: Plan, node: PackageVersion, release: str, seen: set[str]) -> bool:
    """Rule 107: `name/release` takes from that release each versioned dependency that is not ready.

    apt stops at the first dependency that neither its candidate nor the release can serve. It undoes a
    switch that did not work out only if another alternative follows.
    """

    def is_ready(relation: Relation) -> bool:
        choices = plan.start.choices((relation,), plan.candidate)
        candidates = (each for each in choices if each.key == relation.name or not relation.operator)
        return any(map(plan.after.supports, candidates))

    def take(key: str, candidate: PackageVersion | None) -> None:
        plan.choose(key, candidate)
        if candidate and plan.is_incoming(key):
            plan.put(key, candidate, Why.ASKED_FOR)

    def switch(relation: Relation, is_last: bool) -> bool:
        other = plan.system.in_release(relation.name, release)
        if other is None or not (relation.operator and other.satisfies(relation)):
            return False
        if other.key in seen:
            return True
        before = plan.candidate(other.key)
        take(other.key, other)
        is_served = _follow_release(plan, other, release, seen)
        if not is_served and not is_last:
            take(other.key, before)
        return is_served

    def serve(clause: Clause) -> bool:
        if plan.before.meets(clause) or any(map(is_ready, clause)):
            return True
        return any(switch(each, each is clause[-1]) for each in clause)

    seen.add(node.key)
    if not all(map(serve, node.depends)):
        return False
    for clause in plan.wishes(node):
        serve(clause)
    return True
