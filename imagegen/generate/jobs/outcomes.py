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
        """A skipped job has not: the build that it waited for has."""
        return self.result.status not in (Status.PASSED, Status.SKIPPED)

    @property
    def blocks(self) -> bool:
        return self.has_failed and not self.job.optional

    @property
    def kind(self) -> str:
        return "build" if isinstance(self.job, BuildJob) else "test"


def outcomes_of(run: Run, folder: Folder) -> list[JobOutcome]:
    missing = Result(Status.MISSING, cause=_NO_RESULT)
    builds: dict[str, JobOutcome] = {}
    for job in run.builds:
        parents = (builds[key] for key in job.parents.values())
        if unbuilt := next((each.job for each in parents if each.result.status is not Status.PASSED), None):
            result = Result(Status.SKIPPED, cause=f"its parent {unbuilt.title} was not built")
        elif job.refusal:
            result = Result(Status.REFUSED, cause=job.refusal)
        else:
            result = folder.read_result(run, job) or missing
        builds[job.key] = JobOutcome(job, result)
    built = {key for key, outcome in builds.items() if outcome.result.status is Status.PASSED}
    skipped = Result(Status.SKIPPED, cause="its image was not built")
    tests = [
        JobOutcome(job, folder.read_result(run, job) or missing if job.build in built else skipped)
        for job in run.tests
    ]
    return [*builds.values(), *tests]
