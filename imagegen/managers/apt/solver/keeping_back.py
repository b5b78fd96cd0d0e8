"""What `upgrade` does in place of the repair: it puts upgrades back until all is whole (rules 75 to 77)."""

from collections.abc import Iterator

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.rounds import hit_by, other_side
from imagegen.managers.apt.solver.scoring import Scores
from imagegen.managers.apt.solver.trail import Why


def keep_back(plan: Plan, scores: Scores) -> None:
    last = ""
    while key := scores.next_after(last, _troubled(plan)):
        plan.put_back(key, Why.KEPT_BACK)
        for other in _in_the_way(plan, key):
            if not _is_troubled(plan, key):
                break
            if other in plan.before.nodes:
                plan.put_back(other, Why.KEPT_BACK, plan.after.nodes[key])
        last = key if _is_troubled(plan, key) else ""  # Rule 119.


def _troubled(plan: Plan) -> set[str]:
    """A package that stays as it is gains nothing from a turn, unless it is broken."""
    wanting = (node for node in plan.incoming() if _is_newly_wanting(plan, node))
    return {node.key for node in (*plan.broken(), *wanting)}


def _is_troubled(plan: Plan, key: str) -> bool:
    node = plan.after.nodes.get(key)
    return node is not None and (plan.is_broken(key) or _is_newly_wanting(plan, node))


def _is_newly_wanting(plan: Plan, node: PackageVersion) -> bool:
    """Rule 77."""
    old = plan.before.nodes.get(node.key)
    return bool(plan.after.lacks(plan.wishes(node))) and not (old and plan.before.lacks(plan.wishes(old)))


def _in_the_way(plan: Plan, key: str) -> Iterator[str]:
    """Rule 76."""
    if node := plan.after.nodes.get(key):
        for clause in plan.start.depends_of(node):
            if not plan.after.meets(clause):
                yield from (other for relation in clause for other in other_side(plan, relation))
        for relation in node.excludes:
            yield from hit_by(plan, node, relation)
