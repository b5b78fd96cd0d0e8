"""How a child's job gets the very image that its parent's job made."""

from collections.abc import Mapping

from imagegen.errors import CannotWorkError
from imagegen.generate.images.labels import BASE_DIGEST, BASE_NAME
from imagegen.generate.jobs.process import run_logged
from imagegen.generate.jobs.records import BuildJob, Folder, Run, Status
from imagegen.matrix.cell import PARENT_ARGUMENT

TRANSFER_SECONDS = 20 * 60


def arguments_of(folder: Folder, run: Run, job: BuildJob) -> dict[str, str]:
    """Its build arguments, with the images that this run has made of its parents."""
    arguments = dict(job.build_args)
    for argument, key in job.parents.items():
        parent = run.build(key)
        if not (result := folder.read_result(run, parent)) or not result.image:
            raise CannotWorkError(f"there is no image from {parent.title}")
        arguments[argument] = result.image
    return arguments


def load_parents(folder: Folder, run: Run, job: BuildJob) -> None:
    """A run that may not push hands images on as archives, which go into the runner's own engine."""
    for parent in map(run.build, job.parents.values()):
        loaded = run_logged(["docker", "load", f"--input={folder.archive(parent)}"], TRANSFER_SECONDS)
        folder.archive(parent).unlink(missing_ok=True)
        if loaded.status is not Status.PASSED:
            raise CannotWorkError(
                f"the image of {parent.title} could not be loaded: {loaded.log or loaded.cause}"
            )


def base_label_options(job: BuildJob, arguments: Mapping[str, str]) -> list[str]:
    digest = arguments.get(PARENT_ARGUMENT, "").partition("@")[2]
    return (
        [f"--label={BASE_NAME}={job.base_name}", f"--label={BASE_DIGEST}={digest}"] if job.base_name else []
    )
