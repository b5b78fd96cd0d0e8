"""From a matrix to the cells that `imagegen build` is given: checked, and held against the lock."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from imagegen.check.model import CellResult
from imagegen.findings import Kind
from imagegen.inputs.matrices import check_matrix, network_of
from imagegen.lock.compare import STALE, compare_with_lock
from imagegen.lock.file import LockedCell, load_lock
from imagegen.lock.pins import inputs_of, locked_pins
from imagegen.lock.probe import probe_files
from imagegen.matrix.cell import Cell
from imagegen.matrix.file import load_matrix
from imagegen.matrix.plans import MatrixPlan
from imagegen.net.mirrors import Mirrors
from imagegen.net.network import Network

LOGS = Path(".imagegen/logs")


class Job(NamedTuple):
    name: str
    cell: Cell
    family: tuple[Cell, ...]
    """Every architecture of the cell's image, chosen or not."""
    checked: CellResult
    locked: LockedCell | None
    mirrors: Mirrors
    check_again: Callable[[], CellResult]
    """Asks the servers afresh, to explain a failure."""

    @property
    def log(self) -> Path:
        return LOGS / f"{self.name}.log"


def plan_jobs(plan: MatrixPlan, network: Network) -> list[Job]:
    mirrored, pins = network_of(plan.file, network), locked_pins(plan.file, plan.plan)
    results = check_matrix(plan, network, pins)
    if lock := load_lock(plan.file.path):
        results = compare_with_lock(plan, results, mirrored)
        if plan.file != load_matrix(plan.file.path):
            # --set makes cells that no lock can have.
            results = [result.recast(Kind.ERROR, Kind.WARNING, STALE) for result in results]

    def check_again(cell: Cell) -> CellResult:
        fresh = network.afresh()
        again = check_matrix(replace(plan, cells=(cell,)), fresh, pins)
        return probe_files(again, network_of(plan.file, fresh))[0]

    jobs = []
    for cell, result in zip(plan.cells, results, strict=True):
        locked = lock.cells.get(cell.id) if lock else None
        locked = locked if locked and locked.inputs == inputs_of(plan.file, cell) else None
        family = tuple(other for other in plan.plan.cells if other.name == cell.name)
        name = f"{plan.file.name}-{cell.id}"
        jobs.append(Job(name, cell, family, result, locked, mirrored.mirrors, partial(check_again, cell)))
    return jobs
