"""What a job says to GitHub: step outputs, the step summary, and calls through the `gh` program."""

import json
import math
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from imagegen.errors import CannotKnowError, CannotWorkError, InputError
from imagegen.generate.jobs.layout import SETUP_MINUTES, shard_names
from imagegen.generate.jobs.records import BuildJob, ImageTestJob, Job
from imagegen.generate.workflow.entries import shards
from imagegen.matrix.cell import BUILDER_PARENT_ARGUMENT, PARENT_ARGUMENT

MAX_OUTPUT_BYTES = 1_000_000
MAX_TITLE = 160


def variable(name: str) -> str:
    if not (value := os.environ.get(name)):
        raise InputError(f"{name} is not set; this command is for the generated workflow")
    return value


def append(path: Path, text: str) -> None:
    with path.open("a", encoding="utf-8") as stream:
        stream.write(text + "\n")


def write_matrices(kind: str, jobs: Sequence[Job]) -> None:
    """One output for each shard. A shard with no job has none, because an empty matrix is an error.

    GitHub drops an output that holds a secret's text, so entries name no image, argument or command.
    """
    parts = shards(jobs)
    text = "\n".join(
        f"{name}={json.dumps({'include': [_entry(job) for job in part]}, separators=(',', ':'))}"
        for name, part in zip(shard_names(kind, len(parts)), parts, strict=True)
    )
    if len(text.encode("utf-16")) > MAX_OUTPUT_BYTES:
        raise CannotWorkError(
            f"{len(jobs)} {kind} jobs are past GitHub's 1 MB of outputs; split the matrix file"
        )
    append(Path(variable("GITHUB_OUTPUT")), text)


def _entry(job: Job) -> dict[str, Any]:
    return {
        "job": job.key,
        "title": job.title[:MAX_TITLE],
        "runner": job.runner,
        "timeout": math.ceil(job.timeout_seconds / 60) + SETUP_MINUTES,
        "optional": job.optional,
        **({"build": job.build} if isinstance(job, ImageTestJob) else {}),
        **(_of_build(job) if isinstance(job, BuildJob) else {}),
    }


def _of_build(job: BuildJob) -> dict[str, str]:
    names = {PARENT_ARGUMENT: "parent", BUILDER_PARENT_ARGUMENT: "builder_parent"}
    return {"arch": job.platform.split("/")[1], **{names[name]: key for name, key in job.parents.items()}}


def call(*argv: str) -> str:
    """The output of git or gh."""
    done = subprocess.run(argv, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        raise CannotKnowError(f"`{' '.join(argv[:3])}` failed: {done.stderr.strip()}")
    return done.stdout


def api(path: str, *options: str) -> Any:
    """A call to this repository's part of GitHub's API."""
    return json.loads(call("gh", "api", f"repos/{variable('GITHUB_REPOSITORY')}/{path}", *options) or "null")
