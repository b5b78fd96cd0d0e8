"""A sound plan that apt may be unable to put in order for dpkg (rule 105)."""

from collections.abc import Iterable

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.selection import Selection


def essential_loop(plan: Plan) -> tuple[PackageVersion, PackageVersion] | None:
    """An installed version and a planned one that it conflicts with, if apt may find no way between them."""
    conflicts = [
        (old, new)
        for old in plan.before.members - plan.after.members
        for relation, new in plan.after.clashes(old)
        if relation not in old.breaks and plan.is_incoming(new.key)
    ]
    if not conflicts or plan.system.config.flag("APT::Force-LoopBreak"):
        return None
    both = (plan.before, plan.after)
    vital = {key for packages in both for key in packages.nodes if plan.system.is_vital(key)}
    vital |= _needed_by(vital, *both)
    for old, new in sorted(conflicts, key=lambda pair: (pair[0].key, pair[1].key)):
        if {old.key, new.key} <= vital and new.key in _needed_by([old.key, new.key], plan.after):
            return old, new
    return None


def _needed_by(keys: Iterable[str], *states: Selection) -> set[str]:
    """The packages that a chain of Depends leads to, through any alternative and in any of the states."""
    found: set[str] = set()
    pending = list(keys)
    while pending:
        key = pending.pop()
        names = {name for state in states if key in state.nodes for name in state.nodes[key].needed_names}
        reached = {node.key for state in states for name in names for _, node in state.offered.get(name, ())}
        pending += reached - found
        found |= reached
    return found
