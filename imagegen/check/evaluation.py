"""What every instruction of one build shares: its arguments, its context, its images and its findings."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from imagegen import codes
from imagegen.check.base import empty_machine
from imagegen.check.contexts import IMAGE_CONTEXT, is_local
from imagegen.check.graph import StageGraph
from imagegen.check.model import Build, CellResult
from imagegen.check.sources import Sources
from imagegen.check.stage import StageState, World
from imagegen.dockerfile.parse import Instruction, Stage
from imagegen.dockerfile.variables import expand
from imagegen.findings import Edit, Evidence, Finding, Kind, Repair, SourceError, Verdict
from imagegen.image.base import BaseImage
from imagegen.image.tags import NoSuchTag
from imagegen.machine.doubts import Doubt
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Graft
from imagegen.machine.machine import Machine
from imagegen.machine.marked import from_marked, shown
from imagegen.machine.paths import EVERYWHERE
from imagegen.machine.trace import Record
from imagegen.machine.values import Origin, from_text, is_known, origin_of, to_text, unknown, why_unknown
from imagegen.net.failures import Absent, Denied
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Outside


class Built(NamedTuple):
    result: CellResult
    image: StageState


class Surroundings(Protocol):
    """What all the builds of a run share."""

    sources: Sources
    outside: Outside

    def machine(self, image: BaseImage, platform: str) -> Machine: ...

    def context(self, build: Build, named: Path | None = None) -> FileSystem:
        """The build's own context, or a named one."""

    def built(self, parent: Build) -> Built: ...


def _blocked_by(parent: CellResult) -> Finding:
    """One line, the same for all children: the parent's own findings tell the rest."""
    made = f"this image comes from {parent.build.matrix or parent.build.path}"
    if parent.verdict is Verdict.FAIL:
        return Finding(Kind.UNKNOWN, codes.PARENT_FAILED, f"{made}, whose build fails")
    return Finding(Kind.UNKNOWN, codes.PARENT_UNKNOWN, f"{made}, whose build could not be decided")


def _stage_too_late(name: str, step: Instruction) -> Finding:
    """BuildKit refuses a COPY from a later stage. A mount of one is not followed."""
    kind = Kind.ERROR if step.keyword == "COPY" else Kind.UNKNOWN
    return Finding(kind, codes.STAGE_ORDER, f"the stage {to_text(name)} is not defined before this one")


class _MadeByStage(NamedTuple):
    """A stage's files, where one that may or may not be there is put down to the stage, unless downloaded."""

    files: FileSystem
    name: str

    def entry(self, path: str) -> File | None:
        file = self.files.entry(path)
        if file is None or file.kind != "unknown":
            return file
        if (origin := origin_of(file.content)) and origin.kind == "download":
            return file
        reason = f"a file that the stage {self.name} may have made"
        return file._replace(content=unknown(reason, origin=Origin("stage", self.name)))

    def names(self, directory: str) -> set[str]:
        return self.files.names(directory)


