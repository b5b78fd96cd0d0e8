"""Strings that are partly unknown.

A shell handles bytes, so the model keeps one character for each byte (Latin-1). That frees every higher
character to stand for a stretch that cannot be known, and such a stretch then travels through variables,
pipes and files like any other text, carrying its reason with it.
"""

import re
import threading
from functools import lru_cache
from typing import Literal, NamedTuple

Status = int | None
"""An exit status, or None when it cannot be known."""


class _Presumed(int):
    pass


PRESUMED = _Presumed(0)
"""The status of a program with no model: a success, unless the script goes on to test it."""

_FIRST_MARK = 0xF0000
_MAX_MARKS = 0x110000 - _FIRST_MARK
_MARK = re.compile("[\U000f0000-\U0010ffff]")


class Origin(NamedTuple):
    """What made an unknown value, for the few decisions that turn on that. A reason is only for people."""

    kind: Literal["download", "program", "stage"]
    name: str = ""
    """The URL, or the program's or the stage's name."""


class Unknown(NamedTuple):
    reason: str
    """A noun phrase, such as "the output of `uname -r`"."""
    url: str | None = None
    """Where the content can be fetched, should apt turn out to need it."""
    origin: Origin | None = None


_unknowns = [Unknown("a value that the check cannot know")]
_marks: dict[Unknown, str] = {}
_lock = threading.Lock()


@lru_cache(maxsize=4096)  # Threads would otherwise queue at the lock.
def unknown(reason: str, url: str | None = None, origin: Origin | None = None) -> str:
    what = Unknown(reason, url, origin)
    with _lock:
        if what not in _marks and len(_unknowns) < _MAX_MARKS:
            _marks[what] = chr(_FIRST_MARK + len(_unknowns))
            _unknowns.append(what)
        return _marks.get(what, chr(_FIRST_MARK))


def first_unknown(*texts: str) -> Unknown | None:
    for text in texts:
        if not text.isascii() and (mark := _MARK.search(text)):
            return _unknowns[ord(mark[0]) - _FIRST_MARK]
    return None


def is_known(*texts: str) -> bool:
    text = "".join(texts)
    return text.isascii() or not _MARK.search(text)


def why_unknown(*texts: str) -> str:
    return (first_unknown(*texts) or _unknowns[0]).reason


def origin_of(*texts: str) -> Origin | None:
    return what.origin if (what := first_unknown(*texts)) else None


def derived_from(*texts: str) -> str:
    """An unknown value that keeps the reason and the origin of the one it was computed from."""
    return unknown(why_unknown(*texts), origin=origin_of(*texts))


def known_pieces(text: str) -> list[str]:
    """The stretches before, between and after the unknown ones."""
    return _MARK.split(text)


def from_text(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode("latin-1")


def from_bytes(data: bytes) -> str:
    return data.decode("latin-1")


def to_bytes(value: str) -> bytes:
    return value.encode("latin-1")


def to_text(value: str) -> str:
    """The value for a person to read, or for code outside the model."""
    if value.isascii():
        return str(value)
    return "…".join(to_bytes(piece).decode(errors="replace") for piece in known_pieces(value))


class Place(NamedTuple):
    file: str
    line: int


class Field(str):
    """An argument that remembers the word it came from."""

    place: Place | None = None
    is_match: bool = False
    """It is one of the files that a pattern matched."""


def place_of(word: str, otherwise: Place) -> Place:
    return word.place or otherwise if isinstance(word, Field) else otherwise
