"""The argument and the options that choose cells."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from imagegen.document import Node
from imagegen.files import read_text
from imagegen.matrix.selection import Selection

matrices_argument = click.argument(
    "matrices", nargs=-1, metavar="[MATRIX]...", type=click.Path(path_type=Path)
)

_OPTIONS = (
    click.option(
        "--preset", multiple=True, metavar="NAME", help="Choose cells by a preset of the matrix file."
    ),
    click.option("--only", multiple=True, metavar="K=V", help="Keep only the cells with this value."),
    click.option("--skip", multiple=True, metavar="K=V", help="Leave out the cells with this value."),
    click.option("--set", "assignments", multiple=True, metavar="K=V", help="Give every cell this value."),
    click.option(
        "--directives",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Read /test, /only, /skip and /var lines from a comment.",
    ),
    click.option(
        "--changed-since",
        metavar="REF",
        help="Keep only the cells whose files differ from this git revision.",
    ),
)


def selection_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options, and hand them to the command as one `selection`."""

    @functools.wraps(function)
    def with_selection(*arguments: Any, **options: Any) -> Any:
        def given(name: str, flag: str) -> tuple[Node, ...]:
            return tuple(Node(text, flag, key=flag) for text in options.pop(name))

        selection = Selection(
            presets=given("preset", "--preset"),
            only=given("only", "--only"),
            skip=given("skip", "--skip"),
            assignments=given("assignments", "--set"),
            changed_since=options.pop("changed_since"),
        )
        if comment := options.pop("directives"):
            selection = selection.with_directives(read_text(comment), str(comment))
        return function(*arguments, selection=selection, **options)

    for option in reversed(_OPTIONS):
        option(with_selection)
    return with_selection
