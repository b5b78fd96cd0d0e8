"""One build, followed through the stages that its target needs."""

from collections.abc import Iterable
from dataclasses import replace

from imagegen import codes
from imagegen.check import copying, running, settings
from imagegen.check.base import empty_machine
from imagegen.check.evaluation import Evaluation
from imagegen.check.stage import StageState, World
from imagegen.check.toolchain import toolchain_warnings
from imagegen.dockerfile.parse import Instruction, Stage, parse_instructions
from imagegen.dockerfile.variables import ExpansionError
from imagegen.errors import InputError, did_you_mean
from imagegen.findings import Finding, Kind
from imagegen.machine.values import from_text, to_text
from imagegen.shell.signals import GiveUp

_PROXY_ARGUMENTS = ("http_proxy", "https_proxy", "ftp_proxy", "no_proxy", "all_proxy")


class StagedBuild(Evaluation):
    def run(self) -> StageState:
        stages, target = self.dockerfile.stages, self.build.target
        named = {stage.name: stage for stage in stages if stage.name}
        if target and target.lower() not in named:
            raise InputError(f"has no stage {target!r}{did_you_mean(target, named)}", self.build.path)
        needed = [named[target.lower()] if target else stages[-1]]
        for stage in needed:
            needed += [each for each in dict.fromkeys(self._needs(stage)) if each not in needed]
        for stage in stages:
            if stage in needed:
                self.states[stage] = self._evaluate(stage)
        return self.states[needed[0]]

    def _needs(self, stage: Stage) -> Iterable[Stage]:
        found = [
            self.stage_named(self.global_value(stage.start, stage.start.arguments[0]), stage.start, False)
        ]
        for step in stage.instructions:
            found += [
                self.stage_named(self.global_value(step, name), step) for name in copying.sources_named(step)
            ]
        return filter(None, found)

    def _start(self, step: Instruction) -> StageState:
        name = self.global_value(step, step.arguments[0])
        platform = self.global_value(step, "".join(step.flag("platform"))) or self.build.platform
        if stage := self.stage_named(name, step, by_number=False):
            return self.states[stage].child()
        if name == "scratch":
            return StageState([World(empty_machine(platform, self.outside))])
        if (image := self.image(name, step, platform)) is None:
            return StageState()
        machine = self.machine_of(image, platform)
        self.evidence.append(machine.trace.evidence)
        env = {from_text(key): from_text(value) for key, value in image.env.items()}
        shell, triggers = tuple(map(from_text, image.shell)), tuple(map(from_text, image.on_build))
        return StageState(
            [World(machine)], env, dict(env), {}, shell, from_text(image.workdir or "/"), image.user, triggers
        )

    def _evaluate(self, stage: Stage) -> StageState:
        state = self._start(stage.start)
        state.variables |= {
            name: value for name, value in self.given.items() if name.lower() in _PROXY_ARGUMENTS
        }
        for name in self.redeclared:
            settings.declare(self, state, stage.start, name)
        text, state.triggers = "\n".join(map(to_text, state.triggers)), ()
        triggers = parse_instructions(text, "the base image's ONBUILD")[0] if text else []
        at_from = (replace(step, line=stage.start.line, line_starts=(), written=()) for step in triggers)
        for step in (*at_from, *stage.instructions):
            if state.worlds:
                self._step(state, step)
        for failure in state.failures:
            self.findings[replace(failure, kind=failure.unproven) if state.worlds else failure] = None
        for finding in toolchain_warnings(state, self.build.path):
            self.report(
                next((step for step in stage.instructions if step.line == finding.line), stage.start), finding
            )
        return state

    def _step(self, state: StageState, step: Instruction) -> None:
        handlers = {"RUN": running.run, "COPY": copying.copy, "ADD": copying.copy}
        try:
            self.budget.spend()
            handlers.get(step.keyword, settings.apply)(self, state, step)
        except ExpansionError as error:
            self.report(step, Finding(Kind.ERROR, codes.BAD_EXPANSION, str(error)))
            state.worlds = []
        except GiveUp as error:
            # No ignore comment silences this, because the later steps go unchecked.
            stop = Finding(Kind.UNKNOWN, codes.STEP_NOT_FOLLOWED, f"the check stops here: {error}")
            self.findings[replace(stop, file=self.build.path, line=step.line)] = None
            state.worlds = []
