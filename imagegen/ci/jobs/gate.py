"""A run's results as one report, in which every failure has a cause."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from imagegen.ci.jobs.outcomes import Outcome, outcomes_of
from imagegen.ci.jobs.records import BuildJob, Folder, Result, Run, Status

LAST_LINES = 10
MAX_EXPLAINED = 20
"""Explaining reads the network; the failures after these keep their first error lines."""

Explain = Callable[[Run, BuildJob, str], Sequence[str]]
"""The diagnosis of a failed build's log, or nothing."""


@dataclass(frozen=True)
class Failure:
    """Jobs that failed alike."""

    outcomes: Sequence[Outcome]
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
    outcomes: Sequence[Outcome] = ()
    failures: Sequence[Failure] = ()
    error: str | None = None
    """Why nothing ran."""

    @property
    def passed(self) -> bool:
        return self.error is None and not any(failure.blocks for failure in self.failures)


def report_run(folder: Folder, explain: Explain) -> RunReport:
    if (run := folder.read_run()) is None:
        cause = f"there is no plan in {folder.path}: the plan job was cancelled, timed out or failed early"
        return RunReport("images", error=f"{cause}; see its log")
    if run.error:
        return RunReport(run.matrix, error=run.error)
    outcomes = outcomes_of(run, folder)
    alike: dict[tuple[bool, str, str], list[Outcome]] = {}
    explained = 0
    for outcome in sorted(outcomes, key=lambda outcome: outcome.job.optional):
        if not outcome.has_failed:
            continue
        job, result = outcome.job, outcome.result
        diagnosis: Sequence[str] = ()
        if isinstance(job, BuildJob) and result.status is Status.FAILED and explained < MAX_EXPLAINED:
            explained += 1
            diagnosis = explain(run, job, result.log)
        cause = "\n".join([result.cause or result.status.value, *(diagnosis or _telling_lines(result))])
        alike.setdefault((job.optional, result.status, cause), []).append(outcome)
    return RunReport(run.matrix, outcomes, [Failure(members, key[2]) for key, members in alike.items()])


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
