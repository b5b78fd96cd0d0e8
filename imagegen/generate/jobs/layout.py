"""What the workflow file and the commands that it runs must agree on."""

from collections.abc import Iterator
from pathlib import Path

from imagegen.matrix.cell import Cell
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.jobs import ImageTest
from imagegen.matrix.matching import keeps
from imagegen.matrix.plans import MatrixPlan
from imagegen.matrix.values import safe_name

WORKFLOWS = Path(".github/workflows")
SETUP_MINUTES = 30
"""Added to a job's timeout, so that imagegen, which can say why, ends a hung command before GitHub does."""
SECRET_PREFIX = "IMAGEGEN_SECRET_"
"""Before the name of a build secret in a job's environment, so that none can replace PATH or the like."""


def workflow_path(file: MatrixFile, kind: str) -> Path:
    return WORKFLOWS / f"{kind}-{safe_name(file.name)}.yml"


def shard_names(kind: str, count: int) -> list[str]:
    """The ids of the jobs, which are also the names of the outputs that hold their matrices."""
    return [kind if number == 1 else f"{kind}-{number}" for number in range(1, count + 1)]


def build_kind(level: int) -> str:
    return "build" if level == 1 else f"build-level-{level}"


def level_of(plan: MatrixPlan, head: MatrixPlan) -> int:
    return len(plan.file.lineage) - len(head.file.lineage) + 1


def tests_of(plan: MatrixPlan) -> Iterator[tuple[Cell, ImageTest]]:
    return ((cell, test) for cell in plan.cells for test in plan.file.tests if keeps(test.cells, cell))
