"""File modes. None stands for one that is not known."""

import re

NEW_FILE = 0o644
NEW_DIRECTORY = 0o755
DEFAULT_UMASK = 0o022
READ, WRITE, EXECUTE = 4, 2, 1
_WHO = {"u": 0o700, "g": 0o070, "o": 0o007, "a": 0o777}
_WHAT = {"r": 0o444, "w": 0o222, "x": 0o111, "X": 0, "s": 0, "t": 0}


def changed(mode: int | None, specification: str, is_directory: bool = False) -> int | None:
    """After chmod."""
    if re.fullmatch(r"0*[0-7]{1,4}", specification):
        return int(specification, 8) & 0o777
    for clause in specification.split(","):
        if mode is None or not (match := re.fullmatch(r"([ugoa]*)((?:[-+=][rwxXst]*)+)", clause)):
            return None
        who = sum(_WHO[letter] for letter in {*match[1]}) if match[1] and "a" not in match[1] else _WHO["a"]
        for operator, letters in re.findall(r"([-+=])(\w*)", match[2]):
            letters += "x" * ("X" in letters and (is_directory or is_executable(mode)))
            bits = who & sum(_WHAT[letter] for letter in {*letters})
            bits &= 0o777 if match[1] else ~DEFAULT_UMASK
            mode = {"+": mode | bits, "-": mode & ~bits, "=": mode & ~who | bits}[operator]
    return mode


def masked(mode: int | None, umask: int | None) -> int | None:
    return None if mode is None or umask is None else mode & ~umask


def is_executable(mode: int | None) -> bool:
    return mode is None or bool(mode & _WHAT["x"])
