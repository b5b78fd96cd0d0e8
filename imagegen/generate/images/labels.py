"""The OCI labels of a rendered file."""

from collections.abc import Mapping
from string import Template

from imagegen.dockerfile.parse import parse_dockerfile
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
    try:
        dockerfile = parse_dockerfile(text, str(cell.dockerfile))
    except InputError:
        return ""
    arguments: dict[str, str] = {}
    for word in (word for instruction in dockerfile.global_args for word in instruction.arguments):
        name, _, default = word.partition("=")
        arguments[name] = cell.build_args.get(name, _expanded(default, arguments))
    bases: dict[str | None, str] = {}
    for stage in dockerfile.stages:
        base = _expanded(stage.start.arguments[0], arguments)
        bases[stage.name] = bases[None] = bases.get(base.lower(), base)
    return bases.get(cell.target and cell.target.lower(), "")


def _expanded(word: str, arguments: Mapping[str, str]) -> str:
    return Template(word.strip("\"'")).safe_substitute(arguments)


def _description(cell: Cell, installation: Installation) -> str:
    if not (recipe := cell.recipe) or cell.is_foreign:
        return " on ".join(each.matrix for each in cell.lineage())
    stack = recipe.stack
    parts = [f"{stack.title} {recipe.values[stack.name]}"]
    parts += [f"{stack.libraries[name].title} {build.version}" for name, build in installation.builds.items()]
    parts += [f"PyTorch {recipe.values['torch']}"] if recipe.values.get("torch", NONE) != NONE else []
    return f"{', '.join(parts)} on Ubuntu {recipe.ubuntu.version} ({recipe.values['flavor']})"
