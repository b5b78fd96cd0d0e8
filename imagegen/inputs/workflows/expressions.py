"""GitHub's `${{ … }}` expressions, evaluated as far as they can be before the workflow runs."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from imagegen.inputs.workflows.operations import ExpressionError, apply, call, member, require_size
from imagegen.inputs.workflows.values import (
    as_number,
    as_text,
    truth,
)

MAX_DEPTH = 50

_EMBEDDED = re.compile(r"\$\{\{((?>(?:'[^']*'|[^'}]+|\}(?!\}))*))(\}\})?")
_TOKEN = re.compile(
    r"\s*('(?>(?:[^']|'')*)'|0x[0-9a-fA-F]+|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|[A-Za-z_][\w-]*|[=!<>]=|&&|\|\||\S)",
    re.ASCII,
)
_LITERALS = {"true": True, "false": False, "null": None}
_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="))

Contexts = Mapping[str, Any]
_Term = Callable[[Contexts], Any]
_Link = tuple[Callable[[Any, Any], Any], _Term]
"""How the value so far and that of a further term make the next value."""


def interpolate(text: str, contexts: Contexts) -> Any:
    """Text with its expressions filled in. One that is all of the text keeps its type."""

    def value(match: re.Match[str]) -> Any:
        if not match[2]:
            raise ExpressionError("${{ is not closed by }}")
        return evaluate(match[1], contexts)

    if whole := _EMBEDDED.fullmatch(text.strip()):
        return value(whole)
    size = len(text)

    def piece(match: re.Match[str]) -> str:
        nonlocal size
        size += len(filled := as_text(value(match)))
        require_size(size)
        return filled

    return _EMBEDDED.sub(piece, text)


def condition(text: str, contexts: Contexts) -> bool | None:
    """An `if:`, which may leave its braces out. None when it cannot be known."""
    return truth(interpolate(text, contexts) if "${{" in text else evaluate(text, contexts))


def evaluate(expression: str, contexts: Contexts) -> Any:
    return _parsed(expression)(contexts)


@lru_cache(maxsize=4096)
def _parsed(expression: str) -> _Term:
    """Every job of a matrix evaluates the same expressions again."""
    return _Parser(expression).whole()


class _Parser:
    def __init__(self, expression: str) -> None:
        self._expression = expression.strip()
        self._tokens = _TOKEN.findall(self._expression)[::-1]
        self._depth = 0

    def whole(self) -> _Term:
        term = self._binary()
        if self._tokens:
            raise self._unexpected(self._tokens[-1])
        return term

    def _unexpected(self, token: str) -> ExpressionError:
        return ExpressionError(f"unexpected {repr(token) if token else 'end'} in {self._expression[:200]!r}")

    def _take(self, *tokens: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in tokens else None

    def _next(self) -> str:
        return self._tokens.pop() if self._tokens else ""

    def _close(self, bracket: str) -> None:
        if (token := self._next()) != bracket:
            raise self._unexpected(token)

    def _binary(self, level: int = 0) -> _Term:
        if level == len(_LEVELS):
            return self._unary()
        first, rest = self._binary(level + 1), list[_Link]()
        while symbol := self._take(*_LEVELS[level]):
            rest.append((partial(apply, symbol), self._binary(level + 1)))
        return _chain(first, rest)

    def _unary(self) -> _Term:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ExpressionError(f"an expression is nested deeper than the limit of {MAX_DEPTH} levels")
        if self._take("!"):
            term: _Term = partial(_negation, self._unary())
        else:
            first, keys = self._primary(), list[_Link]()
            while symbol := self._take(".", "["):
                keys.append((member, self._key(symbol)))
            term = _chain(first, keys)
        self._depth -= 1
        return term

    def _key(self, opening: str) -> _Term:
        if opening == "[":
            key = _constant(...) if self._take("*") else self._binary()
            self._close("]")
            return key
        if not re.match(r"[\w*]", name := self._next()):
            raise self._unexpected(name)
        return _constant(... if name == "*" else name)

    def _primary(self) -> _Term:
        token = self._next()
        if token == "(":
            term = self._binary()
            self._close(")")
            return term
        if len(token) > 1 and token[0] == "'":
            return _constant(token[1:-1].replace("''", "'"))
        if re.match(r"-?[0-9]", token):
            return _constant(as_number(token))
        if not re.match(r"[A-Za-z_]", token):
            raise self._unexpected(token)
        if self._take("("):
            arguments = self._arguments()
            return lambda contexts: call(token.lower(), [each(contexts) for each in arguments])
        return _constant(_LITERALS[token]) if token in _LITERALS else partial(_context, token)

    def _arguments(self) -> list[_Term]:
        if self._take(")"):
            return []
        arguments = [self._binary()]
        while self._take(","):
            arguments.append(self._binary())
        self._close(")")
        return arguments


def _constant(value: Any) -> _Term:
    return lambda _: value


def _chain(first: _Term, links: Sequence[_Link]) -> _Term:
    def value(contexts: Contexts) -> Any:
        left = first(contexts)
        for combine, right in links:
            left = combine(left, right(contexts))
        return left

    return value if links else first


def _negation(operand: _Term, contexts: Contexts) -> Any:
    value = operand(contexts)
    return value if (known := truth(value)) is None else not known


def _context(name: str, contexts: Contexts) -> Any:
    if name.lower() not in contexts:
        raise ExpressionError(f"{name!r} is no context here; there is {', '.join(contexts)}")
    return contexts[name.lower()]
