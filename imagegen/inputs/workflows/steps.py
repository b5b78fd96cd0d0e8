"""The steps of one job, or of a composite action in it."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from imagegen.document import NOTHING, Node
from imagegen.inputs.workflows.actions.call import Call, Outputs
from imagegen.inputs.workflows.actions.known import run_action
from imagegen.inputs.workflows.events import default_inputs
from imagegen.inputs.workflows.runner.builder import Builder
from imagegen.inputs.workflows.runner.machine import Runner, Script
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.session import MAX_CALL_DEPTH, Session
from imagegen.inputs.workflows.survey import Survey, runs_expression, text_of
from imagegen.inputs.workflows.values import Partial, as_text, truth
from imagegen.machine.values import unknown

_SKIPPED = {"outputs": {}, "outcome": "skipped", "conclusion": "skipped"}


def entered(keys: Mapping[str, Node], declared: Mapping[str, Node], scope: Scope) -> Scope:
    """The scope inside a called workflow or action."""
    uses = keys["uses"]
    if uses in scope.callers or len(scope.callers) >= MAX_CALL_DEPTH:
        raise uses.error(f"{uses.text()} calls itself, or is more than {MAX_CALL_DEPTH} calls deep")
    given = keys.get("with", NOTHING).mapping()
    inputs = default_inputs(declared)
    for name, node in declared.items():
        if "${{" in text_of(node.mapping(), "default"):
            inputs[name.lower()] = scope.value(node.mapping()["default"])
        elif "default" not in node.mapping() and "type" not in node.mapping():
            inputs[name.lower()] = ""  # GitHub does not enforce an action's `required`.
    inputs |= {name.lower(): scope.value(node) for name, node in given.items()}
    used = {
        name.lower(): re.findall(r"inputs\W+([\w-]+)", str(node.value).lower())
        for name, node in given.items()
    }
    open_inputs = frozenset(name for name, names in used.items() if scope.open_inputs.intersection(names))
    inner = scope.noticing(*given.values()).with_contexts(inputs=inputs)
    return replace(inner, open_inputs=open_inputs, callers=(*scope.callers, uses))


@dataclass(frozen=True)
class Steps:
    session: Session
    survey: Survey
    runner: Runner
    defaults: Mapping[str, Node]
    fixed_env: Mapping[str, str]
    """From the settings, or from the step that calls this action. `$GITHUB_ENV` does not change these."""
    is_action: bool = False

    def run(self, steps: Sequence[Node], scope: Scope, outputs: Iterable[Node]) -> Scope:
        """Gives the scope in which the outputs are evaluated. Steps that can change nothing are left out."""
        wanted = " ".join(str(node.value) for node in outputs).lower()
        if not self.is_action and not re.search(r"\benv\b|steps\W*[)*]", wanted):
            steps = list(steps)
            while steps and not self._is_wanted(steps[-1], wanted):
                steps.pop()
        ended: dict[str, Any] = {}
        scope = scope.with_contexts(steps=ended)
        for step in steps:
            self.session.count(step)
            result = self._step(step, self._with_env(scope))
            if name := text_of(step.mapping(), "id"):
                ended[name] = result
        return self._with_env(scope)

    def _is_wanted(self, step: Node, outputs: str) -> bool:
        name = text_of(step.mapping(), "id").lower()
        return bool(name and name in outputs) or self.survey.matters(step)

    def _may_build(self, step: Node) -> bool:
        return self.survey.builds(step) or runs_expression(step)

    def _with_env(self, scope: Scope) -> Scope:
        return scope.setting_env({**self.runner.env, **self.fixed_env}, and_others=self.runner.has_other_env)

    def _step(self, step: Node, scope: Scope) -> Mapping[str, Any]:
        keys, before = step.mapping(), scope.env
        scope = scope.with_env(keys.get("env"))
        if (runs := scope.runs(keys)) is False:
            self.session.may_hide_builds |= self._may_build(step) and not scope.is_for_other_events(keys)
            return _SKIPPED
        name, env = f"steps.{text_of(keys, 'id')}", dict(self.runner.env)
        seen = len(self.session.sightings.builds)
        outputs = self._action(step, scope, name) if "uses" in keys else self._script(step, scope)
        self.session.may_hide_builds |= len(self.session.sightings.builds) == seen and self._may_build(step)
        if runs is None:
            for key, value in self.runner.env.items():
                if value != env.get(key) and before.get(key, value) != value:
                    self.runner.env[key] = unknown(f"env.{key}")
        conclusion = "success" if runs else unknown(f"{name}.conclusion")
        may_fail = truth(scope.value(keys.get("continue-on-error"))) is not False
        return {
            "outputs": outputs,
            "outcome": unknown(f"{name}.outcome") if may_fail else conclusion,
            "conclusion": conclusion,
        }

    def _script(self, step: Node, scope: Scope) -> Outputs:
        keys = {**self.defaults, **step.mapping()}
        if "run" not in keys:
            return {}
        script = Script(
            as_text(scope.value(keys["run"])),
            scope.text(keys.get("shell")),
            scope.text(keys.get("working-directory")),
        )
        return self.runner.run(script, scope, self._builder(step, scope))

    def _builder(self, step: Node, scope: Scope) -> Builder:
        return Builder(self.session, self.runner.workspace, scope, step)

    def _action(self, step: Node, scope: Scope, name: str) -> Outputs:
        keys = step.mapping()
        document = self.session.local(uses := keys["uses"].text())
        runs = document.mapping().get("runs", NOTHING).mapping() if document else {}
        if not document or "steps" not in runs:
            given = keys.get("with", NOTHING).mapping()
            inputs = {key.lower(): scope.text(node) for key, node in given.items()}
            return run_action(
                Call(uses, f"{name}.outputs", inputs, scope, self.runner, self._builder(step, scope))
            )
        declared = document.mapping()
        inner = entered(keys, declared.get("inputs", NOTHING).mapping(), scope)
        github = scope.contexts["github"]
        folder = self.runner.workspace.on_runner(posixpath.dirname(document.file) or ".")
        inner = inner.with_contexts(
            inputs={key: as_text(value) for key, value in inner.contexts["inputs"].items()},
            github=Partial("github", {**github.known, "action_path": folder}),
        )
        named = keys.get("env", NOTHING).value or ""
        own_env = {key: value for key, value in scope.env.items() if isinstance(named, dict) and key in named}
        steps = replace(self, defaults={}, fixed_env={**own_env, **self.fixed_env}, is_action=True)
        inner = steps.run(runs["steps"].items(), inner, ())
        outputs = declared.get("outputs", NOTHING).mapping()
        return {key: inner.text(node.mapping().get("value")) for key, node in outputs.items()}
