"""Selectors: the way presets, tests, `optional` and the command line name some cells."""

import contextlib
import fnmatch
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from imagegen.document import Node
from imagegen.errors import InputError, did_you_mean
from imagegen.table.versions import is_range, satisfies

ABSENT = "-"
"""In a selector and in a report, the value of a key that a cell lacks or leaves empty."""

Normalise = Callable[[str, str], str]
"""Gives an axis value its usual spelling: `jammy` is 22.04."""


def as_typed(_axis: str, value: str) -> str:
    return value


@dataclass(frozen=True)
class Selector:
    """Matches a cell that has, for every key, one of the values."""

    wanted: Mapping[str, tuple[Node, ...]]

    def matches(self, values: Mapping[str, str], normalise: Normalise = as_typed) -> bool:
        return all(
            (not values.get(key) and ABSENT in _choices(nodes))
            or (
                key in values
                and any(_fits(normalise(key, text), normalise(key, values[key])) for text in _choices(nodes))
            )
            for key, nodes in self.wanted.items()
        )

    def require_keys(self, known: Collection[str]) -> None:
        for key, nodes in self.wanted.items():
            if key not in known:
                hint = did_you_mean(key, known) or f"; the keys are {', '.join(sorted(known))}"
                raise nodes[0].key_error(f"no cell has the key {key!r}{hint}")

    def __str__(self) -> str:
        return ",".join(f"{key}={'|'.join(n.text() for n in nodes)}" for key, nodes in self.wanted.items())


@dataclass(frozen=True)
class Filter:
    """Keeps the cells that match one of `only`, if there are any, and none of `skip`."""

    only: tuple[Selector, ...] = ()
    skip: tuple[Selector, ...] = ()

    def keeps(self, values: Mapping[str, str], normalise: Normalise = as_typed) -> bool:
        if any(selector.matches(values, normalise) for selector in self.skip):
            return False
        return not self.only or any(selector.matches(values, normalise) for selector in self.only)

    def require_keys(self, known: Collection[str]) -> None:
        for selector in (*self.only, *self.skip):
            selector.require_keys(known)

    def nothing_among(self, cells: Sequence[Mapping[str, str]]) -> InputError:
        """The error for keeping no cell, with the values that there are."""
        asked = [f"only {selector}" for selector in self.only] + [
            f"skip {selector}" for selector in self.skip
        ]
        lines = [f"the selection matches no cell: {'; '.join(asked)}"]
        for key in dict.fromkeys(key for selector in (*self.only, *self.skip) for key in selector.wanted):
            values = list(dict.fromkeys(cell[key] for cell in cells if key in cell))
            lines.append(f"  {key} is one of: {', '.join(values[:20])}{', …' if len(values) > 20 else ''}")
        return InputError("\n".join(lines))


def _choices(nodes: Iterable[Node]) -> Iterator[str]:
    """`12.6,12.8` names two values, or one with a comma in it. In a range, the comma means "and"."""
    for text in (node.text() for node in nodes):
        yield text
        if "," in text and not is_range(text):
            yield from filter(None, map(str.strip, text.split(",")))


def _fits(wanted: str, actual: str) -> bool:
    """12.8 stands for 12.8.1 but not for 12.80, and `devel` not for `devel-lite`."""
    wanted, actual = wanted.lower(), actual.lower()
    if wanted == actual or ("*" in wanted and fnmatch.fnmatchcase(actual, wanted)):
        return True
    if is_range(wanted):
        with contextlib.suppress(ValueError):
            return satisfies(actual, wanted)
    return wanted[:1].isdigit() and actual.startswith(wanted) and actual[len(wanted)] in ".-+"


def read_selectors(node: Node | None) -> tuple[Selector, ...]:
    """A list whose entries are mappings, or text as on the command line."""
    return tuple(_read_selector(entry) for entry in node.items()) if node else ()


def _read_selector(entry: Node) -> Selector:
    if isinstance(entry.value, str):
        return selector_of(parse_assignments(entry))
    if not (wanted := dict(_wanted(entry, ""))):
        raise entry.error(f"a selector in {entry.key!r} is empty, and would match every cell")
    return Selector(wanted)


def _wanted(entry: Node, prefix: str) -> Iterator[tuple[str, tuple[Node, ...]]]:
    for key, node in entry.mapping().items():
        if isinstance(node.value, dict):
            yield from _wanted(node, f"{prefix}{key}.")
        elif all(item.text() for item in node.items()) and node.items():
            yield prefix + key, tuple(node.items())
        else:
            raise node.expected("a value or a list of values")


def selector_of(assignments: Iterable[Node]) -> Selector:
    """Values for one key are alternatives, and all keys must match."""
    wanted: dict[str, tuple[Node, ...]] = {}
    for node in assignments:
        wanted[node.key] = (*wanted.get(node.key, ()), node)
    return Selector(wanted)


def parse_assignments(source: Node) -> list[Node]:
    """`K=V`, or several joined by commas or spaces, as values that know their key."""
    parts = re.split(r"(?<![, ])[, ]+(?=[A-Za-z_][\w.-]*=)", source.text())
    return [parse_assignment(Node(part, source.file, source.line, source.key)) for part in parts]


def parse_assignment(source: Node) -> Node:
    if not (match := re.fullmatch(r"([A-Za-z_][\w.-]*) *(?:=|: )(.+)", source.text())):
        raise source.error(f"expected KEY=VALUE, such as cuda=12.8, but got {source.text()[:80]!r}")
    return Node(match[2].strip(), source.file, source.line, match[1])
