"""The cells of matrix files as builds, and checking them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from imagegen.check.checker import check_builds
from imagegen.check.context import ignore_files
from imagegen.check.model import Build, CellResult
from imagegen.files import TEMPLATES
from imagegen.findings import Kind, Verdict
from imagegen.generate.images.dockerfile import dockerfile_texts
from imagegen.generate.images.pins import LockedPins
from imagegen.generate.images.wheels import wheel_versions
from imagegen.inputs.preflight import check_requirements
from imagegen.lock.file import lock_path
from imagegen.lock.pins import locked_pins
from imagegen.matrix.cell import Cell
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.newer import newer_releases
from imagegen.matrix.plans import MatrixPlan
from imagegen.net.network import Network


def network_of(file: MatrixFile, network: Network) -> Network:
    """With the matrix file's own mirrors."""
    return network.with_mirrors(file.mirror_pairs)


def paths_read(plan: MatrixPlan) -> Iterator[Path]:
    """The files and folders that a check of it opens through their links."""
    for each in plan.lineage():
        template = Path(each.file.template or "")
        yield from (lock_path(each.file.path), template, template.parent)
        yield from () if each.file.dockerfile else (TEMPLATES,)
        for cell in each.plan.cells:
            yield from (cell.dockerfile, cell.context, *ignore_files(cell.context, str(cell.dockerfile)))
            yield from (cell.context / name for install in cell.contents.pip for name in install.files)


def builds_of(
    plan: MatrixPlan, pins: Mapping[str, LockedPins], published: Mapping[str, str] | None = None
) -> list[Build]:
    """One for each of the plan's chosen cells, in their order.

    `published` has, by id, the references of the parents that are to be read from their registry.
    """
    published, texts = published or {}, dockerfile_texts(plan.file, plan.plan, pins)
    needed = {parent.id for cell in plan.cells for parent in cell.parents.values()} - published.keys()
    parents: dict[str, Build] = {}
    if plan.parent and needed:
        locked = locked_pins(plan.parent.file, plan.parent.plan)
        parents = {build.id: build for build in builds_of(plan.parent.choosing(needed), locked, published)}
    matrix = plan.file.path.as_posix()
    return [
        Build(
            cell.id,
            texts[cell.dockerfile],
            str(cell.dockerfile),
            cell.platform,
            cell.values,
            cell.context,
            {
                **cell.build_args,
                **{name: published[each.id] for name, each in cell.parents.items() if each.id in published},
            },
            cell.target,
            tuple(cell.findings),
            matrix=matrix,
            source=f"{matrix}:{plan.file.matrix.node.key_line or 1}",
            tags=cell.tags,
            parents={each.tags[0]: parents[each.id] for each in cell.parents.values() if each.id in parents},
        )
        for cell in plan.cells
    ]


def matrix_builds(plans: Iterable[MatrixPlan]) -> list[Build]:
    """As their locks pin them. An id is unique in its family, and may repeat in another."""
    return [build for plan in plans for build in builds_of(plan, locked_pins(plan.file, plan.plan))]


def check_matrix(
    plan: MatrixPlan,
    network: Network,
    pins: Mapping[str, LockedPins],
    deep: bool = False,
    published: Mapping[str, str] | None = None,
) -> list[CellResult]:
    """One result for each of the plan's chosen cells, in their order."""
    network = network_of(plan.file, network)
    builds = builds_of(plan, pins, published)
    required = check_requirements(plan.file.requires, network) if builds else []
    results = check_builds(builds, network, deep)
    newer = newer_releases(plan, results, network)
    return [
        _requiring_wheels(cell, _settled(cell, result)).extended([*required, *newer.get(cell.id, ())])
        for cell, result in zip(plan.cells, results, strict=True)
    ]


def _requiring_wheels(cell: Cell, result: CellResult) -> CellResult:
    """A rendered file's own torch must be decided, though any other pip step may stay unchecked."""
    if not cell.recipe or not cell.recipe.wheel:
        return result
    pages = [f"/{cell.recipe.wheel.folder}/{name}/" for name in wheel_versions(cell.recipe)]
    unread = [each for each in result.unchecked if any(page in each.message for page in pages)]
    others = tuple(each for each in result.unchecked if each not in unread)
    return replace(result, unchecked=others).extended(replace(each, kind=Kind.UNKNOWN) for each in unread)


def _settled(cell: Cell, result: CellResult) -> CellResult:
    """Without the table's doubt about a Python, once apt has had a real index to look in."""
    has_answer = result.verdict is Verdict.FAIL and result.evidence.source != "table"
    if not has_answer and f"{cell.venv}-venv" not in result.packages:
        return result
    doubt = cell.recipe and cell.recipe.python_doubt
    kept = (finding for finding in result.findings if replace(finding, file="", line=None) != doubt)
    return replace(result, findings=tuple(kept))
