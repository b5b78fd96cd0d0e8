"""File modes. They decide whether a script can be run, and whether apt, which drops root, can read a key."""

import re

PERMISSIVE = 0o755
"""For a file whose mode is not known."""
NEW_FILE = 0o644
_WHO = {"u": 0o700, "g": 0o070, "o": 0o007, "a": 0o777}
_WHAT = {"r": 0o444, "w": 0o222, "x": 0o111, "X": 0, "s": 0, "t": 0}


def changed(mode: int, specification: str) -> int:
    """After chmod."""
    if re.fullmatch(r"[0-7]{1,4}", specification):
        return int(specification, 8) & 0o777
    for clause in specification.split(","):
        if not (match := re.fullmatch(r"([ugoa]*)([-+=])([rwxXst]*)", clause)):
            return PERMISSIVE
        who = sum(_WHO[letter] for letter in {*match[1]}) if match[1] and "a" not in match[1] else _WHO["a"]
        bits = who & sum(_WHAT[letter] for letter in {*match[3]})
        mode = {"+": mode | bits, "-": mode & ~bits, "=": mode & ~who | bits}[match[2]]
    return mode


def is_executable(mode: int) -> bool:
    return bool(mode & _WHAT["x"])


def is_private(mode: int) -> bool:
    return not mode & _WHAT["r"] & _WHO["o"]
