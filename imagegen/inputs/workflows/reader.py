"""The builds of a repository's workflows: each is followed for every way in which it starts."""

import re
from collections.abc import Sequence
from pathlib import Path

from imagegen.check.unread import Unread
from imagegen.document import NOTHING, Node, parse_document
from imagegen.errors import InputError
from imagegen.files import read_text
from imagegen.inputs.given import Given, require_matrix_keys
from imagegen.inputs.reading import Reading
from imagegen.inputs.repository import Repository
from imagegen.inputs.workflows.events import Project, Start, declared_inputs, default_inputs
from imagegen.inputs.workflows.git import Git
from imagegen.inputs.workflows.jobs import WorkflowRun
from imagegen.inputs.workflows.reach import BUILDS
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.session import Session
from imagegen.inputs.workflows.survey import Survey
from imagegen.inputs.workflows.values import Partial, as_typed, without_marks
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
            if given:  # The user may name a file that lies anywhere.
                session.documents[path] = parse_document(without_marks(read_text(path)), str(path))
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


def _text(repository: Repository, path: Path) -> str:
    try:
        return repository.text(path) or ""
    except InputError:
        return ""


def _speaks_of_builds(repository: Repository, path: Path) -> bool:
    text = _text(repository, path)
    return not text or bool(BUILDS.search(text) or re.search(r"build-push|bake-action|uses: *\./", text))


def _usual_branch(repository: Repository, paths: Sequence[Path]) -> str:
    """The default branch where git does not say."""
    text = "\n".join(_text(repository, path) for path in paths)
    return max(
        ("main", "master"), key=lambda name: len(re.findall(rf"(?:heads/|[-\[,] ?|['\"]){name}\b", text))
    )


def _follow(session: Session, survey: Survey, path: Path) -> None:
    document, seen = session.document(path), session.sightings
    if "jobs" not in document.mapping():
        raise document.error("has no 'jobs', so it is no GitHub Actions workflow")
    builds = any(map(survey.builds, document.mapping().get("jobs", NOTHING).mapping().values()))
    starts = session.project.starts(document) if builds else []
    before = len(seen.builds), len(seen.unread)
    hiding = [] if starts or not (builds and session.given) else [Start("", "")]
    for start in starts:
        _run(session, survey, document, start)
        hiding += [start] * (session.may_hide_builds or not session.sightings.has_builds)
    # A fork's name or a form's defaults must not hide a workflow, and `--workflow` hides no job for them.
    if session.given or before == (len(seen.builds), len(seen.unread)):
        for start in hiding:
            _run(session, survey, document, start, is_lenient=True)
    if session.given and before == (len(seen.builds), len(seen.unread)):
        cause = (
            "has no docker/build-push-action step or other build that can run; check its Dockerfile with -f"
        )
        raise InputError(cause, path)


def _run(session: Session, survey: Survey, document: Node, start: Start, *, is_lenient: bool = False) -> None:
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
