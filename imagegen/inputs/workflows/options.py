"""Options of the command line that hold `${{ matrix.KEY }}`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from imagegen.errors import InputError, did_you_mean
from imagegen.inputs.builds import parse_platforms
from imagegen.inputs.given import Given
from imagegen.inputs.workflows.expressions import ExpressionError, interpolate
from imagegen.inputs.workflows.values import as_text, gaps
from imagegen.matrix.values import flatten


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


def filled(text: str, contexts: Mapping[str, Any], option: str) -> str:
    try:
        value = interpolate(text, contexts)
    except ExpressionError as error:
        raise InputError(str(error), option) from error
    if isinstance(value, dict | list):
        raise InputError(f"{text} is a whole mapping or list; name one value in it", option)
    if (missing := gaps(value)) and not gaps(contexts["matrix"]):
        raise InputError(f"cannot evaluate {missing[0]}", option)
    return as_text(value)


def option_platforms(text: str) -> list[str]:
    try:
        return parse_platforms(text)
    except ValueError as error:
        raise InputError(str(error), "--platform") from error
