"""The table as people read it: sheets of rows, narrowed by axis values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from imagegen.table.libraries import fitting_builds
from imagegen.table.model import AUTO, NONE, Release
from imagegen.table.pypi import pypi_packages
from imagegen.table.releases import LATEST
from imagegen.table.rows import PYPI_COLUMNS, RELEASE_COLUMNS, pypi_rows, release_rows
from imagegen.table.rules import in_words, limits
from imagegen.table.table import Table
from imagegen.table.versions import minor_of, numbers, satisfies

Row = Mapping[str, str]


class View(NamedTuple):
    table: Table
    asked: Mapping[str, str]
    releases: Sequence[Release]
    """Those that go with what is asked."""

    def wants(self, axis: str, value: str) -> bool:
        wanted = self.asked.get(axis, AUTO)
        return wanted in (AUTO, NONE, LATEST) or satisfies(value, wanted.partition("-")[0])

    @property
    def minors(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys((row.stack, minor_of(row.version)) for row in self.releases))


def _releases(view: View) -> Iterator[Row]:
    shown = [_with_libraries_only(view.table, row) for row in view.releases]
    for cells in release_rows(shown):
        yield dict(zip(RELEASE_COLUMNS, cells, strict=True))


def _with_libraries_only(table: Table, row: Release) -> Release:
    """Without the versions of the toolkit's own parts, which nobody chooses."""
    stack = table.stacks[row.stack]
    own = {
        key
        for layer in stack.layers
        for deb in layer.packages
        for key in row.contents
        if f"{{{key}}}" in deb.version
    }
    return row._replace(contents={key: value for key, value in row.contents.items() if key not in own})


def _limits(view: View, values: Mapping[str, str], axes: Sequence[str]) -> Row:
    return {axis: "; ".join(limits(view.table, values, axis)) for axis in axes}


def _toolchains(view: View) -> Iterator[Row]:
    for stack, minor in view.minors:
        found = _limits(view, {stack: minor}, sorted(view.table.axes))
        if any(found.values()):
            yield {"stack": stack, "version": minor, **found}


def _builds(view: View) -> Iterator[Row]:
    table = view.table
    fitting = {
        build
        for stack, minor in view.minors
        for library in table.stacks[stack].libraries.values()
        for build in fitting_builds(table, library, minor)
    }
    named = view.asked.keys() & {build.library for build in table.builds}
    for build in sorted(fitting, key=lambda build: (build.library, numbers(build.deb), build[1:3])):
        if (not named or build.library in named) and view.wants(build.library, build.version):
            yield {
                "library": build.library,
                "version": build.deb,
                "for": build.built_for,
                "seen": " ".join(sorted(build.seen)),
                "evidence": build.evidence,
                "source": build.source,
            }


def _wheels(view: View) -> Iterator[Row]:
    minors = view.minors
    for wheel in view.table.wheels:
        if (wheel.stack, minor_of(wheel.built_for)) in minors and view.wants("torch", wheel.torch):
            needs = _limits(view, {"torch": wheel.torch, wheel.stack: wheel.built_for}, ["python"])
            yield {
                "torch": wheel.torch,
                "stack": wheel.stack,
                "for": wheel.built_for,
                "index": wheel.folder,
                **needs,
                "torchvision": wheel.torchvision,
                "torchaudio": wheel.torchaudio,
                "evidence": wheel.evidence,
                "source": wheel.source,
            }


def _pypi(view: View) -> Iterator[Row]:
    axes = pypi_packages(view.table)
    named = view.asked.keys() & axes.values()
    published = (
        row
        for row in view.table.pypi.values()
        if not named or (axes.get(row.package) in named and view.wants(axes[row.package], row.version))
    )
    for cells in pypi_rows(published):
        yield dict(zip(PYPI_COLUMNS, cells, strict=True))


def _ubuntu(view: View) -> Iterator[Row]:
    used = {row.ubuntu for row in view.releases}
    for ubuntu in (ubuntu for ubuntu in view.table.ubuntu.values() if ubuntu.version in used):
        yield {key: getattr(ubuntu, key) for key in ("version", "codename", "gcc", "python", "apt", "source")}


def _rules(view: View) -> Iterator[Row]:
    def words(conditions: Mapping[str, str]) -> str:
        return "; ".join(f"{axis} {in_words(condition)}" for axis, condition in conditions.items())

    for rule in view.table.rules:
        about = view.asked.keys() & {*rule.when, *rule.require}
        exact = (axis for axis in about & rule.when.keys() if numbers(view.asked[axis]))
        if not view.asked or (about and all(satisfies(view.asked[axis], rule.when[axis]) for axis in exact)):
            yield {
                "rule": rule.name,
                "when": words(rule.when),
                "require": words(rule.require),
                "severity": rule.kind.value,
                "reason": rule.reason,
                "source": rule.source,
            }


class Sheet(NamedTuple):
    title: str
    rows: Callable[[View], Iterator[Row]]


SHEETS = {
    "releases": Sheet("Releases and their images", _releases),
    "toolchains": Sheet("Drivers, compilers and GPU targets", _toolchains),
    "builds": Sheet("Library builds", _builds),
    "wheels": Sheet("PyTorch wheels", _wheels),
    "pypi": Sheet("Releases on PyPI, which show no .deb or image", _pypi),
    "ubuntu": Sheet("Ubuntu", _ubuntu),
    "rules": Sheet("Rules", _rules),
}
