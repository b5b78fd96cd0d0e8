"""Reading an image's history, where builders record instructions in several spellings."""

import re
from collections.abc import Container
from typing import NamedTuple

_NOP = re.compile(r"^.*?#\(nop\)\s*")
_KEYWORD = re.compile(r"([A-Z]+) (.*)", re.DOTALL)
_SHELL_FORM = re.compile(r"(\S*sh(?: +-\w*[oO] +\w+| +-[^c\s]\S*)* +-\w*c) (.*)", re.DOTALL)
_LONE_HEREDOC = re.compile(r"<<-?(['\"]?)(\w+)\1\n(.*?)\n?\2\n?", re.DOTALL)


class Recorded(NamedTuple):
    keyword: str
    text: str


class RecordedRun(NamedTuple):
    build_args: dict[str, str]
    argv: list[str]


def recorded_instruction(created_by: str) -> Recorded:
    """Its text is empty where the history does not tell how the layer was made."""
    text = _NOP.sub("", created_by.removesuffix(" # buildkit"), count=1).strip()
    if not (match := _KEYWORD.fullmatch(text)):
        # `docker commit` records the container's command, such as `bash`, and not what was done in it.
        return Recorded("RUN", text if _names_its_shell(text) or text.startswith(("apt", "dpkg")) else "")
    keyword, text = match[1], match[2].strip()
    if keyword == "RUN" and not created_by.endswith(" # buildkit") and not _names_its_shell(text):
        return Recorded(keyword, f"/bin/sh -c {text}")  # kaniko records the Dockerfile's own line.
    return Recorded(keyword, text)


def _names_its_shell(text: str) -> bool:
    return text.startswith("|") or bool(_SHELL_FORM.match(text))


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
    prefix = re.match(r"\|(\d{1,3}) ", text)
    count, rest = (int(prefix[1]), text[prefix.end() :]) if prefix else (0, text)
    form = next(
        (m for start in re.finditer(r"(?<!\S)\S", rest) if (m := _SHELL_FORM.match(rest, start.start()))),
        None,
    )
    if form is None or (form.start() and not count):
        words = rest.split()
        settings, argv = words[:count], words[count:]
    else:
        heredoc = _LONE_HEREDOC.fullmatch(form[2])
        settings = re.split(r" (?=[A-Za-z_]\w*=)", rest[: form.start()].strip())
        argv = [*form[1].split(), heredoc[3] if heredoc else form[2]]
    return RecordedRun(dict(setting.partition("=")[::2] for setting in settings if setting), argv)
