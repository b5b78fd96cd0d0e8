"""What GitHub's hosted runners cannot do: run that long, hold that image, or reach that address."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import urlsplit

from imagegen.files import read_text
from imagegen.generate.images.project import over_https
from imagegen.generate.jobs.layout import SETUP_MINUTES
from imagegen.generate.workflow.entries import runner_of
from imagegen.matrix.cell import Cell
from imagegen.matrix.plans import MatrixPlan
from imagegen.net.hosts import is_loopback
from imagegen.report.escape import counted

HOSTED_MINUTES = 360
HOSTED_GIGABYTES = 14

_HOSTED = re.compile(r"ubuntu-(latest|[0-9.]+)(-arm)?")
_LARGE_BASE = re.compile(r"^\s*FROM\s.*\b(rocm/pytorch|rocm/dev-\S+-(complete|full))\b", re.I | re.M)


def _is_hosted(labels: Iterable[str]) -> bool:
    return any(map(_HOSTED.fullmatch, labels))


def require_hosted_limits(plan: MatrixPlan) -> None:
    ci = plan.file.ci
    builders = [label for cell in plan.cells for label in runner_of(plan, cell)]
    timeouts = [(plan.file.nodes.get("ci", plan.file.matrix.node), ci.timeout_seconds, builders)]
    timeouts += [
        (test.node, test.timeout_seconds, list(test.runs_on) or builders) for test in plan.file.tests
    ]
    for node, seconds, labels in timeouts:
        if seconds > (HOSTED_MINUTES - SETUP_MINUTES) * 60 and _is_hosted(labels):
            limit = f"{HOSTED_MINUTES - SETUP_MINUTES} minutes, plus {SETUP_MINUTES} for setting up"
            raise node.error(f"the timeout is longer than GitHub's hosted runners allow: {limit}")
    if ci.install and (cause := _unreachable(ci.install, _is_hosted([*builders, *ci.runs_on["amd64"]]))):
        settings = (file.nodes["ci"].value for file in plan.file.lineage[::-1] if "ci" in file.nodes)
        raise next(
            keys["install"] for keys in settings if isinstance(keys, dict) and "install" in keys
        ).error(f"a runner cannot install imagegen from {ci.install}: {cause}")


def _unreachable(source: str, is_hosted: bool) -> str | None:
    """A runner of the user's own may have keys, and servers of its own."""
    otherwise = "the path of a copy in this repository, such as ./tools/imagegen"
    if source.startswith("."):
        return None if Path(source).exists() else f"there is no such folder here; write {otherwise}"
    if is_hosted and source.startswith("git+ssh:"):
        return f"a hosted runner has no SSH key; write {over_https(source)} if that is public, or {otherwise}"
    if is_hosted and is_loopback(urlsplit(source).hostname or ""):
        return f"that is the runner's own address; write a public git+https URL, or {otherwise}"
    return None


def disk_warnings(plan: MatrixPlan) -> Iterator[str]:
    large: dict[str, list[str]] = {}
    for cell in plan.cells:
        is_local = _is_hosted(runner_of(plan, cell)) and cell.architecture not in plan.file.ci.remote_builder
        if is_local and (cause := _why_large(cell)):
            large.setdefault(cause, []).append(cell.id)
    for cause, ids in large.items():
        yield (
            f"{plan.file.path}: {counted(len(ids), 'cell')}, such as {ids[0]}, may not fit on a "
            f"hosted runner's disk, of which GitHub promises {HOSTED_GIGABYTES} GB, with {cause}; "
            "set `ci.runs_on` or `ci.remote_builder`"
        )


def _why_large(cell: Cell) -> str | None:
    """The workflow frees enough for one CUDA toolkit, or for one set of wheels."""
    for each in cell.lineage():
        if not each.is_rendered and (base := _LARGE_BASE.search(read_text(each.dockerfile))):
            return base[1]
    recipes = [each.recipe for each in (cell, cell.builder) if each and each.recipe and not each.is_foreign]
    for recipe in recipes:
        is_whole = recipe.values["flavor"] == recipe.stack.flavors[-1]
        parts = [f"the whole {recipe.stack.title} toolkit"] if is_whole else []
        parts += ["PyTorch"] if recipe.wheel else []
        parts += ["TensorRT"] if is_whole and "tensorrt" in recipe.builds else []
        if len(parts) > (0 if recipe.stack.name == "rocm" else 1):
            return " and ".join(parts)
    return None
