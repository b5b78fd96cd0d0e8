"""The plan jobs: from checked cells to build jobs, and from built images to test jobs."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from imagegen.check.model import CellResult
from imagegen.errors import CannotWorkError
from imagegen.findings import Kind
from imagegen.generate.images.labels import BASE_DIGEST
from imagegen.generate.jobs.layout import level_of, tests_of
from imagegen.generate.jobs.records import BuildJob, Folder, ImageTestJob, Run, Status
from imagegen.generate.jobs.registries import at_home
from imagegen.generate.workflow.entries import MAX_JOBS, runner_of
from imagegen.matrix.cell import Cell
from imagegen.matrix.plans import MatrixPlan
from imagegen.matrix.stamp import stamp_for
from imagegen.matrix.tags import release_tags
from imagegen.matrix.values import safe_name, unique_names
from imagegen.report.groups import lines_of
from imagegen.report.names import labels_of


@dataclass(frozen=True)
class Trigger:
    """How this run came about."""

    run_id: str
    repository: str
    may_push: bool
    branch: str | None
    """The branch of a push or of a run started by hand."""

    @staticmethod
    def from_environment() -> "Trigger":
        env = os.environ
        on_branch = env.get("GITHUB_EVENT_NAME") in ("push", "workflow_dispatch")
        ref = env.get("GITHUB_REF", "")
        return Trigger(
            run_id=f"{env.get('GITHUB_RUN_ID')}-{env.get('GITHUB_RUN_ATTEMPT')}",
            repository=env.get("GITHUB_REPOSITORY", ""),
            may_push=env.get("MAY_PUSH") == "true",
            branch=ref.removeprefix("refs/heads/") if on_branch and ref.startswith("refs/heads/") else None,
        )


def plan_run(
    plans: Sequence[MatrixPlan],
    results: Mapping[str, CellResult],
    trigger: Trigger,
    left_out: Sequence[str] = (),
) -> Run:
    """`plans` are a workflow's, parents first. `results` are those of their cells, by id."""
    head, stamp = plans[0], stamp_for(cell for plan in plans for cell in plan.cells)
    builds: dict[str, BuildJob] = {}
    for plan in plans:
        incomplete = {cell.name for cell in plan.plan.cells if cell.id not in results}
        for cell in plan.cells:
            tags = () if cell.name in incomplete else release_tags(plan.file, cell, stamp)
            builds[cell.id] = replace(
                _build_job(plan, cell, results[cell.id], trigger.repository),
                level=level_of(plan, head),
                parents={
                    name: builds[each.id].key for name, each in cell.parents.items() if each.id in builds
                },
                tags=[at_home(tag, trigger.repository) for tag in tags],
            )
    is_on_branch = trigger.may_push and trigger.branch in head.file.ci.branches
    return Run(
        id=trigger.run_id,
        matrix=head.file.name,
        push=trigger.may_push,
        release=is_on_branch and not any(plan.is_overridden for plan in plans),
        builds=list(builds.values()),
        tests=_test_jobs(plans, builds),
        mirrors=list(dict.fromkeys(pair for plan in plans for pair in plan.file.mirror_pairs)),
        left_out=left_out,
    )


def _build_job(plan: MatrixPlan, cell: Cell, result: CellResult, repository: str) -> BuildJob:
    tag = safe_name(cell.qualified(cell.id))
    image, ci = at_home(plan.file.image, repository), plan.file.ci
    # A published parent is built on as it was checked, though its tag may move meanwhile.
    given = {name: result.build.build_args.get(name) for name in cell.parents}
    pinned = {
        name: f"{ref}@{digest}" for name, ref in given.items() if (digest := result.bases.get(ref or ""))
    }
    is_labelled = cell.is_rendered and f'{BASE_DIGEST}=""' in result.build.dockerfile
    return BuildJob(
        key=f"build-{cell.id}",
        title=cell.id,
        runner=runner_of(plan, cell),
        timeout_seconds=ci.timeout_seconds,
        optional=plan.is_optional(cell),
        labels={**labels_of(result.build), "cell": cell.id},
        platform=cell.platform,
        dockerfile=cell.dockerfile.as_posix(),
        text=result.build.dockerfile,
        context=cell.context.as_posix(),
        build_args={name: value or "" for name, value in result.build.build_args.items()} | pinned,
        target=cell.target,
        staging=f"{image}:ci-{tag}",
        cache=f"{image}:cache-{tag}",
        tags=(),
        refusal=_refusal(result, ci.strict),
        base_name=at_home(cell.parent.tags[0], repository) if cell.parent and is_labelled else None,
        secrets=cell.contents.secrets,
        sbom=ci.sbom,
        provenance=ci.provenance,
    )


def _refusal(result: CellResult, strict: bool) -> str | None:
    stopping = (Kind.ERROR, Kind.UNKNOWN, Kind.WARNING) if strict else (Kind.ERROR,)
    return "\n".join(lines_of(finding for finding in result.findings if finding.kind in stopping)) or None


def _test_jobs(plans: Sequence[MatrixPlan], builds: Mapping[str, BuildJob]) -> list[ImageTestJob]:
    pairs = [pair for plan in plans for pair in tests_of(plan)]
    keys = unique_names([f"test-{test.name}-{cell.id}" for cell, test in pairs])
    return [
        ImageTestJob(
            key=key,
            title=f"{test.name} in {cell.id}",
            runner=test.runs_on or builds[cell.id].runner,
            timeout_seconds=test.timeout_seconds,
            optional=test.optional or builds[cell.id].optional,
            name=test.name,
            build=builds[cell.id].key,
            run=test.run,
            gpus=test.gpus,
            guards=not test.optional,
        )
        for key, (cell, test) in zip(keys, pairs, strict=True)
    ]


def require_room(run: Run, build_shards: Sequence[int], test_shards: int) -> None:
    """`build_shards` has a number for each level."""
    room = dict(enumerate(build_shards, 1))
    sizes = Counter(job.level for job in run.builds)
    is_full = any(size > room.get(level, 0) * MAX_JOBS for level, size in sizes.items())
    if is_full or len(run.tests) > test_shards * MAX_JOBS:
        raise CannotWorkError("the matrix has outgrown its workflow; run `imagegen workflow`, and commit")


def runnable_builds(run: Run, folder: Folder, level: int) -> list[BuildJob]:
    """Those of one level that the check let through, and whose parents were built."""
    built = _built(run, folder)
    at_level = (job for job in run.builds if job.level == level)
    return [job for job in at_level if not job.refusal and built.issuperset(job.parents.values())]


def runnable_tests(run: Run, folder: Folder) -> list[ImageTestJob]:
    """No GPU runner is started for an image that was not built."""
    built = _built(run, folder)
    return [test for test in run.tests if test.build in built]


def _built(run: Run, folder: Folder) -> set[str]:
    results = {build.key: folder.read_result(run, build) for build in run.builds}
    return {key for key, result in results.items() if result and result.status is Status.PASSED}
