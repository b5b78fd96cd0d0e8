"""The plan of a run and the result of each job, as the JSON files that travel between jobs as artifacts."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from imagegen.errors import InputError
from imagegen.files import read_text, write_atomically

FORMAT = 1
MAX_RECORD_BYTES = 128 * 1024 * 1024


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    TIMED_OUT = "timed out"
    CANCELLED = "cancelled"
    REFUSED = "failed the check"
    SKIPPED = "skipped"
    MISSING = "no result"


@dataclass(frozen=True, kw_only=True)
class Job:
    key: str
    """Unique in the run, and safe as the name of a file or an artifact."""
    title: str
    runner: Sequence[str]
    timeout_seconds: int
    optional: bool


@dataclass(frozen=True, kw_only=True)
class BuildJob(Job):
    labels: Mapping[str, str]
    platform: str
    dockerfile: str
    text: str
    """The Dockerfile that was checked, which is the one that is built."""
    context: str
    build_args: Mapping[str, str]
    target: str | None
    staging: str
    cache: str
    tags: Sequence[str]
    """Empty when the run leaves out another architecture of this image."""
    refusal: str | None = None
    """Why the check stopped this cell."""
    level: int = 1
    """How deep its matrix file is in the workflow's family."""
    parents: Mapping[str, str] = field(default_factory=dict)
    """The keys of the jobs whose images it needs, by the build argument that takes each."""
    base_name: str | None = None
    """The parent's published tag, for the labels of a rendered file."""
    secrets: Sequence[str] = ()
    sbom: bool = False
    provenance: bool = True


@dataclass(frozen=True, kw_only=True)
class ImageTestJob(Job):
    name: str
    build: str
    run: str
    gpus: str | None
    guards: bool
    """Whether its image is published only if it passes, which holds also in an optional cell."""


@dataclass(frozen=True)
class Run:
    id: str
    matrix: str
    push: bool = False
    release: bool = False
    builds: Sequence[BuildJob] = ()
    tests: Sequence[ImageTestJob] = ()
    mirrors: Sequence[tuple[str, str]] = ()
    left_out: Sequence[str] = ()
    """The required cells that a pull request changes and a comment did not choose."""
    error: str | None = None
    """Why there is no plan."""

    def build(self, key: str) -> BuildJob:
        return next(job for job in self.builds if job.key == key)


@dataclass(frozen=True)
class Result:
    status: Status
    seconds: float = 0
    cause: str = ""
    errors: Sequence[str] = field(default_factory=list)
    """The first lines of the log that look like real errors."""
    log: str = ""
    """The end of the log."""
    image: str | None = None
    """What a build made: by digest if it was pushed."""


class Folder:
    """Where a job finds the plan and the results that it has downloaded, and leaves its own."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def write_run(self, run: Run) -> None:
        self._write("plan", asdict(run))

    def read_run(self) -> Run | None:
        if (data := self._read("plan")) is None:
            return None
        try:
            data["builds"] = [BuildJob(**job) for job in data["builds"]]
            data["tests"] = [ImageTestJob(**job) for job in data["tests"]]
            data["mirrors"] = [tuple(pair) for pair in data["mirrors"]]
            return Run(**data)
        except (KeyError, TypeError) as error:
            raise InputError("is not the plan of a run", self.path / "plan.json") from error

    def require_run(self) -> Run:
        if (run := self.read_run()) is None:
            raise InputError("holds no plan.json; this command is for the generated workflow", self.path)
        return run

    def write_result(self, run: Run, job: Job, result: Result) -> None:
        self._write(job.key, {"run": run.id, **asdict(result)})

    def read_result(self, run: Run, job: Job) -> Result | None:
        """None also for what an earlier attempt, with a plan of its own, left behind."""
        try:
            if (data := self._read(job.key)) is None or data.pop("run") != run.id:
                return None
            return Result(**{**data, "status": Status(data["status"])})
        except (InputError, KeyError, TypeError, ValueError):
            return Result(Status.MISSING, cause=f"its result, {job.key}.json, is damaged")

    def archive(self, build: BuildJob) -> Path:
        return self.path / f"{build.key}.tar"

    def _write(self, name: str, data: Mapping[str, Any]) -> None:
        write_atomically(self.path / f"{name}.json", json.dumps({"format": FORMAT, **data}, indent=1))

    def _read(self, name: str) -> dict[str, Any] | None:
        # `gh run download` gives each artifact a folder of its own.
        places = (self.path / f"{name}.json", self.path / f"result-{name}" / f"{name}.json")
        if not (path := next(filter(Path.exists, places), None)):
            return None
        try:
            data = json.loads(read_text(path, MAX_RECORD_BYTES))
        except (ValueError, RecursionError) as error:
            raise InputError(f"is not JSON: {error}", path) from error
        if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
            raise InputError(f"is not in format {FORMAT}, which this imagegen reads", path)
        return data
