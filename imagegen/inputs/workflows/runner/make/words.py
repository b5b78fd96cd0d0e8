"""make's functions of text alone."""

import posixpath
from collections.abc import Callable


def stem_of(pattern: str, word: str) -> str | None:
    """What `%` stands for where the pattern matches."""
    before, percent, after = pattern.partition("%")
    if not percent:
        return "" if word == pattern else None
    fits = word.startswith(before) and word[len(before) :].endswith(after)
    return word[len(before) : len(word) - len(after)] if fits else None


def _patsubst(pattern: str, replacement: str, text: str) -> str:
    stems = ((word, stem_of(pattern.strip(), word)) for word in text.split())
    return " ".join(word if stem is None else replacement.replace("%", stem, 1) for word, stem in stems)


def _filter(keep: bool) -> Callable[[str, str], str]:
    return lambda patterns, text: " ".join(
        word
        for word in text.split()
        if any(stem_of(each, word) is not None for each in patterns.split()) == keep
    )


def _each(change: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: " ".join(filter(None, map(change, text.split())))


def _wordlist(first: str, last: str, text: str) -> str:
    return " ".join(text.split()[int(first) - 1 : int(last)])


FUNCTIONS: dict[str, tuple[int, Callable[..., str]]] = {
    "subst": (3, lambda old, new, text: text.replace(old, new) if old else text + new),
    "patsubst": (3, _patsubst),
    "strip": (1, _each(str)),
    "findstring": (2, lambda part, text: part if part in text else ""),
    "filter": (2, _filter(keep=True)),
    "filter-out": (2, _filter(keep=False)),
    "sort": (1, lambda text: " ".join(sorted(set(text.split())))),
    "word": (2, lambda index, text: _wordlist(index, index, text)),
    "wordlist": (3, _wordlist),
    "words": (1, lambda text: str(len(text.split()))),
    "firstword": (1, lambda text: "".join(text.split()[:1])),
    "lastword": (1, lambda text: "".join(text.split()[-1:])),
    "dir": (1, _each(lambda word: word[: word.rfind("/") + 1] or "./")),
    "notdir": (1, _each(posixpath.basename)),
    "suffix": (1, _each(lambda word: posixpath.splitext(word)[1])),
    "basename": (1, _each(lambda word: posixpath.splitext(word)[0])),
    "addprefix": (2, lambda prefix, text: " ".join(prefix + word for word in text.split())),
    "addsuffix": (2, lambda suffix, text: " ".join(word + suffix for word in text.split())),
    **dict.fromkeys(("info", "warning", "error"), (1, lambda _: "")),
}
"""With how many arguments each takes."""

JUDGING = frozenset({"findstring", "filter", "filter-out", "word", "wordlist", "words"})
"""Those whose result cannot be known where part of an argument cannot."""
