"""Backslash escapes, which echo, printf, tr and `$'…'` each read a little differently."""

import re

_NAMED = dict(zip("abefnrtv\\", "\a\b\x1b\f\n\r\t\v\\", strict=True))

ECHO_DASH = re.compile(r"\\(?:0?(?P<octal>[0-7]{1,3})|(?P<named>[abcefnrtv\\]))")
ECHO_BASH = re.compile(r"\\(?:(?P<octal>0[0-7]{0,3})|x(?P<hex>[0-9a-fA-F]{1,2})|(?P<named>[abcefnrtv\\]))")
FORMAT_DASH = re.compile(r"\\(?:(?P<octal>[0-7]{1,3})|(?P<named>[abefnrtv\\]))")
FORMAT_BASH = re.compile(
    r"""\\(?:(?P<octal>[0-7]{1,3})|x(?P<hex>[0-9a-fA-F]{1,2})|(?P<named>[abefnrtv\\'"?]))"""
)


def unescape(text: str, style: re.Pattern[str]) -> tuple[str, bool]:
    """The text with its escapes replaced, and whether a `\\c` cut it short."""
    pieces, position = [], 0
    for match in style.finditer(text):
        pieces.append(text[position : match.start()])
        position = match.end()
        if match["named"] == "c":
            return "".join(pieces), True
        if match["named"]:
            pieces.append(_NAMED.get(match["named"], match["named"]))
        else:
            pieces.append(chr((int(match["octal"], 8) if match["octal"] else int(match["hex"], 16)) % 256))
    return "".join(pieces) + text[position:], False


def single_quoted(word: str) -> str:
    """Unlike shlex.quote, it quotes a plain word too, as bash and getopt do."""
    return "'" + word.replace("'", "'\\''") + "'"
