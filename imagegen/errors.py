"""Every error that ends a command, and the exit codes."""

from collections.abc import Iterable
from enum import IntEnum
from os import PathLike


class ExitCode(IntEnum):
    OK = 0
    FAIL = 1
    USAGE = 2
    UNKNOWN = 3
    INTERRUPTED = 130


class ImagegenError(Exception):
    """Ends the command with one message on stderr, and no traceback."""

    exit_code = ExitCode.FAIL

    def __init__(self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.cause}" if place else self.cause


class InputError(ImagegenError):
    """A file or an option of the user's that cannot be read as meant."""

    exit_code = ExitCode.USAGE


class DockerRefusesError(InputError):
    """One that Docker refuses too. Any other may be a limit of imagegen's own."""


class CannotWorkError(ImagegenError):
    """Well-formed input that asks for something which cannot work."""


class CannotKnowError(ImagegenError):
    """The command needs an answer from a server or an engine, and got none."""

    exit_code = ExitCode.UNKNOWN


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A clause to end a message with, or nothing when no choice is near."""
    import difflib

    by_lower_case = {choice.lower(): choice for choice in choices}
    near = difflib.get_close_matches(word.lower(), by_lower_case, n=1)
    return f"; did you mean {by_lower_case[near[0]]!r}?" if near else ""
