"""An image's tags. Those that hold the commit, the ref or the date are filled only when it is built."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from imagegen.document import Node
from imagegen.matrix.cell import Cell, Tagging
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.filling import filled, is_template

_TAG = re.compile(r"\w[\w.-]{0,119}", re.ASCII)
"""Docker allows 128 characters, and an architecture may be added."""


class Stamp(NamedTuple):
    commit: str
    ref: str
    date: str


_SAMPLE = Stamp("0123abc", "main", "20000101")


def tagging_of(file: MatrixFile, values: Mapping[str, Any], usual: str) -> Tagging:
    names = {**values, "matrix": values, "tag": usual}
    stamped = tuple(node for node in file.tags if _stamp_names(node) - names.keys())
    fixed = tuple(_tag(file, node, names) for node in file.tags if node not in stamped)
    return Tagging(usual, fixed if file.tags else (usual,), stamped, names)


def _stamp_names(node: Node) -> set[str]:
    if not is_template(node):
        return set()
    from imagegen.matrix.sandbox import names_in

    return names_in(node).intersection(Stamp._fields)


def _tag(file: MatrixFile, node: Node, names: Mapping[str, Any]) -> str:
    tag = filled(node, names).removeprefix(f"{file.image}:")
    if not _TAG.fullmatch(tag):
        hint = "; a value is written {{ cuda }}" if "{" in tag else ""
        raise node.error(f"{tag!r} is not a tag, which is up to 120 letters, digits, _, . and -{hint}")
    return tag


def references(file: MatrixFile, tags: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{image}:{tag}" for image in file.images for tag in dict.fromkeys(tags))


def release_tags(file: MatrixFile, cell: Cell, stamp: Stamp | None) -> tuple[str, ...]:
    """The whole references that are published. `stamp` may be None where no tag needs one."""
    if not stamp or not cell.tagging.stamped:
        return cell.tags
    names = {**stamp._asdict(), **cell.tagging.names}
    return references(file, [_tag(file, node, names) for node in file.tags])


def require_own_tags(images: Iterable[tuple[MatrixFile, Cell]]) -> None:
    owners: dict[str, str] = {}
    for file, cell in images:
        for tag in (*cell.tags, *release_tags(file, cell, _SAMPLE)):
            if owners.setdefault(tag, cell.name) != cell.name:
                place = file.nodes.get("tags", file.matrix.node)
                raise place.key_error(f"two images would have the tag {tag}: {owners[tag]} and {cell.name}")
