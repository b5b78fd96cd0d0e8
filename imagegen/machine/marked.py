"""Ordinary text that holds marks of unknown stretches, as readers of builds hand it around."""

from imagegen.machine.values import from_text, is_known, why_unknown


def from_marked(text: str) -> str:
    """As a value of the shell model."""
    return text if text.isascii() else "".join(from_text(each) if is_known(each) else each for each in text)


def shown(text: str) -> str:
    """With each mark as what it stands for."""
    if is_known(text):
        return text
    return "".join(each if is_known(each) else f"<{why_unknown(each)}>" for each in text)
