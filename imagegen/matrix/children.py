"""The combinations of a matrix file with `from`: each cell of its parent, times its own axes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from imagegen.document import Node
from imagegen.errors import CannotWorkError, did_you_mean
from imagegen.matrix.cell import Cell
from imagegen.matrix.expand import MAX_CELLS, Combination, Fits, Matrix
from imagegen.matrix.matching import keeps, selector_values
from imagegen.matrix.selector import Filter, read_selectors

MAX_ENTRY_MATCHES = 50_000


@dataclass(frozen=True, kw_only=True)
class OnParent(Combination):
    """`nodes` holds only what the parent has not."""

    parent: Cell

    @property
    def values(self) -> dict[str, Any]:
        return {key: node.data() for key, node in {**self.parent.asked, **self.nodes}.items()}


def inherited_keys(parent: Cell) -> set[str]:
    return {"arch", *parent.values}


def expand_on(parents: Sequence[Cell], matrix: Matrix, fits: Fits) -> list[Combination]:
    rows: list[Combination] = []
    if len(parents) * (len(matrix.include) + len(matrix.exclude)) > MAX_ENTRY_MATCHES:
        subject = "the parent's cells times include and exclude entries"
        raise matrix.node.key_error(f"{subject} is past the limit of {MAX_ENTRY_MATCHES:,}")
    for parent in parents:
        rows += _on(parent, matrix, fits)
        if len(rows) > MAX_CELLS:
            raise matrix.node.key_error(
                f"with its parent's, the matrix is past the limit of {MAX_CELLS:,} cells"
            )
    return rows


def _on(parent: Cell, matrix: Matrix, fits: Fits) -> Iterator[OnParent]:
    """An axis that the parent has chooses among its cells, and so does such a key in an entry."""
    inherited = inherited_keys(parent)
    choosing = {axis: nodes for axis, nodes in matrix.axes.items() if axis in inherited}
    if not all(any(_has(parent, {axis: node}) for node in nodes) for axis, nodes in choosing.items()):
        return
    axes = {axis: nodes for axis, nodes in matrix.axes.items() if axis not in inherited}
    include, exclude = (_own_parts(listed, parent, inherited) for listed in (matrix.include, matrix.exclude))
    exclude = {key: entry for key, entry in exclude.items() if entry.mapping().keys() <= axes.keys()}
    if any(not entry.mapping() for entry in exclude.values()):
        return
    if not axes and not matrix.include:
        yield OnParent({}, parent=parent)
        return
    written = {id(part): matrix.include[place] for place, part in include.items()}
    for row in Matrix(matrix.node, axes, tuple(include.values()), tuple(exclude.values())).expand(fits):
        extended_by = tuple(written[id(part)] for part in row.extended_by)
        yield OnParent(row.nodes, row.include and written[id(row.include)], extended_by, parent=parent)


def _own_parts(entries: Sequence[Node], parent: Cell, inherited: Collection[str]) -> dict[int, Node]:
    """By their place, the entries that are about this parent, without the keys that say so."""
    return {
        place: replace(entry, value={k: node for k, node in entry.mapping().items() if k not in inherited})
        for place, entry in enumerate(entries)
        if _has(parent, {key: node for key, node in entry.mapping().items() if key in inherited})
    }


def _has(parent: Cell, values: Mapping[str, Node]) -> bool:
    return not values or keeps(Filter(read_selectors(Node(dict(values)))), parent)


def require_parents(parents: Sequence[Cell], matrix: Matrix, name: str) -> None:
    """Each value that chooses among the parent's cells must choose one."""
    shared = set.intersection(*map(inherited_keys, parents))
    known = set().union(*map(inherited_keys, parents), matrix.axes)
    for entry in matrix.exclude:
        for key, node in entry.mapping().items():
            if key not in known:
                raise node.key_error(f"`exclude` names {key!r}, which is no axis{did_you_mean(key, known)}")
    wanted = [{axis: node} for axis, nodes in matrix.axes.items() for node in nodes]
    for values in (*wanted, *(entry.mapping() for entry in matrix.include)):
        values = {key: node for key, node in values.items() if key in shared}
        if not any(_has(parent, values) for parent in parents):
            asked = " ".join(f"{key}={node.data()}" for key, node in values.items())
            have = dict.fromkeys(
                " ".join(f"{key}={selector_values(cell).get(key, '...')}" for key in values)
                for cell in parents
            )
            place = next(iter(values.values()))
            cause = (
                f"{name} has no cell with {asked}, only with {'; '.join(list(have)[:10])}\n"
                "  an axis that the parent has can only choose among its cells"
            )
            raise CannotWorkError(cause, place.file, place.line)
