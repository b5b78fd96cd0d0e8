"""What became of each planned job. One that left no result has an outcome too."""

from dataclasses import dataclass

from imagegen.generate.jobs.records import BuildJob, Folder, Job, Result, Run, Status

_NO_RESULT = (
    "the job left no result: it was cancelled, lost its runner, passed GitHub's own time limit, "
    "or failed in a step before imagegen's; see its log"
)


@dataclass(frozen=True)
class JobOutcome:
    job: Job
    result: Result

    @property
    def has_failed(self) -> bool:
        """A skipped test has not: its build has."""
        return self.result.status not in (Status.PASSED, Status.SKIPPED)

    @property
    def blocks(self) -> bool:
        return self.has_failed and not self.job.optional

    @property
    def kind(self) -> str:
        return "build" if isinstance(self.job, BuildJob) else "test"


def outcomes_of(run: Run, folder: Folder) -> list[JobOutcome]:
    missing = Result(Status.MISSING, cause=_NO_RESULT)
    builds = {
        job.key: JobOutcome(
            job,
            Result(Status.REFUSED, cause=job.refusal)
            if job.refusal
            else folder.read_result(run, job) or missing,
        )
        for job in run.builds
    }
    skipped = Result(Status.SKIPPED, cause="its image was not built")
    tests = [
        JobOutcome(job, skipped if builds[job.build].has_failed else folder.read_result(run, job) or missing)
        for job in run.tests
    ]
    return [*builds.values(), *tests]
