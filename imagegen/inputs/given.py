"""What the command line says of builds, in place of what the files say."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from imagegen.document import Node
from imagegen.errors import InputError, did_you_mean
from imagegen.inputs.builds import parse_platforms
from imagegen.inputs.workflows.values import as_text, gaps
from imagegen.matrix.expand import Matrix
from imagegen.matrix.values import flatten


@dataclass(frozen=True)
class Given:
    """Each text may hold `${{ matrix.KEY }}`."""

    matrix: Matrix | None = None
    build_args: Mapping[str, str] = field(default_factory=dict)
    platforms: str = ""
    """Joined by commas."""
    values: Mapping[str, Node] = field(default_factory=dict)
    """From `--set`."""


def parse_build_args(build_args: Sequence[str]) -> dict[str, str]:
    """As Docker takes them: a name alone takes its value from the environment, if it is set there."""
    arguments = {}
    for argument in build_args:
        name, equals, value = argument.partition("=")
        if not re.fullmatch(r"\S+", name):
            raise InputError(f"expected NAME=VALUE, but got {argument!r}", "--build-arg")
        if equals or name in os.environ:
            arguments[name] = value if equals else os.environ[name]
    return arguments


def parse_build_contexts(options: Sequence[str]) -> dict[str, str]:
    pairs = [option.partition("=") for option in options]
    for name, equals, value in pairs:
        if not (name and value):
            raise InputError(f"expected NAME=VALUE, but got {name + equals + value!r}", "--build-context")
    return {name: value for name, _, value in pairs}


def require_matrix_keys(given: Given, cells: Iterable[Mapping[str, Any]], *more: str) -> None:
    """GitHub makes a mistyped key an empty string, which would check a build that nobody meant."""
    texts = [text for text in (*given.build_args.values(), given.platforms, *more) if "${{" in text]
    used = [key for text in texts for key in re.findall(r"\bmatrix((?:\.[\w-]+)+)", text)]
    known = {key for values in cells for key in flatten(values)} if used else set()
    for key in (key.removeprefix(".") for key in used):
        if not any(f"{name}.".lower().startswith(f"{key}.".lower()) for name in known):
            hint = did_you_mean(key, known) if known else "; give the matrix with --matrix FILE"
            path = given.matrix.node.file if given.matrix else None
            raise InputError(f"no cell has a value for matrix.{key}{hint}", path)


def filled(text: str, cell: Mapping[str, Any], option: str) -> str:
    """An option's text for the cell that has these values."""
    if "${{" not in text:
        return text
    from imagegen.inputs.workflows.expressions import interpolate
    from imagegen.inputs.workflows.operations import ExpressionError

    try:
        value = interpolate(text, {"matrix": cell})
    except ExpressionError as error:
        raise InputError(str(error), option) from error
    if isinstance(value, dict | list):
        raise InputError(f"{text} is a whole mapping or list; name one value in it", option)
    if (missing := gaps(value)) and not gaps(cell):
        raise InputError(f"cannot evaluate {missing[0]}", option)
    return as_text(value)


def option_platforms(text: str) -> list[str]:
    try:
        return parse_platforms(text)
    except ValueError as error:
        raise InputError(str(error), "--platform") from error
