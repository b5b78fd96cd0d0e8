"""A run's results as one report, in which every failure has a cause."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from imagegen import codes
from imagegen.check.model import Build
from imagegen.errors import ImagegenError
from imagegen.explain.diagnose import explain_log
from imagegen.findings import Kind
from imagegen.generate.jobs.outcomes import JobOutcome, outcomes_of
from imagegen.generate.jobs.parents import arguments_of
from imagegen.generate.jobs.records import BuildJob, Folder, Result, Run, Status
from imagegen.net.network import Network
from imagegen.report.groups import lines_of

LAST_LINES = 10
MAX_EXPLAINED = 20
"""Explaining reads the network; the failures after these keep their first error lines."""


@dataclass(frozen=True)
class Failure:
    """Jobs that failed alike."""

    outcomes: Sequence[JobOutcome]
    cause: str

    @property
    def blocks(self) -> bool:
        return self.outcomes[0].blocks

    @property
    def status(self) -> str:
        return self.outcomes[0].result.status.value


@dataclass(frozen=True)
class RunReport:
    matrix: str
    outcomes: Sequence[JobOutcome] = ()
    failures: Sequence[Failure] = ()
    error: str | None = None
    """Why nothing ran."""
    left_out: Sequence[str] = ()

    @property
    def has_failed(self) -> bool:
        return self.error is not None or any(failure.blocks for failure in self.failures)

    @property
    def passed(self) -> bool:
        return not self.has_failed and not self.left_out


def report_run(folder: Folder, network: Network) -> RunReport:
    if (run := folder.read_run()) is None:
        cause = f"there is no plan in {folder.path}: the plan job was cancelled, timed out or failed early"
        return RunReport("images", error=f"{cause}; see its log")
    if run.error:
        return RunReport(run.matrix, error=run.error)
    outcomes = outcomes_of(run, folder)
    alike: dict[tuple[bool, str, str], list[JobOutcome]] = {}
    explained = 0
    for outcome in sorted(outcomes, key=lambda outcome: outcome.job.optional):
        if not outcome.has_failed:
            continue
        job, result = outcome.job, outcome.result
        diagnosis: Sequence[str] = ()
        if isinstance(job, BuildJob) and result.status is Status.FAILED and explained < MAX_EXPLAINED:
            explained += 1
            diagnosis = _diagnosis(folder, run, job, result.log, network)
        cause = "\n".join([result.cause or result.status.value, *(diagnosis or _telling_lines(result))])
        alike.setdefault((job.optional, result.status, cause), []).append(outcome)
    failures = [Failure(members, key[2]) for key, members in alike.items()]
    return RunReport(run.matrix, outcomes, failures, left_out=run.left_out)


def _diagnosis(folder: Folder, run: Run, job: BuildJob, log: str, network: Network) -> list[str]:
    """Nothing when the log shows no kind of failure that `explain` knows."""
    if job.parents and not run.push:
        return []  # No registry has the image that it was built on.
    arguments = arguments_of(folder, run, job)
    build = Build(
        job.title, job.text, job.dockerfile, job.platform, {}, Path(job.context), arguments, job.target
    )
    try:
        results = explain_log(log, network.with_mirrors(run.mirrors), builds=[build])
    except ImagegenError:
        return []
    errors = (f for result in results for f in result.findings if f.kind is Kind.ERROR)
    return list(lines_of(error for error in errors if error.code != codes.BUILD_FAILED))


def _telling_lines(result: Result) -> list[str]:
    """Of a job that hung, the last lines tell where; an early error that it went on from does not."""
    if result.errors and result.status is Status.FAILED:
        return list(result.errors)
    last = [line[:500] for line in result.log.split("\n") if line.strip()][-LAST_LINES:]
    if last:
        return ["its last lines:", *(f"  {line}" for line in last)]
    return (
        ["it printed nothing"]
        if result.status in (Status.FAILED, Status.TIMED_OUT) and result.seconds
        else []
    )
