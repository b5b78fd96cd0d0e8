"""A GitHub Actions matrix: axes, then `exclude`, then `include`."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from imagegen.document import MAX_CHARACTERS, Node
from imagegen.errors import did_you_mean

MAX_CELLS = 10_000
MAX_KEYS = 100
MAX_COMPARISONS = 5_000_000
"""Combinations times `include` and `exclude` entries."""

Fits = Callable[[str, str, str], bool]
"""Whether, on an axis, the value that an entry or a selector asks for stands for a combination's value."""


def equal(_axis: str, wanted: str, actual: str) -> bool:
    return wanted == actual


@dataclass(frozen=True)
class Combination:
    nodes: Mapping[str, Node]
    include: Node | None = None
    """The `include` entry that made this a job of its own. None for one from the cross product."""
    extended_by: tuple[Node, ...] = ()
    """The `include` entries that matched a combination from the cross product."""

    @property
    def values(self) -> dict[str, Any]:
        return {key: node.data() for key, node in self.nodes.items()}


@dataclass(frozen=True)
class Matrix:
    node: Node
    axes: Mapping[str, tuple[Node, ...]]
    include: tuple[Node, ...] = ()
    exclude: tuple[Node, ...] = ()
    left_out: tuple[Node, ...] = ()
    """Keys of its file that are plainly no axis."""

    @property
    def keys(self) -> dict[str, Node]:
        """Every key that a combination can have, with a value that shows where it is named."""
        included = {key: node for entry in self.include for key, node in entry.mapping().items()}
        return included | {axis: values[0] for axis, values in self.axes.items()}

    def product(self) -> list[Combination]:
        """The cross product, before `exclude` and `include`."""
        if not self.axes:
            return []
        size = math.prod(len(values) for values in self.axes.values())
        if size > MAX_CELLS:
            raise self.node.key_error(
                f"the axes make more combinations than the limit of {MAX_CELLS:,} cells"
            )
        if size * self._widest_cell() > MAX_CHARACTERS:
            raise self.node.key_error(
                f"the values of all cells are past the limit of {MAX_CHARACTERS // 2**20} MiB"
            )
        rows = itertools.product(*self.axes.values())
        return [Combination(dict(zip(self.axes, row, strict=True))) for row in rows]

    def _widest_cell(self) -> int:
        named = [pair for entry in self.include for pair in entry.mapping().items()]
        named += [(axis, node) for axis, nodes in self.axes.items() for node in nodes]
        widths: dict[str, int] = {}
        for key, node in named:
            widths[key] = max(widths.get(key, 0), len(key) + len(str(node.data())))
        return sum(widths.values())

    def expand(self, fits: Fits = equal) -> list[Combination]:
        originals = self.product()
        if len(originals) * (len(self.include) + len(self.exclude)) > MAX_COMPARISONS:
            raise self.node.key_error(
                f"combinations times include and exclude entries is past the limit of {MAX_COMPARISONS:,}"
            )
        for entry in self.exclude:
            originals = [row for row in originals if not _matches(entry.mapping(), row.nodes, fits)]
        own_jobs = []
        for entry in self.include:
            on_axes = {key: node for key, node in entry.mapping().items() if key in self.axes}
            extra = {key: node for key, node in entry.mapping().items() if key not in self.axes}
            matched = [index for index, row in enumerate(originals) if _matches(on_axes, row.nodes, fits)]
            for index in matched:
                row = originals[index]
                originals[index] = Combination({**row.nodes, **extra}, None, (*row.extended_by, entry))
            if not matched:
                own_jobs.append(Combination(entry.mapping(), entry))
        if len(originals) + len(own_jobs) > MAX_CELLS:
            raise self.node.key_error(f"the matrix has more than the limit of {MAX_CELLS:,} cells")
        return originals + own_jobs

    def with_values(self, values: Mapping[str, Node]) -> "Matrix":
        """The matrix in which every combination has these values."""
        if not values:
            return self
        axes = {**self.axes, **{key: (node,) for key, node in values.items()}}
        axes = axes if self.axes or not self.include else {}

        def rewritten(entry: Node) -> Node | None:
            """An entry that chose a value which is now replaced no longer describes any combination."""
            named = entry.mapping()
            if axes and any(
                key in self.axes and named.get(key, node) != node for key, node in values.items()
            ):
                return None
            return replace(entry, value={**named, **values})

        distinct = {repr(entry.data()): entry for entry in filter(None, map(rewritten, self.include))}
        return replace(self, axes=axes, include=tuple(distinct.values()))


def read_matrix(node: Node, has_parent: bool = False) -> Matrix:
    """A parent brings cells and axes of its own."""
    entries = dict(node.mapping())
    include = _entries(entries.pop("include", None))
    exclude = _entries(entries.pop("exclude", None))
    axes = {axis: _axis_values(axis, values) for axis, values in entries.items()}
    if not (axes or include or has_parent):
        raise node.key_error("the matrix has no axis and no `include`, so it has no cells")
    for entry in () if has_parent else exclude:
        for key, value in entry.mapping().items():
            if key not in axes:
                raise value.key_error(f"`exclude` names {key!r}, which is no axis{did_you_mean(key, axes)}")
    matrix = Matrix(node, axes, include, exclude)
    if len(matrix.keys) > MAX_KEYS:
        raise node.key_error(f"the matrix has more than the limit of {MAX_KEYS} keys")
    return matrix


def _axis_values(axis: str, node: Node) -> tuple[Node, ...]:
    if not node.items():
        raise node.key_error(f"the axis {axis!r} has no values")
    meant = axis.lower().removesuffix("s")
    if meant in ("include", "exclude") and all(isinstance(item.value, dict) for item in node.items()):
        raise node.key_error(f"{axis!r} would be an axis; did you mean {meant!r}?")
    return tuple(replace(item, key_line=node.key_line) for item in node.items())


def _entries(node: Node | None) -> tuple[Node, ...]:
    entries: Iterable[Node] = node.items() if node else ()
    for entry in entries:
        if not entry.mapping():
            raise entry.error(f"an entry of {entry.key!r} is empty")
    return tuple(entries)


def _matches(wanted: Mapping[str, Node], actual: Mapping[str, Node], fits: Fits) -> bool:
    return all(key in actual and _covers(key, node, actual[key], fits) for key, node in wanted.items())


def _covers(axis: str, wanted: Node, actual: Node, fits: Fits) -> bool:
    """Nested values match in part, as they do on GitHub."""
    match wanted.value, actual.value:
        case str(text), str(other):
            return fits(axis, text, other)
        case dict(entries), dict(others):
            return _matches(entries, others, equal)
        case list(items), list(others):
            pairs = zip(items, others, strict=False)
            return len(items) <= len(others) and all(_covers(axis, a, b, equal) for a, b in pairs)
    return wanted.value is None and actual.value is None
