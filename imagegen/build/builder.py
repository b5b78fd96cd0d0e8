"""`imagegen build` for checked cells: build, verify, tag and push, each cell on its own."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from imagegen import codes
from imagegen.build.buildkit import BuildKit
from imagegen.build.buildx import buildx_program, engine_builder, secret_options
from imagegen.build.containers import Containers
from imagegen.build.failure import failure_of
from imagegen.build.jobs import LOGS, Job
from imagegen.build.publish import push, retag
from imagegen.build.status import Status
from imagegen.build.verify import verify_image
from imagegen.check.model import CellResult
from imagegen.files import write_atomically
from imagegen.findings import Finding, Kind, SourceError, Verdict
from imagegen.image.engine import connect
from imagegen.net.hosts import is_loopback
from imagegen.net.parallel import parallel_map


@dataclass(frozen=True)
class Options:
    push: bool = False
    no_cache: bool = False
    parallel: int = 2


class _Done(NamedTuple):
    result: CellResult
    pushed: str | None = None
    image: str | None = None
    """Its name in the engine, once it is verified."""


class Builder:
    """Raises CannotKnowError at once where there is no engine or no buildx."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._client = connect()
        self._buildkit = BuildKit(buildx_program())
        self._containers = Containers(self._client)
        self._status = Status()
        self._has_bridge = any(network.name == "bridge" for network in self._client.networks.list())

    def run(self, jobs: Sequence[Job]) -> list[CellResult]:
        write_atomically(LOGS / ".gitignore", "*\n")
        with self._status, self._containers, self._buildkit:
            done = self._run_in_order(jobs)
            images: dict[tuple[str, ...], list[str]] = defaultdict(list)
            for job, each in zip(jobs, done, strict=True):
                images[job.tags] += [each.pushed] if each.pushed else []
            joined = {job.tags: job for job in jobs if images[job.tags] and job.architectures > 1}
            notes = {tags: self._join(job, images[tags]) for tags, job in joined.items()}
        return [
            each.result.extended([notes[job.tags]] if each.pushed and job.tags in notes else [])
            for job, each in zip(jobs, done, strict=True)
        ]

    def _run_in_order(self, jobs: Sequence[Job]) -> list[_Done]:
        """In waves: a job starts once its parents have ended."""
        done: dict[int, _Done] = {}
        images: dict[str, str | None] = {}
        while len(done) < len(jobs):
            waiting = (place for place in range(len(jobs)) if place not in done)
            wave = [place for place in waiting if images.keys() >= set(jobs[place].parents.values())]
            run = partial(self._run_job, images=images)
            ended = parallel_map(run, [jobs[place] for place in wave], self._options.parallel)
            done |= zip(wave, ended, strict=True)
            images |= {jobs[place].name: done[place].image for place in wave}
        return [done[place] for place in range(len(jobs))]

    def _run_job(self, job: Job, images: Mapping[str, str | None]) -> _Done:
        if missing := next((name for name in job.parents.values() if not images[name]), None):
            self._status.finish(job.name, f"not started, because {missing} was not built")
            if any(finding.code == codes.PARENT_FAILED for finding in job.checked.findings):
                return _Done(job.checked)
            cause = Finding(Kind.UNKNOWN, codes.PARENT_FAILED, f"its parent {missing} was not built")
            return _Done(_with(job.checked, [cause]))
        if job.checked.verdict is Verdict.FAIL:
            self._status.finish(job.name, "not started, because it would fail")
            return _Done(job.checked)
        build = job.checked.build
        arguments = {**build.build_args, **{key: images[name] for key, name in job.parents.items()}}
        job = job._replace(checked=replace(job.checked, build=replace(build, build_args=arguments)))
        try:
            done = self._build_and_verify(job)
        except SourceError as error:
            done = _Done(_with(job.checked, [error.finding]))
        self._status.finish(job.name, f"{done.result.verdict.value}; log: {job.log}")
        return done

    def _build_and_verify(self, job: Job) -> _Done:
        show = partial(self._status.show, job.name)
        show("building")
        write_atomically(job.log, "")
        image = f"imagegen-unverified:{os.urandom(6).hex()}"
        if not self._buildkit.build(
            job.checked, [f"--tag={image}", *self._flags(job)], job.mirrors, job.log, show
        ):
            return _Done(_with(job.checked, failure_of(job.log, job.check_again)))
        show("verifying")
        findings = verify_image(self._containers, image, job.checked, job.locked)
        # The build has passed, which answers what the check could not tell.
        result = _with(job.checked.recast(Kind.UNKNOWN, Kind.NOTE), findings)
        if result.verdict is not Verdict.OK:
            return _Done(
                _with(result, [Finding(Kind.NOTE, codes.BUILT, f"not tagged or pushed; it is {image}")])
            )
        # An engine holds one image under a tag.
        tags = [f"{tag}-{job.cell.architecture}" if job.architectures > 1 else tag for tag in job.tags]
        retag(self._client, image, tags)
        pushed = None
        for tag in tags if self._options.push and job.is_asked_for else ():
            show(f"pushing {tag}")
            pushed = push(self._client, tag)
        message = f"{'built, verified and pushed' if pushed else 'built and verified'}: {', '.join(tags)}"
        return _Done(_with(result, [Finding(Kind.NOTE, codes.BUILT, message)]), pushed, tags[0])

    def _flags(self, job: Job) -> list[str]:
        lists = (source for run in job.checked.apt_runs for source in run.system.lists)
        hosts = (urlsplit(job.mirrors.url(source.uri)).hostname or "" for source in lists)
        wanted = {
            "--no-cache": self._options.no_cache,
            # The engine's copy of a tag may be older than what was checked.
            "--pull": all(job.checked.bases.values()) and not job.parents,
            "--network=host": not self._has_bridge or any(map(is_loopback, hosts)),
        }
        flags = [flag for flag, is_wanted in wanted.items() if is_wanted]
        flags += [f"--builder={engine_builder()}"] if job.parents else []
        return flags + secret_options(job.cell.contents.secrets)

    def _join(self, job: Job, images: list[str]) -> Finding:
        """A multi-arch tag moves only when every architecture was verified, or it would lose one."""
        tags, path = job.tags, job.checked.build.path
        if len(images) < job.architectures:
            message = f"{tags[0]} was not moved: not every architecture of it was built and verified"
            return Finding(Kind.WARNING, codes.PUSH_INCOMPLETE, message, path)
        arguments = ["imagetools", "create", *(f"--tag={tag}" for tag in tags), *images]
        if self._buildkit.run(arguments, job.log, lambda step: None):
            return Finding(Kind.NOTE, codes.BUILT, f"pushed for every architecture: {', '.join(tags)}", path)
        return Finding(Kind.ERROR, codes.PUSH_FAILED, f"{tags[0]} could not be pushed; see {job.log}", path)


def _with(result: CellResult, findings: Sequence[Finding]) -> CellResult:
    return result.extended(replace(finding, file=finding.file or result.build.path) for finding in findings)
