"""Telling when the registry has a newer release than the one that the table gave an open value."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from imagegen import codes
from imagegen.check.model import CellResult
from imagegen.document import Node
from imagegen.findings import Finding, Kind, SourceError
from imagegen.image.images import Images
from imagegen.image.reference import parse_reference
from imagegen.matrix.cell import Cell
from imagegen.matrix.plans import MatrixPlan
from imagegen.net.network import Network
from imagegen.table.addresses import recognise
from imagegen.table.learning.tags import published
from imagegen.table.load import load_table
from imagegen.table.model import Stack
from imagegen.table.releases import LATEST
from imagegen.table.versions import is_range, minor_of, newest_of_each_minor, numbers, satisfies


def newer_releases(
    plan: MatrixPlan, results: Sequence[CellResult], network: Network
) -> dict[str, list[Finding]]:
    """Notes by cell id. A registry that does not answer gives none."""
    notes: dict[str, list[Finding]] = {}
    for stack in () if network.offline else load_table().stacks.values():
        for node, text in _open_values(plan, stack):
            checked = (pair for pair in zip(plan.cells, results, strict=True) if _has(pair[0], stack, text))
            with suppress(SourceError):
                chosen = {cell.id: on for cell, result in checked if (on := _ubuntu_of(cell, result, stack))}
                if not (ubuntus := set(chosen.values())):
                    continue
                picked = {cell.values[stack.name] for cell in plan.plan.cells if _has(cell, stack, text)}
                places = published(load_table(), stack, Images(network), ubuntus)
                offered = {version for version, ubuntu in places if ubuntu in ubuntus}
                if newer := _newer(text, picked, offered):
                    note = _note(stack, node, text, picked, newer)
                    for cell_id in chosen:
                        notes.setdefault(cell_id, []).append(note)
    return notes


def _open_values(plan: MatrixPlan, stack: Stack) -> Iterator[tuple[Node, str]]:
    """`latest`, prefixes and ranges, each once."""
    file = plan.file
    entries = (entry.mapping() for entry in file.matrix.include)
    nodes = (
        *file.matrix.axes.get(stack.name, ()),
        *(each[stack.name] for each in entries if stack.name in each),
    )
    seen = set()
    for node in (node for node in nodes if isinstance(node.value, str)):
        text = load_table().normalise(stack.name, node.text())
        if len(numbers(text)) < 3 and text not in seen:
            seen.add(text)
            yield node, text


def _has(cell: Cell, stack: Stack, text: str) -> bool:
    version = cell.values.get(stack.name)
    return isinstance(version, str) and bool(numbers(version)) and (text == LATEST or _fits(version, text))


def _fits(version: str, text: str) -> bool:
    """A hand-written file's value may be any text."""
    with suppress(ValueError):
        return satisfies(version, text)
    return False


def _ubuntu_of(cell: Cell, result: CellResult, stack: Stack) -> str | None:
    """That of the vendor's image which the cell starts from, if it does."""
    if stack.name in cell.inherited:
        return None
    if cell.recipe:
        return cell.recipe.ubuntu.version if cell.recipe.on_vendor else None
    bases = (
        image for name in result.bases for image in recognise(load_table(), stack, parse_reference(name))
    )
    return next((image.ubuntu for image in bases if image.version == cell.values[stack.name]), None)


def _newer(text: str, picked: set[str], offered: set[str]) -> list[str]:
    """A range stands for the newest release of each minor one, and the others for the newest of all."""
    newest = max(map(numbers, picked))
    by_minor = {minor_of(version): numbers(version) for version in newest_of_each_minor(picked)}
    fitting = newest_of_each_minor(
        version for version in offered if text == LATEST or satisfies(version, text)
    )
    if is_range(text):
        return [version for version in fitting if numbers(version) > by_minor.get(minor_of(version), newest)]
    return [version for version in fitting[-1:] if numbers(version) > newest]


def _note(stack: Stack, node: Node, text: str, picked: set[str], newer: list[str]) -> Finding:
    now = ", ".join(newest_of_each_minor(picked)[0 if is_range(text) else -1 :])
    message = f"`{stack.name}: {text}` is {now} by the table, but the registry has {', '.join(newer)}"
    fix = f"run `imagegen table update` and then `imagegen render`, or write `{stack.name}: {newer[-1]}`"
    return Finding(Kind.NOTE, codes.NEWER_RELEASE, message, str(node.file), node.line, fix=fix)
