"""The globs and regular expressions that apt accepts for names, versions and releases."""

import re
import warnings
from fnmatch import fnmatchcase
from functools import lru_cache

from imagegen import codes
from imagegen.managers.apt.errors import AptError

_REPEAT = re.compile(r"[*+?{]+")
_MAX_REPEATS = 4
_CLASSES = {"alnum": "a-z0-9", "alpha": "a-z", "digit": "0-9", "lower": "a-z", "upper": "a-z", "space": r"\s"}


@lru_cache(maxsize=256)
def compile_regex(pattern: str) -> re.Pattern[str] | None:
    """A POSIX extended expression that ignores letter case, or None if it is not one."""
    if _is_too_costly(pattern):
        raise AptError(codes.REGEX_TOO_COSTLY, f"the regular expression {pattern[:80]} is too costly to try")
    pattern = re.sub(r"\[:(\w+):\]", lambda match: _CLASSES.get(match[1], ""), pattern)
    # POSIX reads `g++` as `(g+)+`, and `a*+` as `(a*)+`; Python has other meanings for both.
    pattern = re.sub(r"(?<!\\)[+*?]{2,}", lambda match: _one_quantifier(match[0]), pattern)
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(pattern, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError):
        return None


def _is_too_costly(pattern: str) -> bool:
    """Whether Python's backtracking could take for ever on an expression, as apt's matcher would not."""
    return bool(re.search(r"\)[*+{]", pattern)) or any(
        len(_REPEAT.findall(part)) > _MAX_REPEATS for part in pattern.split("|")
    )


def _one_quantifier(run: str) -> str:
    return run[0] if len(set(run)) == 1 else "*"


def glob_matches(pattern: str, text: str) -> bool:
    return fnmatchcase(text.lower(), pattern.lower().replace("[^", "[!"))


def expression_matches(pattern: str, text: str) -> bool:
    """A glob, or a regular expression between slashes, as in apt_preferences(5)."""
    if len(pattern) > 1 and pattern[0] == pattern[-1] == "/":
        regex = compile_regex(pattern[1:-1])
        return bool(regex and regex.search(text))
    return glob_matches(pattern, text)


def version_matches(pattern: str, version: str) -> bool:
    """Whether `name=pattern` or `Pin: version pattern` takes this version."""
    stem = pattern.removesuffix("*")
    if stem != pattern and version.lower().startswith(stem.lower()):
        return True
    return version.lower() == stem.lower() or expression_matches(stem, version)
