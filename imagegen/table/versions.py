"""Release numbers, and the small language of conditions over them: `12.4`, `>=13.0,<13.2`, `0.7b 0.8b`."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from imagegen.comparisons import ORDERINGS

VERSION = re.compile(r"\d{1,9}(\.\d{1,9})*", re.ASCII)
_CLAUSE = re.compile(r"(>=|<=|==|!=|>|<)?([\w.+*-]{1,64})", re.ASCII)


@cache
def numbers(text: str) -> tuple[int, ...]:
    """The leading numbers: 2.21.5-1+cuda12.4 gives (2, 21, 5), and a word gives none."""
    match = VERSION.match(text)
    return tuple(map(int, match[0].split("."))) if match else ()


def dotted(parts: Iterable[int]) -> str:
    return ".".join(map(str, parts))


def in_full(version: str) -> str:
    """With three numbers: 6.2 is 6.2.0."""
    return dotted((*numbers(version), 0, 0)[:3])


def minor_of(version: str) -> str:
    return dotted(numbers(version)[:2])


def is_range(text: str) -> bool:
    return text.startswith((">", "<", "!"))


def newest_of_each_minor(versions: Iterable[str]) -> list[str]:
    return list({minor_of(version): version for version in sorted(versions, key=numbers)}.values())


def nearest_first(version: str, others: Iterable[str]) -> list[str]:
    """Those that share the most leading numbers come first, and among them the closest."""

    def distance(other: str) -> tuple[int, int, tuple[int, ...]]:
        for place, (mine, theirs) in enumerate(zip(numbers(version), numbers(other), strict=False)):
            if mine != theirs:
                rest = numbers(other)[place + 1 :]
                return -place, abs(mine - theirs), rest if theirs > mine else tuple(-n for n in rest)
        return -len(numbers(version)), 0, ()

    return sorted(dict.fromkeys(others), key=distance)


@cache
def parse_condition(text: str) -> tuple[tuple[tuple[str, str], ...], ...]:
    """Alternatives, each of clauses that must all hold. Raises ValueError."""
    alternatives = []
    for alternative in re.sub(r"(?<=[<>=,])\s+|\s+(?=,)", "", text).split():
        clauses = []
        for clause in alternative.split(","):
            match = _CLAUSE.fullmatch(clause)
            if not match or (match[1] in ORDERINGS and not numbers(match[2])):
                raise ValueError(f"{text!r} is not a version, or a range such as >=13.0,<13.2")
            clauses.append((match[1] or "==", match[2]))
        alternatives.append(tuple(clauses))
    return tuple(alternatives)


def satisfies(value: str, condition: str, exactly: bool = False) -> bool:
    """A version stands for all that it is a prefix of, unless `exactly` is set."""
    return any(
        all(_holds(value, relation, bound, exactly) for relation, bound in clauses)
        for clauses in parse_condition(condition)
    )


def _holds(value: str, relation: str, bound: str, exactly: bool) -> bool:
    have, want = numbers(value), numbers(bound)
    if relation in ORDERINGS:
        # At the precision that both have: GCC 13.2 is <=13, and driver branch 525 is >=525.60.13.
        return bool(have) and bool(ORDERINGS[relation](have[: len(want)], want[: len(have)]))
    if exactly or not (have and want):
        same = bound == "*" or value.lower() == bound.lower()
    else:
        same = (*have, *[0] * len(want))[: len(want)] == want
    return same == (relation == "==")


def applies(when: Mapping[str, str], facts: Mapping[str, str]) -> bool:
    return all(key in facts and satisfies(facts[key], condition) for key, condition in when.items())
