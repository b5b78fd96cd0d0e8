"""What BuildKit refuses as it reads a Dockerfile, in any stage, built or not.

Each rule was found by experiment with Docker 26.1. What later releases accept is left alone.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from imagegen.dockerfile.parse import Instruction
from imagegen.errors import did_you_mean
from imagegen.machine.values import to_text

MAX_LINE_BYTES = 65535
_SWITCHES = ("--link", "--keep-git-dir", "--parents", "--unpack")
_REPEATABLE = ("--mount", "--exclude", "--device")
_DURATIONS = ("--interval", "--timeout", "--start-period", "--start-interval")
_WITHOUT_FLAGS = (
    *("CMD", "ENTRYPOINT", "ENV", "EXPOSE", "LABEL", "MAINTAINER", "ONBUILD", "SHELL", "USER", "VOLUME"),
    "WORKDIR",
)
_NEED_AN_ARGUMENT = ("EXPOSE", "HEALTHCHECK", "LABEL", "MAINTAINER", "ONBUILD", "STOPSIGNAL", "VOLUME")
_NETWORKS = ("default", "none", "host")
_SECONDS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}
_AMOUNT = re.compile(rf"(\d+\.?\d*|\.\d+)({'|'.join(_SECONDS)})")
_STAGE_NAME = re.compile(r"[a-z][a-z0-9_.-]*", re.IGNORECASE)


class Refusal(NamedTuple):
    cause: str
    fix: str | None = None
    change: tuple[str, str] | None = None
    """A word of the instruction, and what to write in its place."""


def refusals_of(step: Instruction) -> Iterator[Refusal]:
    if any(len(line.encode()) > MAX_LINE_BYTES for line in step.written):
        yield Refusal(f"a line is longer than {MAX_LINE_BYTES} bytes", "break it with a backslash")
    if step.keyword in _NEED_AN_ARGUMENT and not step.arguments:
        yield Refusal(f"{step.keyword} needs an argument")
    elif step.keyword == "HEALTHCHECK":
        yield from _healthcheck(step)
    elif step.keyword in _WITHOUT_FLAGS and step.flags:
        yield from _no_flags(step)
    else:
        yield from _flags(step) if step.keyword in ("ADD", "COPY", "FROM", "RUN") else ()
        yield from _arguments(step)


def _no_flags(step: Instruction) -> Iterator[Refusal]:
    is_command = step.keyword in ("CMD", "ENTRYPOINT")
    fix = f'write it as a JSON list: {step.keyword} ["{to_text(step.flags[0])}", …]' if is_command else None
    yield Refusal(f"{to_text(step.flags[0])} is read as a flag, and {step.keyword} has none", fix)


def _flags(step: Instruction) -> Iterator[Refusal]:
    seen = set()
    for name, has_value, value in (to_text(flag).partition("=") for flag in step.flags):
        if name in seen and name not in _REPEATABLE:
            yield Refusal(f"{name} is given twice")
        seen.add(name)
        if name in _SWITCHES:
            if has_value and value.lower() not in ("true", "false"):
                yield Refusal(f"{name} is true or false, not {value!r}")
        elif not has_value or (name == "--mount" and not value):
            yield Refusal(f"{name} needs a value", f"write {name}=VALUE, with no space")
        elif name == "--network" and value not in _NETWORKS:
            yield Refusal(f"--network is default, none or host, not {value!r}")


def _arguments(step: Instruction) -> Iterator[Refusal]:
    match step.keyword, step.arguments:
        case "FROM", [_, _, name] if not _STAGE_NAME.fullmatch(name):
            rule = "it starts with a letter, has only letters, digits, _, . and -, and takes no variable"
            yield Refusal(f"{to_text(name)!r} cannot name a stage: {rule}")
        case "ENV" | "LABEL", words if "" in words[::3]:
            yield Refusal(f"{step.keyword} has a value with no name", "leave no space before `=`")
        case "ARG", words if any(word.startswith("=") for word in words):
            yield Refusal("ARG has a value with no name", "leave no space before `=`")
        case "COPY" | "ADD", [*_, target] if step.heredocs and target.startswith("<<"):
            yield Refusal(f"{step.keyword} takes the heredoc first, and then where to put it")
        case "ONBUILD", [trigger] if trigger.split()[0].upper() in ("FROM", "MAINTAINER", "ONBUILD"):
            yield Refusal(f"ONBUILD cannot run {trigger.split()[0].upper()}")


def _healthcheck(step: Instruction) -> Iterator[Refusal]:
    kind, *command = map(to_text, step.arguments)
    if kind.upper() == "NONE":
        yield from [Refusal("HEALTHCHECK NONE takes nothing more")] if command else ()
        return
    yield from _flags(step)
    for name, _, value in (to_text(flag).partition("=") for flag in step.flags):
        if name not in (known := (*_DURATIONS, "--retries")):
            yield Refusal(f"HEALTHCHECK has no flag {name}{did_you_mean(name, known)}")
        elif value and name == "--retries" and not re.fullmatch(r"\+?\d+", value):
            yield Refusal(f"--retries takes a count, not {value!r}{_not_expanded(value)}")
        elif value and name in _DURATIONS:
            yield from _duration(name, value)
    if kind.upper() != "CMD":
        yield Refusal(f"HEALTHCHECK needs CMD before {kind!r}", None, (kind, f"CMD {kind}"))
    elif not command:
        yield Refusal("HEALTHCHECK CMD needs a command")


def _duration(name: str, value: str) -> Iterator[Refusal]:
    amounts = _AMOUNT.findall(value)
    if value.isdecimal() and value != "0":
        flag = f"{name}={value}"
        yield Refusal(f"{flag} has no unit", f"write {flag}s", (flag, f"{flag}s"))
    elif value != "0" and (not amounts or "".join(map("".join, amounts)) != value.removeprefix("+")):
        yield Refusal(f"{name} takes a time such as 30s, 5m or 1h, not {value!r}{_not_expanded(value)}")
    elif 0 < sum(float(number) * _SECONDS[unit] for number, unit in amounts) < _SECONDS["ms"]:
        yield Refusal(f"{name} cannot be less than 1ms")


def _not_expanded(value: str) -> str:
    return "; HEALTHCHECK expands no variable" if "$" in value else ""
