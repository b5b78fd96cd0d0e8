"""Ordinary text that holds marks of unknown stretches, as readers of builds hand it around."""

import re

from imagegen.machine.values import from_text, is_known, why_unknown

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")


def _as_bytes(character: re.Match[str]) -> str:
    return from_text(character[0]) if is_known(character[0]) else character[0]


def from_marked(text: str) -> str:
    """As a value of the shell model."""
    return text if text.isascii() else _BEYOND_ASCII.sub(_as_bytes, text)


def shown(text: str) -> str:
    """With each mark as what it stands for."""
    if is_known(text):
        return text
    return "".join(each if is_known(each) else f"<{why_unknown(each)}>" for each in text)
