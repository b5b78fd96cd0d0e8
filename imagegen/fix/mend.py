"""Trying the repairs of findings, one at a time, until none is left that does no harm."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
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
_FIRST_OTHERS = 5

Check = Callable[[Sequence[Build]], Sequence[CellResult]]


@dataclass
class Mending:
    drafts: Drafts = field(default_factory=Drafts)
    made: list[Finding] = field(default_factory=list)
    left: dict[tuple[str, int | None], str] = field(default_factory=dict)
    """For each place that has a repair which was not made, the reason."""


def mend(builds: Sequence[Build], wanted: Mapping[int, bool], check: Check, allows_unsafe: bool) -> Mending:
    """Repairs the findings of the `wanted` builds, and heeds all the others that use the same files.

    `wanted` tells for each whether it is known to have a repair now.
    """
    mender = _Mender(builds, wanted, check, allows_unsafe)
    while len(mender.mending.made) < MAX_FIXES and mender.make_one():
        pass
    return mender.mending


class _Mender:
    def __init__(
        self, builds: Sequence[Build], wanted: Mapping[int, bool], check: Check, allows_unsafe: bool
    ) -> None:
        self.mending = Mending()
        self._builds, self._wanted, self._check, self._allows_unsafe = builds, wanted, check, allows_unsafe
        self._dockerfiles = {os.path.realpath(build.path) for build in builds}
        self._results: dict[int, CellResult] = {}
        self._refused: dict[tuple[tuple[str, str], ...], tuple[str, list[int]]] = {}
        """For each change that was tried in vain, the reason and the builds that it reaches."""
        self._current([index for index, has_repairs in wanted.items() if has_repairs])

    def make_one(self) -> bool:
        self.mending.left.clear()
        for index in sorted(self._results.keys() & self._wanted):
            for finding in self._results[index].findings:
                if finding.repairs and finding.kind is not Kind.NOTE:
                    if (reason := self._repair(finding, index)) is None:
                        return True
                    self.mending.left.setdefault((finding.file, finding.line), reason)
        return False

    def _repair(self, finding: Finding, index: int) -> str | None:
        """Gives the reason if it cannot."""
        build = self._results[index].build
        if finding.file == build.path and (matrix := _rendered_from(build)):
            return f"it is rendered from {matrix}: make the change there, and run `imagegen render`"
        reasons = []
        for trial in self._trials(finding, build):
            change = tuple((path, trial.after.text(path)) for path in trial.after.changed_since(trial.before))
            if change not in self._refused:
                paths = [path for path, _ in change]
                affected = [n for n, each in enumerate(self._builds) if self._is_affected(each, paths)]
                if (reason := self._make(trial, index, affected)) is None:
                    return None
                self._refused[change] = reason, affected
            reasons.append(self._refused[change][0])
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

    def _make(self, trial: Trial, asker: int, affected: list[int]) -> str | None:
        """Gives the reason if it does not. The builds that are likeliest to object are checked first."""
        path = self._builds[asker].path
        order = sorted(affected, key=lambda index: (index != asker, self._builds[index].path != path))
        results: dict[int, CellResult] = {}
        for batch in (order[:1], order[1:_FIRST_OTHERS], order[_FIRST_OTHERS:]):
            old = self._current(batch)
            try:
                results |= self._checked(batch, trial.after)
            except InputError:
                return "the file could not be read after the edit"
            objections = (self._objection(trial, old[index], results[index]) for index in batch)
            if reason := next(filter(None, objections), None):
                return reason
        self._results |= results
        self._refused = {key: why for key, why in self._refused.items() if results.keys().isdisjoint(why[1])}
        self.mending.drafts = trial.after
        self.mending.made.append(trial.finding)
        return None

    def _objection(self, trial: Trial, old: CellResult, new: CellResult) -> str | None:
        for finding in old.findings:
            if any(own.after == trial.after for own in self._trials(finding, old.build)):
                return None if trial.cures(finding, old, new) else "the edit did not pass the check"
        harm = trial.harm_to(old, new)
        return harm and f"the builds that use this file need different things: {old.build.id} {harm}"

    def _is_affected(self, build: Build, paths: Sequence[str]) -> bool:
        """A Dockerfile does nothing for another build in whose context it lies."""
        own = os.path.realpath(build.path)
        is_used = any(uses(build, path) for path in paths if path == own or path not in self._dockerfiles)
        return is_used or any(self._is_affected(parent, paths) for parent in build.parents.values())

    def _current(self, indexes: Collection[int]) -> dict[int, CellResult]:
        self._results |= self._checked([n for n in indexes if n not in self._results], self.mending.drafts)
        return {index: self._results[index] for index in indexes}

    def _checked(self, indexes: Sequence[int], drafts: Drafts) -> dict[int, CellResult]:
        results = self._check([drafts.applied_to(self._builds[index]) for index in indexes])
        return dict(zip(indexes, results, strict=True))


def _rendered_from(build: Build) -> str | None:
    return generated_from(Path(build.path), build.dockerfile)


def _may_edit(file: str, build: Build) -> bool:
    """Only the build's own files, and not one that is rendered."""
    path = os.path.realpath(file)
    is_rendered = path == os.path.realpath(build.path) and _rendered_from(build)
    return uses(build, path) and Path(path).is_file() and not is_rendered
