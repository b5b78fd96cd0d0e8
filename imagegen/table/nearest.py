"""For a combination that is refused, the nearest ones that work."""

from collections.abc import Callable, Iterator, Mapping

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.table.libraries import fitting_builds
from imagegen.table.model import NONE, Stack
from imagegen.table.rules import Refusal
from imagegen.table.table import Table
from imagegen.table.targets import without_ptx
from imagegen.table.versions import nearest_first, numbers, parse_condition

Values = Mapping[str, str]
Attempt = Callable[[Values], list[Finding]]
"""Gives the findings on values that work, and raises Refusal on others."""

_WIDTH = 8
"""How many values of an axis are each tried with a second change."""


def nearest(
    table: Table, stack: Stack | None, asked: Values, refusal: Refusal, attempt: Attempt
) -> str | None:
    """One change for each axis at fault; two changes at once only where no single one will do."""
    search = _Search(table, stack, attempt)
    for depth in (1, 2):
        found = [search.best(asked, axis, depth) for axis in dict.fromkeys(refusal.axes)]
        texts = [" ".join(f"{k}={v}" for k, v in sorted(change.items())) for change in found if change]
        if texts:
            return "; or ".join(dict.fromkeys(texts))
    return None


class _Search:
    def __init__(self, table: Table, stack: Stack | None, attempt: Attempt) -> None:
        self._table, self._stack, self._attempt = table, stack, attempt

    def best(self, asked: Values, axis: str, depth: int) -> Values | None:
        """The nearest change that leaves no doubt, or else the nearest."""
        doubtful = None
        for change, findings in self._working(asked, axis, depth):
            if all(found.kind is Kind.NOTE and found.code != codes.BEYOND_TABLE for found in findings):
                return change
            doubtful = doubtful or change
        return doubtful

    def _working(self, asked: Values, axis: str, depth: int) -> Iterator[tuple[Values, list[Finding]]]:
        for value in self._candidates(asked, axis)[: _WIDTH if depth > 1 else None]:
            changed = {**asked, axis: value}
            try:
                findings = self._attempt(changed)
            except Refusal as refusal:
                for other in (other for other in refusal.axes if other != axis and depth > 1):
                    for change, later in self._working(changed, other, depth - 1):
                        yield {axis: value, **change}, later
            else:
                yield {axis: value}, findings

    def _candidates(self, asked: Values, axis: str) -> list[str]:
        current = asked.get(axis) or (asked.get("cuda", "") if axis == "torch_cuda" else "")
        if axis in self._table.axes and self._table.axes[axis].targets:
            return self._other_targets(axis, current)
        others = [value for value in self._known(asked, axis) if value != current]
        return nearest_first(current.lstrip("<>=! "), others) if numbers(current.lstrip("<>=! ")) else others

    def _known(self, asked: Values, axis: str) -> list[str]:
        table, stack = self._table, self._stack
        if stack and axis == stack.name:
            return list(table.versions(stack))
        if stack and axis in ("flavor", "arch"):
            return list(stack.flavors if axis == "flavor" else stack.architectures)
        if stack and axis in stack.libraries:
            return [
                build.version for build in fitting_builds(table, stack.libraries[axis], asked[stack.name])
            ]
        if axis == "ubuntu":
            return sorted(table.ubuntu, reverse=True)
        if axis == "torch":
            return [wheel.torch for wheel in table.wheels]
        if axis == "torch_cuda":
            return [wheel.built_for for wheel in table.wheels if stack and wheel.stack == stack.name]
        if axis in table.axes and table.axes[axis].choices:
            return list(table.axes[axis].choices)
        return self._in_rules(axis) or [NONE]

    def _in_rules(self, axis: str) -> list[str]:
        conditions = (rule.require[axis] for rule in self._table.rules if axis in rule.require)
        return [bound for text in conditions for clauses in parse_condition(text) for _, bound in clauses]

    def _other_targets(self, axis: str, current: str) -> list[str]:
        """The list without its oldest or its newest targets, or else one target that is near."""
        targets = sorted(current.split(";"), key=numbers)
        sizes = range(len(targets) - 1, 0, -1)
        shorter = [";".join(part) for size in sizes for part in (targets[-size:], targets[:size])]
        plain = [target for target in self._in_rules(axis) if target[-1].isdigit()]
        return [*shorter, *nearest_first(without_ptx(targets[0]), plain)]
