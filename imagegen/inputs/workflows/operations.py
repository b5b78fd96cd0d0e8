"""The operators and functions of GitHub's expressions, on values that may be partly unknown."""

import re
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

MAX_TEXT = 1024 * 1024


class ExpressionError(Exception):
    """An expression that GitHub would refuse too."""


class _Each(list[Any]):
    """What `.*` gives: a property of it is that property of each item."""


def member(value: Any, key: Any) -> Any:
    known = value.known if isinstance(value, Partial) else value
    if isinstance(key, str) and isinstance(known, dict) and key.isascii() and key in known:
        return known[key]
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
        members = [each for item in value if (each := member(item, key)) is not None]
        return _Each(item for each in members for item in (each if key is ... else [each]))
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


def apply(symbol: str, left: Any, right: Any) -> Any:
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


def call(name: str, arguments: list[Any]) -> Any:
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
            answers = [truth(apply("==", candidate, item)) for candidate in items]
            return any(answers) or (unknown(missing[0]) if None in answers else False)
        case "contains" | "startswith" | "endswith", [text, part] if missing:
            found = None if gaps(part) else _found_in_known_part(name, as_text(text), as_text(part))
            return unknown(missing[0]) if found is None else found
        case "join" | "tojson", [Partial(), *_]:
            return unknown(missing[0])
        case "join" | "tojson", [str(value), *_] if is_all_unknown(value):
            return unknown(missing[0])
        case "contains", [text, part]:
            return as_text(part).upper() in as_text(text).upper()
        case "startswith", [text, part]:
            return as_text(text).upper().startswith(as_text(part).upper())
        case "endswith", [text, part]:
            return as_text(text).upper().endswith(as_text(part).upper())
        case "join", [items, *separator] if len(separator) < 2:
            glue = as_text(separator[0]) if separator else ","
            require_size(len(glue) * len(items) if isinstance(items, list) else 0)
            return glue.join(map(as_text, items)) if isinstance(items, list) else as_text(items)
        case "tojson", [value]:
            require_size(len(text := to_json(value)))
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
    require_size(template.count("{") * max(map(len, texts), default=0))

    def filled(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]
        if int(match[1]) >= len(texts):
            raise ExpressionError(f"format has no argument {match[0]}")
        return texts[int(match[1])]

    return re.sub(r"\{\{|\}\}|\{([0-9]{1,3})\}", filled, template)


def require_size(size: int) -> None:
    if size > MAX_TEXT:
        raise ExpressionError(f"an expression makes more text than the limit of {MAX_TEXT // 2**20} MiB")
