"""What every instruction of one build shares: its arguments, its context, its images and its findings."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from imagegen import codes
from imagegen.check.model import Build
from imagegen.check.sources import Sources
from imagegen.check.stage import StageState
from imagegen.dockerfile.parse import Instruction, Stage, parse_dockerfile
from imagegen.dockerfile.variables import ExpansionError, expand
from imagegen.errors import InputError
from imagegen.findings import Evidence, Finding, Kind, SourceError
from imagegen.image.base import BaseImage
from imagegen.machine.doubts import Doubt
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.machine import Machine
from imagegen.machine.paths import EVERYWHERE
from imagegen.machine.trace import Record
from imagegen.machine.values import from_text, is_known, to_text, unknown, why_unknown
from imagegen.net.failures import Absent, Denied
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Outside
from imagegen.shell.signals import GiveUp


def _platform_arguments(platform: str) -> dict[str, str]:
    """The build is taken to run natively, on the platform that it is for."""
    system, architecture, variant = [*platform.split("/"), "", ""][:3]
    values = {"PLATFORM": platform, "OS": system, "ARCH": architecture, "VARIANT": variant}
    return {side + name: value for side in ("TARGET", "BUILD") for name, value in values.items()}


def _stage_too_late(name: str, step: Instruction) -> Finding:
    """BuildKit refuses a COPY from a later stage. A mount of one is not followed."""
    kind = Kind.ERROR if step.keyword == "COPY" else Kind.UNKNOWN
    return Finding(kind, codes.STAGE_ORDER, f"the stage {to_text(name)} is not defined before this one")


class Evaluation:
    def __init__(
        self,
        build: Build,
        sources: Sources,
        outside: Outside,
        machine_of: Callable[[BaseImage, str], Machine],
        context: FileSystem,
        redeclared: Collection[str] = (),
    ) -> None:
        """`redeclared` are ARGs to treat as if every stage began by declaring them."""
        self.build = build
        self.sources = sources
        self.outside = outside
        self.context = context
        self.dockerfile = parse_dockerfile(build.dockerfile, build.path)
        self.findings: dict[Finding, None] = {}
        self.evidence: list[Evidence] = []
        self.budget = Budget()
        self.records: list[Record] = []
        self.bases: dict[str, str | None] = {}
        self.given = {
            name: unknown(f"the build argument {name}") if value is None else from_text(value)
            for name, value in build.build_args.items()
        }
        self.unset_means = unknown("a variable that the log does not show") if build.is_fragment else None
        self.global_args = _platform_arguments(build.platform)
        self.states: dict[Stage, StageState] = {}
        self.machine_of = machine_of
        self.redeclared = redeclared
        for step in self.dockerfile.global_args:
            for name, has_default, default in (word.partition("=") for word in step.arguments):
                if name in self.given or has_default:
                    given = self.given.get(name)
                    self.global_args[name] = self.global_value(step, default) if given is None else given

    def expand(self, variables: Mapping[str, str], word: str, keep_quotes: bool = False) -> str:
        return expand(word, variables, self.budget, self.dockerfile.escape, keep_quotes)

    def global_value(self, step: Instruction, word: str) -> str:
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
            self.global_value(stage.start, stage.start.arguments[0]) for stage in self.dockerfile.stages
        )

    def stage_named(self, name: str, before: Instruction, by_number: bool = True) -> Stage | None:
        for number, stage in enumerate(self.dockerfile.stages):
            is_named = name.lower() == stage.name or (by_number and name == str(number))
            if is_named and stage.start.line < before.line:
                return None if any(step is before for step in stage.instructions) else stage
        return None

    def image(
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
        name = self.global_value(step, name)
        if stage := self.stage_named(name, step):
            worlds = self.states[stage].worlds if stage in self.states else []
            return worlds[0].machine if len(worlds) == 1 else None
        if any(stage.name == name.lower() for stage in self.dockerfile.stages):
            self.report(step, _stage_too_late(name, step))
            return None
        image = self.image(name, step, self.build.platform, may_matter)
        return self.machine_of(image, self.build.platform) if image and may_matter else None

    def files_of(self, name: str, step: Instruction, may_matter: bool) -> FileSystem:
        machine = self.machine_named(name, step, may_matter)
        unseen = Doubt(f"the build of {to_text(name)}", EVERYWHERE)
        return machine.files if machine else FileSystem().doubting(unseen)
