"""GitHub's `${{ … }}` expressions, evaluated as far as they can be before the workflow runs."""

import re
from collections.abc import Mapping
from functools import lru_cache, reduce
from typing import Any

from imagegen.comparisons import COMPARISONS
from imagegen.inputs.workflows.values import (
    GAP,
    Partial,
    as_number,
    as_text,
    from_json,
    gaps,
    is_all_unknown,
    to_json,
    truth,
)
from imagegen.machine.values import known_pieces, unknown

MAX_DEPTH = 50
MAX_TEXT = 1024 * 1024

_EMBEDDED = re.compile(r"\$\{\{((?>(?:'[^']*'|[^'}]+|\}(?!\}))*))(\}\})?")
_TOKEN = re.compile(
    r"\s*('(?>(?:[^']|'')*)'|0x[0-9a-fA-F]+|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|[A-Za-z_][\w-]*|[=!<>]=|&&|\|\||\S)",
    re.ASCII,
)
_PATH = re.compile(r"\s*([A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*)+)\s*", re.ASCII)
_LITERALS = {"true": True, "false": False, "null": None}
_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="))

Contexts = Mapping[str, Any]


class ExpressionError(Exception):
    """An expression that GitHub would refuse too."""


class _Each(list[Any]):
    """What `.*` gives: a property of it is that property of each item."""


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
        _require_size(size)
        return filled

    return _EMBEDDED.sub(piece, text)


def condition(text: str, contexts: Contexts) -> bool | None:
    """An `if:`, which may leave its braces out. None when it cannot be known."""
    return truth(interpolate(text, contexts) if "${{" in text else evaluate(text, contexts))


def evaluate(expression: str, contexts: Contexts) -> Any:
    if (path := _plain_path(expression)) and path[0] in contexts:
        return reduce(_member, path[1:], contexts[path[0]])
    return _Evaluator(expression, contexts).result()


@lru_cache(maxsize=4096)
def _plain_path(expression: str) -> list[str]:
    """The names in one such as `matrix.cuda`, as most are. Every job of a matrix evaluates them again."""
    return match[1].split(".") if (match := _PATH.fullmatch(expression)) else []


