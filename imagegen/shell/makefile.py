"""The syntax of a Makefile, with nothing expanded, and the command line that names one."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from imagegen.shell.programs.arguments import Arguments

USUAL_NAMES = ("GNUmakefile", "makefile", "Makefile")

_LINE = re.compile(r"(?>(?:\\\n|[^\n])*)\n")
_CONDITION = re.compile(r"(else\s+)?(ifn?eq|ifn?def)\b\s*(.*)")
_MODIFIERS = re.compile(r"(?:(?:export|override|private)\s+)*")
_DEFINE = re.compile(rf"({_MODIFIERS.pattern})define\s+(\S+?)\s*([:+?]*=)?")
_MARKS = re.compile(r"[(){},:;=]")


class MakeCall(NamedTuple):
    folders: Sequence[str] = ()
    files: Sequence[str] = ()
    goals: Sequence[str] = ()
    assignments: Sequence[str] = ()


def read_call(argv: Sequence[str]) -> MakeCall:
    """Raises Unmodelled for an option that changes what is run."""
    arguments = Arguments(
        [word for word in argv if not re.match(r"-[jlO]|--jobs|--output-sync", word)],
        "BeikswC:f:",
        "directory=:C file=:f silent keep-going no-print-directory always-make",
    )
    goals = [word for word in arguments.operands if "=" not in word and not word.isdecimal()]
    assignments = [word for word in arguments.operands if "=" in word]
    return MakeCall(arguments.all("C"), arguments.all("f"), goals, assignments)


class Conditional(NamedTuple):
    word: str
    """`if`, `else` or `endif`."""
    test: str = ""
    """Such as `ifeq`."""
    text: str = ""


class Assignment(NamedTuple):
    modifiers: str
    name: str
    operator: str
    text: str
    is_define: bool = False


class Heading(NamedTuple):
    """The first line of a rule."""

    targets: str
    needs: str
    command: str


class Setting(NamedTuple):
    """An assignment that holds while the targets are made."""

    targets: str
    assignment: Assignment


class Directive(NamedTuple):
    word: str
    """`include`, `export`, or nothing for a line that is only expanded."""
    text: str


Statement = Conditional | Assignment | Heading | Setting | Directive


class Line(NamedTuple):
    """One that starts with a tab is a command after a rule, and a statement anywhere else."""

    command: str | None
    statement: Statement | None


@lru_cache(maxsize=1024)
def lines_of(text: str) -> tuple[Line, ...]:
    rest, lines = (line[0][:-1] for line in _LINE.finditer(text + "\n")), []
    for written in rest:
        command = written[1:].replace("\\\n\t", "\\\n") if written.startswith("\t") else None
        line = re.split(r"(?<!\\)#", re.sub(r"\s*\\\n\s*", " ", written))[0].replace("\\#", "#").strip()
        if define := _DEFINE.fullmatch(line):
            body = "\n".join(_until_endef(rest))
            lines.append(Line(None, Assignment(define[1], define[2], define[3] or "=", body, True)))
        elif line or command is not None:
            lines.append(Line(command, _statement(line) if line else None))
    return tuple(lines)


def _until_endef(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if line.split()[:1] == ["endef"]:
            return
        yield line


def _statement(line: str) -> Statement:
    if condition := _CONDITION.fullmatch(line):
        return Conditional("else" if condition[1] else "if", condition[2], condition[3])
    if line in ("else", "endif"):
        return Conditional(line)
    if assignment := _assignment(line):
        return assignment
    word, _, rest = line.replace("\t", " ").partition(" ")
    if word in ("include", "-include", "sinclude", "export"):
        return Directive("export" if word == "export" else "include", rest)
    if (colon := next(outside_brackets(line, ":"), None)) is None:
        return Directive("", line)
    targets, rest = line[:colon], line[colon:].lstrip(":")
    end = next(outside_brackets(rest, ";"), len(rest))
    if _assignment(rest[:end].strip()) and (assignment := _assignment(rest.strip())):
        return Setting(targets, assignment)
    return Heading(targets, rest[:end], rest[end + 1 :])


def _assignment(line: str) -> Assignment | None:
    if (equals := next(outside_brackets(line, "="), None)) is None:
        return None
    start = line[:equals].rstrip(":+?!")
    if next(outside_brackets(start, ":"), None) is not None:
        return None
    name, operator = _MODIFIERS.sub("", start, count=1), line[len(start) : equals + 1]
    return Assignment(start.removesuffix(name), name.strip(), operator, line[equals + 1 :].lstrip())


def outside_brackets(text: str, wanted: str) -> Iterator[int]:
    """Where a comma, a colon, a semicolon or an equals sign stands, other than within a reference."""
    depth = 0
    for match in _MARKS.finditer(text):
        if not depth and match[0] == wanted:
            yield match.start()
        else:
            depth = max(depth + (match[0] in "({") - (match[0] in ")}"), 0)
