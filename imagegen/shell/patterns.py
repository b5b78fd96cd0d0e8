"""Shell patterns and POSIX regular expressions, as Python's."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from imagegen.machine.values import is_known, known_pieces
from imagegen.shell.signals import GiveUp, Unmodelled

if TYPE_CHECKING:
    import regex

_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
_GLOB_TOKEN = re.compile(r"\\.|\*+|\[[!^]?+\]?+(?>(?:\[:[a-z]+:\]|\\.|[^\]])*)\]|.", re.DOTALL)
_REGEX_TOKEN = re.compile(r"\\.|\[\^?+\]?+(?>(?:\[:[a-z]+:\]|[^\]])*)\]|.", re.DOTALL)
_HUGE_REPEAT = re.compile(r"\{,?\d*,?\d{3}")
_WORD_EDGES = {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)"}
_SECONDS_TO_MATCH = 1


class Pattern:
    """A compiled expression that cannot hang the check, however it backtracks."""

    def __init__(self, source: str, ignore_case: bool = False, longest: bool = True) -> None:
        import regex

        self.source = source

        # Counted repeats are unrolled, so nesting them takes memory without end.
        if _HUGE_REPEAT.search(source) or len(re.findall(r"\}\)+\{", source)) > 1:
            raise Unmodelled
        flags = regex.DOTALL | regex.ASCII | regex.IGNORECASE * ignore_case | regex.POSIX * longest
        try:
            self._compiled = regex.compile(source, flags)
        except regex.error as error:
            raise Unmodelled from error

    def matches(self, text: str) -> list["regex.Match[str]"]:
        try:
            return list(self._compiled.finditer(text, timeout=_SECONDS_TO_MATCH))
        except TimeoutError as error:
            raise GiveUp("a pattern takes too long to match") from error


def characters_of_class(name: str) -> str:
    if name not in _CLASSES:
        raise Unmodelled
    return "".join(re.findall(f"[{_CLASSES[name]}]", bytes(range(128)).decode()))


def _bracket(token: str, negators: str, escapes: bool) -> str:
    negated = token[1] in negators
    members = re.findall(
        r"\[:[a-z]+:\]|\\.|." if escapes else r"\[:[a-z]+:\]|.", token[1 + negated : -1], re.DOTALL
    )
    body = ""
    for member in members:
        if member.startswith("[:"):
            body += _CLASSES.get(member[2:-2], "")
        elif member in (r"\n", r"\t") and not negators.startswith("!"):
            body += member
        else:
            body += "-" if member == "-" and "--" not in token else re.escape(member[-1])
    return f"[{'^' * negated}{body}]"


def quote_glob(text: str) -> str:
    return re.sub(r"[\\*?\[\]!^-]", r"\\\g<0>", text)


def has_wildcard(glob: str) -> bool:
    return any(token[0] in "*?" or (token[0] == "[" and token != "[") for token in _GLOB_TOKEN.findall(glob))


@lru_cache(maxsize=1024)
def _glob_segments(glob: str) -> re.Pattern[str]:
    segments = [""]
    for token in _GLOB_TOKEN.findall(glob):
        if token[0] == "*":
            segments.append("")
        elif token[0] == "[" and token != "[":
            segments[-1] += _bracket(token, "!^", escapes=True)
        else:
            segments[-1] += "." if token == "?" else re.escape(token[-1])
    # Atomic groups keep a pattern of many stars from backtracking.
    middle = "".join(f"(?>.*?{segment})" for segment in segments[1:-1])
    last = f".*{segments[-1]}" if len(segments) > 1 else ""
    try:
        return re.compile(segments[0] + middle + last, re.DOTALL)
    except re.error:
        return re.compile("(?!)")


def glob_matches(glob: str, text: str) -> bool | None:
    """None when an unknown stretch decides it."""
    if not is_known(glob):
        return None
    matched = _glob_segments(glob).fullmatch(text) is not None
    if is_known(text):
        return matched
    if matched and "?" not in glob and "[" not in glob:
        return True
    fixed_start, text_start = re.split(r"[*?\[\\]", glob)[0], known_pieces(text)[0]
    return None if fixed_start.startswith(text_start) or text_start.startswith(fixed_start) else False


@lru_cache(maxsize=1024)
def posix(expression: str, extended: bool, ignore_case: bool = False, escapes: bool = False) -> Pattern:
    """A basic or extended expression. With `escapes`, `\\n` and `\\t` count in brackets, as in sed."""
    tokens = _REGEX_TOKEN.findall(expression)
    if not extended:
        swapped = {**{c: "\\" + c for c in "(){}|+?"}, **{"\\" + c: c for c in "(){}|+?"}}
        tokens = [swapped.get(token, token) for token in tokens]
    source = ""
    for before, token, after in zip(["(", *tokens], tokens, [*tokens[1:], ")"], strict=False):
        starts = before in ("(", "|")
        if token[0] == "[" and token != "[":
            source += _bracket(token, "^", escapes and ("\\n" in token or "\\t" in token))
        elif token == "$":
            source += r"\Z" if extended or after in (")", "|") else r"\$"
        elif (token == "*" and (starts or before == "^")) or (token == "^" and not (starts or extended)):
            source += "\\" + token
        elif (token[0] == "\\" and token[-1].isalpha() and token[-1] not in "wWsSbBnrt") or (
            token in "+?" and before in "*+?}("
        ):
            raise Unmodelled
        else:
            source += _WORD_EDGES.get(token, token)
    return Pattern(source, ignore_case)
