"""The builds of a repository's workflows: each is followed for every way in which it starts."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from imagegen.check.unread import Unread
from imagegen.document import NOTHING, Node
from imagegen.errors import InputError
from imagegen.inputs.given import Given, require_matrix_keys
from imagegen.inputs.reading import Reading
from imagegen.inputs.repository import Repository
from imagegen.inputs.workflows.events import Project, Start, declared_inputs, default_inputs
from imagegen.inputs.workflows.git import Git
from imagegen.inputs.workflows.jobs import WorkflowRun, jobs_of
from imagegen.inputs.workflows.reach import BUILDS
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.session import Session
from imagegen.inputs.workflows.survey import Survey
from imagegen.inputs.workflows.values import Partial, as_typed
from imagegen.matrix.selection import require_settable

_RUNTIME_CONTEXTS = ("needs", "steps", "secrets", "job", "jobs", "runner", "strategy")


def read_workflows(repository: Repository, paths: Sequence[Path], given: Given | None = None) -> Reading:
    """With `given`, the user has named these workflows, and what is wrong with one is an error."""
    project = Project(Git(repository.root), repository.settings.github, _usual_branch(repository, paths))
    session = Session(repository, project, given)
    survey, broken = Survey(session), []
    for path in paths:
        session.begin(path)
        try:
            _follow(session, survey, path)
        except InputError as error:
            if given:
                raise
            if _speaks_of_builds(repository, path):
                broken.append(Unread(str(error.file or path), error.line, error.cause))
    reading = session.sightings.reading(keeps_forms=given is not None)
    if given:
        require_settable(given.values, session.settable)
        require_matrix_keys(
            given, [*(each.values for each in reading.builds), *(each.values for each in reading.unread)]
        )
        if given.matrix and not session.used_given_matrix:
            raise InputError("no job of this workflow computes its matrix, so --matrix has no use", paths[0])
    reading.add(Reading(unread=broken, files=set(session.documents)))
    return reading


def _speaks_of_builds(repository: Repository, path: Path) -> bool:
    text = repository.readable_text(path)
    return not text or bool(BUILDS.search(text) or re.search(r"build-push|bake-action|uses: *\./", text))


def _usual_branch(repository: Repository, paths: Sequence[Path]) -> str:
    """The default branch where git does not say."""
    text = "\n".join(map(repository.readable_text, paths))
    return max(
        ("main", "master"), key=lambda name: len(re.findall(rf"(?:heads/|[-\[,] ?|['\"]){name}\b", text))
    )


def _follow(session: Session, survey: Survey, path: Path) -> None:
    document, seen = session.document(path, is_named=bool(session.given)), session.sightings
    builds = any(map(survey.builds, jobs_of(document).values()))
    starts = session.project.starts(document) if builds else []
    before = len(seen.builds), len(seen.unread)
    if declared_inputs(document, "workflow_dispatch"):
        session.event_uses.singled_out.add("workflow_dispatch")
    hiding = _run_each(session, survey, document, starts)
    # A fork's name or a form's defaults must not hide a workflow, and `--workflow` hides no job for them.
    if session.given or before == (len(seen.builds), len(seen.unread)):
        is_only_called = builds and session.given and not starts
        _run_each(session, survey, document, [Start("", "")] if is_only_called else hiding, is_lenient=True)
    if session.given and before == (len(seen.builds), len(seen.unread)):
        cause = (
            "has no docker/build-push-action step or other build that can run; check its Dockerfile with -f"
        )
        raise InputError(cause, path)


def _run_each(
    session: Session, survey: Survey, document: Node, starts: Iterable[Start], *, is_lenient: bool = False
) -> list[Start]:
    """Gives those in which another repository's name or other inputs may lead to more builds."""
    ended: list[tuple[Start, bool]] = []
    for start in starts:
        may_hide = next((each for other, each in ended if session.event_uses.are_alike(start, other)), None)
        if may_hide is None:
            _run(session, survey, document, start, is_lenient=is_lenient)
            may_hide = session.may_hide_builds or not session.sightings.has_builds
        ended.append((start, may_hide))
    return [start for start, may_hide in ended if may_hide]


def _run(session: Session, survey: Survey, document: Node, start: Start, *, is_lenient: bool) -> None:
    settings = session.repository.settings
    declared = declared_inputs(document, "workflow_call") | declared_inputs(document, "workflow_dispatch")
    session.settable |= declared.keys()
    is_form = start.event in ("workflow_dispatch", "")
    inputs = (
        default_inputs(declared_inputs(document, start.event) if start.event else declared) if is_form else {}
    )
    chosen = {
        key: Node(value, quoted=False) for key, value in settings.workflow(document.file).inputs.items()
    }
    inputs |= {
        key.lower(): as_typed(node) for key, node in (chosen | session.overrides).items() if key in declared
    }
    name = str(document.mapping().get("name", NOTHING).value or document.file)
    contexts = {
        **{context: Partial(context) for context in _RUNTIME_CONTEXTS},
        "github": session.project.github(start, inputs, name, is_named=not is_lenient),
        "inputs": inputs,
        "vars": Partial("vars", settings.vars),
    }
    session.sightings.run += 1
    session.scripts, session.may_hide_builds = {}, False
    session.has_blank_inputs = "" in inputs.values()
    WorkflowRun(
        session, survey, document, Scope(contexts, open_inputs=frozenset(inputs if is_lenient else ()))
    ).run()
    if start.is_spare or is_lenient:
        session.sightings.keep_only_new_places()
