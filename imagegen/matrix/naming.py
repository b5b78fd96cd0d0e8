"""Names, tags, Dockerfile paths and build arguments for the combinations that work."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from imagegen.document import Node
from imagegen.matrix.cell import Cell
from imagegen.matrix.combinations import Resolved
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.values import flatten, safe_name, unique_names
from imagegen.table.model import NONE
from imagegen.table.recipe import Recipe
from imagegen.table.table import Table

_TAG = re.compile(r"\w[\w.-]{0,119}", re.ASCII)
"""Docker allows 128 characters, and an architecture may be added."""


def name_cells(file: MatrixFile, table: Table, resolved: Sequence[Resolved], out: Path) -> tuple[Cell, ...]:
    distinct = list({_identity(item): item for item in resolved}.values())
    stems = [_stems(file, table, item) for item in distinct]
    suffixes = _suffixes(distinct, [name for name, _ in stems])
    names = _unique([name + suffix for (name, _), suffix in zip(stems, suffixes, strict=True)], distinct)
    images: dict[str, list[Resolved]] = defaultdict(list)
    for name, item in zip(names, distinct, strict=True):
        images[name].append(item)
    cells = []
    for name, (stem, tag), item in zip(names, stems, distinct, strict=True):
        first = images[name][0]
        usual = safe_name(tag + name.removeprefix(stem)) if name.startswith(stem) else name
        shared = all(_without_architecture(other) == _without_architecture(first) for other in images[name])
        folder = _folder_prefix(file, item) + name + ("" if shared else f"-{item.architecture}")
        cells.append(_cell(file, item, name, _tags(file, first, usual), out / folder))
    _require_own_tags(file, cells)
    return tuple(cells)


def _folder_prefix(file: MatrixFile, item: Resolved) -> str:
    """Matrices share the output folder. The names of cuda.yaml's images start with its name already."""
    return "" if item.recipe and file.name == item.recipe.stack.name else f"{safe_name(file.name)}-"


def _identity(item: Resolved) -> str:
    debs = [build.deb for build in item.recipe.builds.values()] if item.recipe else []
    return json.dumps([item.architecture, _without_architecture(item), debs], sort_keys=True)


def _without_architecture(item: Resolved) -> dict[str, object]:
    return {key: value for key, value in item.values.items() if key != "arch"}


def _word(key: str, value: str) -> str:
    return f"{key}{value}" if value[:1].isdigit() else value


def _stems(file: MatrixFile, table: Table, item: Resolved) -> tuple[str, str]:
    """The image's name and its default tag, before anything that tells it from its neighbours."""
    if recipe := item.recipe:
        version, flavor = recipe.values[recipe.stack.name], recipe.values["flavor"]
        ubuntu, extras = f"ubuntu{recipe.ubuntu.version}", _extras(table, recipe)
        name = [f"{recipe.stack.name}{version}", *extras, ubuntu, flavor]
        tag = [
            version,
            *_usual_libraries(recipe),
            *(x for x in extras if x not in _left_out(recipe)),
            flavor,
            ubuntu,
        ]
        return "-".join(name), "-".join(tag)
    own = item.combination.include is not None
    values = {
        key: value for key, value in _without_architecture(item).items() if own or key in file.matrix.axes
    }
    words = [_word(key.rpartition(".")[2], value) for key, value in flatten(values).items() if value]
    stem = safe_name("-".join(words) or file.name).lower()
    return stem, stem


def _extras(table: Table, recipe: Recipe) -> list[str]:
    values = recipe.values
    extras = [
        f"no{name}" if version == NONE else f"{name}{version}" for name, version in recipe.chosen.items()
    ]
    if recipe.wheel:
        extras.append(f"torch{recipe.wheel.torch}")
    python = values.get("python", NONE)
    if python != NONE and (python != recipe.ubuntu.python or not recipe.wheel):
        extras.append(f"py{python}")
    for name, axis in table.axes.items():
        if axis.label is not None and name in values and values[name] not in axis.choices[:1]:
            extras.append(axis.label + values[name])
    return extras


