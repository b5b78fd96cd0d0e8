"""From matrices to the cells that `imagegen build` is given: checked, and held against their locks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from imagegen import codes
from imagegen.build.parents import Supplied, supply_parents
from imagegen.check.model import CellResult
from imagegen.findings import Kind
from imagegen.inputs.matrices import check_matrix, network_of
from imagegen.lock.compare import compare_with_lock
from imagegen.lock.file import LockedCell, load_lock
from imagegen.lock.pins import inputs_of, locked_pins
from imagegen.lock.probe import probe_files
from imagegen.matrix.cell import Cell
from imagegen.matrix.plans import MatrixPlan
from imagegen.matrix.stamp import stamp_for
from imagegen.matrix.tags import release_tags
from imagegen.net.mirrors import Mirrors
from imagegen.net.network import Network

LOGS = Path(".imagegen/logs")


class Job(NamedTuple):
    name: str
    cell: Cell
    tags: tuple[str, ...]
    architectures: int
    """How many its image has, chosen or not."""
    parents: Mapping[str, str]
    """The names of the jobs whose images it needs, by the build argument that takes each."""
    is_asked_for: bool
    """False for a parent that is built only for its children, and is not pushed."""
    checked: CellResult
    locked: LockedCell | None
    mirrors: Mirrors
    check_again: Callable[[], CellResult]
    """Asks the servers afresh, to explain a failure."""

    @property
    def log(self) -> Path:
        return LOGS / f"{self.name}.log"


def with_parents(plans: Sequence[MatrixPlan], network: Network) -> list[Supplied]:
    """An image with a single name has a home only in CI. Here it would be one of Docker Hub's own."""
    return supply_parents(plans, network, lambda tag: tag if "/" in tag else None)


def plan_jobs(supplied: Supplied, network: Network) -> list[Job]:
    plan, added, published = supplied
    mirrored, pins = network_of(plan.file, network), locked_pins(plan.file, plan.plan)
    stamp = stamp_for(plan.cells)
    results = check_matrix(plan, network, pins, published=published)
    if lock := load_lock(plan.file.path):
        results = compare_with_lock(plan, results, mirrored)
        if plan.is_overridden:
            # --set makes cells that no lock can have.
            results = [result.recast(Kind.ERROR, Kind.WARNING, codes.LOCK_STALE) for result in results]

    def check_again(cell: Cell) -> CellResult:
        fresh = network.afresh()
        again = check_matrix(replace(plan, cells=(cell,)), fresh, pins, published=published)
        return probe_files(again, network_of(plan.file, fresh))[0]

    jobs = []
    for cell, result in zip(plan.cells, results, strict=True):
        locked = lock.cells.get(cell.id) if lock else None
        job = Job(
            name=_name(cell),
            cell=cell,
            tags=release_tags(plan.file, cell, stamp),
            architectures=sum(other.name == cell.name for other in plan.plan.cells),
            parents={key: _name(each) for key, each in cell.parents.items() if each.id not in published},
            is_asked_for=cell.id not in added,
            checked=result,
            locked=locked if locked and locked.inputs == inputs_of(plan.file, cell) else None,
            mirrors=mirrored.mirrors,
            check_again=partial(check_again, cell),
        )
        jobs.append(job)
    return jobs


def _name(cell: Cell) -> str:
    return cell.qualified(cell.id)
