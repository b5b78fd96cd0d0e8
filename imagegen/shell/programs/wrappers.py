"""The programs that run another program."""

import posixpath
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile

from imagegen.machine.values import PRESUMED, Status
from imagegen.shell.interface import Program, Shell
from imagegen.shell.patterns import glob_matches
from imagegen.shell.programs.arguments import Arguments, integer, lines_of, require_known, write_lines
from imagegen.shell.signals import Unmodelled

_FIND_TESTS = ("-name", "-type", "-mindepth", "-maxdepth")
_FIND_TYPES = {"f": "file", "d": "directory"}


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


def _found(shell: Shell, roots: Sequence[str], tests: Mapping[str, str]) -> list[str]:
    kind = _FIND_TYPES.get(tests.get("-type", ""))
    if not roots or ("-type" in tests and kind is None):
        raise Unmodelled
    shallowest, deepest = integer(tests.get("-mindepth", "0")), integer(tests.get("-maxdepth", "99"))
    pending, paths = [(root, 0) for root in roots], []
    for name, depth in pending:
        shell.budget.spend()
        path, file = shell.path(name), shell.find(name, follow_last=False)
        if file is None or file.kind == "unknown":
            raise Unmodelled
        if file.kind == "directory" and shell.files.doubt_about(path):
            raise Unmodelled
        if file.kind == "directory" and depth < deepest:
            pending += [(posixpath.join(name, child), depth + 1) for child in shell.files.listing(path)]
        has_name = glob_matches(tests.get("-name", "*"), posixpath.basename(path))
        if has_name and kind in (None, file.kind) and depth >= shallowest:
            paths.append(name)
    return paths


def _find(shell: Shell, argv: Sequence[str]) -> Status:
    """Only in folders whose every file is known, and only by name, type and depth."""
    require_known(*argv)
    roots = list(takewhile(lambda word: not word.startswith("-"), argv[1:]))
    rest, tests = list(argv[1 + len(roots) :]), {}
    while len(rest) > 1 and rest[0] in _FIND_TESTS and rest[0] not in tests:
        tests[rest[0]], rest = rest[1], rest[2:]
    paths = _found(shell, roots, tests)
    if rest in ([], ["-print"]):
        return write_lines(shell, paths)
    if rest == ["-delete"]:
        return shell.launch(["rm", "-rf", *paths])
    command = rest[1:-1]
    if rest[0] != "-exec" or not command or {";", "+"} & set(command):
        raise Unmodelled
    if rest[-1] == "+":
        return shell.launch([*command[:-1], *paths]) if paths else 0
    for name in paths:
        shell.launch([word.replace("{}", name) for word in command])
    return 0


def _printenv(shell: Shell, argv: Sequence[str]) -> int:
    if len(argv) != 2 or shell.process.unset_means:
        raise Unmodelled
    value = shell.process.environment().get(argv[1])
    return 1 if value is None else write_lines(shell, [value])


PROGRAMS: dict[str, Program] = {
    **dict.fromkeys(("eatmydata", "nohup", "chronic", "unbuffer"), _passing_on("pv")),
    "env": _env,
    "find": _find,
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
