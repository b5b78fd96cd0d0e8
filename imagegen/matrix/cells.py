"""A matrix file to its cells, with a reason for each combination that is dropped."""

import difflib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from imagegen.document import Node
from imagegen.errors import CannotWorkError
from imagegen.matrix.assembly import assemble_cells
from imagegen.matrix.cell import DEFAULT_OUT, Cell, Dropped, Plan
from imagegen.matrix.children import expand_on, inherited_keys, require_parents
from imagegen.matrix.combinations import Resolved, Resolver
from imagegen.matrix.contents.additions import CONTENT_KEYS
from imagegen.matrix.expand import Combination, Matrix
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.values import flatten
from imagegen.table.pypi import newer_on_pypi
from imagegen.table.releases import LATEST
from imagegen.table.rules import Refusal
from imagegen.table.table import Table

Outcomes = list[tuple[Combination, list[Resolved] | Refusal]]

_MAX_FAULTS = 20
_MISTYPED = 0.8
"""How alike an unknown axis and one of the table's must be for the first to count as a slip."""


def plan_cells(file: MatrixFile, table: Table, out: Path = DEFAULT_OUT, parents: Sequence[Cell] = ()) -> Plan:
    """`parents` are all cells of the file that `from` names."""
    resolver = Resolver(file, table)
    inherited = set().union(*map(inherited_keys, parents))
    _refuse_platform_axis(file.matrix)
    notes = _unknown_axes(file, table, inherited)
    _require_shapes(file.matrix, table, resolver, inherited)
    if file.parent:
        require_parents(parents, file.matrix, file.parent.name)
    alternatives = {
        axis: [(node, resolver.alternatives(axis, node)) for node in nodes]
        for axis, nodes in file.matrix.axes.items()
        if axis not in inherited
    }
    axes = {axis: tuple(node for _, nodes in pairs for node in nodes) for axis, pairs in alternatives.items()}
    matrix = replace(file.matrix, axes={**file.matrix.axes, **axes})
    outcomes = _outcomes(replace(matrix, exclude=()), resolver, parents)
    chosen = _outcomes(matrix, resolver, parents) if matrix.exclude else outcomes
    _require_working_includes(matrix, resolver, _hopeless(chosen) if parents else chosen)
    # `--set` is a selection: only the values that it gives must fit.
    judged = {axis: pairs for axis, pairs in alternatives.items() if axis in (file.overridden or axes)}
    if outcomes and not any(each.overridden for each in file.lineage[:-1]):
        _require_fitting_values(judged, outcomes, resolver)
    resolved = [item for _, outcome in chosen if not isinstance(outcome, Refusal) for item in outcome]
    dropped = [Dropped(row.values, outcome.reason) for row, outcome in chosen if isinstance(outcome, Refusal)]
    if not resolved:
        if dropped:
            raise CannotWorkError(f"no cell is left: {dropped[0].reason}", file.path, matrix.node.key_line)
        cause = "`exclude` leaves no cell" if outcomes else "no cell of the parent has all of these values"
        raise matrix.node.key_error(cause)
    cells, remarks = assemble_cells(file, table, resolved, out, parents)
    return Plan(cells, tuple(dropped), (*notes, *resolver.notes, *_behind_pypi(table, resolved), *remarks))


def _behind_pypi(table: Table, resolved: Sequence[Resolved]) -> dict[str, None]:
    notes: dict[str, None] = {}
    for item in resolved:
        axes = [axis for axis, node in item.combination.nodes.items() if str(node.value).lower() == LATEST]
        if axes and item.recipe:
            notes |= dict.fromkeys(newer_on_pypi(table, item.recipe, axes))
    return notes


def _outcomes(matrix: Matrix, resolver: Resolver, parents: Sequence[Cell]) -> Outcomes:
    rows = expand_on(parents, matrix, resolver.fits) if parents else matrix.expand(resolver.fits)
    return [(combination, _outcome(combination, resolver)) for combination in rows]


def _hopeless(outcomes: Outcomes) -> Outcomes:
    """An `include` entry need not work on every cell of a parent, but on one."""
    entries = [{id(entry) for entry in (row.include, *row.extended_by) if entry} for row, _ in outcomes]
    pairs = list(zip(entries, outcomes, strict=True))
    working = {entry for used, (_, outcome) in pairs if isinstance(outcome, list) for entry in used}
    return [pair for used, pair in pairs if used - working]


