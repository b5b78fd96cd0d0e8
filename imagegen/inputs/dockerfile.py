"""The builds that `check -f` stands for: Dockerfiles, by a bare matrix, by platforms."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from imagegen.check.contexts import is_local
from imagegen.check.model import Build
from imagegen.dockerfile.arguments import argument_names
from imagegen.errors import InputError
from imagegen.files import read_as_saved
from imagegen.inputs.bare_matrix import matrix_warnings
from imagegen.inputs.builds import DEFAULT_PLATFORM, cell_name
from imagegen.inputs.given import Given, filled, option_platforms, require_matrix_keys
from imagegen.inputs.workflows.values import as_typed
from imagegen.matrix.expand import Combination
from imagegen.matrix.selection import require_settable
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
    require_matrix_keys(given, [each.values for each in combinations], target, *contexts.values())
    builds = []
    for (path, text), combination in itertools.product(texts.items(), combinations):
        values = combination.values
        matrix = {key: as_typed(node) for key, node in combination.nodes.items()}
        scalars = {key: value or "" for key, value in values.items() if not isinstance(value, dict | list)}
        arguments = {name: filled(value, matrix, "--build-arg") for name, value in given.build_args.items()}
        words = [path.as_posix(), *flatten(values).values()] if len(texts) > 1 else flatten(values).values()
        builds += [
            Build(
                id=cell_name(words or [path.name], platform),
                dockerfile=text,
                path=str(path),
                platform=platform,
                values=values,
                context=context or path.parent,
                is_context_guessed=context is None,
                build_args=scalars | arguments,
                target=filled(target, matrix, "--target") or None,
                findings=matrix_warnings(given.matrix) if given.matrix else (),
                contexts={
                    name: _context(filled(value, matrix, "--build-context"))
                    for name, value in contexts.items()
                },
            )
            for platform in option_platforms(filled(given.platforms, matrix, "--platform"))
            or [DEFAULT_PLATFORM]
        ]
    return builds


def _context(value: str) -> str:
    if is_local(value) and not Path(value).is_dir():
        raise InputError("the build context is not a folder", value)
    return value


def _combinations(given: Given, dockerfiles: Iterable[str]) -> list[Combination]:
    matrix, overrides = given.matrix, given.values
    declared = {name for text in dockerfiles if overrides for name in argument_names(text, overrides)}
    require_settable(overrides, {*declared, *(matrix.keys if matrix else ())})
    if matrix is None:
        return [Combination(overrides)]
    if not (combinations := matrix.with_values(overrides).expand()):
        raise matrix.node.error("`exclude` leaves no combination")
    return combinations
