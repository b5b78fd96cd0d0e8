"""The builds that `check --workflow` stands for: a workflow's jobs and steps, followed as GitHub would."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from imagegen import codes
from imagegen.check.model import Build
from imagegen.document import Node, read_document
from imagegen.errors import InputError
from imagegen.inputs.bare_matrix import read_bare_matrix
from imagegen.inputs.builds import DEFAULT_PLATFORM, chosen
from imagegen.inputs.dockerfile import option_platforms
from imagegen.inputs.given import parse_build_args
from imagegen.inputs.workflows.build_step import Known, Workspace, builds_of_step
from imagegen.inputs.workflows.job_matrix import Computed, read_job_matrix, scopes_of
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.values import Partial, as_text, to_json, unknown
from imagegen.matrix.expand import MAX_CELLS, Matrix
from imagegen.matrix.selection import Selection, require_settable

MAX_CALL_DEPTH = 10
MAX_STEPS = 20 * MAX_CELLS

_BUILD_ACTION = "docker/build-push-action@"
_OTHER_BUILDS = re.compile(r"\bdocker/bake-action@|\bdocker[ -](buildx )?(build|bake)\s")
_RUNTIME_CONTEXTS = ("needs", "steps", "secrets", "vars", "job", "jobs", "runner", "strategy")
_NOTHING = Node(None)


def builds_for_workflow(
    path: Path,
    *,
    matrix_path: Path | None = None,
    build_args: Sequence[str] = (),
    platforms: Sequence[str] = (),
    selection: Selection | None = None,
) -> list[Build]:
    selection = selection or Selection()
    folder = path.absolute().parent
    root = (
        Path(os.path.relpath(folder.parent.parent))
        if folder.parts[-2:] == (".github", "workflows")
        else Path()
    )
    given = read_bare_matrix(matrix_path) if matrix_path else None
    reader = _Reader(
        root,
        given,
        Known(parse_build_args(build_args), option_platforms(",".join(platforms))),
        selection.values,
    )
    builds = list(reader.top_workflow(path))
    require_settable(selection.values, reader.settable)
    if not builds:
        raise InputError(
            "has no docker/build-push-action step that can run; check its Dockerfile with -f", path
        )
    if given and not reader.used_given_matrix:
        raise InputError("no job of this workflow computes its matrix, so --matrix has no use", path)
    return chosen(builds, selection, matrix_path, *reader.documents)


class _Reader:
    def __init__(self, root: Path, given: Matrix | None, known: Known, overrides: Mapping[str, Node]) -> None:
        self._root = root
        self._given = given
        self._known = known
        self._overrides = {
            key: replace(node, quoted=node.value not in ("true", "false")) for key, node in overrides.items()
        }
        self._steps_read = 0
        self.documents: dict[Path, Node] = {}
        self.settable: set[str] = set()
        self.used_given_matrix = False

    def top_workflow(self, path: Path) -> Iterator[Build]:
        document = self._document(path)
        scope = Scope(
            {name: Partial(name) for name in (*_RUNTIME_CONTEXTS, "github")}, inputs_are_defaults=True
        )
        declared = _declared_inputs(document, "workflow_call") | _declared_inputs(
            document, "workflow_dispatch"
        )
        self.settable |= declared.keys()
        inputs = _inputs(declared, {k: v for k, v in self._overrides.items() if k in declared}, scope)
        event = Partial("github.event", {"inputs": {name: as_text(value) for name, value in inputs.items()}})
        github = Partial("github", {"workspace": ".", "event": event})
        return self._workflow(document, scope.with_contexts(inputs=inputs, github=github))

    def _document(self, path: Path) -> Node:
        if path not in self.documents:
            self.documents[path] = read_document(path)
        return self.documents[path]

    def _workflow(self, document: Node, scope: Scope) -> Iterator[Build]:
        keys = document.mapping()
        if "jobs" not in keys:
            raise document.error("has no 'jobs', so it is no GitHub Actions workflow")
        scope = scope.with_contexts(env={}, matrix={}).with_env(keys.get("env"))
        for name, job in keys["jobs"].mapping().items():
            if self._may_build(job) and scope.may_run(job.mapping()):
                yield from self._job(job, replace(scope, words=(*scope.words, name)))

    def _may_build(self, job: Node, depth: int = 0) -> bool:
        """So that a job of tests, with a matrix that cannot be known, leaves the verdict alone."""
        self._count(job)
        keys = job.mapping()
        uses = keys.get("uses", _NOTHING).value
        if not isinstance(uses, str):
            return any(self._step_may_build(step, depth) for step in keys.get("steps", _NOTHING).items())
        if depth > MAX_CALL_DEPTH or not (path := self._local(uses)):
            return True
        jobs = self._document(path).mapping().get("jobs", _NOTHING).mapping()
        return any(self._may_build(inner, depth + 1) for inner in jobs.values())

    def _step_may_build(self, step: Node, depth: int) -> bool:
        uses, script = _uses_and_script(step)
        if action := self._local(uses):
            runs = self._document(action).mapping().get("runs", _NOTHING)
            return depth > MAX_CALL_DEPTH or self._may_build(runs, depth + 1)
        return uses.lower().startswith(_BUILD_ACTION) or bool(_OTHER_BUILDS.search(f"{uses} {script}"))

    def _local(self, uses: str) -> Path | None:
        """The file of a workflow or an action in this repository."""
        if not uses.startswith("./") or ".." in Path(uses).parts:
            return None
        path = self._root / uses
        return next(
            (file for file in (path, path / "action.yml", path / "action.yaml") if file.is_file()), None
        )

    def _count(self, node: Node) -> None:
        self._steps_read += 1
        if self._steps_read > MAX_STEPS:
            raise node.error(
                f"with its matrices and calls, the workflow is past the limit of {MAX_STEPS:,} steps"
            )

    def _job(self, job: Node, scope: Scope) -> Iterator[Build]:
        keys = job.mapping()
        for cell in self._cells(keys.get("strategy", _NOTHING), scope):
            self._count(job)
            if "uses" in keys:
                yield from self._call(keys, cell)
                continue
            labels = cell.value(keys.get("runs-on"))
            is_arm = re.search(
                r"(?i)\b(arm|arm64|aarch64)\b", "" if isinstance(labels, Partial) else to_json(labels)
            )
            cell = replace(
                cell.with_env(keys.get("env")), platform="linux/arm64" if is_arm else DEFAULT_PLATFORM
            )
            yield from self._steps(keys.get("steps", _NOTHING), cell, Workspace(self._root))

    def _cells(self, strategy: Node, scope: Scope) -> list[Scope]:
        node = strategy if isinstance(strategy.value, str) else strategy.mapping().get("matrix")
        if node is None:
            return [scope]
        matrix = read_job_matrix(node, scope, None)
        if isinstance(matrix, Computed) and self._given and not scope.has_given_matrix:
            self.used_given_matrix = True
            scope = replace(scope, has_given_matrix=True)
            matrix = read_job_matrix(node, scope, self._given)
        if isinstance(matrix, Computed):
            return [matrix.scope_in(scope)]
        keys = matrix.keys
        self.settable |= keys.keys()
        return scopes_of(matrix.with_values({k: v for k, v in self._overrides.items() if k in keys}), scope)

    def _call(self, keys: Mapping[str, Node], scope: Scope) -> Iterator[Build]:
        uses = keys["uses"]
        if not (path := self._local(uses.text())):
            message = f"the job calls {uses.text()}, which is not in this repository"
            fix = f"check that workflow where it is; if it builds nothing, pass --skip 'id={scope.words[0]}*'"
            yield scope.stopped(uses, codes.UNREAD_BUILD, message, fix)
            return
        document = self._document(path)
        yield from self._workflow(
            document, _entered(keys, _declared_inputs(document, "workflow_call"), scope)
        )

    def _steps(self, steps: Node, scope: Scope, workspace: Workspace) -> Iterator[Build]:
        for step in steps.items():
            self._count(step)
            keys = step.mapping()
            uses, script = _uses_and_script(step)
            if not scope.may_run(keys):
                continue
            if uses.lower().startswith(_BUILD_ACTION):
                yield from builds_of_step(step, scope.with_env(keys.get("env")), workspace, self._known)
            elif action := self._local(uses):
                document = self._document(action).mapping()
                inner = _entered(
                    keys, document.get("inputs", _NOTHING).mapping(), scope.with_env(keys.get("env"))
                )
                inner = inner.with_contexts(
                    inputs={k: as_text(v) for k, v in inner.contexts["inputs"].items()}
                )
                yield from self._steps(
                    document.get("runs", _NOTHING).mapping().get("steps", _NOTHING), inner, workspace
                )
            elif other := _OTHER_BUILDS.search(f"{uses} {script}"):
                message = (
                    f"this step builds with {other[0].strip('@ ')}, and only docker/build-push-action is read"
                )
                yield scope.stopped(step, codes.UNREAD_BUILD, message, "check its Dockerfile with -f")
            scope = _after(step, scope, workspace)


def _uses_and_script(step: Node) -> tuple[str, str]:
    uses, script = (step.mapping().get(key, _NOTHING).value for key in ("uses", "run"))
    return uses if isinstance(uses, str) else "", script if isinstance(script, str) else ""


def _after(step: Node, scope: Scope, workspace: Workspace) -> Scope:
    """Note what the step may do to files, and to the variables of later steps."""
    uses, script = _uses_and_script(step)
    given = step.mapping().get("with", _NOTHING).mapping()
    if uses.startswith("actions/checkout@") and "repository" not in given:
        workspace.checkout = scope.text(given.get("path"))
    elif script:
        workspace.scripts.append(script)
        if "GITHUB_ENV" in script:
            names = re.findall(r"\b([A-Za-z_]\w*)(?:=|<<)", script)
            return scope.setting_env({name: unknown(f"env.{name}") for name in names}, and_others=True)
    elif not uses.startswith("docker/"):
        workspace.has_other_files = True
        return scope.setting_env({}, and_others=True)
    return scope


def _declared_inputs(document: Node, event: str) -> dict[str, Node]:
    triggers = document.mapping().get("on", _NOTHING)
    trigger = triggers.mapping().get(event, _NOTHING) if isinstance(triggers.value, dict) else _NOTHING
    return trigger.mapping().get("inputs", _NOTHING).mapping()


def _entered(keys: Mapping[str, Node], declared: Mapping[str, Node], scope: Scope) -> Scope:
    """The scope inside a called workflow or action."""
    uses = keys["uses"]
    if uses.text() in scope.callers or len(scope.callers) >= MAX_CALL_DEPTH:
        raise uses.error(f"{uses.text()} calls itself, or is more than {MAX_CALL_DEPTH} calls deep")
    given = keys.get("with", _NOTHING).mapping()
    follows_inputs = scope.inputs_are_defaults and any("inputs" in str(node.value) for node in given.values())
    inner = scope.noticing(*given.values()).with_contexts(inputs=_inputs(declared, given, scope))
    return replace(inner, inputs_are_defaults=follows_inputs, callers=(*scope.callers, uses.text()))


def _inputs(declared: Mapping[str, Node], given: Mapping[str, Node], scope: Scope) -> dict[str, Any]:
    inputs = {name.lower(): scope.value(node) for name, node in given.items()}
    for name, node in declared.items():
        keys = node.mapping()
        if name.lower() in inputs:
            continue
        kind = scope.value(keys.get("type"))
        if "default" in keys:
            default = scope.value(keys["default"])
            inputs[name.lower()] = as_text(default) == "true" if kind == "boolean" else default
        elif scope.value(keys.get("required")) is True or kind == "choice":
            inputs[name.lower()] = unknown(f"inputs.{name}")
        else:
            inputs[name.lower()] = False if kind == "boolean" else 0 if kind == "number" else ""
    return inputs
