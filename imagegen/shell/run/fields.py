"""From expanded text to arguments: brace expansion, field splitting and file name patterns."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sized
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from imagegen.machine.filesystem import FileSystem
from imagegen.machine.paths import normalised
from imagegen.shell.patterns import glob_matches, has_wildcard, quote_glob
from imagegen.shell.signals import GiveUp
from imagegen.shell.syntax.tree import Literal, Part, Word

MAX_FIELDS = 10_000
_RANGE = re.compile(r"(-?\d{1,9})\.\.(-?\d{1,9})")


class Quoting(Enum):
    QUOTED = "stays as it is"
    BARE = "may be a pattern"
    EXPANDED = "is split, and may be a pattern"
    BOUNDARY = "parts two of the arguments in $@"


class Piece(NamedTuple):
    text: str
    quoting: Quoting


def limit_arguments(arguments: Sized) -> None:
    if len(arguments) > MAX_FIELDS:
        raise GiveUp(f"a command has more than {MAX_FIELDS:,} arguments")


def as_pattern(pieces: Iterable[Piece]) -> str:
    return "".join(quote_glob(text) if quoting is Quoting.QUOTED else text for text, quoting in pieces)


@lru_cache(maxsize=64)
def separator_pattern(ifs: str) -> re.Pattern[str]:
    """One field separator: a run of IFS's blanks, with at most one of its other characters, the group."""
    blanks = re.escape("".join(c for c in ifs if c in " \t\n") or "\0")
    others = re.escape("".join(c for c in ifs if c not in " \t\n") or "\0")
    return re.compile(f"[{blanks}]*+([{others}])[{blanks}]*|[{blanks}]+")


def split(pieces: Iterable[Piece], ifs: str) -> Iterator[list[Piece]]:
    field: list[Piece] = []
    after_blank = False
    for piece in pieces:
        if piece.quoting is Quoting.BOUNDARY:
            yield from [field] if field else []
            field = []
        elif piece.quoting is not Quoting.EXPANDED:
            if piece.text or piece.quoting is Quoting.QUOTED:
                field.append(piece)
        else:
            position = 0
            for separator in [*separator_pattern(ifs).finditer(piece.text), None]:
                if text := piece.text[position : separator.start() if separator else None]:
                    field.append(Piece(text, Quoting.BARE))
                if separator:
                    if field or (separator[1] and not after_blank):
                        yield field
                    field, position, after_blank = [], separator.end(), bool(field) and not separator[1]
    if field:
        yield field


def matching_paths(pattern: str, files: FileSystem, directory: str, hidden: bool = False) -> list[str]:
    """The known paths that match, spelled as the pattern spells them."""
    paths = ["/" if pattern.startswith("/") else ""]
    for component in filter(None, pattern.split("/")):
        if not has_wildcard(component):
            paths = [posixpath.join(path, re.sub(r"\\(.)", r"\1", component)) for path in paths]
            continue
        paths = [
            posixpath.join(path, name)
            for path in paths
            for name in files.listing(normalised(directory, path))
            if glob_matches(component, name) and (hidden or name[0] != "." or component[0] == ".")
        ][:MAX_FIELDS]
    if pattern.endswith("/"):
        return [path + "/" for path in paths if files.is_directory(normalised(directory, path))]
    return [path for path in paths if files.find(normalised(directory, path), follow_last=False)]


def brace_expansions(word: Word) -> list[Word]:
    if not any(isinstance(part, Literal) and not part.quoted and "{" in part.text for part in word.parts):
        return [word]
    parts: list[Part] = []
    for part in word.parts:
        bare = part.text if isinstance(part, Literal) and not part.quoted else None
        parts += [part] if bare is None else map(Literal, filter(None, re.split(r"([{},])", bare)))
    words = [Word(choice, word.offset) for choice in islice(_alternatives(parts), MAX_FIELDS + 1)]
    if len(words) > MAX_FIELDS:
        raise GiveUp(f"a word expands to more than {MAX_FIELDS:,} arguments")
    return words


def _alternatives(parts: list[Part]) -> Iterator[list[Part]]:
    for start, part in enumerate(parts):
        if part == Literal("{") and (found := _choices(parts, start)):
            choices, end = found
            for choice in choices:
                for rest in _alternatives([*choice, *parts[end + 1 :]]):
                    yield [*parts[:start], *rest]
            return
    yield parts


def _choices(parts: list[Part], start: int) -> tuple[Iterable[list[Part]], int] | None:
    choices: list[list[Part]] = [[]]
    depth = 0
    for end, part in enumerate(parts[start + 1 :], start + 1):
        if not depth and part == Literal("}"):
            if len(choices) > 1:
                return choices, end
            if bounds := _RANGE.fullmatch(Word(choices[0], 0).bare or ""):
                first, last = int(bounds[1]), int(bounds[2])
                width = max((len(bound) for bound in bounds.groups() if re.match(r"0\d", bound)), default=0)
                step = 1 if first <= last else -1
                return ([Literal(str(n).zfill(width))] for n in range(first, last + step, step)), end
            return None
        if not depth and part == Literal(","):
            choices.append([])
        else:
            depth += (part == Literal("{")) - (part == Literal("}"))
            choices[-1].append(part)
    return None
