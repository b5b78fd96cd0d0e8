"""The values of a YAML file or of an option, each with its file and line."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from imagegen.errors import InputError, did_you_mean

MAX_DEPTH = 32
MAX_CHARACTERS = 16 * 1024 * 1024

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


@dataclass(frozen=True, slots=True)
class Node:
    """A value and where it stands. Its accessors raise InputError when it has another shape."""

    value: "str | list[Node] | dict[str, Node] | None"
    file: str = field(default="", compare=False)
    line: int | None = field(default=None, compare=False)
    key: str = field(default="", compare=False)
    """The nearest key above this value, by which messages name it."""
    key_line: int | None = field(default=None, compare=False)
    quoted: bool = field(default=True, compare=False)

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.file, self.line)

    def key_error(self, cause: str) -> InputError:
        return InputError(cause, self.file, self.key_line or self.line)

    def expected(self, shape: str) -> InputError:
        found: dict[type, str] = {list: "a list", dict: "a mapping", str: repr(str(self.value)[:60])}
        subject = repr(self.key) if self.key else "the file"
        return self.error(f"{subject} must be {shape}, but is {found.get(type(self.value), 'empty')}")

    def script(self) -> str:
        """Text that may span lines."""
        if not isinstance(self.value, str):
            raise self.expected("text")
        return self.value

    def text(self) -> str:
        """One line of text."""
        text = self.script().strip()
        if control := _CONTROL.search(text):
            raise self.error(f"{self.key!r} must be one line of text, but holds {control[0]!r}")
        return text

    def boolean(self) -> bool:
        if not isinstance(self.value, str) or self.value.lower() not in _BOOLEANS:
            raise self.expected("true or false")
        return _BOOLEANS[self.value.lower()]

    def items(self) -> "list[Node]":
        """A list. One value where a list is meant is a list of one."""
        if self.value is None:
            return []
        return self.value if isinstance(self.value, list) else [self]

    def mapping(self, known: Collection[str] | None = None) -> "dict[str, Node]":
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.expected("a mapping of keys to values")
        for key, child in self.value.items():
            if known is not None and key not in known:
                hint = did_you_mean(key, known) or f"; the keys are {', '.join(known)}"
                raise child.key_error(f"unknown key {key!r}{hint}")
        return self.value

    def data(self) -> Any:
        """Plain strings, lists, dictionaries and None."""
        if isinstance(self.value, list):
            return [child.data() for child in self.value]
        if isinstance(self.value, dict):
            return {key: child.data() for key, child in self.value.items()}
        return self.value


NOTHING = Node(None)
"""What stands for a key that is absent."""
