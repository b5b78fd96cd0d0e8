"""A cell's values as flat text, and as a name that is safe for a file, a tag or a job."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from imagegen.document import Node

MAX_NAME_LENGTH = 100


def flatten(values: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    """The scalars of a cell, nested ones under dotted keys such as `base.tag`."""
    flat: dict[str, str] = {}
    for key, value in values.items():
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        if isinstance(value, Mapping):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = "" if value is None else str(value)
    return flat


def without_architecture(values: Mapping[str, Any]) -> dict[str, Any]:
    """What the cells of one multi-arch image may share."""
    return {key: value for key, value in values.items() if key != "arch"}


def node_of(value: Any, place: Node) -> Node:
    """A cell's value as if it were written at `place`."""
    if isinstance(value, list):
        return replace(place, value=[node_of(item, place) for item in value])
    if isinstance(value, Mapping):
        return replace(place, value={key: node_of(item, place) for key, item in value.items()})
    return replace(place, value=value)


def safe_name(text: str) -> str:
    """Letters, digits and `._-`. A name that loses its end gains a hash, so that it stays its own."""
    name = re.sub(r"[^A-Za-z0-9_.]+", "-", text).strip("-.") or "cell"
    name = re.sub(r"\.{2,}", ".", name)
    if len(name) > MAX_NAME_LENGTH:
        return f"{name[: MAX_NAME_LENGTH - 9]}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    return name


def unique_names(texts: Sequence[str]) -> list[str]:
    """Safe names, with a number after those that would be the same."""
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    names = []
    for stem in map(safe_name, texts):
        name = stem
        while name.lower() in taken:
            repeats[stem] += 1
            name = f"{stem}-{repeats[stem] + 1}"
        taken.add(name.lower())
        names.append(name)
    return names
