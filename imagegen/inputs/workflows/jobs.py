"""One run of a workflow: its jobs in the order of their needs, their matrices, and their calls."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from imagegen import codes
from imagegen.document import NOTHING, Node
from imagegen.errors import InputError
from imagegen.inputs.bare_matrix import matrix_warnings
from imagegen.inputs.builds import DEFAULT_PLATFORM
from imagegen.inputs.settings import JobSettings, lines_for_job
from imagegen.inputs.workflows.events import declared_inputs, triggers_of
from imagegen.inputs.workflows.job_matrix import Computed, as_written, read_job_matrix, scopes_of
from imagegen.inputs.workflows.runner.machine import Runner
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.session import Session
from imagegen.inputs.workflows.sightings import Site
from imagegen.inputs.workflows.steps import Steps, entered
from imagegen.inputs.workflows.survey import Survey, renames, runs_expression, text_of
from imagegen.inputs.workflows.values import Partial, as_text, gaps, to_json
from imagegen.machine.values import unknown

_ARM = re.compile(r"(?i)(?<![a-z])(arm|arm64|aarch64|graviton\d?)(?![a-z])")
_BUILDS_NO_LINUX_IMAGE = re.compile(r"(?i)\bwindows\b|\bmacos-(latest|\d)")
_RUNS_ANYWAY = re.compile(r"(?i)\b(always|cancelled|failure)\(")
_SKIPPED: Mapping[str, Any] = {"result": "skipped", "outputs": {}}
_DOCKERS_WORKFLOW = re.compile(r"docker/github-builder[\w-]*/\.github/workflows/(build|bake)\.yml@")


def jobs_of(document: Node) -> dict[str, Node]:
    if "jobs" not in document.mapping():
        raise document.error("has no 'jobs', so it is no GitHub Actions workflow")
    return document.mapping()["jobs"].mapping()


class WorkflowRun:
    def __init__(self, session: Session, survey: Survey, document: Node, scope: Scope) -> None:
        self._session = session
        self._survey = survey
        self._document = document
        self._jobs = jobs_of(document)
        self._scope = scope.with_contexts(env={}, matrix={}).with_env(document.mapping().get("env"))
        self._ended: dict[str, Mapping[str, Any]] = {}
        self._begun: set[str] = set()

    def run(self) -> dict[str, Any]:
        """Follows the jobs that build, and those that they need. Gives the outputs of a called workflow."""
        call = triggers_of(self._document).get("workflow_call", NOTHING) if self._scope.callers else NOTHING
        values = {
            name: node.mapping().get("value")
            for name, node in call.mapping().get("outputs", NOTHING).mapping().items()
        }
        named = " ".join(str(node.value) for node in values.values() if node)
        for name, job in self._jobs.items():
            if self._may_build(job) or name.lower() in named.lower():
                self._job(name)
        for name, job in self._jobs.items() if self._session.sightings.has_builds else ():
            if any(map(renames, job.mapping().get("steps", NOTHING).items())):
                self._job(name)
        scope = self._scope.with_contexts(jobs=self._ended)
        return {name: scope.text(node) for name, node in values.items()}

    def _may_build(self, job: Node) -> bool:
        return self._survey.builds(job) or self._is_given_command(job)

    def _is_given_command(self, job: Node) -> bool:
        """Whether it runs one of the workflow's inputs, and that builds."""
        steps, inputs = job.mapping().get("steps", NOTHING).items(), self._scope.contexts["inputs"].values()
        return any(map(runs_expression, steps)) and self._session.reach.may_build(
            "\n".join(map(as_text, inputs))
        )

    def _job(self, name: str) -> Mapping[str, Any]:
        if name not in self._ended:
            if name in self._begun:
                raise self._jobs[name].key_error(f"the job {name!r} needs itself")
            self._begun.add(name)
            job = self._jobs[name]
            needs = {
                each: self._job(each) for each in map(self._name, job.mapping().get("needs", NOTHING).items())
            }
            scope = replace(self._scope.with_contexts(needs=needs), words=(*self._scope.words, name))
            try:
                self._ended[name] = self._follow(name, job, scope)
            except InputError as error:
                if self._session.given:
                    raise
                place = Node(None, str(error.file or job.file), error.line)
                self._session.sightings.add(self._site(scope), scope.origin(place).unread(error.cause))
                self._ended[name] = {
                    "result": unknown(f"needs.{name}.result"),
                    "outputs": Partial(f"needs.{name}.outputs"),
                }
        return self._ended[name]

    def _name(self, need: Node) -> str:
        if not (names := [name for name in self._jobs if name.lower() == need.text().lower()]):
            raise need.error(f"`needs` names {need.text()!r}, which is no job")
        return names[0]

    def _site(self, scope: Scope) -> Site:
        return Site(self._session.workflow, scope.words, ())

    def _follow(self, name: str, job: Node, scope: Scope) -> Mapping[str, Any]:
        keys, settings = job.mapping(), self._session.repository.settings.job(job.file, name)
        results = [need["result"] for need in scope.contexts["needs"].values()]
        results = [] if _RUNS_ANYWAY.search(text_of(keys, "if")) else results
        if "skipped" in results or (runs := scope.runs(keys)) is False:
            self._session.may_hide_builds |= self._may_build(job) and not scope.is_for_other_events(keys)
            return _SKIPPED
        outputs: dict[str, Any] = {}
        is_open = False
        steps = keys.get("steps", NOTHING).items()
        if "outputs" in keys or "uses" in keys or self._may_build(job) or any(map(renames, steps)):
            scope = replace(scope, build_args={**settings.build_args, **scope.build_args})
            for given in self._cells(name, job, scope, settings):
                is_open |= given is None
                outputs |= {key: value for key, value in (given or {}).items() if value or key not in outputs}
        outputs |= settings.outputs
        return {
            "result": "success" if runs and not gaps(results) else unknown(f"needs.{name}.result"),
            "outputs": Partial(f"needs.{name}.outputs", outputs) if is_open else outputs,
        }

    def _cells(
        self, name: str, job: Node, scope: Scope, settings: JobSettings
    ) -> list[dict[str, Any] | None]:
        """The outputs of each job of the matrix."""
        session, strategy = self._session, job.mapping().get("strategy", NOTHING)
        node = strategy if isinstance(strategy.value, str) else strategy.mapping().get("matrix")
        if node is None:
            return [self._cell(job, scope, settings)]
        if node is strategy and isinstance(value := scope.value(strategy), dict):
            node, scope = replace(node, value="${{ strategy.matrix }}"), scope.with_contexts(strategy=value)
        given = session.given.matrix if session.given and not scope.has_given_matrix else None
        before_the_run = scope.with_contexts(needs=Partial("needs"))
        if (
            given
            and self._survey.builds(job)
            and isinstance(read_job_matrix(node, before_the_run, None), Computed)
        ):
            session.used_given_matrix = True
            scope = replace(scope, has_given_matrix=True, findings=(*scope.findings, *matrix_warnings(given)))
            matrix = read_job_matrix(node, before_the_run, given)
        elif settings.matrix:
            scope = replace(scope, findings=(*scope.findings, *matrix_warnings(settings.matrix)))
            matrix = as_written(settings.matrix, node)
        else:
            if "${{" in str(node.data()) and self._may_build(job):
                labels = to_json(before_the_run.value(job.mapping().get("runs-on")))
                session.may_hide_builds |= not _BUILDS_NO_LINUX_IMAGE.search(labels)
            matrix = read_job_matrix(node, scope, None)
        if isinstance(matrix, Computed):
            return self._computed(name, job, scope, settings, matrix)
        if matrix is None:
            return []
        session.settable |= matrix.keys.keys()
        matrix = matrix.with_values(
            {key: value for key, value in session.overrides.items() if key in matrix.keys}
        )
        return [self._cell(job, cell, settings) for cell in scopes_of(matrix, scope)]

    def _computed(
        self, name: str, job: Node, scope: Scope, settings: JobSettings, matrix: Computed
    ) -> list[dict[str, Any] | None]:
        """Follows the job with unknown values, to learn at least which Dockerfiles it builds."""
        if self._session.given:
            cell = matrix.scope_in(replace(scope, findings=(*scope.findings, matrix.finding(scope))))
            return [self._cell(job, cell, settings)]
        seen = self._session.sightings
        first_build, first_unread = len(seen.builds), len(seen.unread)
        cells = scopes_of(matrix.known, scope) if matrix.known else [matrix.scope_in(scope)]
        outputs = [self._cell(job, cell, settings) for cell in cells]
        found, unread = seen.builds[first_build:], [entry for *_, entry in seen.unread[first_unread:]]
        vague = [each for each in found if _depends_on_matrix(list(each.build.build_args.values()))]
        if matrix.known or vague or unread:
            seen.builds[first_build:] = [each for each in found if each not in vague]
            del seen.unread[first_unread:]
            keys = dict.fromkeys(re.findall(r"\bmatrix\.([\w.-]+)", str(job.data())))
            fix = lines_for_job(job.file, name, matrix=[_example(list(keys))])
            reading = scope.origin(matrix.part).unread(matrix.reason, fix, codes.UNEVALUATED_EXPRESSION)
            named = [
                *(each.build.path for each in vague),
                *(path for entry in unread for path in entry.dockerfiles),
            ]
            reading.unread = [
                replace(entry, dockerfiles=tuple(dict.fromkeys(named))) for entry in reading.unread
            ]
            if found or unread:
                seen.add(self._site(scope), reading)
        return outputs

    def _cell(self, job: Node, scope: Scope, settings: JobSettings) -> dict[str, Any] | None:
        """The job's outputs, or None where not even their names are known."""
        self._session.count(job)
        keys = job.mapping()
        if "uses" in keys and not (own := _DOCKERS_WORKFLOW.match(keys["uses"].text())):
            return self._call(job, scope)
        steps = keys.get("steps", NOTHING).items()
        if "uses" in keys and own:
            uses = replace(
                keys["uses"], value=f"docker/{'bake' if own[1] == 'bake' else 'build-push'}-action@v0"
            )
            step = replace(job, value={"uses": uses, "with": keys.get("with", NOTHING)})
            steps = [self._survey.kept(job, step)]
        labels = to_json(scope.value(keys.get("runs-on")))
        if _BUILDS_NO_LINUX_IMAGE.search(labels):
            return None
        scope = replace(scope, platform="linux/arm64" if _ARM.search(labels) else DEFAULT_PLATFORM)
        github = scope.contexts["github"]
        scope = scope.with_contexts(github=replace(github, known={**github.known, "job": job.key}))
        runner = Runner(self._session, scope.platform)
        scope = scope.with_contexts(runner=runner.context).with_env(keys.get("env"))
        defaults = _run_defaults(self._document) | _run_defaults(job)
        outputs = keys.get("outputs", NOTHING).mapping()
        scope = Steps(self._session, self._survey, runner, defaults, settings.env).run(
            steps, scope, outputs.values()
        )
        return {name: scope.text(node) for name, node in outputs.items()}

    def _call(self, job: Node, scope: Scope) -> dict[str, Any] | None:
        keys = job.mapping()
        if document := self._session.local(keys["uses"].text()):
            inner = entered(keys, declared_inputs(document, "workflow_call"), scope)
            return WorkflowRun(self._session, self._survey, document, inner).run()
        if self._survey.builds(job):
            reason = f"the job calls {keys['uses'].text()}, which is not in this repository"
            reading = scope.origin(keys["uses"]).unread(reason, "check its Dockerfiles with -f")
            self._session.sightings.add(self._site(scope), reading)
        return None


def _run_defaults(node: Node) -> dict[str, Node]:
    return node.mapping().get("defaults", NOTHING).mapping().get("run", NOTHING).mapping()


def _depends_on_matrix(values: Sequence[str | None]) -> bool:
    return any(gap.startswith("matrix") for gap in gaps(list(map(as_text, values))))


def _example(keys: Sequence[str]) -> dict[str, Any]:
    """One job with the values that the steps use, such as `image.cuda`, for the user to fill in."""
    heads = dict.fromkeys(key.partition(".")[0] for key in keys)
    below = {head: [key.partition(".")[2] for key in keys if key.startswith(f"{head}.")] for head in heads}
    return {head: _example(inner) if inner else "VALUE" for head, inner in below.items()} or {"KEY": "VALUE"}
