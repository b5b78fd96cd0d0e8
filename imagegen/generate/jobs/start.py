"""The plan job from end to end: choose, check, report, and tell the later jobs."""

import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from imagegen.build.parents import added_notes, supply_parents
from imagegen.check.model import CellResult
from imagegen.document import Node
from imagegen.errors import CannotKnowError, CannotWorkError, ImagegenError, InputError
from imagegen.files import read_text
from imagegen.generate.images.dockerfile import dockerfile_texts
from imagegen.generate.jobs.comments import latest_directives
from imagegen.generate.jobs.formats import MAX_SUMMARY_BYTES
from imagegen.generate.jobs.github import api, append, call, variable, write_matrices
from imagegen.generate.jobs.layout import build_kind, workflow_path
from imagegen.generate.jobs.plan import Trigger, plan_run, require_room, runnable_builds
from imagegen.generate.jobs.records import Folder, Run
from imagegen.generate.jobs.registries import at_home
from imagegen.inputs.matrices import check_matrix
from imagegen.lock.pins import lock_notes, locked_pins
from imagegen.matrix.family import load_families, workflow_members
from imagegen.matrix.plans import MatrixPlan, plan_matrices
from imagegen.matrix.selection import Selection
from imagegen.net.network import Network
from imagegen.report.model import Report
from imagegen.report.write import markdown_report, write_remarks, write_report


def start_run(
    matrix: Path, folder: Folder, network: Network, build_shards: Sequence[int], test_shards: int
) -> None:
    """A cell that fails the check does not fail this job: the others build, and the gate judges."""
    trigger = Trigger.from_environment()
    try:
        usual, commented, members = _selection(), _commented_selection(), workflow_members(matrix)
        if published := _published_commit(matrix, trigger):
            plans = list(map(_whole_images, plan_matrices(members, replace(usual, changed_since=published))))
        else:
            plans = plan_matrices(members, commented or usual)
        plans, results = _checked(plans, network, trigger)
        run = plan_run(plans, results, trigger, _left_out(plans, usual) if commented else ())
        require_room(run, build_shards, test_shards)
        write_matrices(build_kind(1), runnable_builds(run, folder, 1))
    except ImagegenError as error:
        folder.write_run(Run(trigger.run_id, matrix.stem, error=str(error)))
        raise
    folder.write_run(run)


def _checked(
    plans: Sequence[MatrixPlan], network: Network, trigger: Trigger
) -> tuple[list[MatrixPlan], dict[str, CellResult]]:
    """The plans with the parents that they need, and their results by id, which are also reported."""
    supplied = supply_parents(plans, network, lambda tag: at_home(tag, trigger.repository), only_these=True)
    report = Report(
        notes=added_notes(supplied), dropped=[each for plan in plans for each in plan.plan.dropped]
    )
    for plan, _, published in supplied:
        pins = locked_pins(plan.file, plan.plan)
        if not plan.is_overridden:
            _require_rendered(dockerfile_texts(plan.file, plan.plan, pins))
        report.results += check_matrix(plan, network, pins, published=published)
        report.notes += [*plan.plan.notes, *lock_notes(plan.file, plan.plan)]
    write_report(report, "github")
    page = markdown_report(report)
    append(Path(variable("GITHUB_STEP_SUMMARY")), page.encode()[:MAX_SUMMARY_BYTES].decode(errors="ignore"))
    return [each.plan for each in supplied], {result.build.id: result for result in report.results}


def _published_commit(matrix: Path, trigger: Trigger) -> str | None:
    """With `on_push: changed`, the commit of the branch's last green run. None means that all is built.

    The commit before the push would not do: its run may have failed, or have given way to this one.
    """
    file = load_families([matrix])[-1]
    if os.environ.get("GITHUB_EVENT_NAME") != "push" or file.ci.on_push != "changed" or not trigger.branch:
        return None
    query = f"event=push&status=success&per_page=1&branch={quote(trigger.branch, safe='')}"
    try:
        runs = api(f"actions/workflows/{workflow_path(file, 'images').name}/runs?{query}")["workflow_runs"]
        commit: str = runs[0]["head_sha"]
        call("git", "merge-base", "--is-ancestor", commit, "HEAD")
    except (CannotKnowError, IndexError, FileNotFoundError):
        write_remarks(["note: no earlier commit is known to be published, so every cell is built"])
        return None
    return commit


def _whole_images(plan: MatrixPlan) -> MatrixPlan:
    """A tag moves only with all its architectures."""
    names = {cell.name for cell in plan.cells}
    return plan.choosing(cell.id for cell in plan.plan.cells if cell.name in names)


def _require_rendered(texts: Mapping[Path, str]) -> None:
    """Of all cells, chosen or not: a pull request tells from these files which cells it changes."""
    for path, text in texts.items():
        if not path.is_file() or read_text(path) != text.replace("\r\n", "\n"):
            raise CannotWorkError("is missing or stale; run `imagegen render`, and commit", path)


def _commented_selection() -> Selection | None:
    pull_request = os.environ.get("COMMENTED_ON")
    return latest_directives(int(pull_request)) if pull_request else None


def _left_out(chosen: Sequence[MatrixPlan], usual: Selection) -> list[str]:
    """A comment's run takes the place of the pull request's own, whose gate must not pass on less."""
    covered = {cell.id for plan in chosen if not plan.is_overridden for cell in plan.cells}
    owed = plan_matrices([plan.file.path for plan in chosen], usual)
    return [c.id for plan in owed for c in plan.cells if c.id not in covered and not plan.is_optional(c)]


def _selection() -> Selection:
    """The run's inputs, which come as variables so that they stay text."""
    changed_since = os.environ.get("CHANGED_SINCE") or None
    return Selection(_words("preset"), _words("only"), _words("skip"), _words("set"), changed_since)


def _words(name: str) -> tuple[Node, ...]:
    try:
        words = shlex.split(os.environ.get(name.upper(), ""))
    except ValueError as error:
        raise InputError(str(error).lower(), f"the input {name}") from error
    return tuple(Node(word, f"the input {name}", key=name) for word in words)
