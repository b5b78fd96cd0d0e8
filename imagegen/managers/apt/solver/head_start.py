"""Bringing in, once for all, the first operands that many commands on one system have in common.

No rule of apt is here: the plan ends exactly as if the command had brought them in itself.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.solver.baseline import Baseline, Memo
from imagegen.managers.apt.solver.bringing import Bringer
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.selection import Difference
from imagegen.managers.apt.solver.trail import Decision

_MAX_OPERANDS = 64
_MAX_REHEARSALS = 32
_TIMES_BEFORE_A_REHEARSAL = 3


class _Rehearsal(NamedTuple):
    """What came of bringing in some operands, in a command that has no others."""

    looked_at: frozenset[str]
    """The packages on which that may have turned."""
    decisions: list[Decision]
    difference: Difference
    firm: set[str]
    supplied: set[PackageVersion]
    peaceful: set[PackageVersion]


_Memory = tuple[Counter[tuple[str, ...]], dict[Hashable, _Rehearsal | None]]
_memories: WeakKeyDictionary[Baseline, _Memory] = WeakKeyDictionary()


def take_head_start(plan: Plan, keys: Sequence[str]) -> int:
    """For a plan that holds only the request. Gives how many of the first keys are now brought in."""
    if plan.follows_suggests or not plan.has_usual_candidates():
        return 0
    times, rehearsals = _memories.setdefault(plan.start, (Counter(), {}))
    beginnings = [tuple(keys[:count]) for count in range(min(len(keys), _MAX_OPERANDS), 0, -1)]
    times.update(beginnings)
    for first in beginnings:
        others = plan.operands.difference(first)
        # An installed package can be reached through its source or its users, with no relation to it.
        if times[first] < _TIMES_BEFORE_A_REHEARSAL or not plan.before.nodes.keys().isdisjoint(others):
            continue
        marks = tuple(decision for decision in plan.trail if decision[0] not in others)
        question = (first, marks, plan.holds, plan.follows_recommends, plan.system.apt_version)
        if question not in rehearsals and len(rehearsals) < _MAX_REHEARSALS:
            rehearsals[question] = _rehearse(Plan(plan.system), first, marks)
        if (rehearsal := rehearsals.get(question)) and rehearsal.looked_at.isdisjoint(others):
            _repeat(rehearsal, plan)
            return len(first)
    return 0


def _rehearse(plan: Plan, keys: Sequence[str], marks: Sequence[Decision]) -> _Rehearsal | None:
    for key, _, node, why, _ in marks:
        plan.put(key, node, why)
    plan.operands.update(keys)
    plan.firm.update(keys)
    marked = plan.after.copy()
    plan.outlooks = visited = Memo(plan.start.outlooks.__getitem__)
    Bringer(plan).bring_operands(keys)
    if not plan.has_usual_candidates():
        return None
    decisions = plan.trail[len(marks) :]
    moved = (node for _, old, new, _, _ in decisions for node in (old, new) if node)
    nodes = {*visited, *moved, *map(marked.nodes.__getitem__, keys)}
    names = {name for node in nodes for name in (*node.related_names, *dict(node.offers))}
    return _Rehearsal(
        frozenset(key for name in names for key in plan.start.keys_offering[name]),
        decisions,
        plan.after.difference_from(marked, {key for key, _, _, _, _ in decisions}),
        plan.firm,
        plan.supplied,
        plan.peaceful,
    )


def _repeat(rehearsal: _Rehearsal, plan: Plan) -> None:
    plan.trail += rehearsal.decisions
    plan.after.apply(rehearsal.difference)
    plan.firm |= rehearsal.firm
    plan.supplied |= rehearsal.supplied
    plan.peaceful |= rehearsal.peaceful
