"""What the command line says of builds, in place of what the files say."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from imagegen.document import Node
from imagegen.errors import InputError
from imagegen.matrix.expand import Matrix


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
