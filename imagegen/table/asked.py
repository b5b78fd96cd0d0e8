"""Whether a value has a shape that its axis can take. What passes is safe in a Dockerfile and in a shell."""

import re

from imagegen.errors import did_you_mean
from imagegen.table.model import AUTO, NONE
from imagegen.table.releases import LATEST
from imagegen.table.rows import DEB_VERSION
from imagegen.table.table import Table
from imagegen.table.versions import VERSION, is_range, parse_condition

_WORD = r"[a-z0-9][a-z0-9._+-]{0,63}"
_SHAPES = {
    "gcc": (r"\d{1,2}", "a major version, such as 12"),
    "python": (r"3\.\d{1,2}|auto|none", "a version such as 3.12"),
    "torch_cuda": (r"\d{1,2}\.\d{1,2}(\.\d{1,2})?|auto", "a version such as 12.8, or auto"),
    "driver": (VERSION.pattern, "a version such as 550 or 550.54.15"),
}
_TARGET = r"(\d+\.\d[a-z]?(\+PTX)?|[a-z][a-z0-9]*(:[a-z]+[+-])*)"


def require_shape(table: Table, axis: str, value: str) -> None:
    """`value` is normalised. Raises ValueError with the cause."""
    stacks = table.stacks.values()
    libraries = {name for stack in stacks for name in stack.libraries}
    if axis in table.stacks:
        _require_version(axis, value, LATEST)
    elif axis in libraries or axis == "torch":
        if axis == "torch" or "-" not in value or not re.fullmatch(DEB_VERSION, value):
            _require_version(axis, value, AUTO, NONE, LATEST)
    elif axis == "ubuntu":
        if not re.fullmatch(r"\d\d\.\d\d?|auto|latest", value, re.ASCII):
            names = [*table.ubuntu, *(row.codename for row in table.ubuntu.values())]
            raise ValueError(f"{value!r} is not an Ubuntu release, such as 22.04{did_you_mean(value, names)}")
    elif axis == "flavor":
        _require_choice(axis, value, [flavor for stack in stacks for flavor in stack.flavors])
    elif axis == "arch":
        _require_choice(axis, value, [arch for stack in stacks for arch in stack.architectures])
    elif axis in table.axes and table.axes[axis].choices:
        _require_choice(axis, value, list(table.axes[axis].choices))
    elif axis in table.axes and table.axes[axis].targets:
        _require_pattern(axis, value, rf"{_TARGET}(;{_TARGET})*", 'a list such as "8.0;9.0+PTX"')
    else:
        _require_pattern(axis, value, *_SHAPES.get(axis, (_WORD, "one word or version")))


def _require_version(axis: str, value: str, *words: str) -> None:
    if is_range(value):
        parse_condition(value)
    elif value not in words and not VERSION.fullmatch(value):
        hint = did_you_mean(value, words)
        raise ValueError(f"{axis!r} takes a version, a range or {', '.join(words)}, not {value!r}{hint}")


def _require_choice(axis: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        listed = ", ".join(dict.fromkeys(choices))
        raise ValueError(f"{axis!r} takes {listed}, not {value!r}{did_you_mean(value, choices)}")


def _require_pattern(axis: str, value: str, pattern: str, shape: str) -> None:
    if not re.fullmatch(pattern, value, re.ASCII):
        raise ValueError(f"{axis!r} takes {shape}, not {value!r}")
