"""One build, followed through the stages that its target needs."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from imagegen import codes
from imagegen.check import copying, gpu, running, settings
from imagegen.check.base import debian_architecture
from imagegen.check.model import Build
from imagegen.check.sources import Sources
from imagegen.check.stage import StageState, World
from imagegen.dockerfile.parse import Instruction, Stage, parse_dockerfile, parse_instructions
from imagegen.dockerfile.variables import ExpansionError, expand
from imagegen.errors import InputError, did_you_mean
from imagegen.findings import Evidence, Finding, Kind, SourceError
from imagegen.image.base import BaseImage
from imagegen.machine.filesystem import Blur, FileSystem
from imagegen.machine.machine import AptRun, Machine
from imagegen.machine.values import from_text, is_known, to_text, unknown, why_unknown
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.net.failures import Absent, Denied
from imagegen.shell.budget import Budget
from imagegen.shell.signals import GiveUp

_PROXY_ARGUMENTS = ("http_proxy", "https_proxy", "ftp_proxy", "no_proxy", "all_proxy")


def _stage_too_late(name: str, step: Instruction) -> Finding:
    """BuildKit refuses a COPY from a later stage. A mount of one is not followed."""
    kind = Kind.ERROR if step.keyword == "COPY" else Kind.UNKNOWN
    return Finding(kind, codes.STAGE_ORDER, f"the stage {to_text(name)} is not defined before this one")


class Evaluation:
    def __init__(
        self,
        build: Build,
        sources: Sources,
        machine_of: Callable[[BaseImage, str], Machine],
        context: FileSystem,
        redeclared: Collection[str] = (),
    ) -> None:
        """`redeclared` are ARGs to treat as if every stage began by declaring them."""
        self.build = build
        self.sources = sources
        self.context = context
        self.dockerfile = parse_dockerfile(build.dockerfile, build.path)
        self.findings: dict[Finding, None] = {}
        self.evidence: list[Evidence] = []
        self.budget = Budget()
        self.runs: list[AptRun] = []
        self.bases: dict[str, str | None] = {}
        self.given = {
            name: unknown(f"the build argument {name}") if value is None else from_text(value)
            for name, value in build.build_args.items()
        }
        self.unset_means = unknown("a variable that the log does not show") if build.is_fragment else None
        self.global_args = settings.platform_arguments(build.platform)
        self.states: dict[Stage, StageState] = {}
        self._machine_of = machine_of
        self._redeclared = redeclared
        for step in self.dockerfile.global_args:
            for name, has_default, default in (word.partition("=") for word in step.arguments):
                if name in self.given or has_default:
                    given = self.given.get(name)
                    self.global_args[name] = self._or_failed(step, default) if given is None else given

    def expand(self, variables: Mapping[str, str], word: str, keep_quotes: bool = False) -> str:
        return expand(word, variables, self.budget, self.dockerfile.escape, keep_quotes)

    def _or_failed(self, step: Instruction, word: str) -> str:
        """A word expanded with the global ARGs."""
        try:
            return self.expand(self.global_args, word)
        except ExpansionError as error:
            self.report(step, Finding(Kind.ERROR, codes.BAD_EXPANSION, str(error)))
            return unknown("a value that Docker cannot expand")
        except GiveUp as error:
            raise InputError(f"is past a limit: {error}", self.build.path, step.line) from None

    def report(self, step: Instruction, finding: Finding) -> None:
        if finding.code not in step.ignored:
            placed = finding if finding.file else replace(finding, file=self.build.path, line=step.line)
            self.findings[placed] = None

    def base_names(self) -> tuple[str, ...]:
        return tuple(
            self._or_failed(stage.start, stage.start.arguments[0]) for stage in self.dockerfile.stages
        )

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

    def _stage_named(self, name: str, before: Instruction, by_number: bool = True) -> Stage | None:
        for number, stage in enumerate(self.dockerfile.stages):
            is_named = name.lower() == stage.name or (by_number and name == str(number))
            if is_named and stage.start.line < before.line:
                return None if any(step is before for step in stage.instructions) else stage
        return None

    def _needs(self, stage: Stage) -> Iterable[Stage]:
        found = [
            self._stage_named(self._or_failed(stage.start, stage.start.arguments[0]), stage.start, False)
        ]
        for step in stage.instructions:
            found += [
                self._stage_named(self._or_failed(step, name), step) for name in copying.sources_named(step)
            ]
        return filter(None, found)

    def _image(
        self, name: str, step: Instruction, platform: str, with_layers: bool = True
    ) -> BaseImage | None:
        if not is_known(name, platform):
            message = f"the image's name depends on {why_unknown(name, platform)}"
            self.report(step, Finding(Kind.UNKNOWN, codes.UNKNOWN_WORD, message))
            return None
        try:
            image = self.sources.image(to_text(name), platform, with_layers)
        except SourceError as error:
            if isinstance(error, Absent | Denied):
                self.evidence.append(error.evidence)
            self.report(step, self._with_empty_arguments(error.finding, step))
            return None
        self.evidence.append(image.evidence)
        self.bases[to_text(name)] = image.digest
        return image

    def _with_empty_arguments(self, finding: Finding, step: Instruction) -> Finding:
        declared = (word.partition("=")[0] for each in self.dockerfile.global_args for word in each.arguments)
        empty = [name for name in declared if name not in self.global_args and name in step.arguments[0]]
        if not empty:
            return finding
        return replace(finding, message=f"{finding.message}\nARG {empty[0]} has no value: pass --build-arg")

    def machine_named(self, name: str, step: Instruction, may_matter: bool) -> Machine | None:
        """A stage or an image, if it is known. An image's layers are read only where they `may_matter`."""
        name = self._or_failed(step, name)
        if stage := self._stage_named(name, step):
            worlds = self.states[stage].worlds if stage in self.states else []
            return worlds[0].machine if len(worlds) == 1 else None
        if any(stage.name == name.lower() for stage in self.dockerfile.stages):
            self.report(step, _stage_too_late(name, step))
            return None
        image = self._image(name, step, self.build.platform, may_matter)
        return self._machine_of(image, self.build.platform) if image and may_matter else None

    def files_of(self, name: str, step: Instruction, may_matter: bool) -> FileSystem:
        machine = self.machine_named(name, step, may_matter)
        return (
            machine.files if machine else FileSystem((Blur(f"the build of {to_text(name)}", lambda _: True),))
        )

    def _start(self, step: Instruction) -> StageState:
        name = self._or_failed(step, step.arguments[0])
        platform = self._or_failed(step, "".join(step.flag("platform"))) or self.build.platform
        if stage := self._stage_named(name, step, by_number=False):
            return self.states[stage].child()
        if name == "scratch":
            return StageState([World(Machine(FileSystem(), DpkgState(), debian_architecture(platform)))])
        if (image := self._image(name, step, platform)) is None:
            return StageState()
        machine = self._machine_of(image, platform)
        self.evidence.append(machine.evidence)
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
        for name in self._redeclared:
            settings.declare(self, state, stage.start, name)
        text, state.triggers = "\n".join(map(to_text, state.triggers)), ()
        triggers = parse_instructions(text, "the base image's ONBUILD")[0] if text else []
        at_from = (replace(step, line=stage.start.line, line_starts=(), written=()) for step in triggers)
        for step in (*at_from, *stage.instructions):
            if state.worlds:
                self._step(state, step)
        for failure in state.failures:
            self.findings[replace(failure, kind=Kind.UNKNOWN) if state.worlds else failure] = None
        for finding in gpu.toolchain_warnings(state, self.build.path):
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
