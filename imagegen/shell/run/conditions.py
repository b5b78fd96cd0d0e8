"""`test`, `[` and `[[`. A truth value of None cannot be known."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from imagegen.comparisons import BY_NAME
from imagegen.machine import modes
from imagegen.machine.files import File
from imagegen.machine.values import Status, derived_from, is_known, known_pieces, to_text, why_unknown
from imagegen.shell.interface import Shell
from imagegen.shell.patterns import glob_matches, posix, quote_glob
from imagegen.shell.run import arithmetic
from imagegen.shell.run.expansion import Expander
from imagegen.shell.run.fields import Quoting
from imagegen.shell.signals import BadExpansion, Unmodelled
from imagegen.shell.syntax import tree

Truth = bool | None
_Operand = TypeVar("_Operand")

_NUMERIC = {f"-{name}": holds for name, holds in BY_NAME.items()}
_BINARY = {"=", "==", "!=", "<", ">", "=~", "-nt", "-ot", "-ef", *_NUMERIC}
_UNARY = {f"-{letter}" for letter in "abcdefghkLnOGpRrsStuvwxz"}
_ACCESS = {"-r": modes.READ, "-w": modes.WRITE, "-x": modes.EXECUTE}
_INTEGER = re.compile(r"\s*[-+]?[0-9]{1,18}\s*")


class _Malformed(Exception):
    pass


def _negated(truth: Truth) -> Truth:
    return None if truth is None else not truth


def _both(one: Truth, other: Truth) -> Truth:
    if False in (one, other):
        return False
    return None if None in (one, other) else True


class _Expression(Generic[_Operand]):
    """The grammar that `test` and `[[` share. Subclasses say what the operands mean."""

    AND, OR = "-a", "-o"

    def __init__(self, shell: Shell, items: Sequence[_Operand], symbols: Sequence[str | None]) -> None:
        self.shell = shell
        self.items = items
        self.symbols = [*symbols, None, None]
        self.position = 0
        self.skipping = False

    def text(self, operand: _Operand) -> str:
        return str(operand)

    def status(self) -> Status:
        try:
            truth = self._any() if self.items else False
            if self.position < len(self.items):
                raise _Malformed
        except _Malformed as error:
            return self.shell.complain(str(error) or "a test is malformed; is a variable empty?", 2)
        except Unmodelled as error:
            self.shell.doubt, truth = error.reason or "a test that the check does not model", None
        return None if truth is None else int(not truth)

    def _take(self, symbol: str) -> bool:
        found = self.symbols[self.position] == symbol and self.position < len(self.items) - (symbol != ")")
        self.position += found
        return found

    def _unless(self, skip: bool, read: Callable[[], Truth]) -> Truth:
        before, self.skipping = self.skipping, self.skipping or (skip and self.AND == "&&")
        truth = read()
        self.skipping = before
        return truth

    def _any(self) -> Truth:
        truth = self._all()
        while self._take(self.OR):
            truth = _negated(_both(_negated(truth), _negated(self._unless(truth is True, self._all))))
        return truth

    def _all(self) -> Truth:
        truth = self._primary()
        while self._take(self.AND):
            truth = _both(truth, self._unless(truth is False, self._primary))
        return truth

    def _primary(self) -> Truth:
        start, left = self.position, len(self.items) - self.position
        first, second = self.symbols[start : start + 2]
        if left >= 3 and second in _BINARY and second:
            self.position += 3
            return self.skipping or self.binary(self.items[start], second, self.items[start + 2])
        if self._take("!"):
            return _negated(self._primary())
        if self._take("("):
            truth = self._any()
            if not self._take(")"):
                raise _Malformed
            return truth
        if left < 1:
            raise _Malformed
        test = first if left >= 2 and first in _UNARY else None
        self.position += 2 if test else 1
        return self.skipping or self._unary(test or "-n", self.text(self.items[self.position - 1]))

    def _unknown(self, *texts: str) -> None:
        self.shell.doubt = why_unknown(*texts)

    def _unary(self, test: str, text: str) -> Truth:
        if test in ("-n", "-z"):
            if text and not any(known_pieces(text)):
                self._unknown(text)
                return None
            return bool(text) == (test == "-n")
        if test == "-v":
            return None if self.shell.process.unset_means else text in self.shell.process.variables
        if test == "-t":
            return False
        found = self.shell.find(text, follow_last=test not in ("-L", "-h"))
        if found is None:
            return False
        kinds = {"-d": "directory", "-f": "file", "-L": "symlink", "-h": "symlink"}
        if found.kind != "unknown":
            self.shell.rely_on(found)
            if test in kinds:
                return found.kind == kinds[test]
            if test in _ACCESS:
                if (may := self._may(text, found, _ACCESS[test])) is not None:
                    return may
            elif test in ("-e", "-a") or found.kind == "directory":
                return True
            if test == "-s":
                return self._unary("-n", found.content)
        self.shell.doubt = f"`{test} {to_text(text)}`"
        if found.kind == "unknown":
            self.shell.doubt += f", {why_unknown(found.content)}"
        return None

    def _may(self, name: str, file: File, need: int) -> Truth:
        shell, user = self.shell, self.shell.process.user
        if shell.refusal(shell.path(name), need, "use"):
            return False
        if need == modes.EXECUTE and file.kind == "file":
            return modes.is_executable(file.mode) if file.mode is not None else "bin/" in name or None
        is_theirs = user.is_root or (user.uid is not None and user.uid == file.uid)
        return is_theirs or need != modes.WRITE or None

    def binary(self, left: _Operand, test: str, right: _Operand) -> Truth:
        one, other = self.text(left), self.text(right)
        if test == "=~":
            raise _Malformed("`[` does not know `=~`")
        if test == "==" and not self.shell.process.bash:
            raise _Malformed("`[` does not know `==` in dash, which /bin/sh is")
        if test in ("=", "==", "!="):
            return self.equal(one, test, quote_glob(other))
        if not is_known(one, other):
            self._unknown(one, other)
            return None
        if test in _NUMERIC:
            return _NUMERIC[test](self.number(one), self.number(other))
        if test not in ("<", ">"):
            raise Unmodelled
        return one < other if test == "<" else one > other

    def equal(self, text: str, test: str, pattern: str) -> Truth:
        if (truth := glob_matches(pattern, text)) is None:
            self._unknown(text, pattern)
        return _negated(truth) if test == "!=" else truth

    def number(self, text: str) -> int:
        if not _INTEGER.fullmatch(text):
            raise _Malformed(f"`[` was given `{to_text(text)}` where it needs an integer")
        return int(text)


class _Conditional(_Expression[tree.Word]):
    AND, OR = "&&", "||"

    def text(self, operand: tree.Word) -> str:
        return Expander(self.shell).text(operand)

    def number(self, text: str) -> int:
        try:
            return arithmetic.evaluate(text, self.shell.process)
        except BadExpansion as error:
            raise _Malformed(str(error)) from None

    def binary(self, left: tree.Word, test: str, right: tree.Word) -> Truth:
        if test in ("=", "==", "!="):
            return self.equal(self.text(left), test, Expander(self.shell).pattern(right))
        if test != "=~":
            return super().binary(left, test, right)
        text, pieces = self.text(left), Expander(self.shell).pieces(right)
        source = "".join(re.escape(t) if quoting is Quoting.QUOTED else t for t, quoting in pieces)
        if not is_known(text, source):
            self._unknown(text, source)
            self.shell.process.variables["BASH_REMATCH"] = derived_from(text, source)
            return None
        matches = posix(source, extended=True).matches(text)
        groups = [matches[0][0], *matches[0].groups("")] if matches else []
        self.shell.process.variables["BASH_REMATCH"] = {str(i): group for i, group in enumerate(groups)}
        return bool(matches)


def run_test(shell: Shell, argv: Sequence[str]) -> Status:
    operands = list(argv[1:])
    if argv[0] == "[" and (not operands or operands.pop() != "]"):
        return shell.complain("`[` has no closing `]`", 2)
    return _Expression(shell, operands, operands).status()


def run_conditional(shell: Shell, node: tree.Conditional) -> Status:
    if node.words:
        shell.place = shell.locate(node.words[0].offset)
    return _Conditional(shell, node.words, [word.bare for word in node.words]).status()
