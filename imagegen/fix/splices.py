"""From an edit to the characters that it changes. A word that a line has twice gives two choices."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from imagegen.dockerfile.parse import parse_instructions
from imagegen.dockerfile.spelling import values_in
from imagegen.findings import Edit
from imagegen.fix.words import Spot, command_start, literal_spots, unquoted, variable_spots


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(text: str, splices: list[Splice]) -> str | None:
    """None if two of them overlap."""
    pieces, position = [], 0
    for start, end, new in sorted(dict.fromkeys(splices), key=lambda splice: splice[:2]):
        if start < position:
            return None
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])


class Page:
    """A file as it is saved, with its own line ends."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"

    def choices(self, edit: Edit) -> Iterator[Splice]:
        if not 1 <= edit.line <= len(self._starts):
            return
        if edit.action in ("above", "below"):
            yield self._new_line(edit)
            return
        for offset, spot in self._spots(edit):
            start, end = offset + spot.start, offset + spot.end
            if edit.action == "first":
                yield from self._command_before(start, edit.text)
            elif edit.action == "before":
                yield Splice(start, start, spot.spelled(edit.text) + spot.separator)
            elif edit.action == "after":
                yield Splice(end, end, spot.separator + spot.spelled(edit.text))
            elif not edit.text:
                yield from [self._dropped(start, end, spot)] if edit.word not in spot.values.values() else []
            elif all(variable in spot.spelled(edit.text) for variable in spot.values):
                yield Splice(start, end, spot.spelled(edit.text))
            else:
                yield from self._redefined(spot, edit.text)

    def _line(self, number: int) -> str:
        end = self._starts[number] if number < len(self._starts) else len(self._text)
        return self._text[self._starts[number - 1] : end].rstrip("\r\n")

    def _spots(self, edit: Edit) -> list[tuple[int, Spot]]:
        """A word from a list in a variable is written on another line, and is taken if only one has it."""
        line, offset = self._line(edit.line), self._starts[edit.line - 1]
        if here := [(offset, spot) for spot in literal_spots(line, edit.word)]:
            return here
        numbers = range(1, len(self._starts) + 1)
        elsewhere = [
            (self._starts[n - 1], spot) for n in numbers for spot in literal_spots(self._line(n), edit.word)
        ]
        spelled = [(offset, spot) for spot in variable_spots(line, edit.word)]
        in_part = [each for each in spelled if edit.word not in each[1].values.values()]
        return in_part or (elsewhere if len(elsewhere) == 1 else spelled)

    def _redefined(self, spot: Spot, text: str) -> Iterator[Splice]:
        """A version that a variable holds is changed where that is set, so that it stays in one place."""
        wanted = values_in(unquoted(spot.written), unquoted(text)) or {}
        changed = [spelling for spelling, value in wanted.items() if value != spot.values[spelling]]
        if len(changed) == 1 and (name := re.fullmatch(r"\$\{?(\w+)\}?", changed[0])):
            setting = rf"""\b{name[1]}=["']?({re.escape(spot.values[changed[0]])})(?![^\s"';])"""
            for match in re.finditer(setting, self._text):
                yield Splice(*match.span(1), wanted[changed[0]])

    def _dropped(self, start: int, end: int, spot: Spot) -> Splice:
        if spot.is_in_json:
            return Splice(self._text.rfind(",", 0, start), end, "")
        if spot.line[: spot.start].strip():
            return Splice(len(self._text[:start].rstrip(" \t")), end, "")
        line_start, rest = start - spot.start, spot.line[spot.end :].strip()
        if not rest and (continued := re.search(r"[ \t]*\\\r?\n\Z", self._text[:line_start][-200:])):
            return Splice(line_start - len(continued[0]), end, "")
        if rest in ("", "\\"):
            return Splice(line_start, line_start + len(spot.line) + len(self._newline), "")
        return Splice(start, start + len(spot.line[spot.start :]) - len(spot.line[spot.end :].lstrip()), "")

    def _command_before(self, position: int, command: str) -> Iterator[Splice]:
        if (start := command_start(self._text, position)) is None:
            return
        command = f"sudo {command}" if self._text.startswith("sudo ", start) else command
        above, _, indent = self._text[:start].rpartition("\n")
        # On a line of its own, a failure of the new command stops a script that has `set -e`.
        is_statement = not indent.strip() and not re.search(r"[\\&|]\s*(?:\n\s*#.*)*\Z", above[-2000:])
        yield Splice(start, start, f"{command}{self._newline}{indent}" if is_statement else f"{command} && ")

    def _new_line(self, edit: Edit) -> Splice:
        steps = parse_instructions(as_read(self._text), edit.file)[0]
        step = next((step for step in reversed(steps) if step.line <= edit.line), steps[0])
        if edit.action == "below":
            last = step.line + len(step.written) - 1
            at = self._starts[last - 1] + len(self._line(last))
            return Splice(at, at, self._newline + edit.text)
        first = step.line
        while first > 1 and self._line(first - 1).lstrip().startswith("#"):
            first -= 1
        return Splice(self._starts[first - 1], self._starts[first - 1], edit.text + self._newline)


def as_read(text: str) -> str:
    """As `read_as_saved` would give the saved file."""
    return text.removeprefix("\ufeff")
