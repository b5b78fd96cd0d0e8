"""Following a step once for all the builds that reach it in the same state.

Docker's cache misses after any ARG that differs. This one misses only where the step reads the value, so
the builds of a matrix share their work up to the first step that tells them apart.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields
from operator import attrgetter
from typing import NamedTuple

from imagegen.check.evaluation import Evaluation
from imagegen.check.model import Build
from imagegen.check.stage import StageState, World
from imagegen.findings import Evidence, Finding
from imagegen.machine.trace import Record
from imagegen.machine.watched import Watched

MAX_STEPS = 2048

_OF_THE_CELL = (
    *("id", "values", "source", "workflow", "tags", "findings"),
    *("target", "build_args", "perhaps_given", "contexts", "parents"),
)


circumstances: Callable[[Build], Hashable] = attrgetter(
    *(each.name for each in fields(Build) if each.name not in _OF_THE_CELL)
)
"""All of a build that a step can depend on, other than through its variables and its sources."""


class _Effect(NamedTuple):
    worlds: tuple[World, ...]
    directory: str
    failures: list[Finding]
    findings: dict[Finding, None]
    evidence: list[Evidence]
    records: list[Record]
    bases: Mapping[str, str | None]
    spent: int


class SharedSteps:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._starts: dict[Hashable, list[World]] = {}
        self._steps: OrderedDict[Hashable, dict[tuple[str, ...], dict[Hashable, _Effect]]] = OrderedDict()
        """For a step in a state, by the variables that it read and then by their values, what it did."""
        self._size = 0

    def start(self, source: Hashable, worlds: list[World]) -> list[World]:
        """The same worlds for every stage that starts from this source."""
        return list(self._starts.setdefault(source, worlds))

    def follow(
        self, evaluation: Evaluation, state: StageState, step: Hashable, run: Callable[[], None]
    ) -> None:
        """`step` stands for all that `run` depends on, other than the state."""
        variables = state.variables
        key = (
            step,
            *state.worlds,
            state.shell,
            state.directory,
            state.user,
            bool(state.failures),
            *variables,
        )
        if effect := self._known(key, variables):
            evaluation.budget.spend(effect.spent)
            _apply(effect, evaluation, state)
            return
        read: set[str] = set()
        effect = _recorded(evaluation, state, run, read)
        if not evaluation.budget.is_used_up:
            self._keep(key, {name: variables[name] for name in sorted(read & variables.keys())}, effect)

    def _known(self, key: Hashable, variables: Mapping[str, str]) -> _Effect | None:
        with self._lock:
            for names, effects in self._steps.get(key, {}).items():
                if effect := effects.get(tuple(variables[name] for name in names)):
                    self._steps.move_to_end(key)
                    return effect
        return None

    def _keep(self, key: Hashable, read: Mapping[str, str], effect: _Effect) -> None:
        with self._lock:
            effects = self._steps.setdefault(key, {}).setdefault(tuple(read), {})
            self._size += effects.setdefault(tuple(read.values()), effect) is effect
            while self._size > MAX_STEPS:
                self._size -= sum(map(len, self._steps.popitem(last=False)[1].values()))


def _recorded(evaluation: Evaluation, state: StageState, run: Callable[[], None], read: set[str]) -> _Effect:
    variables, findings, bases = state.variables, evaluation.findings, evaluation.bases
    failures, evidence, records = len(state.failures), len(evaluation.evidence), len(evaluation.records)
    spent = evaluation.budget.spent
    state.variables, evaluation.findings, evaluation.bases = Watched(variables, read), {}, {}
    try:
        run()
        return _Effect(
            tuple(state.worlds),
            state.directory,
            state.failures[failures:],
            evaluation.findings,
            evaluation.evidence[evidence:],
            evaluation.records[records:],
            evaluation.bases,
            evaluation.budget.spent - spent,
        )
    finally:
        findings |= evaluation.findings
        bases |= evaluation.bases
        state.variables, evaluation.findings, evaluation.bases = variables, findings, bases


def _apply(effect: _Effect, evaluation: Evaluation, state: StageState) -> None:
    state.worlds, state.directory = list(effect.worlds), effect.directory
    state.failures += effect.failures
    evaluation.findings |= effect.findings
    evaluation.evidence += effect.evidence
    evaluation.records += effect.records
    evaluation.bases |= effect.bases
