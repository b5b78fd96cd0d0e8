"""Packages that are there only as dependencies, and that nothing needs any more (rules 66 to 68)."""

from collections.abc import Iterator
from itertools import chain

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.formats.patterns import compile_regex
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.selection import Selection
from imagegen.managers.apt.solver.trail import Why

_REQUIRED = 1
_ASKED_FOR_BY_ITS_CAUSE = (Why.NEEDED, Why.RECOMMENDED)


def unneeded_at_first(plan: Plan) -> set[str]:
    return _unneeded(plan, plan.before, set(plan.system.dpkg.auto))


def drop_unneeded(plan: Plan, *, installed_too: bool) -> None:
    """Rule 68."""
    if not installed_too and _trail_shows_every_need(plan):
        return
    before, after = plan.before.nodes, plan.after.nodes
    automatic = (plan.system.dpkg.auto | (after.keys() - before.keys())) - plan.manual - plan.operands
    keys = _unneeded(plan, plan.after, set(automatic))
    spare = Selection(
        node
        for key, node in after.items()
        if key in keys and (installed_too or not (key in before or key in plan.firm))
    )
    for key in spare.nodes:
        plan.put(key, None, Why.UNNEEDED)
    if spare.nodes:
        _take_back(plan, spare, even_if_met=not installed_too)


def _take_back(plan: Plan, spare: Selection, *, even_if_met: bool) -> None:
    """Rule 95."""
    staying = list(plan.after.nodes.values())
    if not any(plan.after.lacks(node.depends + plan.wishes(node)) for node in staying):
        return
    is_30 = plan.system.has_apt(generations.FALLS_BACK_ON_NEW_SOLVER)
    for node in staying:
        clauses = node.depends + plan.wishes(node)
        for relation in chain.from_iterable(clauses if even_if_met else plan.after.lacks(clauses)):
            if even_if_met and not is_30:
                others = [other for _, other in spare.offered.get(relation.name, ())]
            else:
                others = spare.matches(relation)
            if is_30 and any(each.key in plan.before.nodes for each in plan.after.matches(relation)):
                others = [other for other in others if other.key == relation.name]  # Rule 67.
            for other in others:
                spare.put(other.key, None)
                plan.put(other.key, other, Why.NEEDED, node)
                staying.append(other)


def _trail_shows_every_need(plan: Plan) -> bool:
    """The usual case: each new package came in for an operand, or for one that did, and none has left."""
    planned, installed = plan.after.members, plan.before.nodes
    needed = {plan.after.nodes.get(key) for key in plan.operands} - {None}
    for key, _, node, why, cause in plan.trail:
        if node in planned:
            if cause in needed and why in _ASKED_FOR_BY_ITS_CAUSE:
                needed.add(node)
            elif node not in needed and key not in installed:
                return False
    return True


def _unneeded(plan: Plan, packages: Selection, automatic: set[str]) -> set[str]:
    """Rule 66."""
    system, config = plan.system, plan.system.config
    spared = list(filter(None, map(compile_regex, config.values("APT::NeverAutoRemove"))))

    def is_needed_for_itself(node: PackageVersion) -> bool:
        return (
            node.key not in automatic
            or (node.key in plan.holds and not config.flag("APT::Ignore-Hold"))
            or (node.priority == _REQUIRED and node.key in plan.before.nodes)
            or system.is_vital(node.key)
            or any(pattern.search(node.key) for pattern in spared)
        )

    pending = list(filter(is_needed_for_itself, packages.nodes.values()))
    rest = packages.nodes.keys() - {node.key for node in pending}
    while pending and rest:
        for other in _kept_by(plan, packages, pending.pop()):
            if other.key in rest:
                rest.remove(other.key)
                pending.append(other)
    return rest


def _kept_by(plan: Plan, packages: Selection, node: PackageVersion) -> Iterator[PackageVersion]:
    system, installed = plan.system, plan.before.nodes
    prefers_installed = system.has_apt(generations.FALLS_BACK_ON_NEW_SOLVER)
    clauses = node.depends + plan.wishes(node)
    if system.config.flag("APT::AutoRemove::RecommendsImportant", True):
        clauses += node.recommends
    if system.config.flag("APT::AutoRemove::SuggestsImportant", True):
        clauses += node.suggests
    for relation in (relation for clause in clauses for relation in clause):
        matches = packages.matches(relation)
        if prefers_installed and any(each.key in installed for each in matches):  # Rule 67.
            matches = [each for each in matches if each.key in installed or each.key == relation.name]
        yield from matches
