"""How a child's job gets the very image that its parent's job made."""

import json
from collections.abc import Iterator
from pathlib import Path

from imagegen.errors import CannotWorkError
from imagegen.files import read_text
from imagegen.generate.images.bake import context_name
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


def parent_options(folder: Folder, run: Run, job: BuildJob, scratch: Path) -> Iterator[str]:
    """A run that may not push has its parents as archives, which BuildKit reads as OCI layouts."""
    arguments = arguments_of(folder, run, job)
    digest = arguments.get(PARENT_ARGUMENT, "").partition("@")[2]
    for argument, key in () if run.push else job.parents.items():
        layout = _unpacked(folder.archive(run.build(key)), scratch / argument)
        own = json.loads(read_text(layout / "index.json"))["manifests"][0]["digest"]
        digest = own if argument == PARENT_ARGUMENT else digest
        yield f"--build-context={context_name(arguments[argument])}=oci-layout://{layout}@{own}"
    if job.base_name:
        yield from (f"--label={BASE_NAME}={job.base_name}", f"--label={BASE_DIGEST}={digest}")


def _unpacked(archive: Path, folder: Path) -> Path:
    folder.mkdir()
    result = run_logged(["tar", "-xf", str(archive), "-C", str(folder)], TRANSFER_SECONDS)
    if result.status is not Status.PASSED:
        raise CannotWorkError(f"the parent's image could not be unpacked: {result.log or result.cause}")
    archive.unlink()
    return folder
