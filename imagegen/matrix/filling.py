"""A cell's values in the text of a matrix file. A value stays text, wherever it lands."""

import re
import shlex
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from imagegen.document import Node

Names = Mapping[str, Any]

MARK = "\0"
"""Stands on both sides of what must be told from the text around it. No value can hold it."""
_REFERENCE = re.compile(r"\$(?:\{(\w+)\}|(\w+))")
_SHELL_TOKEN = re.compile(r"\\[^\0]|\0[^\0]*\0|\$\(|.", re.DOTALL)
_OPENERS = {"": ("'", '"', "$(", "(", "#"), '"': ("$(",), "'": (), "#": ()}
_CLOSERS = {"'": "'", '"': '"', "$(": ")", "(": ")", "#": "\n"}


def is_template(node: Node) -> bool:
    return "{{" in str(node.data())


def filled(node: Node, names: Names) -> str:
    """A tag or a build argument."""
    return _filled(node, node.text(), names, has_comments=True)


def _filled(node: Node, text: str, names: Names, mark: str = "", has_comments: bool = False) -> str:
    if "{{" not in text:
        return text
    from imagegen.matrix.sandbox import fill_text

    return fill_text(node, text, names, mark, has_comments)


def filled_line(node: Node, names: Names) -> str:
    """Also refuses a line break that the template itself makes."""
    return replace(node, value=_filled(node, node.text(), names)).text()


def filled_pieces(node: Node, names: Names, variables: Collection[str]) -> tuple[str, ...]:
    """The text, cut at each `$NAME` of `variables` that is written in it. The names are at the odd places."""

    def marked(reference: re.Match[str]) -> str:
        name = reference[1] or reference[2]
        return f"{MARK}{name}{MARK}" if name in variables else reference[0]

    pieces = _filled(node, _REFERENCE.sub(marked, node.text()), names).split(MARK)
    replace(node, value=f".{''.join(pieces)}.").text()
    return tuple(pieces)


def filled_script(node: Node, names: Names) -> str:
    """Each value is quoted as its place in the script needs."""
    if MARK in (script := node.script().strip()):
        raise node.error(f"{node.key!r} holds a NUL character, which no shell can take")
    marked = _filled(node, script, names, MARK)
    if MARK not in marked:
        return marked
    parts: list[str] = []
    opened, written = [""], ""
    for token in _SHELL_TOKEN.findall(marked):
        if token.startswith(MARK):
            parts.append(_quoted(node, token.strip(MARK), opened[-1], written))
            written += "_"
            continue
        if token == _CLOSERS.get(opened[-1]) or (opened[-1], token) == ("'", "\\'"):
            opened.pop()
        elif token in _OPENERS.get(opened[-1], _OPENERS[""]) and (token != "#" or _starts_word(written)):
            opened.append(token)
        parts.append(token)
        written += token
    return "".join(parts)


def _starts_word(before: str) -> bool:
    return not before or before[-1] in " \t\n;&|("


def _quoted(node: Node, value: str, opener: str, before: str) -> str:
    if shlex.quote(value) == value:
        return value
    if value and (re.search(r"<<|`|\\$", before) or before.rfind("${") > before.rfind("}")):
        raise node.error(
            f"the value {value!r} cannot be quoted safely after <<, a backtick, a backslash or ${{; "
            "put it under 'env', and use that variable"
        )
    if opener == "'":
        return value.replace("'", "'\\''")
    return re.sub(r'[\\"$`]', r"\\\g<0>", value) if opener == '"' else shlex.quote(value)
