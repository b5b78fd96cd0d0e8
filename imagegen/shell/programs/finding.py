"""find, in folders whose every file is known."""

import posixpath
import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from imagegen.machine.values import Status
from imagegen.shell.interface import Program, Shell
from imagegen.shell.patterns import glob_matches
from imagegen.shell.programs.arguments import integer, require_known
from imagegen.shell.signals import Unmodelled
from imagegen.shell.syntax import escapes

_TYPES = {"f": "file", "d": "directory", "l": "symlink"}


class _Entry(NamedTuple):
    name: str
    kind: str
    root: str


_Test = Callable[[_Entry], bool]
_Note = TypeVar("_Note")


class _Expression:
    """Actions are only noted, so that nothing happens if a later folder turns out not to be known."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = list(words)
        self.depths = {"-mindepth": 0, "-maxdepth": 99}
        self.pruned: list[str] = []
        self.deeds: list[str | list[str]] = []
        """Text to print, or a command."""
        self.batches: list[tuple[list[str], list[str]]] = []
        self._has_action = False
        test = self._any()
        if self._words:
            raise Unmodelled
        self.test: _Test = (
            test if self._has_action else lambda entry: test(entry) and _noted(self.deeds, f"{entry.name}\n")
        )

    def _next(self) -> str:
        if not self._words:
            raise Unmodelled
        return self._words.pop(0)

    def _any(self) -> _Test:
        tests = [self._all()]
        while self._words[:1] in (["-o"], ["-or"]):
            self._next()
            tests.append(self._all())
        return lambda entry: any(test(entry) for test in tests)

    def _all(self) -> _Test:
        tests = []
        while self._words and self._words[0] not in ("-o", "-or", ")"):
            tests.append(self._primary(self._next()))
        return lambda entry: all(test(entry) for test in tests)

    def _primary(self, word: str) -> _Test:
        if word in ("!", "-not"):
            inner = self._primary(self._next())
            return lambda entry: not inner(entry)
        if word == "(":
            inner, _ = self._any(), self._next()
            return inner
        if word in self.depths:
            self.depths[word] = integer(self._next())
        if word in (*self.depths, "-a", "-and"):
            return lambda _: True
        if word == "-type":
            if (kind := _TYPES.get(self._next())) is None:
                raise Unmodelled
            return lambda entry: entry.kind == kind
        if word in ("-name", "-iname", "-path", "-ipath", "-wholename"):
            fold = str.lower if word[1] == "i" else str
            part, pattern = _base_name if word[-5:] in ("-name", "iname") else str, fold(self._next())
            return lambda entry: bool(glob_matches(pattern, fold(part(entry.name))))
        if word == "-prune":
            return lambda entry: _noted(self.pruned, entry.name)
        self._has_action = True
        return self._action(word)

    def _action(self, word: str) -> _Test:
        if word in ("-print", "-print0", "-printf"):
            template = self._next() if word == "-printf" else "%p\n" if word == "-print" else "%p\0"
            template = escapes.unescape(template, escapes.FORMAT_BASH)[0]
            return lambda entry: _noted(
                self.deeds, re.sub("%.?", lambda field: _field(field[0], entry), template)
            )
        if word not in ("-delete", "-exec"):
            raise Unmodelled
        ending = next((each for each in self._words if each in (";", "+")), "+") if word == "-exec" else "+"
        command = list(iter(self._next, ending)) if word == "-exec" else ["rm", "-rf", "{}"]
        # What follows an action would depend on its status.
        if not command or self._words[:1] not in ([], [")"]):
            raise Unmodelled
        if ending == ";":
            return lambda entry: _noted(self.deeds, [each.replace("{}", entry.name) for each in command])
        names: list[str] = []
        self.batches.append((command[:-1], names))
        return lambda entry: _noted(names, entry.name)


def _noted(notes: list[_Note], note: _Note) -> bool:
    notes.append(note)
    return True


def _base_name(name: str) -> str:
    return posixpath.basename(name.rstrip("/")) or name


def _field(directive: str, entry: _Entry) -> str:
    fields = {
        "%p": entry.name,
        "%f": _base_name(entry.name),
        "%h": posixpath.dirname(entry.name) or ".",
        "%P": entry.name.removeprefix(entry.root).lstrip("/"),
    }
    if directive not in fields:
        raise Unmodelled
    return fields[directive]


def _find(shell: Shell, argv: Sequence[str]) -> Status:
    require_known(*argv)
    roots = list(takewhile(lambda word: not word.startswith("-") and word not in ("!", "("), argv[1:]))
    expression = _Expression(argv[1 + len(roots) :])
    pending = [(root, root, 0) for root in reversed(roots or ["."])]
    while pending:
        shell.budget.spend()
        name, root, depth = pending.pop()
        path, file = shell.path(name), shell.find(name, follow_last=False)
        if file is None or file.kind == "unknown":
            raise Unmodelled
        if depth >= expression.depths["-mindepth"]:
            expression.test(_Entry(name, file.kind, root))
        if (
            file.kind == "directory"
            and depth < expression.depths["-maxdepth"]
            and expression.pruned[-1:] != [name]
        ):
            if shell.files.doubt_about(path):
                raise Unmodelled
            children = reversed(shell.files.listing(path))
            pending += [(posixpath.join(name, child), root, depth + 1) for child in children]
    for deed in expression.deeds:
        if isinstance(deed, str):
            shell.write(deed)
        else:
            shell.launch(deed)
    statuses = [shell.launch([*command, *names]) for command, names in expression.batches if names]
    return statuses[-1] if statuses else 0


PROGRAMS: dict[str, Program] = {"find": _find}
