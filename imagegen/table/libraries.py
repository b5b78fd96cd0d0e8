"""From what a matrix asks for to a library's build, or to PyTorch's wheels."""

import re
from collections.abc import Iterable

from imagegen.table.facts import Facts, fill, library_facts
from imagegen.table.model import AUTO, Build, Library, Stack, Wheel
from imagegen.table.releases import LATEST
from imagegen.table.rules import Refusal
from imagegen.table.table import Table
from imagegen.table.versions import dotted, minor_of, nearest_first, numbers, satisfies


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
    """`asked` is a prefix, a range, `latest`, an exact version or a whole deb version."""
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
    newest = max((numbers(build.deb) for build in fitting or known), default=())
    is_new_release = all(numbers(facts["version"])[:1] > numbers(build.built_for)[:1] for build in known)
    past_the_table = (not elsewhere and numbers(asked) > newest) or (
        is_new_release and numbers(asked) >= newest
    )
    if past_the_table and (deb := compose_deb(library, asked, facts)):
        return Build(library.name, deb, facts["version"])
    reason = f"the table has no {library.title} {asked} for {release}"
    if elsewhere:
        reason += f", only for {', '.join(elsewhere)}"
    if near := nearest_first(asked.lstrip("<>=! "), (build.version for build in fitting))[:3]:
        reason += f"; for {release} it has {', '.join(near)}"
    raise Refusal(reason, library.name, stack.name)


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


def pick_wheel(table: Table, stack: Stack, asked: str, facts: Facts, built_for: str | None = None) -> Wheel:
    """`built_for` is another release than the image's, or `auto` for the newest that is no newer."""
    series = minor_of(built_for if built_for and built_for != AUTO else facts["version"])
    wheels = [wheel for wheel in table.wheels if wheel.stack == stack.name]
    matching = [wheel for wheel in wheels if asked in (LATEST, AUTO) or satisfies(wheel.torch, asked)]
    if built_for == AUTO:
        older = [
            minor_of(each.built_for) for each in matching if numbers(each.built_for)[:2] <= numbers(series)
        ]
        series = max(older, key=numbers, default=series)
    if fitting := [wheel for wheel in matching if minor_of(wheel.built_for) == series]:
        return max(fitting, key=lambda wheel: (wheel.evidence != "weak", numbers(wheel.torch)))
    folder = fill(
        stack.wheel_index, {**facts, **dict(zip(("major", "minor"), series.split("."), strict=False))}
    )
    if folder and not matching and all(numbers(asked) > numbers(wheel.torch) for wheel in table.wheels):
        return Wheel(dotted((*numbers(asked), 0, 0)[:3]), stack.name, series, folder)
    reason = f"torch {asked} has no build for {stack.title} {series}"
    if matching:
        reason += f", only for {', '.join(sorted({wheel.built_for for wheel in matching}, key=numbers))}"
    elif near := nearest_first(asked.lstrip("<>=! "), (wheel.torch for wheel in wheels))[:1]:
        reason = f"the table has no torch {asked} for {stack.title}; did you mean {near[0]}?"
    others = ["torch_cuda"] if matching and stack.name == "cuda" else []
    raise Refusal(reason, stack.name, "torch", *others)
