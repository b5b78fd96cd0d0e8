"""The jobs that use Docker: building a cell, running a test in its image, and moving the release tags."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from imagegen.build.buildx import build_arguments, buildx_program, engine_builder, secret_options
from imagegen.errors import CannotWorkError, ImagegenError, InputError, did_you_mean
from imagegen.files import read_as_saved, read_text, write_atomically
from imagegen.generate.jobs.layout import SECRET_PREFIX
from imagegen.generate.jobs.outcomes import JobOutcome, outcomes_of
from imagegen.generate.jobs.parents import TRANSFER_SECONDS, arguments_of, base_label_options, load_parents
from imagegen.generate.jobs.process import run_logged
from imagegen.generate.jobs.records import BuildJob, Folder, ImageTestJob, Job, Result, Run, Status

PUBLISH_ATTEMPTS = 3

AnyJob = TypeVar("AnyJob", bound=Job)


def run_build(folder: Folder, key: str) -> Result:
    run = folder.require_run()
    return _recorded(folder, run, _find(run.builds, key), _build)


def run_test(folder: Folder, key: str) -> Result:
    run = folder.require_run()
    return _recorded(folder, run, _find(run.tests, key), _test)


def _find(jobs: Sequence[AnyJob], key: str) -> AnyJob:
    for job in jobs:
        if job.key == key:
            return job
    raise InputError(f"the plan has no job {key!r}{did_you_mean(key, (job.key for job in jobs))}")


def _recorded(folder: Folder, run: Run, job: AnyJob, work: Callable[[Folder, Run, AnyJob], Result]) -> Result:
    # Written first, so that a job which is killed outright still leaves a word.
    folder.write_result(run, job, Result(Status.CANCELLED, cause="the job was stopped while it ran"))
    try:
        result = work(folder, run, job)
    except (ImagegenError, OSError) as error:
        result = Result(Status.FAILED, cause=str(error))
    folder.write_result(run, job, result)
    return result


def _build(folder: Folder, run: Run, job: BuildJob) -> Result:
    if absent := next((name for name in job.secrets if SECRET_PREFIX + name not in os.environ), None):
        raise CannotWorkError(f"the workflow does not pass the secret {absent}; run `imagegen workflow`")
    dockerfile, arguments = Path(job.dockerfile), arguments_of(folder, run, job)
    if not dockerfile.is_file() or read_as_saved(dockerfile) != job.text:
        write_atomically(dockerfile, job.text)
    if is_in_engine := bool(job.parents) and not run.push:
        load_parents(folder, run, job)
    with tempfile.TemporaryDirectory() as scratch:
        metadata = Path(scratch, "metadata.json")
        argv = [*buildx_program(), "build", "--progress=plain", f"--metadata-file={metadata}"]
        argv += [f"--tag={job.staging}", f"--cache-from=type=registry,ref={job.cache}"]
        argv += [f"--builder={engine_builder()}", "--load"] if is_in_engine else _outputs(folder, run, job)
        argv += [*base_label_options(job, arguments), *secret_options(job.secrets, SECRET_PREFIX)]
        argv += build_arguments(job.platform, dockerfile, Path(job.context), arguments, job.target)
        result = run_logged(argv, job.timeout_seconds)
        if result.status is Status.PASSED and is_in_engine and _is_needed_later(run, job):
            save = ["docker", "save", f"--output={folder.archive(job)}", job.staging]
            saved = run_logged(save, TRANSFER_SECONDS)
            result = result if saved.status is Status.PASSED else saved
        if result.status is not Status.PASSED:
            return result
        if not run.push:
            return replace(result, image=job.staging)
        digest = json.loads(read_text(metadata))["containerimage.digest"]
        return replace(result, image=f"{job.staging.rpartition(':')[0]}@{digest}")


def _outputs(folder: Folder, run: Run, job: BuildJob) -> Iterator[str]:
    if run.release:
        # Only a release writes the cache, so that no pull request can put a layer into one.
        yield f"--cache-to=type=registry,ref={job.cache},mode=max,image-manifest=true,ignore-error=true"
    if run.push:
        yield "--push"
        yield f"--provenance={'mode=max' if job.provenance else 'false'}"
        yield f"--sbom={'true' if job.sbom else 'false'}"
    elif _is_needed_later(run, job):
        yield f"--output=type=docker,dest={folder.archive(job)}"
    else:
        yield "--output=type=cacheonly"


def _is_needed_later(run: Run, job: BuildJob) -> bool:
    has_children = any(job.key in other.parents.values() for other in run.builds)
    return has_children or any(test.build == job.key for test in run.tests)


def _test(folder: Folder, run: Run, job: ImageTestJob) -> Result:
    build = run.build(job.build)
    built = folder.read_result(run, build)
    if not built or not built.image:
        return Result(Status.FAILED, cause=f"there is no image from {build.title}")
    pull = ["pull", "--quiet", f"--platform={build.platform}", built.image]
    load = ["load", "--quiet", f"--input={folder.archive(build)}"]
    fetched = run_logged(["docker", *(pull if run.push else load)], TRANSFER_SECONDS)
    folder.archive(build).unlink(missing_ok=True)
    if fetched.status is not Status.PASSED:
        return replace(fetched, cause=f"the image could not be fetched: {fetched.cause}")
    container = f"imagegen-test-{os.urandom(6).hex()}"
    # NCCL and data loaders need more shared memory than Docker's 64 MB.
    argv = ["docker", "run", "--rm", f"--name={container}", "--shm-size=2g", "--entrypoint=/bin/sh"]
    argv += [f"--volume={Path.cwd()}:/repository:ro", *([f"--gpus={job.gpus}"] if job.gpus else [])]
    result = run_logged([*argv, built.image, "-ec", job.run], job.timeout_seconds)
    if result.status in (Status.TIMED_OUT, Status.CANCELLED):
        subprocess.run(["docker", "rm", "--force", container], capture_output=True, check=False)
    return result


def publish(folder: Folder) -> Iterator[str]:
    """Point each image's tags at the very digests that were tested, and say what was done."""
    run = folder.require_run()
    outcomes = outcomes_of(run, folder)
    if any(outcome.blocks for outcome in outcomes):
        raise CannotWorkError("a required job has not passed, so no tag moves")
    if not run.release:
        yield "no tag moves: this run is not on a branch under `ci.branches`, or it has set values"
        return
    failed = []
    for tags, images in _releases(run, outcomes).items():
        argv = [*buildx_program(), "imagetools", "create", *(f"--tag={tag}" for tag in tags), *images]
        if not images:
            yield f"{tags[0]} stays: its cells are optional, and none passed"
        elif any(run_logged(argv, TRANSFER_SECONDS).status is Status.PASSED for _ in range(PUBLISH_ATTEMPTS)):
            yield from (f"published {tag} for {', '.join(images.values())}" for tag in tags)
        else:
            failed.append(tags[0])
    for build in run.builds:
        if not build.tags:
            yield f"{build.title} is not published: the run left out another architecture of its image"
    if failed:
        raise CannotWorkError(f"could not publish {', '.join(failed)}")


def _releases(run: Run, outcomes: Sequence[JobOutcome]) -> dict[tuple[str, ...], dict[str, str]]:
    """For an image's tags in each repository, its digests with their platforms.

    An optional cell that failed is left out, with all that is built on it.
    """
    results = {outcome.job.key: outcome.result for outcome in outcomes}
    unfit = {
        test.build for test in run.tests if test.guards and results[test.key].status is not Status.PASSED
    }
    releases: dict[tuple[str, ...], dict[str, str]] = {}
    for build in run.builds:
        if unfit.intersection(build.parents.values()):
            unfit.add(build.key)
        image = None if build.key in unfit else results[build.key].image
        for _, tags in groupby(build.tags, lambda tag: tag.rpartition(":")[0]):
            releases.setdefault(tuple(tags), {}).update({image: build.platform} if image else {})
    return releases
