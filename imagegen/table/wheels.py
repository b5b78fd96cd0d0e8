"""From what a matrix asks for to PyTorch's wheels."""

from imagegen.table.facts import Facts, fill
from imagegen.table.model import AUTO, Stack, Wheel
from imagegen.table.releases import LATEST
from imagegen.table.rules import Refusal
from imagegen.table.table import Table
from imagegen.table.versions import in_full, is_range, minor_of, nearest_first, numbers, satisfies

COMPANIONS = ("torchvision", "torchaudio")


def pick_wheel(table: Table, stack: Stack, asked: str, facts: Facts, built_for: str | None) -> Wheel:
    """`built_for` is another release than the image's, or `auto` for the newest that is no newer.

    A wheel without a source is one that the table neither has nor rules out.
    """
    series = minor_of(built_for if built_for and built_for != AUTO else facts["version"])
    wheels = [wheel for wheel in table.wheels if wheel.stack == stack.name]
    matching = [wheel for wheel in wheels if asked in (LATEST, AUTO) or satisfies(wheel.torch, asked)]
    if built_for == AUTO:
        like = matching or [wheel for wheel in wheels if minor_of(wheel.torch) == minor_of(asked)]
        older = [minor_of(each.built_for) for each in like if numbers(each.built_for)[:2] <= numbers(series)]
        series = max(older, key=numbers, default=series)
    if fitting := [wheel for wheel in matching if minor_of(wheel.built_for) == series]:
        return max(fitting, key=lambda wheel: (wheel.evidence != "weak", numbers(wheel.torch)))
    axes = (stack.name, "torch", *(["torch_cuda"] if matching and stack.name == "cuda" else []))
    only_for = ", ".join(sorted({wheel.built_for for wheel in matching}, key=numbers))
    instead = f", only for {only_for}" if only_for else ""
    major, _, minor = series.partition(".")
    folder = fill(stack.wheel_index, {**facts, "major": major, "minor": minor})
    if not folder or not numbers(asked):
        raise Refusal(f"the table has no torch {asked} for {stack.title} {series}{instead}", *axes)
    released = [version for version in table.on_pypi("torch") if satisfies(version, asked)]
    known = [wheel.torch for wheel in matching] or released
    torch = max(known, key=numbers, default=in_full(asked))
    if not known and (source := table.pypi_rules_out("torch", torch)):
        near = nearest_first(asked, table.on_pypi("torch"))[0]
        raise Refusal(f"there is no torch {asked} (source: {source}); did you mean {near}?", *axes)
    if source := rules_out(table, stack, torch, series):
        cause = f"torch {asked} has no build for {stack.title} {series}{instead} (source: {source})"
        raise Refusal(cause, *axes)
    return Wheel(
        torch, stack.name, series, folder, _torchvision(table, torch), _torchaudio(table, torch, folder)
    )


def rules_out(table: Table, stack: Stack, torch: str, series: str) -> str | None:
    """The source by which there is no such build, given that the table has no row for it."""
    listing, oldest = table.complete.get(("torch", "")), table.oldest(stack)[:2]
    if listing and numbers(torch) <= numbers(listing.through) and numbers(series) >= oldest:
        return listing.source
    # PyTorch names the CUDA and ROCm releases of each minor release. It has added builds between them
    # without a word, but only to an index that it already had.
    listed = [wheel for wheel in table.wheels if wheel.stack == stack.name and wheel.evidence == "listing"]
    if not (siblings := [wheel for wheel in listed if minor_of(wheel.torch) == minor_of(torch)]):
        return None
    named = sorted(numbers(wheel.built_for)[:2] for wheel in siblings)
    if numbers(series) > named[-1]:
        is_possible = all(wheel.torch != torch for wheel in siblings)
    else:
        is_possible = numbers(series) >= named[0] and any(minor_of(w.built_for) == series for w in listed)
    return None if is_possible else siblings[0].source.partition("; ")[0]


def torch_requirement(requires: tuple[str, ...]) -> str:
    """The condition on torch among a package's requirements, such as `==2.12.0`."""
    conditions = (text.removeprefix("torch") for text in requires)
    return next((text for text in conditions if is_range(text) or text.startswith("==")), "")


def _torchvision(table: Table, torch: str) -> str:
    """One that is known to be made for this release. An open range does not show that an index has it."""
    versions = [wheel.torchvision for wheel in table.wheels if wheel.torch == torch]
    for version, row in table.on_pypi("torchvision").items():
        condition = torch_requirement(row.requires)
        if minor_of(condition.lstrip("<>=")) == minor_of(torch) and satisfies(torch, condition):
            versions.append(version)
    return max(versions, key=numbers, default="")


def _torchaudio(table: Table, torch: str, folder: str) -> str:
    """Once it came with each release, under the same number. Since then one version serves many."""
    for wheel in table.wheels:
        serves_many = numbers(wheel.torchaudio)[:2] < numbers(wheel.torch)[:2]
        is_beside = wheel.folder == folder and minor_of(wheel.torch) == minor_of(torch)
        if wheel.torchaudio and (is_beside if serves_many else wheel.torch == torch):
            return wheel.torchaudio
    return ""
