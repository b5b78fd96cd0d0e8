"""Finding a word in a line, however the line quotes it or spells it with variables."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from imagegen.dockerfile.spelling import values_in

_SHELL_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|\$\{[^}]*\}|\$\([^)]*\)|\\.|[^\s;&|<>()"'\\])+""")
_TAG = re.compile(r"\s*(?i:FROM)\s+(?:--\S+\s+)*(?:\$\{[^}]*\}|[^\s{])*:([^\s/]+)(?!\S)")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_QUOTES = "\"'"


class Spot(NamedTuple):
    """Where a word is written."""

    line: str
    start: int
    end: int
    values: dict[str, str]
    """What each of its variables stands for."""

    @property
    def written(self) -> str:
        return self.line[self.start : self.end]

    @property
    def is_in_json(self) -> bool:
        is_list = re.match(r'\s*(?:(?i:RUN)\s+(?:--\S+\s+)*\[\s*)?"', self.line)
        around = self.line[: self.start].rstrip()[-1:] + self.line[self.end :].lstrip()[:1]
        return bool(is_list and self.written.startswith('"') and re.fullmatch(r"[\[,]?[\],]", around))

    @property
    def separator(self) -> str:
        return ", " if self.is_in_json else " "

    def spelled(self, text: str) -> str:
        """New words in this one's manner: with its variables, so that they suit every build that it suits."""
        if self.is_in_json:
            return ", ".join(map(json.dumps, shlex.split(text)))
        if self.values:
            return " ".join(map(self._with_variables, shlex.split(text)))
        quote = self.written[0]
        if quote in _QUOTES and self.written.endswith(quote) and not re.search(r"""["'$]""", text):
            return " ".join(f"{quote}{word}{quote}" for word in text.split())
        return text

    def _with_variables(self, word: str) -> str:
        bare = unquoted(self.written)
        for whole in (bare, *bare.split("=", 1)[1:]):
            if (value := self._expanded(whole)) == word:
                return self.written if whole is bare else self._quoted(whole)
            if whole is not bare and word.endswith(f"={value}"):
                return self._quoted(f"{self._in_part(word.removesuffix(f'={value}'))}={whole}")
        name, sign, version = word.partition("=")
        return self._quoted(self._in_part(name) + sign + self._in_part(version, is_version=True))

    def _in_part(self, text: str, is_version: bool = False) -> str:
        """A value in a name says nothing of a version, though they may hold the same digits."""
        home = unquoted(self.written).partition("=")[2 if is_version else 0]
        spellings = {value: spelling for spelling, value in self.values.items() if value and spelling in home}
        if not spellings:
            return text
        choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        return re.sub(rf"(?<![\d.])(?:{choices})(?![\w.])", lambda match: spellings[match[0]], text)

    def _expanded(self, text: str) -> str:
        for spelling in sorted(self.values, key=len, reverse=True):
            text = text.replace(spelling, self.values[spelling])
        return text

    def _quoted(self, word: str) -> str:
        needs_quotes = re.search(r"[<>*?\[;&|]", re.sub(r"\$\{[^}]*\}|\$\([^)]*\)", "", word))
        return f'"{word}"' if '"' in self.written or needs_quotes else word


def unquoted(written: str) -> str:
    return re.sub(r"""(\$\{[^}]*\}|\$\([^)]*\))|["']|\\(?=.)""", r"\1", written)


def literal_spots(line: str, word: str) -> Iterator[Spot]:
    letters = r"""["'\\]?""".join(map(re.escape, word))
    for match in re.finditer(rf"(?<![\w.+$-]){letters}(?![\w.+=:~*@-])", _COMMENT.sub("", line)):
        start, end = match.span()
        inner = [quote for quote in _QUOTES if match[0].count(quote) % 2]
        if inner and line[end : end + 1] == inner[0]:
            end += 1
        elif inner:
            start -= line[start - 1 : start] == inner[0]
        elif start and line[start - 1] in _QUOTES and line[end : end + 1] == line[start - 1]:
            start, end = start - 1, end + 1
        yield Spot(line, start, end, {})


def variable_spots(line: str, word: str) -> list[Spot]:
    """Those that have most of the word written out come first."""
    spans = [match.span() for match in _SHELL_WORD.finditer(_COMMENT.sub("", line))]
    tag = _TAG.match(line)
    spots = [
        Spot(line, start, end, values)
        for start, end in ([tag.span(1)] if tag else spans)
        if (values := values_in(unquoted(line[start:end]), word))
    ]
    return sorted(spots, key=lambda spot: sum(map(len, spot.values.values())))


def command_start(text: str, position: int) -> int | None:
    """Where the pipeline starts that holds this position. None if no command can be put before it."""
    head = re.sub(r"(?m)^[ \t]*#.*\n|\\[ \t]*\r?\n", lambda match: " " * len(match[0]), text[:position])
    head = re.sub(r"\$\([^()\n]*\)", lambda match: "_" * len(match[0]), head)
    ends = re.finditer(r"&&|\|\||[;\n]|(?<!\$)[({](?=\s)|(?<![$<>=])\(|-\w*c +[\"']", head)
    last = max(ends, key=lambda match: match.end(), default=None)
    if last and last[0] == "||":
        return None
    opening = r"\s*(?:(?i:RUN)\s+(?:--\S+\s+)*)?(?:(?:then|else|do|if|elif)\s+)*"
    match = re.compile(opening).match(head, last.end() if last else 0)
    return match.end() if match and not text.startswith("[", match.end()) else None
