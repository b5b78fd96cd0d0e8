"""The plan jobs: from checked cells to build jobs, and from built images to test jobs."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from imagegen.check.model import CellResult
from imagegen.errors import CannotWorkError
from imagegen.findings import Kind
from imagegen.generate.jobs.layout import OWN_REGISTRY, has_single_name, tests_of
from imagegen.generate.jobs.records import BuildJob, Folder, ImageTestJob, Run, Status
from imagegen.generate.workflow.entries import runner_of, shards
from imagegen.matrix.cell import Cell
from imagegen.matrix.plans import MatrixPlan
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
    plan: MatrixPlan, results: Sequence[CellResult], trigger: Trigger, left_out: Sequence[str] = ()
) -> Run:
    """`results` are those of the plan's cells, in their order."""
    chosen = {cell.id for cell in plan.cells}
    incomplete = {cell.name for cell in plan.plan.cells if cell.id not in chosen}
    home = f"{OWN_REGISTRY}/{trigger.repository.lower()}/" if has_single_name(plan.file) else ""
    builds = {
        cell.id: _build_job(plan, cell, result, home, cell.name not in incomplete)
        for cell, result in zip(plan.cells, results, strict=True)
    }
    return Run(
        id=trigger.run_id,
        matrix=plan.file.name,
        push=trigger.may_push,
        release=trigger.may_push and trigger.branch in plan.file.ci.branches and not plan.file.overridden,
        builds=list(builds.values()),
        tests=_test_jobs(plan, builds),
        mirrors=plan.file.mirror_pairs,
        left_out=left_out,
    )


def _build_job(plan: MatrixPlan, cell: Cell, result: CellResult, home: str, is_whole: bool) -> BuildJob:
    tag = safe_name(f"{plan.file.name}-{cell.id}")
    return BuildJob(
        key=f"build-{cell.id}",
        title=cell.id,
        runner=runner_of(plan, cell),
        timeout_seconds=plan.file.ci.timeout_seconds,
        optional=plan.is_optional(cell),
        labels={**labels_of(result.build), "cell": cell.id},
        platform=cell.platform,
        dockerfile=cell.dockerfile.as_posix(),
        text=result.build.dockerfile,
        context=cell.context.as_posix(),
        build_args=cell.build_args,
        target=cell.target,
        staging=f"{home}{plan.file.image}:ci-{tag}",
        cache=f"{home}{plan.file.image}:cache-{tag}",
        tags=[home + tag for tag in cell.tags] if is_whole else (),
        refusal=_refusal(result, plan.file.ci.strict),
    )


def _refusal(result: CellResult, strict: bool) -> str | None:
    stopping = (Kind.ERROR, Kind.UNKNOWN, Kind.WARNING) if strict else (Kind.ERROR,)
    return "\n".join(lines_of(finding for finding in result.findings if finding.kind in stopping)) or None


def _test_jobs(plan: MatrixPlan, builds: Mapping[str, BuildJob]) -> list[ImageTestJob]:
    pairs = list(tests_of(plan))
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


def require_room(run: Run, build_shards: int, test_shards: int) -> None:
    if len(shards(run.builds)) > build_shards or len(shards(run.tests)) > test_shards:
        raise CannotWorkError("the matrix has outgrown its workflow; run `imagegen workflow`, and commit")


def runnable_tests(run: Run, folder: Folder) -> list[ImageTestJob]:
    """No GPU runner is started for an image that was not built."""
    results = {build.key: folder.read_result(run, build) for build in run.builds}
    built = {key for key, result in results.items() if result and result.status is Status.PASSED}
    return [test for test in run.tests if test.build in built]
