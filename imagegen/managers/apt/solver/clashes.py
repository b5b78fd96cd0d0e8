"""What a package's own Conflicts and Breaks do as it is brought in (rules 26 to 29)."""

from typing import NamedTuple

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.formats.relations import Relation
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.trail import Why


class Clearance(NamedTuple):
    """What is left to do once the package is in the plan."""

    upgrades: list[str]
    removals: list[str]


def clear_the_way(plan: Plan, node: PackageVersion) -> Clearance | None:
    """None if something that it clashes with cannot give way. A firm package goes on all the same."""
    later, installed = Clearance([], []), plan.before.nodes
    is_firm = node.key in plan.firm
    hitting = [each for each in node.excludes if is_firm or plan.after.excluded_by(node, each)]  # Rule 96.
    for relation in hitting:
        keys = plan.start.keys_offering[relation.name]
        for key in sorted(keys, key=lambda key: (key not in installed, not plan.is_fixed(key))):  # Rule 109.
            if not _gives_way(plan, key, node, relation, later) and not is_firm:
                return None
    return later


def _gives_way(plan: Plan, key: str, node: PackageVersion, relation: Relation, later: Clearance) -> bool:
    def is_hit(other: PackageVersion | None) -> bool:
        return other is not None and other.is_excluded_by(node, relation)

    is_firm, candidate, installed = node.key in plan.firm, plan.candidate(key), plan.before.nodes.get(key)
    if is_hit(plan.after.nodes.get(key)) and not plan.put_back(key, Why.IN_THE_WAY, node):  # Rule 27.
        return False
    planned = plan.after.nodes.get(key)
    if is_firm and is_hit(candidate) and candidate is not installed:  # Rule 26.
        plan.write_off(key)
        if not planned:
            plan.ban(key)
        return True
    if not is_hit(planned or (installed if is_firm else None)):  # Rule 110.
        return True
    way_out = None if key in later.removals else plan.seeming_candidate(key, relation.name)  # Rule 117.
    if way_out and not is_hit(way_out):  # Rules 28 and 98.
        if candidate is not installed:
            later.upgrades.append(key)
    elif not is_firm:  # Rule 29.
        later.removals.append(key)
        return plan.may_remove(key)
    elif plan.remove(key, Why.IN_THE_WAY, node):
        plan.strike(key)
    return True
