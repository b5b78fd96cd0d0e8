"""The build arguments that a Dockerfile takes."""

from collections.abc import Iterable

from imagegen.dockerfile.parse import parse_instructions
from imagegen.errors import InputError
from imagegen.machine.values import to_text


def argument_names(text: str, otherwise: Iterable[str]) -> set[str]:
    """`otherwise` is for a file that cannot be parsed, which another frontend than Docker's may yet build."""
    try:
        steps = parse_instructions(text, "")[0]
    except InputError:
        return set(otherwise)
    return {
        to_text(word).partition("=")[0] for step in steps if step.keyword == "ARG" for word in step.arguments
    }
