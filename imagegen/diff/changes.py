"""What differs between two results of one build."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

from imagegen.check.graph import StageGraph
from imagegen.check.model import Build, CellResult
from imagegen.diff.pairs import paired
from imagegen.errors import InputError
from imagegen.findings import Kind, Verdict
from imagegen.machine.marked import shown


class Aspect(StrEnum):
    VERDICT = "verdict"
    BASE = "base"
    TAG = "tag"
    ARGUMENT = "argument"
    APT = "apt"
    PYTHON = "python"
    STEPS = "steps"


class Change(NamedTuple):
    aspect: Aspect
    name: str
    old: str | None
    """None where there was none. An empty text is a version that is not known."""
    new: str | None
    old_name: str = ""
    """For a package with a version in its name."""
    is_asked_for: bool = True
    """False for a package that comes with the base image."""


class Pair(NamedTuple):
    old: CellResult
    new: CellResult
    changes: list[Change]

    @property
    def has_packages(self) -> bool:
        return self.old.dpkg is not None and self.new.dpkg is not None


@dataclass
class Difference:
    ref: str
    commit: str
    added: list[CellResult]
    removed: list[CellResult]
    pairs: list[Pair]
    notes: list[str] = field(default_factory=list)

    @property
    def changed(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.changes]


def difference(ref: str, commit: str, old: Sequence[CellResult], new: Sequence[CellResult]) -> Difference:
    pairs = paired([result.build for result in old], [result.build for result in new])
    kept = set(pairs.values())
    return Difference(
        ref,
        commit,
        [result for position, result in enumerate(new) if position not in pairs],
        [result for position, result in enumerate(old) if position not in kept],
        [_pair(old[was], new[now]) for now, was in sorted(pairs.items())],
    )


def verdict_with_cause(result: CellResult) -> str:
    causes = (each for kind in (Kind.ERROR, Kind.UNKNOWN) for each in result.findings if each.kind is kind)
    return f"{result.verdict} ({cause.code})" if (cause := next(causes, None)) else result.verdict


def tags_of(build: Build) -> list[str]:
    return [shown(tag) for tag in build.tags]


def _pair(old: CellResult, new: CellResult) -> Pair:
    pair = Pair(old, new, changes := [])
    was, now = verdict_with_cause(old), verdict_with_cause(new)
    if old.verdict is not new.verdict or (new.verdict is Verdict.FAIL and was != now):
        changes.append(Change(Aspect.VERDICT, "", was, now))
    changes += _of_lists(Aspect.BASE, _bases(old.build), _bases(new.build))
    changes += _of_lists(Aspect.TAG, tags_of(old.build), tags_of(new.build))
    if not new.build.matrix:
        said = {(change.old, change.new) for change in changes}
        arguments = _of_mappings(Aspect.ARGUMENT, _arguments(old.build), _arguments(new.build))
        changes += [change for change in arguments if (change.old, change.new) not in said]
    if pair.has_packages:
        asked = old.packages.keys() | new.packages.keys() | old.removed | new.removed
        moved = _with_renames(list(_of_mappings(Aspect.APT, _installed(old), _installed(new))))
        changes += (each._replace(is_asked_for=bool(asked & {each.name, each.old_name})) for each in moved)
        changes += _of_mappings(Aspect.PYTHON, _python(old), _python(new))
    if not changes and _steps(old.build) != _steps(new.build):
        changes.append(Change(Aspect.STEPS, new.build.matrix or new.build.path, "", ""))
    return pair


def _of_lists(aspect: Aspect, old: Sequence[str], new: Sequence[str]) -> Iterator[Change]:
    gone, come = [each for each in old if each not in new], [each for each in new if each not in old]
    return (Change(aspect, "", was, now) for was, now in zip_longest(gone, come))


def _of_mappings(aspect: Aspect, old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[Change]:
    names = sorted(name for name in {*old, *new} if old.get(name) != new.get(name))
    return (Change(aspect, name, old.get(name), new.get(name)) for name in names)


def _with_renames(changes: list[Change]) -> list[Change]:
    """libcublas-12-4 and libcublas-12-6 are one package that moved."""
    gone = {re.sub(r"\d+", "", change.name): change for change in changes if change.new is None}
    renamed = {}
    for change in changes:
        if change.old is None and (was := gone.pop(re.sub(r"\d+", "", change.name), None)):
            renamed[change] = change._replace(old=was.old, old_name=was.name)
    old_names = {change.old_name for change in renamed.values()}
    return [renamed.get(change, change) for change in changes if change.name not in old_names]


def _bases(build: Build) -> list[str]:
    try:
        return [shown(name) for name in StageGraph(build).images]
    except InputError:
        return []


def _arguments(build: Build) -> dict[str, str]:
    return {name: shown(value or "") for name, value in build.build_args.items()}


def _installed(result: CellResult) -> dict[str, str]:
    return {name: package.version for name, package in result.dpkg.installed.items()} if result.dpkg else {}


def _python(result: CellResult) -> dict[str, str]:
    """An environment is named only where there are several."""
    return {
        f"{name} in {place}" if len(result.python) > 1 else name: version
        for place, packages in result.python.items()
        for name, version in packages.items()
    }


def _steps(build: Build) -> list[str]:
    lines = (line.strip() for line in build.dockerfile.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]
