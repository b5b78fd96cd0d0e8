"""Whether an edit does harm to a build."""

import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from imagegen import codes
from imagegen.check.model import Build, CellResult
from imagegen.findings import Edit, Finding, Kind, Verdict
from imagegen.fix.drafts import Drafts

_ORDER = list(Verdict)
_VERSION = re.compile(r"[=:<>~]=?\d")


@dataclass(frozen=True)
class Trial:
    """An edit that some builds ask for, to cure a finding."""

    finding: Finding
    dockerfile: str
    """That of the build which has the finding."""
    edits: tuple[Edit, ...]
    before: Drafts
    after: Drafts

    def cures(self, finding: Finding, old: CellResult, new: CellResult) -> bool:
        """For a build that asked. Its failure may have hidden a later one, which is not the edit's fault."""
        is_gone = _gists(new)[_gist(finding)] < _gists(old)[_gist(finding)]
        if not is_gone or _ORDER.index(new.verdict) > _ORDER.index(old.verdict):
            return False
        return not any(
            self._may_have_caused(each) for each in _added(old, new) if each.kind is not Kind.WARNING
        )

    def harm_to(self, old: CellResult, new: CellResult) -> str | None:
        """For a build that did not ask, as words to follow its name."""
        stops_here = [each for each in _stops(old) if _place(each) == _place(self.finding)]
        is_cured = stops_here and not any(each in _stops(new) for each in stops_here)
        gets_further = is_cured or any(each.code == codes.PARENT_FAILED for each in old.findings)
        if any(not gets_further or self._may_have_caused(each) for each in _added(old, new)):
            return "needs another fix there" if stops_here else "would get worse by it"
        if old.dpkg is not None and (lost := _lost(old, new)):
            return f"would get another {lost[0]} by it"
        if self._writes_a_version() and self._is_run_by(old.build) and not (is_cured or self._gets_past(new)):
            return "needs another fix there" if stops_here else "cannot be checked as far as that line"
        return None

    def _may_have_caused(self, finding: Finding) -> bool:
        if finding.code == codes.INVALID_INSTRUCTION != self.finding.code:
            return True
        path = os.path.realpath(finding.file)
        if path == os.path.realpath(self.finding.file) and (finding.line or 0) < (self.finding.line or 0):
            return finding.kind is Kind.ERROR
        # A command put first lets the next one get further, and changes none of its words.
        is_reworded = any(edit.action != "first" for edit in self.edits) and path in self.after.texts
        return is_reworded and finding.line in self.after.lines_written_since(self.before, path)

    def _writes_a_version(self) -> bool:
        def count(drafts: Drafts) -> Counter[str]:
            words = (word for path in self.after.texts for word in drafts.text(path).split())
            return Counter(filter(_VERSION.search, words))

        return bool(count(self.after) - count(self.before))

    def _is_run_by(self, build: Build) -> bool:
        """A file that only lies in a build's context says nothing of that build."""
        file = Path(self.finding.file)
        is_script = self.finding.file != self.dockerfile
        is_same = os.path.realpath(build.path) in (os.path.realpath(file), os.path.realpath(self.dockerfile))
        return is_same or (is_script and file.name in build.dockerfile)

    def _gets_past(self, result: CellResult) -> bool:
        file, line = _place(self.finding)
        stops = [_place(each) for each in _stops(result)]
        return result.dpkg is not None or all(place[0] == file and place[1] > line for place in stops)


def _place(finding: Finding) -> tuple[str, int]:
    return finding.file, finding.line or 0


def _stops(result: CellResult) -> list[Finding]:
    return [finding for finding in result.findings if finding.kind in (Kind.ERROR, Kind.UNKNOWN)]


def _gist(finding: Finding) -> tuple[str, ...]:
    """What stays the same when lines move."""
    return finding.kind, finding.code, finding.file, re.sub(r"\bline \d+", "", finding.message)


def _gists(result: CellResult) -> Counter[tuple[str, ...]]:
    return Counter(_gist(finding) for finding in result.findings if finding.kind is not Kind.NOTE)


def _added(old: CellResult, new: CellResult) -> list[Finding]:
    added = _gists(new) - _gists(old)
    return [finding for finding in new.findings if _gist(finding) in added]


def _lost(old: CellResult, new: CellResult) -> list[str]:
    lost = [name for name, version in old.packages.items() if new.packages.get(name) != version]
    for place, packages in old.python.items():
        now = {name: version for each in new.python.values() for name, version in each.items()}
        now |= new.python.get(place, {})
        lost += [name for name, version in packages.items() if now.get(name) != version]
    return lost + sorted(new.removed - old.removed)
