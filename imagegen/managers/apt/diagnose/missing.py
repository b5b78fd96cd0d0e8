"""What to say of a word that names nothing installable."""

from collections.abc import Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.findings import Code, Kind
from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Word
from imagegen.managers.apt.command.result import Problem
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.version import version_key
from imagegen.report.escape import some

NEEDS_FULL_INDEX = "  only the repository's full index can settle this"
_SHOWN = 6


def listed(items: Sequence[str]) -> str:
    return some(items, _SHOWN)


def file(word: Word) -> Problem:
    return Problem(
        Kind.ERROR, codes.DEB_NOT_FOUND, (f"{word.text}: there is no such .deb file",), word.position
    )


def search_pattern(word: Word) -> Problem:
    lines = (f"{word.text} is one of apt's search patterns, which are not modelled", "  name the packages")
    return Problem(Kind.UNKNOWN, codes.APT_NOT_MODELLED, lines, word.position)


def package(system: AptSystem, word: Word, name: str) -> Problem:
    others = sorted({p.architecture for source in system.lists for p in source.index.find(name)})
    if not others:
        shown = name if name and name.isprintable() and " " not in name else repr(name)
        return _absent(system, word, name, codes.PACKAGE_NOT_FOUND, f"no package is named {shown}")
    line = f"{name} is listed only for {listed(others)}, and this image is {system.architecture}"
    if system.has_apt(generations.HAS_NEW_SOLVER):
        lines = (line, "  apt 3 selects it all the same, and dpkg is likely to refuse it")
        return Problem(Kind.UNKNOWN, codes.WRONG_ARCHITECTURE, lines, word.position, (name,))
    return _absent(system, word, name, codes.WRONG_ARCHITECTURE, line)


def version(system: AptSystem, word: Word, key: str, wanted: str) -> Problem:
    versions = nearest_versions(system, key, wanted)
    if not versions:
        return _absent(system, word, key, codes.PACKAGE_NOT_FOUND, f"no real package is named {key}")
    line = f"{key} has no version {wanted}" if wanted else f"{key}= has an empty version"
    nearest = f"  nearest: {listed(versions[:_SHOWN])}"
    if not wanted:
        return Problem(Kind.ERROR, codes.VERSION_NOT_FOUND, (line, nearest), word.position, (key,))
    return _absent(system, word, key, codes.VERSION_NOT_FOUND, line, nearest)


def version_of_a_match(problem: Problem) -> Problem:
    doubt = "  apt 2.6 skips such a match of a pattern and 3.0 stops at it; name the packages to be sure"
    return replace(problem, kind=Kind.UNKNOWN, lines=(*problem.lines, doubt))


def nearest_versions(system: AptSystem, key: str, wanted: str) -> list[str]:
    """Those that share the longest start with the wanted one come first, then those that share its end."""
    versions = [offer.package.version for offer in system.versions(key) if offer.package.version]
    wanted_key = version_key(wanted)
    place = sum(version_key(each) > wanted_key for each in versions)

    def distance(item: tuple[int, str]) -> tuple[int, int, float]:
        number, each = item
        start = max(_shared_length(wanted, form) for form in (each, each.partition(":")[2]))
        return -start, -_shared_length(wanted[::-1], each[::-1]), abs(number - place + 0.6)

    return [each for _, each in sorted(enumerate(versions), key=distance)]


def _shared_length(left: str, right: str) -> int:
    differences = (at for at, pair in enumerate(zip(left, right, strict=False)) if pair[0] != pair[1])
    return next(differences, min(len(left), len(right)))


def release(system: AptSystem, word: Word, key: str, wanted: str) -> Problem:
    suites = sorted({source.suite for offer in system.versions(key) for source in offer.lists} - {""})
    details = [f"  it is in {listed(suites)}"] if suites else []
    return _absent(
        system, word, key, codes.RELEASE_NOT_FOUND, f"{key} is not in the release {wanted}", *details
    )


def candidate(system: AptSystem, word: Word, key: str, providers: list[Package]) -> Problem:
    if providers:
        names = sorted(provider.key(system.architecture) for provider in providers)
        lines = (f"{key} is a virtual package, and apt will not choose", f"  provided by {listed(names)}")
        if len(names) == 1:
            return _absent(
                system, word, key, codes.VIRTUAL_PACKAGE, f"{key} may have providers besides {names[0]}"
            )
        return Problem(Kind.ERROR, codes.VIRTUAL_PACKAGE, lines, word.position, (key, *names))
    if system.versions(key):
        line = f"every version of {key} is pinned below zero, so it has no candidate"
        return _absent(system, word, key, codes.NO_CANDIDATE, line)
    line = f"{key} is not in this release, though other packages refer to it"
    return _absent(system, word, key, codes.PACKAGE_NOT_FOUND, line)


def read_as_regex(system: AptSystem, word: Word, pattern: str, matches: list[str]) -> Problem:
    real = system.names()
    providers = (system.providers(match) for match in matches if match not in real)
    names = [match for match in matches if match in real] + [
        each[0].name for each in providers if len(each) == 1
    ]
    lines = (
        f"no package is named {pattern}, so apt reads it as a regular expression",
        f"  that selects {listed(list(dict.fromkeys(names))) or 'nothing that can be installed'}",
    )
    return Problem(Kind.WARNING, codes.NAME_AS_REGEX, lines, word.position, tuple(matches))


def _absent(system: AptSystem, word: Word, name: str, code: Code, line: str, *details: str) -> Problem:
    """An error, unless the lists cannot show that something is absent."""
    if system.is_partial or (system.dpkg.partial and not system.lists):
        known = [offer.package.version for offer in system.versions(name) if offer.package.version]
        versions = [f"  known versions: {listed(known)}"] if known else []
        lines = (f"{word.text} is not among the known packages", *versions, NEEDS_FULL_INDEX)
        return Problem(
            Kind.UNKNOWN, codes.PARTIAL_INDEX, lines, word.position, (name,), is_unlisted=not known
        )
    if not system.lists:
        lines = (
            f"apt cannot find {word.text}: it has no package lists",
            "  `apt-get update` must come first",
        )
        return Problem(Kind.ERROR, codes.NO_PACKAGE_LISTS, lines, word.position, (name,))
    return Problem(Kind.ERROR, code, (line, *details), word.position, (name,))
