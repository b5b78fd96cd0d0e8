"""Joining what a log proves with the deeper cause, where the check can reproduce the failure."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from imagegen import codes
from imagegen.check.checker import check_builds
from imagegen.check.model import Build, CellResult
from imagegen.errors import InputError
from imagegen.explain.account import Account, account_of
from imagegen.explain.failure import Failure
from imagegen.explain.locate import Match, matches_of
from imagegen.explain.log import read_failures
from imagegen.explain.recover import recover
from imagegen.explain.stages import base_of, guess_base
from imagegen.findings import LIVE, Evidence, Finding, Kind, Verdict
from imagegen.image.reference import short_name
from imagegen.matrix.values import unique_names
from imagegen.net.network import Network

_MAX_BUILDS_TRIED = 6
_STATUSES_OF_APT = (None, 100, 123)
"""xargs turns apt's 100 into 123."""


@dataclass(frozen=True)
class Hints:
    """What the user says of the build, over what the log does."""

    base: str | None = None
    platform: str | None = None
    build_args: Mapping[str, str] = field(default_factory=dict)


def explain_log(
    text: str,
    network: Network,
    name: str = "",
    hints: Hints | None = None,
    builds: Sequence[Build] = (),
) -> list[CellResult]:
    """A failed result for each failure that the log shows. `builds` are those that it may be a log of."""
    hints = hints or Hints()
    results = [_Diagnosis(failure, network, name, hints).result(builds) for failure in read_failures(text)]
    ids = unique_names([result.build.id for result in results])
    return [replace(each, build=replace(each.build, id=id)) for each, id in zip(results, ids, strict=True)]


