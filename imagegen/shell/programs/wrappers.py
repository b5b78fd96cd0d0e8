"""The programs that run another program."""

import re
import shlex
from collections.abc import Callable, Sequence
from itertools import takewhile

from imagegen.machine.values import PRESUMED, Status
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments, integer, lines_of, write_lines
from imagegen.shell.signals import Unmodelled


def with_settings(shell: Shell, words: Sequence[str], prepare: Callable[[], None]) -> Status:
    """Run `NAME=VALUE… COMMAND…` in a process of its own."""
    settings = list(takewhile(re.compile(r"\w+=").match, words))

    def run() -> Status:
        prepare()
        for name, _, value in (setting.partition("=") for setting in settings):
            shell.process.variables[name] = value
            shell.process.exported.add(name)
        return shell.launch(words[len(settings) :])

    return shell.subshell(run)


def _env(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "iu:", permute=False)
    if not arguments.operands:
        raise Unmodelled

    def prepare() -> None:
        removed = set(shell.process.exported if "i" in arguments else arguments.all("u"))
        shell.process.exported -= removed
        shell.process.restore(dict.fromkeys(removed))

    return with_settings(shell, arguments.operands, prepare)


def _time(shell: Shell, argv: Sequence[str]) -> Status:
    """In bash it is a keyword, so assignments may follow it."""
    return with_settings(shell, Arguments(argv, "pv", permute=False).operands, lambda: None)


def _passing_on(options: str, operands_of_its_own: int = 0) -> Program:
    def run(shell: Shell, argv: Sequence[str]) -> Status:
        return shell.launch(Arguments(argv, options, permute=False).operands[operands_of_its_own:])

    return run


def _flock(shell: Shell, argv: Sequence[str]) -> Status:
    options = "shared exclusive unlock nonblock nb close verbose timeout= wait= conflict-exit-code="
    lock, *command = Arguments(argv, "sexunoFw:E:", options, permute=False).operands or [""]
    if not command:
        return 0
    if shell.find(lock) is None:
        shell.open_for_writing(lock, append=True)
    return shell.launch(["/bin/sh", "-c", *command[1:]] if command[0] in ("-c", "--command") else command)


def _xargs(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(
        argv, "rt0n:a:d:I:P:L:", "no-run-if-empty:r arg-file=:a max-args=:n null:0", permute=False
    )
    text, command = shell.read_file(arguments.get("a", "-")), arguments.operands or ["/bin/echo"]
    if delimiter := "\0" if "0" in arguments else arguments.get("d").replace(r"\n", "\n"):
        groups = [[item] for item in text.removesuffix(delimiter).split(delimiter) if text]
    else:
        groups = [words for line in lines_of(text) if (words := _words(line.lstrip(" \t"), "I" in arguments))]
    items = [item for group in groups for item in group]
    if marker := arguments.get("I"):
        commands = [[word.replace(marker, group[0]) for word in command] for group in groups]
    elif "L" in arguments:
        commands = [[*command, *group] for group in groups]
    else:
        size = max(integer(arguments.get("n", str(len(items)))), 1)
        starts = range(0, len(items) or ("r" not in arguments), size)
        commands = [[*command, *items[start : start + size]] for start in starts]
    statuses = [shell.launch(words) for words in commands]
    if any(statuses):
        return 123
    return PRESUMED if any(status is None or status is PRESUMED for status in statuses) else 0


def _words(line: str, as_one: bool) -> list[str]:
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = "" if as_one else " \t", True, ""
    try:
        return list(lexer)
    except ValueError as error:
        raise Unmodelled from error


def _printenv(shell: Shell, argv: Sequence[str]) -> int:
    if len(argv) != 2 or shell.process.unset_means:
        raise Unmodelled
    value = shell.process.environment().get(argv[1])
    return 1 if value is None else write_lines(shell, [value])


PROGRAMS: dict[str, Program] = {
    **dict.fromkeys(("eatmydata", "nohup", "chronic", "unbuffer"), _passing_on("pv")),
    "env": _env,
    "flock": _flock,
    "ionice": _passing_on("c:n:t"),
    "nice": _passing_on("n:"),
    "printenv": _printenv,
    "stdbuf": _passing_on("i:o:e:"),
    "setsid": _passing_on("cfw"),
    "time": _time,
    "timeout": _passing_on("k:s:v", operands_of_its_own=1),
    "xargs": _xargs,
}
