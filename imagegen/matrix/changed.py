"""--changed-since: the cells whose inputs differ from a revision, and all that are built on them."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from imagegen.errors import ImagegenError
from imagegen.lock.file import lock_path
from imagegen.matrix.cell import Cell, Plan
from imagegen.matrix.cells import plan_cells
from imagegen.matrix.changes import Changes
from imagegen.matrix.contents.additions import CONTENT_KEYS
from imagegen.matrix.family import inheriting
from imagegen.matrix.file import MatrixFile, read_matrix_file
from imagegen.table.load import load_table
from imagegen.yaml_text import parse_document

_NOT_FOR_ALL_CELLS = ("matrix", "presets", "schema", *CONTENT_KEYS)


def changed_cells(
    plans: Sequence[tuple[MatrixFile, Plan]], changes: Changes, out: Path
) -> dict[Path, set[str]]:
    """The ids, by matrix file. A parent stands before its children in `plans`."""
    cells = {file.path: plan.cells for file, plan in plans}
    changed: dict[Path, set[str]] = {}
    for file, plan in plans:
        same = {cell.id for cell in plan.cells}
        if changes.touch(file.path):
            same = _same_cells(file, plan, cells[file.parent.path] if file.parent else (), changes, out)
        if changes.touch(lock := lock_path(file.path)):
            same &= _same_in_lock(lock, changes)
        above = changed[file.parent.path] if file.parent else set()
        changed[file.path] = {
            cell.id
            for cell in plan.cells
            if cell.id not in same
            or any(parent.id in above for parent in cell.parents.values())
            or changes.touch(cell.dockerfile, *_read_by(file, cell))
        }
    return changed


def _read_by(file: MatrixFile, cell: Cell) -> list[Path]:
    """Of its context, a file from a bundled template reads only what the matrix names."""
    if file.template or not cell.contents.sources:
        return [cell.context]
    # A pattern stands for the folder above it.
    paths = (re.sub(r"[^/]*[*?\[].*", "", source) for source in cell.contents.sources)
    return [cell.context / path for path in (*paths, ".dockerignore")]


def _same_in_lock(lock: Path, changes: Changes) -> set[str]:
    """None is the same if the lock is new, gone or unreadable."""
    try:
        old, new = json.loads(changes.old_text(lock))["cells"], json.loads(lock.read_bytes())["cells"]
        return {cell for cell in new if old.get(cell) == new[cell]}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return set()


def _same_cells(
    file: MatrixFile, plan: Plan, parents: Sequence[Cell], changes: Changes, out: Path
) -> set[str]:
    """The cells that the matrix file made just so before it changed."""

    def settings(file: MatrixFile) -> object:
        return {key: node.data() for key, node in file.nodes.items() if key not in _NOT_FOR_ALL_CELLS}

    def inputs(cell: Cell | None) -> object:
        return cell and (cell.values, cell.tags, cell.dockerfile, cell.build_args, cell.contents)

    try:
        old = read_matrix_file(parse_document(changes.old_text(file.path), str(file.path)), file.path)
        if settings(old) != settings(file):
            return set()
        old = inheriting(old, file.parent) if file.parent else old
        old_cells = {cell.id: cell for cell in plan_cells(old, load_table(), out, parents).cells}
    except ImagegenError:
        return set()
    return {cell.id for cell in plan.cells if inputs(old_cells.get(cell.id)) == inputs(cell)}
