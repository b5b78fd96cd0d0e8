"""Whether a selector stands for a cell."""

from functools import partial

from imagegen.matrix.cell import Cell
from imagegen.matrix.selector import Filter, Normalise
from imagegen.matrix.values import flatten
from imagegen.table.load import load_table
from imagegen.table.model import AUTO
from imagegen.table.releases import LATEST, pick_releases
from imagegen.table.table import Table

_EVERY_CELL = Filter()


def keeps(wanted: Filter, cell: Cell) -> bool:
    return wanted == _EVERY_CELL or wanted.keeps(selector_values(cell), meanings_in(cell))


def meanings_in(cell: Cell) -> Normalise:
    return partial(_meaning, load_table(), cell)


def selector_values(cell: Cell) -> dict[str, str]:
    known = {"id": cell.id, "matrix": cell.matrix, "platform": cell.platform, "arch": cell.architecture}
    return known | flatten(cell.values)


def _meaning(table: Table, cell: Cell, axis: str, text: str) -> str:
    """A selector may say `auto` and `latest` as the matrix does, though the cell has a version there."""
    text, recipe = table.normalise(axis, text), cell.recipe
    if recipe and text == AUTO and axis in recipe.stack.libraries and axis not in recipe.chosen:
        return recipe.values.get(axis, text)
    if recipe and text == LATEST and axis == recipe.stack.name:
        return pick_releases(table, recipe.stack, text, recipe.on_vendor)[0][-1]
    return text
