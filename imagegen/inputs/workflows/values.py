"""The values of GitHub's expression language, and how it converts them.

A value that exists only when the workflow runs, such as a secret, is text that holds a gap: one of the shell
model's marks. It travels through expressions, scripts and called workflows, and spoils only the word that it
lands in.
"""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from imagegen.document import Node
from imagegen.machine.values import to_text, unknown, why_unknown

GAP = re.compile("([\U000f0000-\U0010ffff])")
_JSON = json.JSONDecoder(parse_int=float, strict=False)
_LENIENT = re.compile(
    r"""(?P<double>"(?>(?:\\.|[^"\\])*)")|'(?P<single>(?>(?:\\.|[^'\\])*))'"""
    r"|(?P<key>\b\w++(?=\s*:))|,(?=\s*[\]}])"
)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def gaps(*values: Any) -> list[str]:
    """What is unknown in these values."""
    if len(values) == 1 and isinstance(values[0], str) and values[0].isascii():
        return []
    found: list[str] = []
    for value in values:
        if isinstance(value, str):
            found += map(why_unknown, GAP.findall(value))
        elif isinstance(value, Partial):
            found.append(value.name)
        elif isinstance(value, dict | list):
            found += gaps(*(value.values() if isinstance(value, dict) else value))
    return list(dict.fromkeys(found))


def is_all_unknown(text: str) -> bool:
    return bool(GAP.search(text)) and not GAP.sub("", text).strip()


def from_shell(value: str) -> str:
    decoded = (
        piece if index % 2 else without_marks(to_text(piece)) for index, piece in enumerate(GAP.split(value))
    )
    return "".join(decoded)


def without_marks(text: str) -> str:
    """Icon fonts use the same private characters as the marks do."""
    return GAP.sub("\ufffd", text)


@dataclass(frozen=True)
class Partial:
    """A context of which only some keys are known before the workflow runs."""

    name: str
    known: Mapping[str, Any] = field(default_factory=dict)
    cause: str = ""
    """Why the other keys are not, where more can be said than their names."""


def truth(value: Any) -> bool | None:
    """None when it cannot be known."""
    if isinstance(value, str) and gaps(value):
        return True if GAP.sub("", value) else None
    return isinstance(value, dict | list) or bool(value and value == value)


def as_text(value: Any) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float():
            return f"{value:.15g}"
        case Partial():
            return unknown(value.name)
        case dict() | list():
            return "Object" if isinstance(value, dict) else "Array"
    return str(value)


def as_number(value: Any) -> float:
    if isinstance(value, str):
        text = value.strip() or "0"
        if re.fullmatch(r"0x[0-9a-fA-F]{1,15}|0o[0-7]{1,20}", text):
            return float(int(text, 0))
        return float(text) if _NUMBER.fullmatch(text) else math.nan
    return math.nan if isinstance(value, dict | list) else float(value or 0)


def typed_scalar(node: Node) -> Any:
    """A scalar as GitHub reads it, where an unquoted 3.10 is the number 3.1."""
    if node.quoted or not isinstance(node.value, str):
        return node.value
    if node.value in ("true", "True", "TRUE", "false", "False", "FALSE"):
        return node.value.lower() == "true"
    return as_number(node.value) if _NUMBER.fullmatch(node.value) else node.value


def as_typed(node: Node) -> Any:
    """Booleans are booleans, for `&&` and `||`, and numbers stay as they were typed."""
    if isinstance(node.value, dict):
        return {key: as_typed(child) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [as_typed(child) for child in node.value]
    return typed if isinstance(typed := typed_scalar(node), bool) else node.value


def from_json(text: str) -> Any:
    """GitHub's parser also takes single quotes, bare keys, a comma too many, and text after the value."""

    def strict(token: re.Match[str]) -> str:
        if token["single"] is not None:
            return '"' + token["single"].replace("\\'", "'").replace('"', '\\"') + '"'
        return f'"{token[0]}"' if token["key"] else token["double"] or ""

    value, end = _JSON.raw_decode(text := _LENIENT.sub(strict, text).lstrip())
    if gaps(text[end:]) or (text[end:].strip() and not isinstance(value, dict | list)):
        raise ValueError("more follows the value")
    return value


def to_json(value: Any) -> str:
    def plain(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: plain(child) for key, child in item.items()}
        if isinstance(item, list):
            return [plain(child) for child in item]
        if isinstance(item, Partial):
            return as_text(item)
        return int(item) if isinstance(item, float) and item.is_integer() else item

    return json.dumps(plain(value), indent=2, ensure_ascii=False)