class Evaluation:
    def __init__(self, build: Build, surroundings: Surroundings, redeclared: Collection[str] = ()) -> None:
        """`redeclared` are ARGs to treat as if every stage began by declaring them."""
        self.build = build
        self.surroundings = surroundings
        self.sources = surroundings.sources
        self.outside = surroundings.outside
        self.context = surroundings.context(build)
        self.graph = StageGraph(build)
        self.dockerfile = self.graph.dockerfile
        self.given = self.graph.given
        self.global_args = self.graph.global_args
        self.findings: dict[Finding, None] = {}
        self.evidence: list[Evidence] = []
        self.budget = Budget()
        self.records: list[Record] = []
        self.bases: dict[str, str | None] = {}
        self.unset_means = unknown("a variable that the log does not show") if build.is_fragment else None
        self.states: dict[Stage, StageState] = {}
        self.redeclared = redeclared

    def expand(self, variables: Mapping[str, str], word: str, keep_quotes: bool = False) -> str:
        return expand(word, variables, self.budget, self.dockerfile.escape, keep_quotes)

    def report(self, step: Instruction, finding: Finding) -> None:
        if finding.code not in step.ignored:
            placed = finding if finding.file else replace(finding, file=self.build.path, line=step.line)
            self.findings[placed] = None

    def state_named(
        self, name: str, step: Instruction, platform: str, with_layers: bool = True
    ) -> StageState:
        """What a name that is no stage stands for: another build, a named context or an image."""
        context = self.graph.context(name)
        if (parent := self.graph.parent(name)) and platform == self.build.platform:
            return self._on_parent(parent, step)
        if context is None or context.startswith(IMAGE_CONTEXT):
            name = from_marked(context.removeprefix(IMAGE_CONTEXT)) if context else name
            return self._on_image(name, step, platform, with_layers)
        if is_local(context):
            files = self.surroundings.context(self.build, Path(context))
            return StageState([World(empty_machine(platform, self.outside).with_files(files))])
        if step.keyword == "FROM":
            message = f"the build context {to_text(name)} is {shown(context)}, which is not at hand"
            self.report(step, Finding(Kind.UNKNOWN, codes.UNREAD_BUILD, message))
        return StageState()

    def _on_parent(self, parent: Build, step: Instruction) -> StageState:
        result, image = self.surroundings.built(parent)
        self.evidence.append(result.evidence)
        if result.verdict is not Verdict.OK:
            self.report(step, _blocked_by(result))
        return StageState() if result.verdict is Verdict.FAIL else image.as_image()

    def _on_image(self, name: str, step: Instruction, platform: str, with_layers: bool) -> StageState:
        if name == "scratch":
            return StageState([World(empty_machine(platform, self.outside))])
        if (image := self.image(name, step, platform, with_layers)) is None or not with_layers:
            return StageState()
        machine = self.surroundings.machine(image, platform)
        env = {from_text(key): from_text(value) for key, value in image.env.items()}
        shell, triggers = tuple(map(from_text, image.shell)), tuple(map(from_text, image.on_build))
        directory = from_text(image.workdir or "/")
        return StageState(
            [World(machine)], env, dict(env), {}, shell, directory, image.user, triggers, base=machine
        )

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
            finding = error.finding
            if isinstance(error, NoSuchTag) and error.successor:
                edit = Edit(self.build.path, step.line, error.wanted, error.successor)
                finding = replace(finding, repairs=(Repair((edit,), is_safe=False),))
            self.report(step, self.with_empty_arguments(finding, step))
            return None
        self.evidence.append(image.evidence)
        self.bases[to_text(name)] = image.digest
        return image

    def with_empty_arguments(self, finding: Finding, step: Instruction) -> Finding:
        declared = (word.partition("=")[0] for each in self.dockerfile.global_args for word in each.arguments)
        empty = [name for name in declared if name not in self.global_args and name in step.arguments[0]]
        if not empty:
            return finding
        return replace(finding, message=f"{finding.message}\nARG {empty[0]} has no value: pass --build-arg")

    def machine_named(self, name: str, step: Instruction, may_matter: bool) -> Machine | None:
        """A stage or an image, if it is known. An image's layers are read only where they `may_matter`."""
        name = self.graph.expanded(step, name)
        if stage := self.graph.stage_named(name, step):
            worlds = self.states[stage].worlds if stage in self.states else []
        elif self.graph.context(name) is None and any(
            each.name == name.lower() for each in self.dockerfile.stages
        ):
            self.report(step, _stage_too_late(name, step))
            return None
        else:
            worlds = self.state_named(name, step, self.build.platform, may_matter).worlds
        return worlds[0].machine if len(worlds) == 1 else None

    def files_of(self, name: str, step: Instruction, may_matter: bool) -> FileSystem:
        machine = self.machine_named(name, step, may_matter)
        unseen = Doubt(f"the build of {to_text(name)}", EVERYWHERE)
        if machine and self.graph.stage_named(name, step):
            return FileSystem.of(Graft("/", _MadeByStage(machine.files, to_text(name)), "/"))
        return machine.files if machine else FileSystem().doubting(unseen)