class _Diagnosis:
    def __init__(self, failure: Failure, network: Network, name: str, hints: Hints) -> None:
        self._failure, self._network, self._name, self._hints = failure, network, name, hints
        self._account = account_of(failure, name)
        self._place = (name, failure.line)
        if failure.excerpt:
            self._place = (failure.dockerfile or "Dockerfile", min(failure.excerpt))
        job = ", ".join(failure.title_values) or failure.job
        values = {**failure.setting.build_args, **({"job": job} if job else {})}
        platform = hints.platform or failure.platform or "linux/amd64"
        build = Build("failed-step", "", name, platform, values, is_fragment=True)
        self._unchecked = CellResult(build, evidence=Evidence("table") if network.offline else LIVE)

    def result(self, builds: Sequence[Build]) -> CellResult:
        wanted = (build for build in builds if self._hints.platform in (None, build.platform))
        if matches := matches_of(self._failure, wanted):
            self._place = (matches[0].build.path, matches[0].step.line)
            if len({match.build.id for match in matches}) == 1:
                self._unchecked = replace(self._unchecked, build=matches[0].build)
        reading = self._account.reading
        if not self._failure.is_in_a_build or (reading and not reading.cause.checked):
            return self._from_the_log(self._unchecked)
        return self._in_the_repository(matches[:_MAX_BUILDS_TRIED]) if matches else self._recovered()

    def _in_the_repository(self, matches: Sequence[Match]) -> CellResult:
        unconfirmed = self._unchecked
        for build, step in matches:
            try:
                given = replace(build, build_args={**build.build_args, **self._hints.build_args})
                (result,) = check_builds([given], self._network)
            except InputError:
                continue
            lines = range(step.line, step.line + len(step.written))
            own = [each for each in result.findings if each.file != build.path or each.line in lines]
            if causes := _causes_among(own, self._account):
                return self._reproduced(result, causes)
            unconfirmed = replace(result, build=self._unchecked.build)
        passes = "the check passes this step today; the repositories or the base may have changed since"
        return self._from_the_log(unconfirmed, *self._remarks_on(unconfirmed, passes))

    def _recovered(self) -> CellResult:
        failure, reading = self._failure, self._account.reading
        is_about_an_image = bool(
            reading and reading.cause.code in (codes.IMAGE_NOT_FOUND, codes.PLATFORM_NOT_FOUND)
        )
        if failure.command is None and not is_about_an_image:
            return self._from_the_log(self._unchecked)
        named = reading.subject if reading and is_about_an_image and " " not in reading.subject else None
        if not (base := self._hints.base or named or base_of(failure)):
            return self._from_the_log(self._unchecked, self._base_needed())
        recovered = recover(failure, base, self._hints.build_args)
        build = replace(
            self._unchecked.build, dockerfile=recovered.dockerfile, build_args=recovered.build_args
        )
        try:
            (result,) = check_builds([build], self._network)
        except InputError:
            return self._from_the_log(self._unchecked)
        file, line = self._place
        own = [
            replace(each, file=file, line=line + offset * bool(failure.excerpt), repairs=())
            for each in result.findings
            if (offset := (each.line or 0) - recovered.failed_line) >= 0
        ]
        if not (causes := _causes_among(own, self._account)):
            passes = "the check does not find this failure in what the log shows of the build"
            return self._from_the_log(result, *self._remarks_on(result, passes))
        if not recovered.is_whole:
            message = (
                "the log does not show every earlier step, so the step was tried on the base image as it is"
            )
            causes.append(Finding(Kind.NOTE, codes.STEPS_MISSING, message, self._name, failure.line))
        return self._reproduced(result, causes)

    def _reproduced(self, result: CellResult, causes: Sequence[Finding]) -> CellResult:
        first, *others = causes
        fix = first.fix or self._account.finding(*self._place).fix
        first = replace(first, message=f"{first.message}\n{self._account.evidence}", fix=fix)
        return CellResult(result.build, (first, *others), result.evidence)

    def _from_the_log(self, result: CellResult, *notes: Finding) -> CellResult:
        return CellResult(result.build, (self._account.finding(*self._place), *notes), result.evidence)

    def _base_needed(self) -> Finding:
        message = "the log does not name the base image, and a deeper cause may lie in what that holds"
        fix = "run this inside the repository, or pass --base IMAGE"
        if guess := guess_base(self._failure):
            fix += f"; the job's title suggests --base {guess}"
        return Finding(Kind.NOTE, codes.BASE_NEEDED, message, self._name, self._failure.line, fix)

    def _remarks_on(self, result: CellResult, if_it_passes: str) -> list[Finding]:
        """Only a failure of apt's is one that the check should have found, had nothing changed."""
        if self._failure.status != 100 or result is self._unchecked:
            return []
        shadowed = [each for each in result.findings if each.code == codes.ARG_SHADOWS_ENV]
        if shadowed and self._failure.step and not self._failure.step.is_expanded:
            # The check follows BuildKit, and this log is from a builder that keeps the ENV.
            return [replace(each, file=self._place[0], line=self._place[1], repairs=()) for each in shadowed]
        code, fix = codes.NOT_REPRODUCED, None
        if doubt := next((each for each in result.findings if each.kind is Kind.UNKNOWN), None):
            message, fix = f"the check could not look for a deeper cause: {doubt.message}", doubt.fix
            if doubt.code == codes.UNKNOWN_WORD:
                code, fix = doubt.code, "pass the value with --build-arg NAME=VALUE"
        elif result.verdict is Verdict.OK:
            message = if_it_passes
        else:
            return []
        return [Finding(Kind.NOTE, code, message, self._name, self._failure.line, fix)]


def _causes_among(findings: Iterable[Finding], account: Account) -> list[Finding]:
    """The check's errors, if they tell of the same failure as the log, and not of another."""
    errors = [finding for finding in findings if finding.kind is Kind.ERROR]
    reading, status = account.reading, account.failure.status
    if reading and reading.subject:
        subject = short_name(reading.subject).lstrip("/").lower()
        errors.sort(key=lambda error: subject not in error.message.lower())
        return errors if errors and subject in errors[0].message.lower() else []
    of_apt = codes.of_topic("apt")
    is_apts = any(error.code in of_apt for error in errors)
    log_blames_apt = reading and reading.cause.code in of_apt
    return [] if is_apts and not log_blames_apt and status not in _STATUSES_OF_APT else errors
