"""The builds that `check -f` stands for: Dockerfiles, by a bare matrix, by platforms."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from imagegen.check.model import Build
from imagegen.errors import InputError, did_you_mean
from imagegen.files import read_as_saved
from imagegen.inputs.bare_matrix import matrix_warnings
from imagegen.inputs.builds import DEFAULT_PLATFORM, cell_name, parse_platforms
from imagegen.inputs.given import Given
from imagegen.inputs.invocation import is_local
from imagegen.inputs.workflows.expressions import ExpressionError, interpolate
from imagegen.inputs.workflows.values import as_text, as_typed, gaps
from imagegen.matrix.expand import Combination
from imagegen.matrix.selection import argument_names, require_settable
from imagegen.matrix.values import flatten


def read_dockerfiles(
    paths: Sequence[Path],
    given: Given,
    context: Path | None = None,
    target: str = "",
    contexts: Mapping[str, str] | None = None,
) -> list[Build]:
    if context and not context.is_dir():
        raise InputError("the build context is not a folder", context)
    texts = {path: read_as_saved(path) for path in paths}
    contexts = contexts or {}
    combinations = _combinations(given, texts.values())
    _require_matrix_keys(
        [*given.build_args.values(), given.platforms, target, *contexts.values()], combinations, given
    )
    builds = []
    for (path, text), combination in itertools.product(texts.items(), combinations):
        values = combination.values
        matrix = {"matrix": {key: as_typed(node) for key, node in combination.nodes.items()}}
        scalars = {key: value or "" for key, value in values.items() if not isinstance(value, dict | list)}
        arguments = {name: _filled(value, matrix, "--build-arg") for name, value in given.build_args.items()}
        words = [path.as_posix(), *flatten(values).values()] if len(texts) > 1 else flatten(values).values()
        builds += [
            Build(
                id=cell_name(words or [path.name], platform),
                dockerfile=text,
                path=str(path),
                platform=platform,
                values=values,
                context=context or path.parent,
                build_args=scalars | arguments,
                target=_filled(target, matrix, "--target") or None,
                findings=matrix_warnings(given.matrix) if given.matrix else (),
                contexts={
                    name: _context(_filled(value, matrix, "--build-context"))
                    for name, value in contexts.items()
                },
            )
            for platform in option_platforms(_filled(given.platforms, matrix, "--platform"))
            or [DEFAULT_PLATFORM]
        ]
    return builds


def parse_build_contexts(options: Sequence[str]) -> dict[str, str]:
    pairs = [option.partition("=") for option in options]
    for name, equals, value in pairs:
        if not (name and value):
            raise InputError(f"expected NAME=VALUE, but got {name + equals + value!r}", "--build-context")
    return {name: value for name, _, value in pairs}


def _context(value: str) -> str:
    if is_local(value) and not Path(value).is_dir():
        raise InputError("the build context is not a folder", value)
    return value


def _combinations(given: Given, dockerfiles: Iterable[str]) -> list[Combination]:
    matrix, overrides = given.matrix, given.values
    declared = {name for text in dockerfiles for name in argument_names(text)}
    require_settable(overrides, {*declared, *(matrix.keys if matrix else ())})
    if matrix is None:
        return [Combination(overrides)]
    if not (combinations := matrix.with_values(overrides).expand()):
        raise matrix.node.error("`exclude` leaves no combination")
    return combinations


def _require_matrix_keys(texts: Sequence[str], combinations: Sequence[Combination], given: Given) -> None:
    """GitHub makes a mistyped key an empty string, which would check a build that nobody meant."""
    used = [key for text in texts if "${{" in text for key in re.findall(r"\bmatrix((?:\.[\w-]+)+)", text)]
    if not used:
        return
    known = {key for combination in combinations for key in flatten(combination.values)}
    for key in (key.removeprefix(".") for key in used):
        if not any(f"{name}.".lower().startswith(f"{key}.".lower()) for name in known):
            path = given.matrix.node.file if given.matrix else None
            hint = did_you_mean(key, known) if path else "; give the matrix with --matrix FILE"
            raise InputError(f"no cell has a value for matrix.{key}{hint}", path)


def _filled(text: str, contexts: Mapping[str, Any], option: str) -> str:
    try:
        value = interpolate(text, contexts)
    except ExpressionError as error:
        raise InputError(str(error), option) from error
    if isinstance(value, dict | list):
        raise InputError(f"{text} is a whole mapping or list; name one value in it", option)
    if missing := gaps(value):
        raise InputError(f"cannot evaluate {missing[0]}", option)
    return as_text(value)


def option_platforms(text: str) -> list[str]:
    try:
        return parse_platforms(text)
    except ValueError as error:
        raise InputError(str(error), "--platform") from error
