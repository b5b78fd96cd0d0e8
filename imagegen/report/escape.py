"""Keeping text as text on a terminal, in Markdown and in GitHub's log commands."""

import re
from collections.abc import Sequence

MAX_NAMES = 4

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$!#@]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")


def printable(text: str) -> str:
    """With control characters spelled out. Line ends and tabs stay."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", " ")


def markdown(text: str) -> str:
    """Safe in a heading, a list or a table."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def code_block(text: str) -> str:
    longest = max(map(len, re.findall(r"`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}text\n{printable(text)}\n{fence}"


def annotation(level: str, message: str, **properties: str | int | None) -> str:
    """A line that GitHub shows as an error, a warning or a notice."""
    fields = ",".join(
        f"{key}={_command_data(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
        if value
    )
    return f"::{level} {fields}::{_command_data(message)}"


def _command_data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = MAX_NAMES) -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def shortened(text: str, width: int) -> str:
    """At most so many characters, of which the last shows that it was cut."""
    return text if len(text) <= width else f"{text[: width - 1]}…"
