"""What a package's own Conflicts and Breaks do as it is brought in (rules 26 to 29)."""

from typing import NamedTuple

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.trail import Why


class Clearance(NamedTuple):
    """What is left to do once the package is in the plan."""

    upgrades: list[str]
    removals: list[str]


def clear_the_way(plan: Plan, node: PackageVersion) -> Clearance | None:
    """None if something that it clashes with cannot give way. A firm package goes on all the same."""
    later, is_firm = Clearance([], []), node.key in plan.firm
    for relation in node.excludes:
        for key in plan.start.keys_offering[relation.name]:
            planned, candidate = plan.after.nodes.get(key), plan.candidate(key)
            hits_planned = bool(planned and planned.is_excluded_by(node, relation))
            hits_candidate = bool(candidate and candidate.is_excluded_by(node, relation))
            has_given_way = True
            if hits_planned and plan.is_changed(key):
                has_given_way = plan.put_back(key, Why.IN_THE_WAY, node)  # Rule 27.
                planned = plan.after.nodes.get(key)
                hits_planned = has_given_way and bool(planned and planned.is_excluded_by(node, relation))
            if is_firm and hits_candidate and has_given_way and candidate not in plan.before.members:
                plan.write_off(key)  # Rule 26.
                if key not in plan.before.nodes:
                    plan.ban(key)
            elif hits_planned and candidate and not hits_candidate:
                later.upgrades.append(key)  # Rule 28.
            elif hits_planned and is_firm:
                if has_given_way := plan.remove(key, Why.IN_THE_WAY, node):  # Rule 29.
                    plan.ban(key)
            elif hits_planned:
                has_given_way = plan.may_remove(key)
                later.removals.append(key)
            if not has_given_way and not is_firm:
                return None
    return later
