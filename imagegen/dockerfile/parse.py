"""The one module that knows the Dockerfile parser library."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

import e2b_dockerfile_utils as library

from imagegen.errors import DockerRefusesError, InputError, did_you_mean
from imagegen.machine.values import from_text

_KEYWORDS = (
    *("FROM", "RUN", "COPY", "ADD", "ARG", "ENV", "WORKDIR", "USER", "SHELL", "ONBUILD"),
    *("CMD", "ENTRYPOINT", "EXPOSE", "HEALTHCHECK", "LABEL", "MAINTAINER", "STOPSIGNAL", "VOLUME"),
)
_FEWEST_ARGUMENTS = {"ADD": 2, "COPY": 2, "ARG": 1, "ENV": 1, "FROM": 1, "SHELL": 1, "USER": 1, "WORKDIR": 1}
_COPY_FLAGS = ("--chmod", "--chown", "--exclude", "--link")
_FLAGS = {
    "ADD": (*_COPY_FLAGS, "--checksum", "--keep-git-dir", "--unpack"),
    "COPY": (*_COPY_FLAGS, "--from", "--parents"),
    "FROM": ("--platform",),
    "RUN": ("--device", "--mount", "--network", "--security"),
}
_MOUNT_TYPES = ("bind", "cache", "secret", "ssh", "tmpfs")
_KEYWORD_AND_FLAGS = re.compile(r"""\s*\S+(?:\s+--(?:"[^"]*"|'[^']*'|\S)*)*\s*""")
_ONBUILD_OF_HEREDOC = re.compile(r"\s*ONBUILD(?=\s+(?:RUN|COPY|ADD)\s.*<<)", re.IGNORECASE)
_FRONTEND = re.compile(r"(?:#\s*\w+\s*=.*\n)*?#\s*syntax\s*=\s*(\S+)", re.IGNORECASE)
_IGNORE = re.compile(r"#\s*imagegen:\s*ignore\[([^\]]*)\]", re.IGNORECASE)


@dataclass(frozen=True)
class Heredoc:
    name: str
    body: str
    line: int
    expands: bool
    strips_tabs: bool

    @property
    def content(self) -> str:
        return re.sub(r"(?m)^\t+", "", self.body) if self.strips_tabs else self.body


@dataclass(frozen=True)
class Instruction:
    """Its texts are the shell model's values, a character for each byte."""

    keyword: str
    arguments: tuple[str, ...]
    flags: tuple[str, ...]
    is_json: bool
    heredocs: tuple[Heredoc, ...]
    line: int
    written: tuple[str, ...] = ()
    """Its lines as they stand in the file."""
    line_starts: tuple[tuple[int, int], ...] = ()
    """For each line that adds to a shell command, its offset in the command and its number."""
    ignored: frozenset[str] = frozenset()

    def flag(self, name: str) -> list[str]:
        return [flag.partition("=")[2] for flag in self.flags if flag.partition("=")[0] == f"--{name}"]

    def has(self, switch: str) -> bool:
        return any(flag.lower() in (f"--{switch}", f"--{switch}=true") for flag in self.flags)

    def line_at(self, offset: int) -> int:
        index = bisect_right(self.line_starts, offset, key=lambda start: start[0])
        return self.line_starts[index - 1][1] if index else self.line

    def line_with(self, word: str, otherwise: int) -> int:
        """The line on which a word is written, when it reached its command through a variable or a pipe."""
        pattern = re.compile(rf"(?<![\w.+-]){re.escape(word)}(?![\w.+-])")
        lines = [
            n for n, text in enumerate(self.written, self.line) if pattern.search(text.partition("#")[0])
        ]
        return lines[0] if len(lines) == 1 else otherwise


@dataclass(frozen=True, eq=False)
class Stage:
    name: str | None
    start: Instruction
    instructions: list[Instruction] = field(default_factory=list)


@dataclass(frozen=True)
class Dockerfile:
    global_args: tuple[Instruction, ...]
    stages: tuple[Stage, ...]
    escape: str
    is_standard: bool
    """False where a `# syntax=` line names another frontend than Docker's own."""


@lru_cache(maxsize=64)
def parse_dockerfile(text: str, path: str) -> Dockerfile:
    instructions, escape = parse_instructions(text, path)
    global_args, stages = [], []
    for instruction in instructions:
        if instruction.keyword == "FROM":
            stages.append(Stage(_stage_name(instruction, path), instruction))
        elif stages:
            stages[-1].instructions.append(instruction)
        elif instruction.keyword == "ARG":
            global_args.append(instruction)
        else:
            raise DockerRefusesError(
                f"{instruction.keyword} stands before the first FROM", path, instruction.line
            )
    if not stages:
        raise DockerRefusesError("has no FROM instruction", path)
    frontend = _FRONTEND.match(text)
    is_standard = frontend is None or "docker/dockerfile" in frontend[1]
    return Dockerfile(tuple(global_args), tuple(stages), escape, is_standard)


