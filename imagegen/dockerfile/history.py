"""Reading an image's history, where builders record instructions in several spellings."""

import re
from collections.abc import Container
from typing import NamedTuple

_NOP = re.compile(r"^.*?#\(nop\)\s*")
_KEYWORD = re.compile(r"([A-Z]+) (.*)", re.DOTALL)
_SHELL_FORM = re.compile(r"(\S*sh(?: +-[^c\s]\S*| +pipefail| +errexit)* +-\w*c) (.*)", re.DOTALL)
_LONE_HEREDOC = re.compile(r"<<-?(['\"]?)(\w+)\1\n(.*?)\n?\2\n?", re.DOTALL)


class Recorded(NamedTuple):
    keyword: str
    text: str


class RecordedRun(NamedTuple):
    build_args: dict[str, str]
    argv: list[str]


def recorded_instruction(created_by: str) -> Recorded:
    text = _NOP.sub("", created_by.removesuffix(" # buildkit"), count=1).strip()
    match = _KEYWORD.fullmatch(text)
    return Recorded(match[1], match[2].strip()) if match else Recorded("RUN", text)


def recorded_settings(text: str, names: Container[str]) -> dict[str, str]:
    """ENV's pairs. They are recorded without quotes, so only a known name can start another."""
    starts = [
        m
        for m in re.finditer(r"(?:^| )([\w.-]+)[= ]", text)
        if not m.start() or (m[1] in names and m[0][-1] == "=")
    ]
    ends = [*(match.start() for match in starts[1:]), len(text)]
    return {match[1]: text[match.end() : end] for match, end in zip(starts, ends, strict=False)}


def recorded_run(text: str) -> RecordedRun:
    """Both `|2 A=1 B=2 /bin/sh -c …` and the words of an exec form."""
    count = re.match(r"\|(\d{1,3}) ", text)
    rest = text[count.end() :] if count else text
    form = next(
        (m for start in re.finditer(r"(?<!\S)\S", rest) if (m := _SHELL_FORM.match(rest, start.start()))),
        None,
    )
    if form is None or (form.start() and not count):
        words = rest.split()
        settings, argv = words[: int(count[1]) if count else 0], words[int(count[1]) if count else 0 :]
    else:
        heredoc = _LONE_HEREDOC.fullmatch(form[2])
        settings = re.split(r" (?=[A-Za-z_]\w*=)", rest[: form.start()].strip())
        argv = [*form[1].split(), heredoc[3] if heredoc else form[2]]
    return RecordedRun(dict(setting.partition("=")[::2] for setting in settings if setting), argv)
