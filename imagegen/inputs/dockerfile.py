"""The builds that `check -f` stands for: one Dockerfile, by a bare matrix, by platforms."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from imagegen.check.model import Build
from imagegen.document import Node
from imagegen.errors import InputError, did_you_mean
from imagegen.files import read_as_saved
from imagegen.inputs.bare_matrix import read_bare_matrix
from imagegen.inputs.builds import DEFAULT_PLATFORM, cell_name, chosen, parse_platforms
from imagegen.inputs.given import parse_build_args
from imagegen.inputs.workflows.expressions import ExpressionError, interpolate
from imagegen.inputs.workflows.values import as_text, as_typed, gaps
from imagegen.matrix.expand import Combination
from imagegen.matrix.selection import Selection, argument_names, require_settable
from imagegen.matrix.values import flatten


def builds_for_dockerfile(
    path: Path,
    *,
    context: Path | None = None,
    build_args: Sequence[str] = (),
    platforms: Sequence[str] = (),
    target: str | None = None,
    matrix_path: Path | None = None,
    selection: Selection | None = None,
) -> list[Build]:
    selection = selection or Selection()
    if context and not context.is_dir():
        raise InputError("the build context is not a folder", context)
    text = read_as_saved(path)
    combinations = _combinations(matrix_path, selection.values, text)
    arguments = parse_build_args(build_args)
    _require_matrix_keys([*arguments.values(), *platforms, target or ""], combinations, matrix_path)
    builds = []
    for combination in combinations:
        values = combination.values
        contexts = {"matrix": {key: as_typed(node) for key, node in combination.nodes.items()}}
        scalars = {key: value or "" for key, value in values.items() if not isinstance(value, dict | list)}
        given = {name: _filled(value, contexts, "--build-arg") for name, value in arguments.items()}
        for platform in option_platforms(_filled(",".join(platforms), contexts, "--platform")) or [
            DEFAULT_PLATFORM
        ]:
            build = Build(
                id=cell_name(flatten(values).values() or [path.name], platform),
                dockerfile=text,
                path=str(path),
                platform=platform,
                values=values,
                context=context or path.parent,
                build_args=scalars | given,
                target=_filled(target or "", contexts, "--target") or None,
            )
            builds.append(build)
    return chosen(builds, selection, matrix_path)


def _combinations(
    matrix_path: Path | None, overrides: Mapping[str, Node], dockerfile: str
) -> list[Combination]:
    matrix = read_bare_matrix(matrix_path) if matrix_path else None
    require_settable(overrides, {*argument_names(dockerfile), *(matrix.keys if matrix else ())})
    if matrix is None:
        return [Combination(overrides)]
    if not (combinations := matrix.with_values(overrides).expand()):
        raise matrix.node.error("`exclude` leaves no combination")
    return combinations


def _require_matrix_keys(
    texts: Sequence[str], combinations: Sequence[Combination], path: Path | None
) -> None:
    """GitHub makes a mistyped key an empty string, which would check a build that nobody meant."""
    used = [key for text in texts if "${{" in text for key in re.findall(r"\bmatrix((?:\.[\w-]+)+)", text)]
    if not used:
        return
    known = {key for combination in combinations for key in flatten(combination.values)}
    for key in (key.removeprefix(".") for key in used):
        if not any(f"{name}.".lower().startswith(f"{key}.".lower()) for name in known):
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
