"""A matrix given as text, and what it comes to."""

from pathlib import Path

from imagegen.generate.images.dockerfile import dockerfile_texts
from imagegen.matrix.cell import Cell, Plan
from imagegen.matrix.cells import plan_cells
from imagegen.matrix.file import load_matrix
from imagegen.table.load import load_table
from tests.generate.workflow.project import write

ROOT = Path(__file__).parents[2]
MATRIX = "matrices/m.yaml"


def plan(text: str) -> Plan:
    return plan_cells(load_matrix(write(MATRIX, text)), load_table())


def cell(values: str, more: str = "") -> Cell:
    (only,) = plan(f"matrix: {{{values}}}\n{more}").cells
    return only


def dockerfile(values: str, more: str = "", pins=None) -> str:
    planned = plan(f"matrix: {{{values}}}\n{more}")
    locked = {each.id: pins for each in planned.cells} if pins else {}
    (text,) = dockerfile_texts(load_matrix(Path(MATRIX)), planned, locked).values()
    return text
