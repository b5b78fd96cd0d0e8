"""Reading YAML into nodes, within limits. Every scalar stays as it was typed: 3.10 is never 3.1."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from imagegen.document import MAX_CHARACTERS, MAX_DEPTH, Node
from imagegen.errors import InputError
from imagegen.files import read_text

MAX_NODES = 500_000
"""Counted with every alias written out, which is what stops an alias bomb."""

_NULLS = {"", "~", "null", "Null", "NULL"}
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_document(path: Path) -> Node:
    return parse_document(read_text(path), str(path))


def parse_document(text: str, file: str) -> Node:
    try:
        return _Composer(yaml.parse(text, Loader=_LOADER), file).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from error
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise InputError("holds a control character, which YAML does not allow", file, line) from error


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: str) -> InputError:
    lines = text.rstrip("\n").split("\n")
    mark = error.problem_mark
    number = min(mark.line + 1, len(lines)) if mark else 1
    source = lines[number - 1]
    if re.match(r" *\t", source):
        return InputError("is indented with a tab; YAML takes only spaces", file, number)
    for earlier, line in enumerate(lines[:number], 1):
        if re.match(r"[^#]*?(^ *|[:-])\xa0", line):
            return InputError("has a no-break space where YAML needs a plain one", file, earlier)
    cause = f"is not valid YAML: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line + 1 < number:
        cause += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    if re.search(r"[\[,:-]\s*(>[=\d]|\*\W|\{\{|\{\w+\})", source):
        cause += "; a value that starts with >, * or { needs quotes"
    if mark and mark.line + 1 == number and len(source) <= 200 and source.isprintable():
        cause += f"\n    {source}\n    {' ' * mark.column}^"
    return InputError(cause, file, number)


@dataclass(frozen=True)
class _Anchored:
    node: Node
    nodes: int
    characters: int
    height: int


class _Composer:
    """Builds nodes from the parser's events, so that a limit stops the reading where it is passed."""

    def __init__(self, events: Iterator[Any], file: str) -> None:
        self._events = events
        self._file = file
        self._anchors: dict[str, _Anchored] = {}
        self._nodes = self._characters = self._deepest = 0

    def document(self) -> Node:
        root = Node(None, self._file, 1)
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, "", 1)
                if root.value is not None and node.value is not None:
                    raise node.error("a second YAML document starts here; the file must hold one")
                root = node if root.value is None else root
        return root

    def _node(self, event: Any, key: str, depth: int) -> Node:
        place = Node(None, self._file, event.start_mark.line + 1, key)
        if isinstance(event, yaml.AliasEvent):
            if not (anchored := self._anchors.get(event.anchor or "")):
                raise place.error(f"the alias *{event.anchor} has no complete anchor above it")
            self._count(place, anchored.nodes, anchored.characters, depth + anchored.height)
            return replace(anchored.node, key=key)
        nodes, characters, deepest = self._nodes, self._characters, self._deepest
        self._deepest = depth
        self._count(place, 1, len(getattr(event, "value", "")), depth)
        node = self._content(event, place, depth)
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(
                node, self._nodes - nodes, self._characters - characters, self._deepest - depth
            )
        self._deepest = max(deepest, self._deepest)
        return node

    def _count(self, place: Node, nodes: int, characters: int, depth: int) -> None:
        self._nodes += nodes
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise place.error(f"is nested deeper than the limit of {MAX_DEPTH} levels")
        if self._nodes > MAX_NODES or self._characters > MAX_CHARACTERS:
            limit = f"{MAX_NODES:,} values or {MAX_CHARACTERS // 2**20} MiB"
            raise place.error(f"with its aliases written out, the file is past the limit of {limit}")

    def _content(self, event: Any, place: Node, depth: int) -> Node:
        if isinstance(event, yaml.ScalarEvent):
            quoted = bool(event.style or event.tag)
            value = None if not quoted and event.value in _NULLS else event.value
            return Node(value, place.file, place.line, place.key, quoted=quoted)
        if isinstance(event, yaml.SequenceStartEvent):
            return replace(place, value=[self._node(item, place.key, depth + 1) for item in self._children()])
        return replace(place, value=self._mapping(depth + 1))

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for event in self._children():
            name = self._node(event, "", depth)
            if not isinstance(name.value, str):
                raise name.error("a key must be text; a value that starts with { needs quotes")
            key = name.value
            if key in entries:
                raise name.error(f"duplicate key {key!r}; it is already on line {entries[key].key_line}")
            node = replace(self._node(next(self._events), key, depth), key_line=name.line)
            if key == "<<" and not name.quoted:
                for source in node.items():
                    merged = source.mapping() | merged
            else:
                entries[key] = node
        return merged | entries
