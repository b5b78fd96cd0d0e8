"""`$((…))`: C's integer expressions, in 64 bits."""

import operator
import re
from collections.abc import Callable

from imagegen.comparisons import COMPARISONS
from imagegen.machine.values import is_known, why_unknown
from imagegen.shell.signals import BadExpansion, ShellError, Unmodelled
from imagegen.shell.state import Process

_TOKEN = re.compile(r"\s*([0-9][\w#]*|[A-Za-z_]\w*|<<=|>>=|\*\*|\+\+|--|&&|\|\||<<|>>|[-+*/%&|^<>=!]=|\S)")
_LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %", "**"]
_PRECEDENCE = {symbol: level for level, symbols in enumerate(_LEVELS) for symbol in symbols.split()}
_ASSIGNMENTS = {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="}


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


_BINARY: dict[str, Callable[[int, int], int]] = {
    "||": lambda left, right: bool(left or right),
    "&&": lambda left, right: bool(left and right),
    "|": operator.or_,
    "^": operator.xor,
    "&": operator.and_,
    **COMPARISONS,
    "<<": lambda left, right: left << (right % 64),
    ">>": lambda left, right: left >> (right % 64),
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda left, right: left - right * _quotient(left, right),
    "**": lambda left, right: pow(left, abs(right), 2**64),
}
_UNARY: dict[str, Callable[[int], int]] = {
    "-": operator.neg,
    "+": operator.pos,
    "!": operator.not_,
    "~": operator.invert,
    "--": operator.pos,
    "++": operator.pos,
}


def evaluate(expression: str, process: Process) -> int:
    """Raises Unmodelled when the result turns on an unknown value."""
    if not is_known(expression):
        raise Unmodelled(why_unknown(expression))
    if "[" in expression and process.bash:
        raise Unmodelled
    return _Evaluator(expression, process).whole()


class _Evaluator:
    def __init__(self, expression: str, process: Process) -> None:
        self.expression = expression.strip()
        self.tokens: list[str] = _TOKEN.findall(expression)[::-1]
        self.process = process
        self.skipping = False

    def whole(self) -> int:
        value = self._assignment() if self.tokens or not self.process.bash else 0
        while self.process.bash and self._take(","):
            value = self._assignment()
        if self.tokens:
            raise self._error()
        return value

    def _error(self) -> BadExpansion:
        return BadExpansion(f"`{self.expression}` is not valid arithmetic")

    def _peek(self, ahead: int = 0) -> str:
        return self.tokens[-1 - ahead] if ahead < len(self.tokens) else ""

    def _take(self, token: str) -> bool:
        return self._peek() == token and bool(self.tokens.pop())

    def _unless(self, skip: bool, read: Callable[..., int], *arguments: int) -> int:
        """Read an operand that short-circuiting may leave without effect."""
        before, self.skipping = self.skipping, self.skipping or skip
        value = read(*arguments)
        self.skipping = before
        return value

    def _store(self, name: str, value: int) -> int:
        if not self.skipping:
            self.process.assign(name, str(value))
        return value

    def _apply(self, symbol: str, left: int, right: int) -> int:
        if self.skipping:
            return 0
        if (right == 0 and symbol in "/%") or (symbol == "**" and not self.process.bash):
            raise self._error()
        return (_BINARY[symbol](left, right) + 2**63) % 2**64 - 2**63

    def _assignment(self) -> int:
        if self._peek().isidentifier() and self._peek(1) in _ASSIGNMENTS:
            name, symbol = self.tokens.pop(), self.tokens.pop()[:-1]
            value = self._assignment()
            return self._store(name, self._apply(symbol, self._variable(name), value) if symbol else value)
        condition = self._binary(0)
        if not self._take("?"):
            return condition
        then = self._unless(not condition, self._assignment)
        if not self._take(":"):
            raise self._error()
        otherwise = self._unless(bool(condition), self._assignment)
        return then if condition else otherwise

    def _binary(self, lowest: int) -> int:
        left = self._unary()
        while True:
            if self._peek() in ("--", "++"):
                self.tokens += self.tokens.pop()
            if _PRECEDENCE.get(self._peek(), -1) < lowest:
                return left
            symbol = self.tokens.pop()
            decided = (symbol == "&&" and not left) or (symbol == "||" and bool(left))
            right = self._unless(decided, self._binary, _PRECEDENCE[symbol] + (symbol != "**"))
            left = self._apply(symbol, left, right)

    def _unary(self) -> int:
        token = self.tokens.pop() if self.tokens else ""
        if self.process.bash and token in ("++", "--") and self._peek().isidentifier():
            name = self.tokens.pop()
            return self._store(name, self._apply(token[0], self._variable(name), 1))
        if token in _UNARY:
            return int(_UNARY[token](self._unary()))
        if token == "(":
            value = self._assignment()
            if not self._take(")"):
                raise self._error()
            return value
        if not token.isidentifier():
            return self._number(token)
        value = self._variable(token)
        if self.process.bash and self._peek() in ("++", "--"):
            self._store(token, self._apply(self.tokens.pop()[0], value, 1))
        return value

    def _variable(self, name: str) -> int:
        is_strict = self.process.bash and "nounset" in self.process.options and not self.skipping
        if is_strict and self.process.value(name) is None:
            raise ShellError(f"{name} is not set, under `set -u`")
        text = "" if self.skipping else (self.process.value(name) or "").strip()
        if self.process.bash or not is_known(text):
            return evaluate(text, self.process)
        return self._number(text or "0")

    def _number(self, text: str) -> int:
        base, _, digits = text.rpartition("#")
        try:
            if base and self.process.bash:
                return int(digits, int(base))
            return int(text, 8 if re.match(r"[-+]?0[0-9]", text) else 0)
        except ValueError:
            raise self._error() from None
