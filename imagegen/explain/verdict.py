"""The line in which a builder gives up: the command that it names, and the exit code."""

import re

from imagegen.explain.failure import Failure
from imagegen.explain.lines import Line

_PROCESSES = (
    re.compile(r'process (?P<escapes>\\*)"(?P<command>.*?)(?P=escapes)" did not complete successfully'),
    re.compile(r"executor failed running \[(?P<command>.*)\]: "),
    re.compile(r"[Tt]he command '(?P<command>.*)' returned a non-zero code"),
)
BUILDER_ERROR = re.compile(
    r"failed to solve|did not complete successfully|executor failed running|returned a non-zero code"
    r'|building at STEP "|error building image: |\b(?:COPY|ADD) failed: |[Dd]ockerfile parse error'
    r"|ERROR: failed to build: |failed to compute cache key|\) should not be blank"
)
_STATUS = re.compile(r"(?:exit code|exit status|non-zero code):? (\d{1,3})\b")
_ESCAPE = re.compile(r"\\(u[0-9a-f]{4}|x[0-9a-f]{2}|.)")


def note_error(failure: Failure, line: Line) -> None:
    """The command is left out of the builder's words, so that nothing in it is taken for an error."""
    process, text = _process_in(line.text), line.text
    if process:
        text = text[process.end() :].lstrip(": ")
        failure.command = failure.command or command_in(line.text)
    text = re.sub(r'building at STEP ".*?": ', "", text)
    status = _STATUS.search(text) or (process and re.match(r"(\d{1,3})\b", text))
    failure.status = failure.status or (int(status[1]) if status else None)
    failure.error = failure.error if failure.error and not text.strip() else Line(line.number, text.strip())


def _process_in(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(text) for pattern in _PROCESSES)), None)


def command_in(text: str) -> str | None:
    """Go quotes the command once, and a JSON document around the message quotes it again."""
    if (process := _process_in(text)) is None:
        return None
    command = process["command"].removeprefix("/dev/.buildkit_qemu_emulator ")
    if "escapes" in process.groupdict():
        for _ in range((len(process["escapes"]) + 1).bit_length()):
            command = _ESCAPE.sub(_unescaped, command)
    return command


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else {"n": "\n", "t": "\t", "r": "\r"}.get(code, code)
