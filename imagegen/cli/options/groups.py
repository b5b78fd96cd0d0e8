"""Options that reach a command together, as one typed argument."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

Command = Callable[..., Any]


def option_group(
    argument: str, kind: type, *options: Callable[[Command], Command]
) -> Callable[[Command], Command]:
    """`kind` is a dataclass with a field for each of the options."""
    names = [field.name for field in dataclasses.fields(kind)]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_group(**given: Any) -> Any:
            group = kind(**{name: given.pop(name) for name in names if name in given})
            return command(**given, **{argument: group})

        for option in reversed(options):
            option(with_group)
        return with_group

    return decorate
