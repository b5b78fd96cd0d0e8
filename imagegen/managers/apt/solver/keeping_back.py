"""What `upgrade` does in place of the repair: it puts upgrades back until all is whole (rules 75 to 77)."""

from collections.abc import Iterator

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.rounds import hit_by, other_side
from imagegen.managers.apt.solver.scoring import Scores
from imagegen.managers.apt.solver.trail import Why


def keep_back(plan: Plan, scores: Scores) -> None:
    beyond_help: set[str] = set()
    while troubled := {node.key for node in (*plan.broken(), *_newly_wanting(plan))} - beyond_help:
        key = scores.next_after("", troubled)
        plan.put_back(key, Why.KEPT_BACK)
        for other in _in_the_way(plan, key):
            if not plan.is_broken(key):
                break
            if other in plan.before.nodes:
                plan.put_back(other, Why.KEPT_BACK, plan.after.nodes[key])
        if plan.is_broken(key) or plan.is_changed(key):
            beyond_help.add(key)


def _newly_wanting(plan: Plan) -> Iterator[PackageVersion]:
    """Rule 77."""
    for node in plan.incoming():
        old = plan.before.nodes.get(node.key)
        if plan.after.lacks(plan.wishes(node)) and not (old and plan.before.lacks(plan.wishes(old))):
            yield node


def _in_the_way(plan: Plan, key: str) -> Iterator[str]:
    """Rule 76."""
    if node := plan.after.nodes.get(key):
        for clause in plan.start.depends_of(node):
            if not plan.after.meets(clause):
                yield from (other for relation in clause for other in other_side(plan, relation))
        for relation in node.excludes:
            yield from hit_by(plan, node, relation)
