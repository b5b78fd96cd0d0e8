"""The plan job from end to end: choose, check, report, and tell the later jobs."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path

from imagegen.document import Node
from imagegen.errors import CannotWorkError, ImagegenError, InputError
from imagegen.files import read_text
from imagegen.generate.images.dockerfile import dockerfile_texts
from imagegen.generate.jobs.comments import latest_directives
from imagegen.generate.jobs.formats import MAX_SUMMARY_BYTES
from imagegen.generate.jobs.github import append, variable, write_matrices
from imagegen.generate.jobs.plan import Trigger, plan_run, require_room
from imagegen.generate.jobs.records import Folder, Run
from imagegen.inputs.matrices import check_matrix
from imagegen.lock.pins import lock_notes, locked_pins
from imagegen.matrix.plans import MatrixPlan, plan_matrices
from imagegen.matrix.selection import Selection
from imagegen.net.network import Network
from imagegen.report.write import markdown_report, remark_lines, write_report


def start_run(matrix: Path, folder: Folder, network: Network, build_shards: int, test_shards: int) -> None:
    """A cell that fails the check does not fail this job: the others build, and the gate judges."""
    trigger = Trigger.from_environment()
    try:
        usual, commented = _selection(), _commented_selection()
        (plan,) = plan_matrices([matrix], commented or usual)
        pins = locked_pins(plan.file, plan.plan)
        if not plan.file.overridden:
            _require_rendered(dockerfile_texts(plan.file, plan.plan, pins))
        results = check_matrix(plan, network, pins)
        notes = [*plan.plan.notes, *lock_notes(plan.file, plan.plan)]
        write_report(results, "github", notes, plan.plan.dropped)
        page = markdown_report(results, remark_lines(notes, plan.plan.dropped))
        append(
            Path(variable("GITHUB_STEP_SUMMARY")), page.encode()[:MAX_SUMMARY_BYTES].decode(errors="ignore")
        )
        run = plan_run(plan, results, trigger, _left_out(plan, usual) if commented else ())
        require_room(run, build_shards, test_shards)
        write_matrices("build", [job for job in run.builds if not job.refusal])
    except ImagegenError as error:
        folder.write_run(Run(trigger.run_id, matrix.stem, error=str(error)))
        raise
    folder.write_run(run)


def _require_rendered(texts: Mapping[Path, str]) -> None:
    """Of all cells, chosen or not: a pull request tells from these files which cells it changes."""
    for path, text in texts.items():
        if not path.is_file() or read_text(path) != text:
            raise CannotWorkError("is missing or stale; run `imagegen render`, and commit", path)


def _commented_selection() -> Selection | None:
    pull_request = os.environ.get("COMMENTED_ON")
    return latest_directives(int(pull_request)) if pull_request else None


def _left_out(chosen: MatrixPlan, usual: Selection) -> list[str]:
    """A comment's run takes the place of the pull request's own, whose gate must not pass on less."""
    (owed,) = plan_matrices([chosen.file.path], usual)
    covered = set() if chosen.file.overridden else {cell.id for cell in chosen.cells}
    return [cell.id for cell in owed.cells if cell.id not in covered and not owed.is_optional(cell)]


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
