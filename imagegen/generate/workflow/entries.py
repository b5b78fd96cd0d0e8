"""Cells as the entries of a GitHub matrix, in shards that GitHub accepts."""

from collections.abc import Sequence
from typing import Any, TypeVar

from imagegen.errors import InputError
from imagegen.matrix.cell import Cell
from imagegen.matrix.jobs import DEFAULT_RUNNERS
from imagegen.matrix.plans import MatrixPlan
from imagegen.matrix.stamp import stamp_for
from imagegen.matrix.tags import Stamp, release_tags
from imagegen.report.escape import counted

MAX_JOBS = 256

Item = TypeVar("Item")


def shards(items: Sequence[Item]) -> list[Sequence[Item]]:
    return [items[start : start + MAX_JOBS] for start in range(0, len(items), MAX_JOBS)]


def runner_of(plan: MatrixPlan, cell: Cell) -> tuple[str, ...]:
    return plan.file.ci.runs_on.get(cell.architecture, DEFAULT_RUNNERS["amd64"])


def github_matrix(plan: MatrixPlan, shard: int | None) -> dict[str, Any]:
    parts = shards(plan.cells) or [()]
    size = f"{counted(len(plan.cells), 'cell')} in {counted(len(parts), 'shard')} of at most {MAX_JOBS} jobs"
    if shard is None and len(parts) > 1:
        raise InputError(f"has {size}; choose one with --shard N, from 1 to {len(parts)}", plan.file.path)
    if shard is not None and shard > len(parts):
        raise InputError(f"has {size}, so there is no shard {shard}", plan.file.path)
    stamp = stamp_for(plan.cells)
    return {"include": [_entry(plan, cell, stamp) for cell in parts[(shard or 1) - 1]]}


def _entry(plan: MatrixPlan, cell: Cell, stamp: Stamp | None) -> dict[str, Any]:
    """An axis of the user's keeps its name, unless that is `id` or `optional`."""
    runner = runner_of(plan, cell)
    derived = {
        "name": cell.name,
        "platform": cell.platform,
        "runner": runner[0] if len(runner) == 1 else runner,
        "dockerfile": cell.dockerfile.as_posix(),
        "context": cell.context.as_posix(),
        "target": cell.target or "",
        "build_args": [f"{name}={value}" for name, value in cell.build_args.items()],
        "tags": release_tags(plan.file, cell, stamp),
        **({"needs": [parent.id for parent in cell.parents.values()]} if cell.parent else {}),
    }
    own = {key: value for key, value in derived.items() if key not in cell.values}
    return {**cell.values, **own, "id": cell.id, "optional": plan.is_optional(cell)}
