"""Checking the build that a log describes."""

from collections.abc import Mapping
from dataclasses import replace

from imagegen import codes
from imagegen.check.checker import check_builds
from imagegen.check.model import Build, CellResult
from imagegen.errors import InputError
from imagegen.explain.log import BuildLog, read_log
from imagegen.explain.recover import Recovered, recover
from imagegen.explain.stages import base_of, failed_step, guess_base
from imagegen.findings import Finding, Kind, Verdict
from imagegen.net.failures import redact
from imagegen.net.network import Network

_QUOTED_ERRORS = 8
_STATUSES_OF_APT = (None, 100, 123)
"""xargs turns apt's 100 into 123."""


def explain_log(
    text: str,
    network: Network,
    *,
    name: str = "log",
    base: str | None = None,
    platform: str | None = None,
    build_args: Mapping[str, str] | None = None,
    build: Build | None = None,
) -> CellResult | None:
    """None when the log shows no failed build step. `build` is the build itself, where the caller has it."""
    log = read_log(text)
    if log.command is None and log.missing_image is None:
        return None
    if build:
        return _or_not_reproduced(check_builds([build], network)[0], log, name)
    step = failed_step(log)
    platform = platform or (step and step.platform) or log.platform or "linux/amd64"
    values = {**log.build_args, **({"job": ", ".join(log.title_values)} if log.title_values else {})}
    cell = Build("failed-step", "", name, platform, values, is_fragment=True)
    if not (base := base or base_of(log)):
        asking = replace(cell, dockerfile="FROM scratch", findings=(_base_needed(log, name),))
        return check_builds([asking], network)[0]
    recovered = recover(log, base, build_args or {})
    try:
        cell = replace(cell, dockerfile=recovered.dockerfile, build_args=recovered.build_args)
        (result,) = check_builds([cell], network)
    except InputError as error:
        raise InputError(f"the steps that it shows cannot be read: {error.cause}", name, log.line) from None
    findings = [_placed(finding, recovered, log, name) for finding in result.findings]
    if not recovered.is_whole and result.verdict is Verdict.FAIL:
        findings = [_held_against_log(finding, log) for finding in findings]
        message = "the log does not show every earlier step, so the step was tried on the base image as it is"
        findings.append(Finding(Kind.NOTE, codes.STEPS_MISSING, message, name, log.line))
    return _or_not_reproduced(replace(result, findings=tuple(findings), changes={}), log, name)


def _base_needed(log: BuildLog, name: str) -> Finding:
    message = "the log does not name the base image, and the cause usually lies in what that holds"
    fix = "pass --base IMAGE"
    if guess := guess_base(log):
        fix += f"; the job's title suggests --base {guess}"
    return Finding(Kind.UNKNOWN, codes.BASE_NEEDED, message, name, log.line, fix)


def _held_against_log(finding: Finding, log: BuildLog) -> Finding:
    """A step that the log lacks may have added the source, and the exit code tells whether apt failed."""
    if (
        finding.code in (codes.PACKAGE_NOT_FOUND, codes.VERSION_NOT_FOUND)
        and log.status not in _STATUSES_OF_APT
    ):
        message = f"{finding.message}\nbut the step ended with exit code {log.status}, which is not apt's"
        return replace(finding, kind=Kind.UNKNOWN, message=message, fix=None)
    return finding


def _placed(finding: Finding, recovered: Recovered, log: BuildLog, name: str) -> Finding:
    """In the real Dockerfile where the log quotes it, and otherwise on the log's own line."""
    if finding.code == codes.UNKNOWN_WORD:
        finding = replace(finding, fix="pass the value with --build-arg NAME=VALUE")
    if log.excerpt and finding.line and finding.line >= recovered.failed_line:
        line = min(log.excerpt) + finding.line - recovered.failed_line
        return replace(finding, file=log.dockerfile or "Dockerfile", line=line)
    return replace(finding, file=name, line=log.line)


def _or_not_reproduced(result: CellResult, log: BuildLog, name: str) -> CellResult:
    if result.verdict is Verdict.FAIL:
        return result
    said = [f"  {redact(line)}" for line in dict.fromkeys(log.apt_errors)][:_QUOTED_ERRORS]
    cause = (
        "the repositories may have changed since; apt said:" if said else "the log shows no error of apt's"
    )
    outcome = "passes today" if result.verdict is Verdict.OK else "could not be made to fail"
    message = "\n".join([f"as far as apt goes, this step {outcome}: {cause}", *said])
    return result.extended([Finding(Kind.UNKNOWN, codes.NOT_REPRODUCED, message, name, log.line)])
