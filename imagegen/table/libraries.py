"""From what a matrix asks for to a library's build."""

import re
from collections.abc import Iterable, Mapping

from imagegen.table.facts import Facts, fill, library_facts
from imagegen.table.model import AUTO, Build, Library, OnPypi, Stack
from imagegen.table.releases import LATEST, UPDATE_HINT
from imagegen.table.rules import Refusal
from imagegen.table.table import Table
from imagegen.table.versions import minor_of, nearest_first, numbers, satisfies


def fitting_builds(table: Table, library: Library, version: str) -> list[Build]:
    series = numbers(version)[: library.precision]
    return [
        build
        for build in table.builds
        if build.library == library.name and numbers(build.built_for)[: library.precision] == series
    ]


def newest_build(builds: Iterable[Build], facts: Facts) -> Build | None:
    """Firm evidence and this Ubuntu's repository come first. Both architectures get the same."""
    release = numbers(facts["version"])[:2]

    def rank(build: Build) -> tuple[object, ...]:
        built_for = numbers(build.built_for)
        here = any(place.startswith(facts["ubuntu"]) for place in build.seen)
        return build.evidence != "weak", here, numbers(build.deb), built_for <= release, built_for

    return max(builds, key=rank, default=None)


def pick_build(table: Table, stack: Stack, library: Library, asked: str, facts: Facts) -> Build:
    """`asked` is a prefix, a range, `latest`, an exact version or a whole deb version.

    For a version, a build without a source is one that the table neither has nor rules out.
    """
    release = f"{stack.title} {minor_of(facts['version'])}"
    asked = re.sub(r"(?<=\d)-1$", "", asked)
    if "-" in asked:
        return _named_in_full(stack, library, asked, facts)
    fitting = fitting_builds(table, library, facts["version"])

    def matches(build: Build) -> bool:
        return asked in (LATEST, AUTO) or satisfies(build.version, asked)

    if build := newest_build(filter(matches, fitting), facts):
        return build
    known = [build for build in table.builds if build.library == library.name]
    elsewhere = sorted({build.built_for for build in known if matches(build)}, key=numbers)
    source = _rules_out(table, stack, library, asked, facts) if numbers(asked) else None
    is_open = not source and _may_exist(table, library, asked, facts, bool(elsewhere))
    if is_open and (deb := compose_deb(library, asked, facts)):
        return Build(library.name, deb, facts["version"])
    reason = f"{'there is' if source else 'the table has'} no {library.title} {asked} for {release}"
    if elsewhere:
        reason += f", only for {', '.join(elsewhere)}"
    if source:
        reason += f" (source: {source})"
    if near := nearest_first(asked.lstrip("<>=! "), (build.version for build in fitting))[:3]:
        reason += f"; for {release} it has {', '.join(near)}" if not source else f"; try {', '.join(near)}"
    if not source:
        reason += f"; an exact version goes to the live check, and {UPDATE_HINT}"
    raise Refusal(reason, library.name, stack.name)


def pypi_releases(table: Table, library: Library, facts: Facts) -> Mapping[str, OnPypi]:
    """Those for this major release of the stack, oldest first."""
    return table.on_pypi(fill(library.pypi, facts) or "")


def _rules_out(table: Table, stack: Stack, library: Library, asked: str, facts: Facts) -> str | None:
    """The source by which a version that the table lacks does not exist."""
    wanted = numbers(asked)
    listing = table.complete.get((library.name, f"{facts['ubuntu']}/{facts['arch']}"))
    if (
        listing
        and numbers(facts["version"]) >= table.oldest(stack)
        and wanted <= numbers(listing.through)[: len(wanted)]
    ):
        return listing.source
    # Some releases have no wheel. But the first wheel for a major release is where its builds begin.
    first = next(iter(pypi_releases(table, library, facts).values()), None)
    major = numbers(facts["version"])[:1]
    builds = (b for b in table.builds if b.library == library.name and numbers(b.built_for)[:1] == major)
    if first and all(
        wanted < numbers(text)[: len(wanted)] for text in (first.version, *(b.deb for b in builds))
    ):
        return f"{first.package} begins with {first.version} on {first.source}"
    return None


def _may_exist(table: Table, library: Library, asked: str, facts: Facts, is_known_elsewhere: bool) -> bool:
    """Whether the live check is to decide. A prefix asks the table to choose, so it needs some reason."""
    wanted = numbers(asked)
    if len(wanted) >= library.digits or not wanted:
        return bool(wanted)
    known = [build for build in table.builds if build.library == library.name]
    newest = max(
        (numbers(b.deb) for b in fitting_builds(table, library, facts["version"]) or known), default=()
    )
    if all(numbers(facts["version"])[:1] > numbers(build.built_for)[:1] for build in known):
        return wanted >= newest
    # A wheel is named after the major release alone, so it cannot tell which minor ones have a build.
    has_wheel = any(satisfies(version, asked) for version in pypi_releases(table, library, facts))
    if is_known_elsewhere:
        return has_wheel and library.precision == 1
    return has_wheel or wanted > newest


def compose_deb(library: Library, version: str, facts: Facts) -> str | None:
    """The deb version that a build would have. A prefix becomes a glob, which apt completes."""
    whole = version if len(numbers(version)) >= library.digits else f"{version}.*"
    return library_facts(library, facts, "", whole).get("composed")


def _named_in_full(stack: Stack, library: Library, deb: str, facts: Facts) -> Build:
    built_for = deb.partition(f"+{stack.name}")[2] or facts["version"]
    if numbers(built_for)[:1] != numbers(facts["version"])[:1]:
        cause = f"{library.title} {deb} is not built for {stack.title} {facts['major']}"
        raise Refusal(cause, library.name, stack.name)
    return Build(library.name, deb, built_for)