class _Evaluator:
    def __init__(self, expression: str, contexts: Contexts) -> None:
        self._expression = expression.strip()
        self._tokens = _TOKEN.findall(self._expression)[::-1]
        self._contexts = contexts
        self._depth = 0

    def result(self) -> Any:
        value = self._binary()
        if self._tokens:
            raise self._unexpected(self._tokens[-1])
        return value

    def _unexpected(self, token: str) -> ExpressionError:
        return ExpressionError(f"unexpected {repr(token) if token else 'end'} in {self._expression[:200]!r}")

    def _take(self, *tokens: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in tokens else None

    def _next(self) -> str:
        return self._tokens.pop() if self._tokens else ""

    def _closed(self, value: Any, bracket: str) -> Any:
        if (token := self._next()) != bracket:
            raise self._unexpected(token)
        return value

    def _binary(self, level: int = 0) -> Any:
        if level == len(_LEVELS):
            return self._unary()
        left = self._binary(level + 1)
        while symbol := self._take(*_LEVELS[level]):
            left = _apply(symbol, left, self._binary(level + 1))
        return left

    def _unary(self) -> Any:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ExpressionError(f"an expression is nested deeper than the limit of {MAX_DEPTH} levels")
        if self._take("!"):
            operand = self._unary()
            value = operand if (known := truth(operand)) is None else not known
        else:
            value = self._primary()
            while symbol := self._take(".", "["):
                value = _member(value, self._key(symbol))
        self._depth -= 1
        return value

    def _key(self, opening: str) -> Any:
        if opening == "[":
            return self._closed(... if self._take("*") else self._binary(), "]")
        if not re.match(r"[\w*]", name := self._next()):
            raise self._unexpected(name)
        return ... if name == "*" else name

    def _primary(self) -> Any:
        token = self._next()
        if token == "(":
            return self._closed(self._binary(), ")")
        if len(token) > 1 and token[0] == "'":
            return token[1:-1].replace("''", "'")
        if re.match(r"-?[0-9]", token):
            return as_number(token)
        if not re.match(r"[A-Za-z_]", token):
            raise self._unexpected(token)
        if self._take("("):
            return _call(token.lower(), self._arguments())
        if token in _LITERALS:
            return _LITERALS[token]
        if token.lower() not in self._contexts:
            raise ExpressionError(f"{token!r} is no context here; there is {', '.join(self._contexts)}")
        return self._contexts[token.lower()]

    def _arguments(self) -> list[Any]:
        if self._take(")"):
            return []
        arguments = [self._binary()]
        while self._take(","):
            arguments.append(self._binary())
        self._closed(None, ")")
        return arguments


def _member(value: Any, key: Any) -> Any:
    if isinstance(value, Partial):
        if not isinstance(key, str) or gaps(key):
            return unknown(f"{value.name}.*")
        wanted = key.lower()
        found = [child for name, child in value.known.items() if name.lower() == wanted]
        return found[0] if found else unknown(value.cause or f"{value.name}.{key}")
    if isinstance(value, str) and (missing := gaps(value)):
        is_path = isinstance(key, str) and not gaps(key) and " " not in missing[0]
        return unknown(f"{missing[0]}.{key}" if is_path else missing[0])
    if missing := gaps(key):
        return unknown(missing[0])
    if isinstance(value, _Each):
        members = [member for item in value if (member := _member(item, key)) is not None]
        return _Each(item for member in members for item in (member if key is ... else [member]))
    if isinstance(value, dict):
        if key is ...:
            return _Each(value.values())
        wanted = as_text(key).lower()
        return next((child for name, child in value.items() if name.lower() == wanted), None)
    if isinstance(value, list):
        if key is ...:
            return _Each(value)
        return value[int(index)] if 0 <= (index := as_number(key)) < len(value) else None
    return None


def _apply(symbol: str, left: Any, right: Any) -> Any:
    if symbol in ("||", "&&"):
        if (known := truth(left)) is None:
            if symbol == "&&" and isinstance(right, str) and (named := re.match(r"\w+=", right)):
                # A build argument that is given only on some runs spoils no other.
                return right if left in right else named[0] + left
            # `unknown && false` is false and `unknown || true` true, and a condition needs no more.
            return right if right is (symbol == "||") else unknown(gaps(left)[0])
        return left if known == (symbol == "||") else right
    if symbol in ("==", "!=") and (isinstance(left, Partial) or isinstance(right, Partial)):
        return symbol == "!="
    if missing := gaps(left, right):
        if symbol in ("==", "!=") and not (_may_equal(left, right) and _may_equal(right, left)):
            return symbol == "!="
        return unknown(missing[0])
    if isinstance(left, str) and isinstance(right, str):
        return COMPARISONS[symbol](left.upper(), right.upper())
    return COMPARISONS[symbol](as_number(left), as_number(right))


def _may_equal(one: Any, other: Any) -> bool:
    """False where the known start or end of `one` already differs."""
    if not isinstance(one, str) or not isinstance(other, str) or GAP.search(other):
        return True
    first, *_, last = known_pieces(one.upper())
    return other.upper().startswith(first) and other.upper().endswith(last)


def _found_in_known_part(name: str, text: str, part: str) -> bool | None:
    """What `startsWith`, `endsWith` or `contains` gives whatever the gaps in `text` hold."""
    pieces, part = known_pieces(text.upper()), part.upper()
    if name == "contains":
        return any(part in piece for piece in pieces) or None
    edge, part = (pieces[0], part) if name == "startswith" else (pieces[-1][::-1], part[::-1])
    return edge.startswith(part) or (None if part.startswith(edge) else False)


def _call(name: str, arguments: list[Any]) -> Any:
    if name == "format" and arguments:
        return _format(as_text(arguments[0]), arguments[1:])
    if name == "case" and len(arguments) >= 3 and len(arguments) % 2:
        for test, value in zip(arguments[::2], arguments[1::2], strict=False):
            if (known := truth(test)) is not False:
                return value if known else unknown(gaps(test)[0])
        return arguments[-1]
    missing = gaps(*arguments)
    match name, arguments:
        case "contains", [list(items), item]:
            answers = [truth(_apply("==", candidate, item)) for candidate in items]
            return any(answers) or (unknown(missing[0]) if None in answers else False)
        case "contains" | "startswith" | "endswith", [text, part] if missing:
            found = None if gaps(part) else _found_in_known_part(name, as_text(text), as_text(part))
            return unknown(missing[0]) if found is None else found
        case "join" | "tojson", [Partial() | str() as value, *_] if isinstance(
            value, Partial
        ) or is_all_unknown(value):
            return unknown(missing[0])
        case "contains", [text, part]:
            return as_text(part).upper() in as_text(text).upper()
        case "startswith", [text, part]:
            return as_text(text).upper().startswith(as_text(part).upper())
        case "endswith", [text, part]:
            return as_text(text).upper().endswith(as_text(part).upper())
        case "join", [items, *separator] if len(separator) < 2:
            glue = as_text(separator[0]) if separator else ","
            _require_size(len(glue) * len(items) if isinstance(items, list) else 0)
            return glue.join(map(as_text, items)) if isinstance(items, list) else as_text(items)
        case "tojson", [value]:
            _require_size(len(text := to_json(value)))
            return text
        case "fromjson", [text]:
            try:
                return from_json(as_text(text))
            except (ValueError, RecursionError):
                # It may stand in a branch that is never taken, so it is no error yet.
                return unknown(missing[0] if missing else "fromJSON of text that is not JSON")
        case "always" | "success" | "failure" | "cancelled", []:
            return name in ("always", "success")
        case "hashfiles", _:
            return unknown("hashFiles(…)")
    raise ExpressionError(f"there is no function {name} of {len(arguments)} arguments")


def _format(template: str, arguments: list[Any]) -> str:
    texts = [as_text(argument) for argument in arguments]
    _require_size(template.count("{") * max(map(len, texts), default=0))

    def filled(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]
        if int(match[1]) >= len(texts):
            raise ExpressionError(f"format has no argument {match[0]}")
        return texts[int(match[1])]

    return re.sub(r"\{\{|\}\}|\{([0-9]{1,3})\}", filled, template)


def _require_size(size: int) -> None:
    if size > MAX_TEXT:
        raise ExpressionError(f"an expression makes more text than the limit of {MAX_TEXT // 2**20} MiB")
