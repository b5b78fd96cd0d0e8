"""Failures that rest on what was assumed of a build that nobody named, and so prove nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from imagegen import codes
from imagegen.check.model import Build, CellResult
from imagegen.findings import Finding, Kind, Verdict

_OTHER_PLATFORM = "linux/arm64"

Check = Callable[[Sequence[Build]], list[CellResult]]


def with_allowances(results: Sequence[CellResult], check: Check) -> list[CellResult]:
    commit = cache(_commit)
    allowed = []
    for result in results:
        if result.build.by_default and _lacks_platform(result):
            result = _on_its_bases_platform(result, check)
        if result.build.workflow and result.verdict is Verdict.FAIL and commit():
            result = replace(
                result, findings=tuple(_not_pushed_yet(each, commit()) for each in result.findings)
            )
        allowed.append(result)
    return allowed


def _on_its_bases_platform(result: CellResult, check: Check) -> CellResult:
    """Whoever builds it by hand chooses the platform."""
    (elsewhere,) = check([replace(result.build, platform=_OTHER_PLATFORM)])
    return result if _lacks_platform(elsewhere) else elsewhere


def _lacks_platform(result: CellResult) -> bool:
    return any(finding.code == codes.PLATFORM_NOT_FOUND for finding in result.findings)


def _commit() -> str:
    from imagegen.inputs.workflows.git import Git

    return Git(Path()).commit[:7]


def _not_pushed_yet(finding: Finding, commit: str) -> Finding:
    if finding.code != codes.IMAGE_NOT_FOUND or commit not in finding.message:
        return finding
    message = f"{finding.message}\nits tag names this commit, so a run of CI may push it first"
    return replace(finding, kind=Kind.UNKNOWN, message=message, fix=None, repairs=())
