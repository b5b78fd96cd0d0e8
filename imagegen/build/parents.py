"""Where a build gets the parents that were not chosen: from their published tags, or by building them too."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from imagegen.findings import SourceError
from imagegen.image.images import Images
from imagegen.matrix.cell import Cell
from imagegen.matrix.plans import MatrixPlan
from imagegen.net.failures import Absent, Denied
from imagegen.net.network import Network


class Supplied(NamedTuple):
    plan: MatrixPlan
    added: frozenset[str]
    """The ids of the cells that are chosen only because a child needs them."""
    published: Mapping[str, str]
    """By id, the references of the family's cells that are taken from their registry."""


Address = Callable[[str], str | None]
"""Where a tag is published, if anywhere."""


def supply_parents(
    plans: Sequence[MatrixPlan], network: Network, address: Address, only_these: bool = False
) -> list[Supplied]:
    """Parents first. With `only_these`, no cell of another matrix file is added."""
    lineages = (each for plan in plans for each in reversed(list(plan.lineage())))
    every = {plan.file.path: plan for plan in lineages}
    asked = {plan.file.path: {cell.id for cell in plan.cells} for plan in plans}
    chosen = {path: set(asked.get(path, ())) for path in every}
    published: dict[Path, dict[str, str]] = {plan.file.lineage[0].path: {} for plan in plans}
    for path, plan in reversed(every.items()):
        if not (above := plan.parent):
            continue
        taken, built = published[plan.file.lineage[0].path], chosen[above.file.path]
        images = Images(network.with_mirrors(plan.file.mirror_pairs))
        cells = plan.choosing(chosen[path]).cells
        for parent in {each.id: each for cell in cells for each in cell.parents.values()}.values():
            if parent.id in built:
                continue
            reference = address(parent.tags[0])
            is_foreign = only_these and above.file.path not in asked
            if reference and (is_foreign or _is_published(above, parent, reference, images)):
                taken[parent.id] = reference
            else:
                built.add(parent.id)
                taken.pop(parent.id, None)
    return [
        Supplied(
            plan.choosing(chosen[path]),
            frozenset(chosen[path] - asked.get(path, set())),
            published[plan.file.lineage[0].path],
        )
        for path, plan in every.items()
        if path in asked or chosen[path]
    ]


def _is_published(plan: MatrixPlan, cell: Cell, reference: str, images: Images) -> bool:
    """A registry that hides an image may lack it. One that cannot be reached is taken to have it."""
    if plan.is_overridden or not cell.tagging.fixed:
        return False
    with suppress(SourceError):
        try:
            images.read_config(reference, cell.platform)
        except (Absent, Denied):
            return False
    return True


def added_notes(supplied: Sequence[Supplied]) -> list[str]:
    return [
        f"{each.plan.file.path}: {id} is built too, because a child needs it and no published tag serves"
        for each in supplied
        for id in sorted(each.added)
    ]
