"""The cells of matrix files as builds, and checking them."""

from collections.abc import Iterable, Mapping

from imagegen.check.checker import check_builds
from imagegen.check.model import Build, CellResult
from imagegen.check.preflight import check_requirements
from imagegen.check.wheels import check_wheels
from imagegen.generate.images.dockerfile import dockerfile_texts
from imagegen.generate.images.pins import LockedPins
from imagegen.lock.pins import locked_pins
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.plans import MatrixPlan
from imagegen.net.network import Network


def network_of(file: MatrixFile, network: Network) -> Network:
    """With the matrix file's own mirrors."""
    return network.with_mirrors(file.mirror_pairs)


def builds_of(plan: MatrixPlan, pins: Mapping[str, LockedPins]) -> list[Build]:
    """One for each of the plan's chosen cells, in their order."""
    texts = dockerfile_texts(plan.file, plan.plan, pins)
    matrix = plan.file.path.as_posix()
    return [
        Build(
            cell.id,
            texts[cell.dockerfile],
            str(cell.dockerfile),
            cell.platform,
            cell.values,
            cell.context,
            cell.build_args,
            cell.target,
            tuple(cell.findings),
            matrix=matrix,
            source=f"{matrix}:{plan.file.matrix.node.key_line or 1}",
            tags=cell.tags,
        )
        for cell in plan.cells
    ]


def matrix_builds(plans: Iterable[MatrixPlan]) -> list[Build]:
    """As their locks pin them. An id is unique in its family, and may repeat in another."""
    return [build for plan in plans for build in builds_of(plan, locked_pins(plan.file, plan.plan))]


def check_matrix(
    plan: MatrixPlan, network: Network, pins: Mapping[str, LockedPins], deep: bool = False
) -> list[CellResult]:
    """One result for each of the plan's chosen cells, in their order."""
    network = network_of(plan.file, network)
    builds = builds_of(plan, pins)
    required = check_requirements(plan.file.requires, network) if builds else []
    return [
        result.extended(required).extended(*check_wheels(cell, plan.file, network))
        for cell, result in zip(plan.cells, check_builds(builds, network, deep), strict=True)
    ]
