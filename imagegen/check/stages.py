"""One build, followed through the stages that its target needs."""

from collections.abc import Collection, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from imagegen import codes
from imagegen.check import copying, running, settings, validity
from imagegen.check.copy_sources import look_in_context
from imagegen.check.evaluation import Evaluation, Surroundings
from imagegen.check.model import Build
from imagegen.check.sharing import SharedSteps, circumstances
from imagegen.check.stage import StageState
from imagegen.check.toolchain import toolchain_warnings
from imagegen.dockerfile.parse import Instruction, Stage, parse_instructions
from imagegen.dockerfile.values import sources_named
from imagegen.dockerfile.variables import ExpansionError
from imagegen.findings import Finding, Kind
from imagegen.machine.values import to_text
from imagegen.shell.signals import GiveUp

_PROXY_ARGUMENTS = ("http_proxy", "https_proxy", "ftp_proxy", "no_proxy", "all_proxy")


_HANDLERS = {"RUN": running.run, "COPY": copying.copy, "ADD": copying.copy, "WORKDIR": copying.enter}


class StagedBuild(Evaluation):
    def __init__(
        self, build: Build, surroundings: Surroundings, shared: SharedSteps, redeclared: Collection[str] = ()
    ) -> None:
        super().__init__(build, surroundings, redeclared)
        self._shared = shared
        self._circumstances = (circumstances(build), frozenset(self.global_args))

    def run(self) -> StageState:
        validity.refuse_unreadable(self)
        for stage in self.graph.needed:
            self.states[stage] = self._evaluate(stage)
        for stage in self.dockerfile.stages:
            self.graph.base_of(stage)  # Docker expands the bases of the other stages too.
        for step, fault in self.graph.faults:
            self.report(step, fault)
        return self.states[self.graph.target]

    def _start(self, stage: Stage) -> StageState:
        step, name = stage.start, self.graph.base_of(stage)
        platform = self.graph.expanded(step, "".join(step.flag("platform"))) or self.build.platform
        if under := self.graph.stage_named(name, step):
            return self.states[under].child()
        state = self.state_named(name, step, platform)
        state.worlds = self._shared.start(
            (self._circumstances, self._source(name, step), platform), state.worlds
        )
        self.evidence += [world.machine.trace.evidence for world in state.worlds]
        return state

    def _source(self, name: str, step: Instruction) -> Hashable:
        """The same wherever the name stands for the same files."""
        if stage := self.graph.stage_named(name, step):
            return tuple(self.states[stage].worlds) if stage in self.states else None
        if parent := self.graph.parent(name):
            result, image = self.surroundings.built(parent)
            return name, parent.path, result.verdict, result.evidence, *image.worlds
        return name, self.graph.context(name)

    def _evaluate(self, stage: Stage) -> StageState:
        state = self._start(stage)
        state.variables |= {
            name: value for name, value in self.given.items() if name.lower() in _PROXY_ARGUMENTS
        }
        for name in self.redeclared:
            settings.declare(self, state, stage.start, name)
        text, state.triggers = "\n".join(map(to_text, state.triggers)), ()
        triggers = parse_instructions(text, "the base image's ONBUILD")[0] if text else []
        at_from = (replace(step, line=stage.start.line, line_starts=(), written=()) for step in triggers)
        has_base = bool(state.worlds)
        for step in (*at_from, *(() if self.graph.replaced(stage) else stage.instructions)):
            if state.worlds:
                self._step(state, step)
            elif not has_base:
                self._step_without_base(state, step)
        for failure in state.failures:
            self.findings[replace(failure, kind=failure.unproven) if state.worlds else failure] = None
        for finding in toolchain_warnings(state, self.build.path):
            self.report(
                next((step for step in stage.instructions if step.line == finding.line), stage.start), finding
            )
        return state

    def _step(self, state: StageState, step: Instruction) -> None:
        try:
            self.budget.spend()
            if not validity.is_accepted(self, state, step):
                state.worlds = [] if step.keyword in _HANDLERS else state.worlds
            elif step.keyword in _HANDLERS:
                self._follow(state, step)
            else:
                settings.apply(self, state, step)
        except ExpansionError as error:
            self.report(step, Finding(Kind.ERROR, codes.BAD_EXPANSION, str(error)))
            state.worlds = []
        except GiveUp as error:
            # No ignore comment silences this, because the later steps go unchecked.
            stop = Finding(Kind.UNKNOWN, codes.STEP_NOT_FOLLOWED, f"the check stops here: {error}")
            self.findings[replace(stop, file=self.build.path, line=step.line)] = None
            state.worlds = []

    def _step_without_base(self, state: StageState, step: Instruction) -> None:
        """What holds on any base. Its variables are not known, so a step that uses one is passed over."""
        if step.keyword == "RUN" or any("$" in word for word in (*step.arguments, *step.flags)):
            return
        with suppress(ExpansionError, GiveUp):
            if validity.is_accepted(self, state, step) and step.keyword in ("COPY", "ADD"):
                look_in_context(self, step)

    def _follow(self, state: StageState, step: Instruction) -> None:
        run, names = partial(_HANDLERS[step.keyword], self, state, step), sources_named(step)
        if any("$" in name for name in names):
            run()
        else:
            sources = (self._source(self.graph.expanded(step, name), step) for name in names)
            self._shared.follow(self, state, (self._circumstances, step, *sources), run)