def _usual_libraries(recipe: Recipe) -> list[str]:
    """As in NVIDIA's tags, `cudnn` says that the image has it, and an image without it says nothing."""
    libraries = recipe.stack.libraries.items()
    return [
        name
        for name, library in libraries
        if library.image_tag and name not in recipe.chosen and recipe.values.get(name, NONE) != NONE
    ]


def _left_out(recipe: Recipe) -> list[str]:
    return [f"no{name}" for name, library in recipe.stack.libraries.items() if library.image_tag]


def _suffixes(items: Sequence[Resolved], names: Sequence[str]) -> list[str]:
    """The values that tell apart the cells which have one name and one architecture."""
    flat = [flatten(item.values) for item in items]
    groups: dict[tuple[str, str], list[Mapping[str, str]]] = defaultdict(list)
    for name, item, values in zip(names, items, flat, strict=True):
        groups[name, item.architecture].append(values)
    varying: dict[str, dict[str, None]] = defaultdict(dict)
    for (name, _), rows in groups.items():
        keys = dict.fromkeys(key for row in rows for key in row)
        varying[name] |= {key: None for key in keys if len({row.get(key) for row in rows}) > 1}
    return [
        "".join(f"-{_word(key, values[key])}" for key in varying[name] if values.get(key))
        for name, values in zip(names, flat, strict=True)
    ]


def _unique(names: Sequence[str], items: Sequence[Resolved]) -> list[str]:
    """Safe names. Only the architectures of one image share one."""
    count: dict[tuple[str, str], int] = defaultdict(int)
    images = []
    for name, item in zip(names, items, strict=True):
        count[name, item.architecture] += 1
        images.append((name, count[name, item.architecture]))
    distinct = list(dict.fromkeys(images))
    safe = dict(zip(distinct, unique_names([name.lower() for name, _ in distinct]), strict=True))
    return [safe[image] for image in images]


def _cell(file: MatrixFile, item: Resolved, name: str, tags: tuple[str, ...], folder: Path) -> Cell:
    dockerfile = file.dockerfile or folder / "Dockerfile"
    place = item.combination.include or next(iter(item.combination.nodes.values()))
    scalars = {key: value for key, value in item.values.items() if isinstance(value, str) and file.dockerfile}
    written = file.nodes["build_args"].mapping() if "build_args" in file.nodes else {}
    # What `--set` gives is text, never a template.
    given = {
        key: text if key in file.overridden else _filled(written[key], item)
        for key, text in file.build_args.items()
    }
    return Cell(
        id=f"{name}-{item.architecture}",
        name=name,
        values=item.values,
        platform=f"linux/{item.architecture}",
        tags=tags,
        dockerfile=dockerfile,
        context=file.context or (Path() if file.template else dockerfile.parent),
        build_args=scalars | given,
        target=file.target,
        findings=tuple(replace(found, file=str(file.path), line=place.line) for found in item.findings),
        recipe=item.recipe,
    )


def _filled(node: Node, item: Resolved, **more: str) -> str:
    if "{{" not in node.text():
        return node.text()
    from imagegen.matrix.sandbox import fill_text

    return fill_text(node, {**item.values, "matrix": item.values, **more})


def _tags(file: MatrixFile, item: Resolved, usual: str) -> tuple[str, ...]:
    tags = []
    for node in file.tags:
        tag = _filled(node, item, tag=usual).removeprefix(f"{file.image}:")
        if not _TAG.fullmatch(tag):
            hint = "; a value is written {{ cuda }}" if "{" in tag else ""
            raise node.error(f"{tag!r} is not a tag, which is up to 120 letters, digits, _, . and -{hint}")
        tags.append(tag)
    return tuple(f"{file.image}:{tag}" for tag in dict.fromkeys(tags or [usual]))


def _require_own_tags(file: MatrixFile, cells: Iterable[Cell]) -> None:
    owners: dict[str, str] = {}
    for cell in cells:
        for tag in cell.tags:
            if owners.setdefault(tag, cell.name) != cell.name:
                place = file.nodes.get("tags", file.matrix.node)
                raise place.key_error(f"two images would have the tag {tag}: {owners[tag]} and {cell.name}")
