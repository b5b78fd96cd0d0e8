"""The name and the default tag of each combination that works."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from imagegen.matrix.cell import Cell
from imagegen.matrix.combinations import Resolved
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.values import flatten, safe_name, unique_names, without_architecture
from imagegen.table.model import NONE
from imagegen.table.recipe import Recipe
from imagegen.table.table import Table


class Named(NamedTuple):
    item: Resolved
    name: str
    tag: str


def name_images(file: MatrixFile, table: Table, resolved: Sequence[Resolved]) -> list[Named]:
    """Combinations that come to the same become one. The architectures of one image share a name."""
    distinct = list({_identity(item): item for item in resolved}.values())
    stems = [_stems(file, table, item) for item in distinct]
    suffixes = _suffixes(distinct, [name for name, _ in stems])
    names = _unique([name + suffix for (name, _), suffix in zip(stems, suffixes, strict=True)], distinct)
    return [
        Named(item, name, safe_name(tag + name.removeprefix(stem)) if name.startswith(stem) else name)
        for name, (stem, tag), item in zip(names, stems, distinct, strict=True)
    ]


def _identity(item: Resolved) -> str:
    debs = [build.deb for build in item.recipe.builds.values()] if item.recipe else []
    return json.dumps(
        [item.architecture, without_architecture(item.values), debs, item.parent and item.parent.id],
        sort_keys=True,
    )


def _word(key: str, value: str) -> str:
    return f"{key}{value}" if value[:1].isdigit() else value


def _stems(file: MatrixFile, table: Table, item: Resolved) -> tuple[str, str]:
    """The image's name and its default tag, before anything that tells it from its neighbours."""
    if parent := item.parent:
        words = list(_own_words(table, item, parent))
        shared = parent.name.removeprefix(f"{safe_name(parent.matrix).lower()}-" if parent.parent else "")
        name_stem = safe_name("-".join([file.name, shared, *words])).lower()
        return name_stem, "-".join([parent.tagging.usual, *words]).lower()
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
        key: value
        for key, value in without_architecture(item.values).items()
        if own or key in file.matrix.axes
    }
    words = [_word(key.rpartition(".")[2], value) for key, value in flatten(values).items() if value]
    stem = safe_name("-".join(words) or file.name).lower()
    return stem, stem


def _own_words(table: Table, item: Resolved, parent: Cell) -> Iterator[str]:
    """Every axis of a child is in its name, so that a second value renames nothing."""
    axes = item.combination.nodes.keys() - parent.values.keys()
    own = {key: value for key, value in item.values.items() if key in axes}
    for key, value in flatten(own).items():
        axis = table.axes.get(key)
        if axis and axis.label is not None and value not in axis.choices[:1]:
            yield axis.label + value
        elif not axis and value not in ("", NONE):
            yield _word("py" if key == "python" else key.rpartition(".")[2], value)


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
