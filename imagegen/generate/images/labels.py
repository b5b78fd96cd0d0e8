"""The OCI labels of a rendered file."""

from dataclasses import replace

from imagegen.check.graph import StageGraph
from imagegen.check.model import Build
from imagegen.errors import InputError
from imagegen.findings import SourceError
from imagegen.generate.images.packages import Installation
from imagegen.image.reference import parse_reference
from imagegen.matrix.cell import Cell
from imagegen.matrix.file import MatrixFile
from imagegen.table.model import NONE

PREFIX = "org.opencontainers.image."
BASE_NAME, BASE_DIGEST = f"{PREFIX}base.name", f"{PREFIX}base.digest"


def labels_of(file: MatrixFile, cell: Cell, installation: Installation, base: str) -> dict[str, str]:
    labels = {
        f"{PREFIX}title": file.image.rpartition("/")[2],
        f"{PREFIX}description": _description(cell, installation),
        f"{PREFIX}version": cell.tags[0].rpartition(":")[2],
        **base_labels(base),
    }
    if cell.parent:
        # Labels are inherited, and the parent's tell of its own base.
        labels |= {BASE_DIGEST: ""} | ({} if "/" in base else {BASE_NAME: base})
    return labels | dict(file.labels)


def base_labels(base: str) -> dict[str, str]:
    """None for what is no image."""
    try:
        reference = parse_reference(base)
    except SourceError:
        return {}
    tag = f":{reference.tag or 'latest'}" if reference.tag or not reference.digest else ""
    name = {} if base == "scratch" else {BASE_NAME: f"{reference.registry}/{reference.repository}{tag}"}
    return name | ({BASE_DIGEST: reference.digest} if reference.digest else {})


def final_base(text: str, cell: Cell) -> str:
    """What the stage that is built starts from, through earlier stages. Empty if that cannot be told."""
    build = Build(cell.id, text, str(cell.dockerfile), build_args=cell.build_args, target=cell.target)
    try:
        # One file serves every platform, so a base that depends on it has no one name.
        bases = {_base_of(replace(build, platform=platform)) for platform in ("linux/amd64", "linux/arm64")}
    except InputError:
        return ""
    return bases.pop() if len(bases) == 1 else ""


def _base_of(build: Build) -> str:
    graph, bases = StageGraph(build), dict[str | None, str]()
    for stage in graph.dockerfile.stages:
        base = graph.base_of(stage)
        bases[stage.name] = bases[None] = bases.get(base.lower(), base)
    return bases.get(build.target and build.target.lower(), "")


def _description(cell: Cell, installation: Installation) -> str:
    if not (recipe := cell.recipe) or cell.is_foreign:
        return " on ".join(each.matrix for each in cell.lineage())
    stack = recipe.stack
    parts = [f"{stack.title} {recipe.values[stack.name]}"]
    parts += [f"{stack.libraries[name].title} {build.version}" for name, build in installation.builds.items()]
    parts += [f"PyTorch {recipe.values['torch']}"] if recipe.values.get("torch", NONE) != NONE else []
    return f"{', '.join(parts)} on Ubuntu {recipe.ubuntu.version} ({recipe.values['flavor']})"
