"""Failures that rest on what was assumed of a build that nobody named, and so prove nothing."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from imagegen import codes
from imagegen.check.model import Build, CellResult
from imagegen.findings import Finding, Kind, Verdict

_WITHOUT_DEFAULT = re.compile(r"""(?im)^[ \t]*ARG((?:[ \t]+\w+(?:=(?:""|'')?)?)+)[ \t\r]*$""")
_SET_BY_THE_BUILDER = re.compile(r"(TARGET|BUILD)(PLATFORM|OS|ARCH|VARIANT)|BUILDKIT_\w+")
_OTHER_PLATFORM = "linux/arm64"

Check = Callable[[Sequence[Build]], list[CellResult]]


def with_allowances(results: Sequence[CellResult], check: Check) -> list[CellResult]:
    commit = cache(_commit)
    allowed = []
    for result in results:
        if result.verdict is Verdict.FAIL and result.build.by_default:
            result = _with_other_defaults(result, check)
        if ".github" in result.build.source and result.verdict is Verdict.FAIL and commit():
            result = replace(
                result, findings=tuple(_not_pushed_yet(each, commit()) for each in result.findings)
            )
        allowed.append(result)
    return allowed


def _with_other_defaults(result: CellResult, check: Check) -> CellResult:
    """Whoever builds it by hand may choose the platform, and gives values to the ARGs that have none."""
    if any(finding.code == codes.PLATFORM_NOT_FOUND for finding in result.findings):
        (elsewhere,) = check([replace(result.build, platform=_OTHER_PLATFORM)])
        if not any(finding.code == codes.PLATFORM_NOT_FOUND for finding in elsewhere.findings):
            result = elsewhere
    build = result.build
    words = " ".join(_WITHOUT_DEFAULT.findall(build.dockerfile)).split()
    has_default = set(re.findall(r"""(?im)^[ \t]*ARG[ \t]+(\w+)=["']?[^\s"']""", build.dockerfile))
    names = dict.fromkeys(word.partition("=")[0] for word in words)
    open_ones = {
        name: None for name in names if name not in has_default and not _SET_BY_THE_BUILDER.fullmatch(name)
    }
    if result.verdict is not Verdict.FAIL or not open_ones:
        return result
    (given,) = check([replace(build, build_args=open_ones)])
    if given.verdict is Verdict.FAIL:
        return replace(given, build=build)
    first = next(finding for finding in result.findings if finding.kind is Kind.ERROR)
    message = f"with no value for {', '.join(open_ones)}: {first.message.splitlines()[0]}"
    fix = (
        f"check it with `-f {build.path} --build-arg NAME=VALUE`, or put it under `exclude` in imagegen.yaml"
    )
    doubt = Finding(Kind.UNKNOWN, codes.NEEDS_ARGUMENTS, message, first.file, first.line, fix)
    return replace(
        result, findings=(*(each for each in result.findings if each.kind is not Kind.ERROR), doubt)
    )


def _commit() -> str:
    from imagegen.inputs.workflows.git import Git

    return Git(Path()).commit[:7]


def _not_pushed_yet(finding: Finding, commit: str) -> Finding:
    if finding.code != codes.IMAGE_NOT_FOUND or commit not in finding.message:
        return finding
    message = f"{finding.message}\nits tag names this commit, so a run of CI may push it first"
    return replace(finding, kind=Kind.UNKNOWN, message=message, fix=None, repairs=())
