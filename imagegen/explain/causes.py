"""Which lines of a failed step's output decide, and what they mean. The kinds are in data/causes.yaml."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import takewhile
from typing import NamedTuple

import yaml

from imagegen import codes
from imagegen.explain.lines import Line
from imagegen.findings import Code

_MAX_SEARCHED_CHARACTERS = 600
_MAX_QUOTED_LINES = 9
_MAX_FURTHER_LINES = 6

_ERROR = re.compile(
    r"^\s*(?:E: |E {3}|\N{MULTIPLICATION SIGN}|(?:ERROR|FAIL|FAILED|FATAL|CMake Error|npm ERR!|abort)\b)"
    r"|^\[(?:ERROR|FATAL)\]|^Killed$|(?<![\w/.-])(?i:error|fatal|panic)(?: ?\[\w+\])?:"
    r"|\w(?:Error|Exception)(?::|$)|: (?:command )?not found$|undefined reference to|Segmentation fault"
    r"|No space left on device|Error response from daemon|No such file or directory$|Permission denied$"
    r"|^curl: \(\d+\)|\*\*\* "
)
_ECHO = re.compile(
    r"did not complete successfully|cache importer|^\[.*\] RUN |^\s*\d+ \| |^ > \[|(?i:warning)\b.*:"
    r"|Process completed with exit code|^\s*(?:raise|except|class) |subprocess-exited-with-error"
    r"|\*\*\* (?:\[.*\] Error \d|Waiting for)|did not run successfully|^FAILED: .*\.o\b|^\+ "
)
"""Lines that only repeat the command or its exit code, that warn, or that miss a first build's cache."""
_SUCCESS = re.compile(
    r"Successfully installed |Installed \d+ packages? in |Transaction finished|\d+ upgraded, \d+ newly"
    r"|-- Build files have been written|config\.status: creating |Running hooks in /etc/ca-cert"
)
"""A program that says this has got past whatever it complained of before."""
_SIGNATURE_WARNING = re.compile(r"\s*(?:W|Warning): (?:GPG error|OpenPGP signature verification failed): ")
_SIGNATURE_MATTERED = re.compile(r"is not signed|is no longer signed|is not updated|(?:be |un)authenticated")


@dataclass(frozen=True)
class Cause:
    code: Code
    patterns: tuple[re.Pattern[str], ...]
    says: str
    example: str
    fix: str | None = None
    status: int | None = None
    last: bool = False
    checked: bool = False


class Reading(NamedTuple):
    cause: Cause
    subject: str
    """The package, program or file that the lines name, if they name one."""
    lines: list[Line]


@cache
def causes() -> list[Cause]:
    rows = yaml.safe_load((files(__package__) / "data/causes.yaml").read_text(encoding="utf-8"))
    by_name = codes.by_name()
    return [
        Cause(
            by_name[row.pop("code")],
            tuple(re.compile(pattern, re.MULTILINE) for pattern in row.pop("when").splitlines()),
            **row,
        )
        for row in rows
    ]


def is_error_line(text: str) -> bool:
    text = text[:_MAX_SEARCHED_CHARACTERS]
    return bool(_ERROR.search(text)) and not _ECHO.search(text)


def since_last_success(output: Sequence[Line]) -> Sequence[Line]:
    marks = (at for at in reversed(range(len(output))) if _SUCCESS.match(output[at].text))
    return output[next(marks, -1) + 1 :]


def known_cause(output: Sequence[Line], status: int | None) -> Reading | None:
    """The first kind in the table that the output shows."""
    lines = _without_idle_warnings([line for line in since_last_success(output) if line.text.strip()])
    text = "\n".join(_searched(line.text) for line in lines)
    for cause in causes():
        if cause.status not in (None, status):
            continue
        for pattern in cause.patterns:
            found = [*pattern.finditer(text)][-1:] if cause.last else [pattern.search(text)]
            if found and (match := found[0]):
                first = text.count("\n", 0, match.start())
                quoted = _with_continuation(lines[first:], match[0].count("\n") + 1) if match[0] else []
                return Reading(cause, match.groupdict().get("name") or "", quoted)
    return None


def _without_idle_warnings(lines: list[Line]) -> list[Line]:
    """apt warns about the signature of a trusted source too, and then uses the source as usual."""
    others = [line for line in lines if not _SIGNATURE_WARNING.match(line.text)]
    if len(others) == len(lines):
        return lines
    mattered = any(_SIGNATURE_MATTERED.search(line.text) for line in lines)
    return lines if mattered or not any(is_error_line(line.text) for line in others) else others


def _searched(text: str) -> str:
    half = _MAX_SEARCHED_CHARACTERS // 2
    return text if len(text) <= _MAX_SEARCHED_CHARACTERS else f"{text[:half]} {text[-half:]}"


def _with_continuation(lines: Sequence[Line], count: int) -> list[Line]:
    """With the lines after them that are indented further, or drawn as a tree."""

    def indent(line: Line) -> int:
        return len(line.text) - len(line.text.lstrip(" \t│├╰└─▶>"))

    further = takewhile(
        lambda line: indent(line) > indent(lines[0]), lines[count : count + _MAX_FURTHER_LINES]
    )
    return [*lines[:count], *further][:_MAX_QUOTED_LINES]
