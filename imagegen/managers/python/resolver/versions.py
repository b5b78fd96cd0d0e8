"""Questions about versions and bounds that pip's rules and uv's share."""

from collections.abc import Iterable, Iterator, Sequence

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from imagegen.machine.values import to_text
from imagegen.managers.python.formats.archives import version_of
from imagegen.managers.python.resolver.model import Candidate, Need


def can_be_met(specifiers: Iterable[SpecifierSet]) -> bool:
    """Whether any version could meet them all. If one does, one at or just above a bound does."""
    clauses = [clause for specifier in specifiers for clause in specifier]
    bounds = [
        bound for clause in clauses if (bound := version_of(to_text(clause.version).removesuffix(".*")))
    ]
    near = (Version(f"{bound.base_version}{tail}") for bound in bounds for tail in (".0.0.0.1", ".99999"))
    trials = [Version("0"), Version("99999"), *bounds, *near]
    return any(all(clause.contains(trial, prereleases=True) for clause in clauses) for trial in trials)


def one_of_each_version(candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    seen = set()
    for candidate in candidates:
        if candidate.version not in seen:
            seen.add(candidate.version)
            yield candidate


def is_yanked(candidate: Candidate) -> bool:
    return candidate.archive is not None and candidate.archive.link.is_yanked


def is_prerelease(candidate: Candidate) -> bool:
    return candidate.version is not None and candidate.version.is_prerelease


def names_prerelease(needs: Iterable[Need], operators: Sequence[str]) -> bool:
    clauses = (clause for need in needs for clause in need.specifier if clause.operator in operators)
    return any(
        (bound := version_of(clause.version.removesuffix(".*"))) and bound.is_prerelease for clause in clauses
    )