def _outcome(combination: Combination, resolver: Resolver) -> list[Resolved] | Refusal:
    try:
        return resolver.resolve(combination)
    except Refusal as refusal:
        return refusal


def _refuse_platform_axis(matrix: Matrix) -> None:
    """A cell that says `platform: linux/arm64` would be checked and built for amd64."""
    for key, node in matrix.keys.items():
        is_platform = key.lower() in ("platform", "platforms") and "linux/" in str(node.data())
        if is_platform and "arch" not in matrix.keys:
            raise node.key_error(f"{key!r} does not choose the platform; the axis for that is 'arch'")


def _unknown_axes(file: MatrixFile, table: Table, inherited: Collection[str]) -> list[str]:
    """Users may add axes of their own, but a slip such as `cudn` must not pass for one."""
    unknown = {
        key: node for key, node in file.matrix.keys.items() if key not in {*table.axis_names, *inherited}
    }
    if file.dockerfile:
        return []
    for key, node in unknown.items():
        if near := difflib.get_close_matches(key.lower(), sorted(table.axis_names), 1, _MISTYPED):
            raise node.key_error(f"unknown axis {key!r}; did you mean {near[0]!r}?")
        if key in ("base", "packages"):
            raise node.key_error(f"{key!r} is no axis: it belongs at the top of the file")
    written = str([node.data() for key, node in file.nodes.items() if key in CONTENT_KEYS])
    idle = [key for key in unknown if not re.search(rf"\b{key}\b", written)]
    if idle and not file.template:
        return [f"the bundled templates make no use of {', '.join(map(repr, idle))}"]
    return []


def _require_shapes(matrix: Matrix, table: Table, resolver: Resolver, inherited: Collection[str]) -> None:
    """Also in entries that match nothing, where a slip would otherwise go unseen."""
    for entry in (*matrix.include, *matrix.exclude):
        for axis, node in entry.mapping().items():
            if axis in table.axis_names and axis not in inherited and isinstance(node.value, str):
                resolver.text(axis, node)


def _require_working_includes(matrix: Matrix, resolver: Resolver, outcomes: Outcomes) -> None:
    """Every entry at fault is named, each once."""
    errors: dict[int, CannotWorkError] = {}
    for row, refusal in outcomes:
        if not isinstance(refusal, Refusal) or len(errors) == _MAX_FAULTS:
            continue
        if (entry := _entry_at_fault(matrix, row, refusal)) and id(entry) not in errors:
            cause = (
                f"this `include` cannot work ({_describe(row.values)}):\n  {resolver.explain(row, refusal)}"
            )
            errors[id(entry)] = CannotWorkError(cause, entry.file, entry.line)
    if errors:
        raise CannotWorkError("\n".join(map(str, errors.values())))


def _entry_at_fault(matrix: Matrix, combination: Combination, refusal: Refusal) -> Node | None:
    """The entry that made the combination, or that added the value which it fails on."""
    added = set(refusal.axes) - set(matrix.axes)
    entries = (entry for entry in reversed(combination.extended_by) if added & set(entry.mapping()))
    return combination.include or next(entries, None)


def _require_fitting_values(
    alternatives: Mapping[str, list[tuple[Node, list[Node]]]], outcomes: Outcomes, resolver: Resolver
) -> None:
    """Each value on an axis must be in some combination that works, whatever `exclude` says."""
    product = [(row, outcome) for row, outcome in outcomes if not row.include]
    refused = [(row, outcome) for row, outcome in product if isinstance(outcome, Refusal)]
    fitting = {
        id(node) for row, outcome in product if isinstance(outcome, list) for node in row.nodes.values()
    }
    unfit = [
        (axis, written, *next(pair for pair in refused if pair[0].nodes[axis] is nodes[-1]))
        for axis, pairs in alternatives.items()
        for written, nodes in pairs
        if not any(id(node) in fitting for node in nodes)
    ]
    if unfit:
        axis, written, row, refusal = min(unfit, key=lambda item: item[0] not in item[3].axes)
        cause = f"{axis} {written.data()} fits no cell:\n  {resolver.explain(row, refusal)}"
        raise CannotWorkError(cause, written.file, written.line)


def _describe(values: Mapping[str, object]) -> str:
    return " ".join(f"{key}={value}" for key, value in flatten(values).items())