def parse_instructions(text: str, path: str) -> tuple[list[Instruction], str]:
    saved = text.split("\n")
    # The library finds no heredoc after ONBUILD, so it is given the instruction alone.
    triggers = {number for number, line in enumerate(saved, 1) if _ONBUILD_OF_HEREDOC.match(line)}
    bare = (
        _ONBUILD_OF_HEREDOC.sub("", line, 1) if n in triggers else line for n, line in enumerate(saved, 1)
    )
    try:
        tree = library.parse_dockerfile_ast("\n".join(bare))
    except library.DockerfileSyntaxError as error:
        cause = str(error).partition(": ")[2]
        if any("\xa0" in line for line in saved[max((error.line or 1) - 2, 0) : error.line]):
            cause += "; there is a no-break space here or on the line above: make it a plain one"
        raise DockerRefusesError(cause, path, error.line) from None
    except RecursionError:
        raise InputError("is nested too deeply", path) from None
    lines = [line.rstrip("\r") for line in saved]
    steps = (
        _instruction(_as_docker_splits(each), lines, tree.escape_token, path) for each in tree.instructions
    )
    return [_as_trigger(step) if step.line in triggers else step for step in steps], tree.escape_token


def _as_trigger(step: Instruction) -> Instruction:
    text = from_text("\n".join(step.written).split(None, 1)[1])
    return replace(step, keyword="ONBUILD", arguments=(text,), flags=(), heredocs=(), line_starts=())


def _as_docker_splits(parsed: library.DockerfileInstruction) -> library.DockerfileInstruction:
    """The library keeps quoted paths whole, and takes no JSON list that has text after it. Docker differs."""
    if parsed.json or parsed.name not in ("ADD", "COPY", "SHELL", "ONBUILD"):
        return parsed
    rest = _KEYWORD_AND_FLAGS.sub("", parsed.original, 1).strip()
    if parsed.name == "ONBUILD":
        return replace(parsed, args=[rest] if rest else [])
    with suppress(ValueError, RecursionError):
        listed = json.JSONDecoder().raw_decode(rest)[0]
        if isinstance(listed, list) and all(isinstance(item, str) for item in listed):
            return replace(parsed, args=listed, json=True)
    return replace(parsed, args=re.findall(r"[^\t\v\f\r ]+", rest))


def ignore_matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Whether a .dockerignore with these patterns keeps a path, and all under it, out of the context."""
    matcher = library.PatternMatcher(list(patterns))
    return lambda path: matcher.matches(path) and not matcher.may_match_under(path)


def _stage_name(instruction: Instruction, path: str) -> str | None:
    match instruction.arguments:
        case [_]:
            return None
        case [_, keyword, name] if keyword.upper() == "AS":
            return name.lower()
    raise DockerRefusesError("FROM takes an image, and may add `AS NAME`", path, instruction.line)


def _refuse_as_docker_does(parsed: library.DockerfileInstruction, path: str) -> None:
    keyword, line = parsed.name, parsed.start_line
    if keyword not in _KEYWORDS:
        hint = did_you_mean(keyword, _KEYWORDS) or "; does the line above lack its closing backslash?"
        raise DockerRefusesError(f"{keyword[:40]!r} is not an instruction{hint}", path, line)
    if len(parsed.args) < _FEWEST_ARGUMENTS.get(keyword, 0):
        raise DockerRefusesError(f"{keyword} has too few arguments", path, line)
    if keyword == "SHELL" and not parsed.json:
        raise DockerRefusesError("SHELL takes a JSON list", path, line)
    for name, _, value in (flag.partition("=") for flag in parsed.flags if keyword in _FLAGS):
        if name not in _FLAGS[keyword]:
            raise DockerRefusesError(
                f"{keyword} has no flag {name}{did_you_mean(name, _FLAGS[keyword])}", path, line
            )
        kind = re.search(r"(?:^|,)type=(\w+)(?:,|$)", value.lower()) if name == "--mount" else None
        if kind and kind[1] not in _MOUNT_TYPES:
            raise DockerRefusesError(
                f"{kind[1]!r} is no mount type{did_you_mean(kind[1], _MOUNT_TYPES)}", path, line
            )


def _instruction(
    parsed: library.DockerfileInstruction, lines: list[str], escape: str, path: str
) -> Instruction:
    _refuse_as_docker_does(parsed, path)
    keyword, line = parsed.name, parsed.start_line
    body_line = parsed.end_line + 1 - sum(heredoc.content.count("\n") + 1 for heredoc in parsed.heredocs)
    command_lines, heredocs = lines[line - 1 : body_line - 1], []
    for heredoc in parsed.heredocs:
        heredocs.append(
            Heredoc(
                from_text(heredoc.name), from_text(heredoc.content), body_line, heredoc.expand, heredoc.chomp
            )
        )
        body_line += heredoc.content.count("\n") + 1
    first_comment = line - 1
    while first_comment and lines[first_comment - 1].lstrip().startswith("#"):
        first_comment -= 1
    codes = ",".join(_IGNORE.findall("\n".join(lines[first_comment : parsed.end_line])))
    return Instruction(
        keyword,
        tuple(map(from_text, parsed.args)),
        tuple(map(from_text, parsed.flags)),
        parsed.json,
        tuple(heredocs),
        line,
        tuple(lines[line - 1 : parsed.end_line]),
        _line_starts(parsed, command_lines, escape)
        if keyword == "RUN" and parsed.args and not parsed.json
        else (),
        frozenset(filter(None, re.split(r"[\s,]+", codes.lower()))),
    )


def _line_starts(
    parsed: library.DockerfileInstruction, lines: list[str], escape: str
) -> tuple[tuple[int, int], ...]:
    offset = -from_text(parsed.original).rfind(from_text(parsed.args[0]))
    starts = []
    for number, text in enumerate([lines[0].lstrip(), *lines[1:]], parsed.start_line):
        if text.strip() and not text.lstrip().startswith("#"):
            starts.append((offset, number))
            offset += len(from_text(re.sub(rf"{re.escape(escape)}[ \t]*$", "", text)))
    return tuple(starts)
