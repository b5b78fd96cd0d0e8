"""Matrix files and a selection, to the cells that a command works on."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from imagegen.document import Node, parse_document
from imagegen.errors import ImagegenError, did_you_mean
from imagegen.files import read_text
from imagegen.matrix.cell import DEFAULT_OUT, Cell, Plan
from imagegen.matrix.cells import plan_cells
from imagegen.matrix.changes import Changes
from imagegen.matrix.file import MatrixFile, Preset, find_matrices, load_matrix, read_matrix_file
from imagegen.matrix.selection import Selection, argument_names, require_settable
from imagegen.matrix.selector import Filter
from imagegen.matrix.values import flatten
from imagegen.table.load import load_table
from imagegen.table.model import AUTO
from imagegen.table.releases import LATEST, pick_releases
from imagegen.table.table import Table

_NO_EFFECT_ON_A_RUN = ("matrix", "presets", "schema")


@dataclass(frozen=True)
class MatrixPlan:
    file: MatrixFile
    plan: Plan
    """The whole matrix."""
    cells: tuple[Cell, ...]
    """The cells that were chosen."""

    def is_optional(self, cell: Cell) -> bool:
        return bool(self.file.optional) and keeps(Filter(self.file.optional), cell)


def keeps(wanted: Filter, cell: Cell) -> bool:
    return wanted == Filter() or wanted.keeps(_labels(cell), partial(_meaning, load_table(), cell))


def _meaning(table: Table, cell: Cell, axis: str, text: str) -> str:
    """A selector may say `auto` and `latest` as the matrix does, though the cell has a version there."""
    text, recipe = table.normalise(axis, text), cell.recipe
    if recipe and text == AUTO and axis in recipe.stack.libraries and axis not in recipe.chosen:
        return recipe.values.get(axis, text)
    if recipe and text == LATEST and axis == recipe.stack.name:
        return pick_releases(table, recipe.stack, text, recipe.on_vendor)[0][-1]
    return text


def _labels(cell: Cell) -> dict[str, str]:
    return {"id": cell.id, "platform": cell.platform, "arch": cell.architecture, **flatten(cell.values)}


def plan_matrices(
    paths: Sequence[Path], selection: Selection | None = None, out: Path = DEFAULT_OUT
) -> list[MatrixPlan]:
    """One plan for each file. Only `--changed-since` may leave them all without a chosen cell."""
    selection = selection or Selection()
    files = [load_matrix(path) for path in find_matrices(tuple(paths))]
    presets = _presets(files, selection.presets)
    plans = []
    for file, values, chosen in zip(files, _assignments(files, selection.values), presets, strict=True):
        changed = file.with_values(_preset_values(file, chosen) | values)
        plan = plan_cells(changed, load_table(), out)
        _require_own_keys(changed, plan)
        cells = [cell for cell in plan.cells if any(keeps(preset.cells, cell) for preset in chosen)]
        plans.append(MatrixPlan(changed, plan, tuple(cells) if selection.presets else plan.cells))
    plans = _narrowed(plans, selection.cells, [preset for chosen in presets for preset in chosen])
    if selection.changed_since is None:
        return plans
    changes = Changes(selection.changed_since)
    return [replace(plan, cells=_changed_cells(plan, changes, out)) for plan in plans]


def _presets(files: Sequence[MatrixFile], names: Sequence[Node]) -> list[list[Preset]]:
    known = list(dict.fromkeys(name for file in files for name in file.presets))
    for node in names:
        if node.text() not in known:
            hint = did_you_mean(node.text(), known) or f"; there is {', '.join(known) or 'none'}"
            raise node.error(f"no preset is named {node.text()!r}{hint}")
    return [[file.presets[node.text()] for node in names if node.text() in file.presets] for file in files]


def _preset_values(file: MatrixFile, presets: Iterable[Preset]) -> dict[str, Node]:
    values: dict[str, Node] = {}
    for preset in presets:
        require_settable(preset.values, _settable(file))
        for key, node in preset.values.items():
            if values.setdefault(key, node).value != node.value:
                raise node.error(f"two chosen presets set {key!r}, to {values[key].value} and {node.value}")
    return values


def _settable(file: MatrixFile) -> set[str]:
    own = {*file.matrix.keys, *file.build_args}
    if file.dockerfile:
        return own | {"arch"} | argument_names(read_text(file.dockerfile))
    return own | {"base", *load_table().axis_names}


def _assignments(files: Sequence[MatrixFile], values: Mapping[str, Node]) -> list[dict[str, Node]]:
    """A value goes to the files that have its axis, or else to all that can take it."""
    if not values:
        return [{} for _ in files]
    settable = [_settable(file) for file in files]
    require_settable(values, set().union(*settable))
    axes = {key for file in files for key in file.matrix.keys}
    return [
        {key: node for key, node in values.items() if key in (file.matrix.keys if key in axes else names)}
        for file, names in zip(files, settable, strict=True)
    ]


def _require_own_keys(file: MatrixFile, plan: Plan) -> None:
    filters = [Filter(file.optional), *(test.cells for test in file.tests)]
    filters += [preset.cells for preset in file.presets.values()]
    if any(wanted != Filter() for wanted in filters):
        known = {key for cell in plan.cells for key in _labels(cell)} | _settable(file)
        for wanted in filters:
            wanted.require_keys(known)


def _narrowed(plans: list[MatrixPlan], wanted: Filter, presets: Sequence[Preset]) -> list[MatrixPlan]:
    if wanted == Filter() and not presets:
        return plans
    labels = [_labels(cell) for plan in plans for cell in plan.plan.cells]
    wanted.require_keys({key for cell in labels for key in cell})
    plans = [replace(plan, cells=tuple(cell for cell in plan.cells if keeps(wanted, cell))) for plan in plans]
    if not any(plan.cells for plan in plans):
        asked = [wanted, *(preset.cells for preset in presets)]
        only = tuple(selector for each in asked for selector in each.only)
        raise Filter(only, tuple(selector for each in asked for selector in each.skip)).nothing_among(labels)
    return plans


def _changed_cells(plan: MatrixPlan, changes: Changes, out: Path) -> tuple[Cell, ...]:
    same = _same_cells(plan, changes, out) if changes.touch(plan.file.path) else {c.id for c in plan.cells}
    if changes.touch(lock := plan.file.path.with_suffix(".lock")):
        same &= _same_in_lock(lock, changes)
    return tuple(c for c in plan.cells if c.id not in same or changes.touch(c.dockerfile, c.context))


def _same_in_lock(lock: Path, changes: Changes) -> set[str]:
    """None is the same if the lock is new, gone or unreadable."""
    try:
        old, new = json.loads(changes.old_text(lock) or "")["cells"], json.loads(lock.read_bytes())["cells"]
        return {cell for cell in new if old.get(cell) == new[cell]}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return set()


def _same_cells(plan: MatrixPlan, changes: Changes, out: Path) -> set[str]:
    """The cells that the matrix file made just so before it changed."""
    path = plan.file.path
    try:
        old = read_matrix_file(parse_document(changes.old_text(path) or "", str(path)), path)
        old_cells = {cell.id: cell for cell in plan_cells(old, load_table(), out).cells}
    except ImagegenError:
        return set()

    def settings(file: MatrixFile) -> object:
        return {key: node.data() for key, node in file.nodes.items() if key not in _NO_EFFECT_ON_A_RUN}

    def inputs(cell: Cell | None) -> object:
        return cell and (cell.values, cell.tags, cell.dockerfile, cell.build_args)

    if settings(old) != settings(plan.file):
        return set()
    return {cell.id for cell in plan.cells if inputs(old_cells.get(cell.id)) == inputs(cell)}
