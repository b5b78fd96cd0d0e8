"""Trying the repairs of findings, one at a time, until none is left that does no harm."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from imagegen.check.model import Build, CellResult
from imagegen.errors import InputError
from imagegen.findings import Edit, Finding, Kind
from imagegen.fix.drafts import Drafts, uses
from imagegen.fix.judge import Trial
from imagegen.fix.packages import installs
from imagegen.generate.images.dockerfile import generated_from

MAX_FIXES = 100

Check = Callable[[Sequence[Build]], Sequence[CellResult]]


@dataclass
class Mending:
    drafts: Drafts = field(default_factory=Drafts)
    made: list[Finding] = field(default_factory=list)
    left: dict[tuple[str, int | None], str] = field(default_factory=dict)
    """For each place that has a repair which was not made, the reason."""


def mend(builds: Sequence[Build], wanted: Collection[int], check: Check, allows_unsafe: bool) -> Mending:
    """Repairs the findings of the `wanted` builds, and heeds all the others that use the same files."""
    mender = _Mender(builds, wanted, check, allows_unsafe)
    while len(mender.mending.made) < MAX_FIXES and mender.make_one():
        pass
    return mender.mending


class _Mender:
    def __init__(
        self, builds: Sequence[Build], wanted: Collection[int], check: Check, allows_unsafe: bool
    ) -> None:
        self.mending = Mending()
        self._builds, self._wanted, self._check, self._allows_unsafe = builds, wanted, check, allows_unsafe
        self._results: dict[int, CellResult] = {}

    def make_one(self) -> bool:
        self.mending.left.clear()
        tried: list[Drafts] = []
        for index, result in self._current(self._wanted).items():
            for finding in result.findings:
                if finding.repairs and finding.kind is not Kind.NOTE:
                    if (reason := self._repair(finding, index, tried)) is None:
                        return True
                    self.mending.left.setdefault((finding.file, finding.line), reason)
        return False

    def _repair(self, finding: Finding, index: int, tried: list[Drafts]) -> str | None:
        """Gives the reason if it cannot."""
        build = self._results[index].build
        if finding.file == build.path and (matrix := _rendered_from(build)):
            return f"it is rendered from {matrix}: make the change there, and run `imagegen render`"
        reasons = []
        for trial in self._trials(finding, build):
            if trial.after not in tried:
                tried.append(trial.after)
                if (reason := self._make(trial)) is None:
                    return None
                reasons.append(reason)
        if not self._allows_unsafe and not all(repair.is_safe for repair in finding.repairs):
            reasons.append("its fix changes what you asked for, or a safeguard: add --unsafe-fixes")
        return next(iter(reasons), "the word to change is not written there in a form that can be edited")

    def _trials(self, finding: Finding, build: Build) -> Iterator[Trial]:
        before = self.mending.drafts
        for repair in finding.repairs:
            if not (repair.is_safe or self._allows_unsafe):
                continue
            added: list[tuple[Edit, ...]] = [()]
            if repair.packages:
                added = [(edit,) for edit in installs(repair.packages, finding, build)]
            for edits in (repair.edits + each for each in added):
                if all(_may_edit(edit.file, build) for edit in edits):
                    yield from (
                        Trial(finding, build.path, edits, before, after) for after in before.with_edits(edits)
                    )

    def _make(self, trial: Trial) -> str | None:
        """Gives the reason if it does not."""
        paths = trial.after.changed_since(trial.before)
        affected = [index for index, build in enumerate(self._builds) if _is_affected(build, paths)]
        old = self._current(affected)
        try:
            new = self._checked(affected, trial.after)
        except InputError:
            return "the file could not be read after the edit"
        for index in affected:
            asking = next((each for each in old[index].findings if self._asks_for(trial, each, index)), None)
            if asking and not trial.cures(asking, old[index], new[index]):
                return "the edit did not pass the check"
            if not asking and (harm := trial.harm_to(old[index], new[index])):
                return f"the builds that use this file need different things: {self._builds[index].id} {harm}"
        self._results |= new
        self.mending.drafts = trial.after
        self.mending.made.append(trial.finding)
        return None

    def _asks_for(self, trial: Trial, finding: Finding, index: int) -> bool:
        return any(own.after == trial.after for own in self._trials(finding, self._results[index].build))

    def _current(self, indexes: Collection[int]) -> dict[int, CellResult]:
        self._results |= self._checked([n for n in indexes if n not in self._results], self.mending.drafts)
        return {index: self._results[index] for index in indexes}

    def _checked(self, indexes: Sequence[int], drafts: Drafts) -> dict[int, CellResult]:
        results = self._check([drafts.applied_to(self._builds[index]) for index in indexes])
        return dict(zip(indexes, results, strict=True))


def _is_affected(build: Build, paths: Sequence[str]) -> bool:
    is_own = any(uses(build, path) for path in paths)
    return is_own or any(_is_affected(parent, paths) for parent in build.parents.values())


def _rendered_from(build: Build) -> str | None:
    return generated_from(Path(build.path), build.dockerfile)


def _may_edit(file: str, build: Build) -> bool:
    """Only the build's own files, and not one that is rendered."""
    path = os.path.realpath(file)
    is_rendered = path == os.path.realpath(build.path) and _rendered_from(build)
    return uses(build, path) and Path(path).is_file() and not is_rendered
