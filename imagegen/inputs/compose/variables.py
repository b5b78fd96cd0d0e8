"""Compose's `${…}`, and the `.env` file that feeds it. The host's environment is never asked."""

import io
import re
from collections.abc import Mapping

from imagegen.document import Node
from imagegen.machine.values import derived_from, known_pieces, unknown

MAX_VALUE_LENGTH = 2**20
MAX_NESTING = 32

_START = re.compile(r"\$(?:(\$)|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(\}|:?[-+?])|\{)|\}")


def filled(node: Node, variables: Mapping[str, str]) -> str:
    """A variable that nothing sets is unknown, because whoever runs compose may export it."""
    return "" if node.value is None else _until(node, 0, variables, 0)[0]


def _until(node: Node, position: int, variables: Mapping[str, str], depth: int) -> tuple[str, int]:
    """The text up to the end, or inside braces up to the closing one, and the position after it."""
    text, result = node.script(), ""
    if depth > MAX_NESTING:
        raise node.error(f"has variables nested deeper than the limit of {MAX_NESTING} levels")
    while match := _START.search(text, position):
        result, position = result + text[position : match.start()], match.end()
        dollar, bare, name, operator = match.groups()
        if match[0] == "}" and depth:
            return result, position
        if match[0] == "${":
            raise node.error(f"compose cannot expand {text[:80]!r}")
        if dollar or match[0] == "}":
            result += match[0][0]
        elif bare or operator == "}":
            result += _value(bare or name, variables)
        else:
            operand, position = _until(node, position, variables, depth + 1)
            result += _applied(name, operator, operand, variables)
        if len(result) > MAX_VALUE_LENGTH:
            raise node.error(f"a value grows past the limit of {MAX_VALUE_LENGTH // 2**20} MiB")
    if depth:
        raise node.error(f"{text[:80]!r} lacks a closing }}")
    return result + text[position:], len(text)


def _value(name: str, variables: Mapping[str, str]) -> str:
    return variables[name] if name in variables else unknown(f"the variable {name}, which no .env file sets")


def _applied(name: str, operator: str, operand: str, variables: Mapping[str, str]) -> str:
    value = variables.get(name, "")
    is_set = bool(value) if operator[0] == ":" else name in variables
    if operator[-1] == "?":
        return value if is_set else _value(name, {})
    if operator[-1] == "-":
        return value if is_set else operand
    if operator == ":+" and value and not any(known_pieces(value)):
        return derived_from(value)
    return operand if is_set else ""


def with_env_file(text: str, file: str, env: Mapping[str, str]) -> dict[str, str]:
    """The environment wins over the file."""
    from dotenv.parser import parse_stream

    variables = dict(env)
    for line in parse_stream(io.StringIO(text)):
        if line.key and line.value is not None and line.key not in env:
            is_literal = re.match(r"[^=]*=\s*'", line.original.string)
            node = Node(line.value, file, line.original.line)
            variables[line.key] = line.value if is_literal else filled(node, variables)
    return variables
