"""Which stages a build needs, and what each name after FROM or `--from` stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TypeVar

from imagegen import codes
from imagegen.check.model import Build
from imagegen.dockerfile.parse import Dockerfile, Instruction, Stage, parse_dockerfile
from imagegen.dockerfile.values import sources_named
from imagegen.dockerfile.variables import ExpansionError, expand
from imagegen.errors import DockerRefusesError, InputError, did_you_mean
from imagegen.findings import Finding, Kind
from imagegen.image.reference import short_name
from imagegen.machine.marked import from_marked
from imagegen.machine.values import unknown
from imagegen.shell.budget import Budget
from imagegen.shell.signals import GiveUp

Value = TypeVar("Value")


def _by_short_name(named: Mapping[str, Value]) -> dict[str, Value]:
    return {short_name(from_marked(name)): value for name, value in named.items()}


def _platform_arguments(platform: str) -> dict[str, str]:
    """The build is taken to run natively, on the platform that it is for."""
    system, architecture, variant = [*platform.split("/"), "", ""][:3]
    values = {"PLATFORM": platform, "OS": system, "ARCH": architecture, "VARIANT": variant}
    return {side + name: value for side in ("TARGET", "BUILD") for name, value in values.items()}


@lru_cache(maxsize=64)
def _parsed(text: str, path: str, ignored: frozenset[str]) -> Dockerfile:
    def ignoring(step: Instruction) -> Instruction:
        return replace(step, ignored=step.ignored | ignored)

    dockerfile = parse_dockerfile(text, path)
    if not ignored:
        return dockerfile
    stages = (
        replace(stage, start=ignoring(stage.start), instructions=list(map(ignoring, stage.instructions)))
        for stage in dockerfile.stages
    )
    return replace(dockerfile, stages=tuple(stages))


class StageGraph:
    """Its names are values of the shell model."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self._budget = Budget()
        self._contexts, self._parents = _by_short_name(build.contexts), _by_short_name(build.parents)
        self.dockerfile = _parsed(build.dockerfile, build.path, build.ignored)
        self.faults: dict[tuple[Instruction, Finding], None] = {}
        """The words that could not be expanded so far."""
        self.given = {
            name: unknown(f"the build argument {name}") if value is None else from_marked(value)
            for name, value in build.build_args.items()
        }
        self.global_args = _platform_arguments(build.platform)
        for step in self.dockerfile.global_args:
            for name, has_default, default in (word.partition("=") for word in step.arguments):
                if name in self.given or has_default:
                    given = self.given.get(name)
                    self.global_args[name] = self.expanded(step, default) if given is None else given

    def expanded(self, step: Instruction, word: str) -> str:
        """With the ARGs that stand before the first FROM."""
        try:
            return expand(word, self.global_args, self._budget, self.dockerfile.escape, keep_quotes=False)
        except ExpansionError as error:
            self.faults[step, Finding(Kind.ERROR, codes.BAD_EXPANSION, str(error))] = None
            return unknown("a value that Docker cannot expand")
        except GiveUp as error:
            raise InputError(f"is past a limit: {error}", self._build.path, step.line) from None

    def context(self, name: str) -> str | None:
        """The named build context that stands in for a stage or an image."""
        return self._contexts.get(short_name(name))

    def parent(self, name: str) -> Build | None:
        return self._parents.get(short_name(name))

    def replaced(self, stage: Stage) -> bool:
        return stage.name is not None and self.context(stage.name) is not None

    def stage_named(self, name: str, before: Instruction) -> Stage | None:
        for number, stage in enumerate(self.dockerfile.stages):
            is_named = name.lower() == stage.name or (before.keyword != "FROM" and name == str(number))
            if is_named and stage.start.line < before.line:
                return None if any(step is before for step in stage.instructions) else stage
        return None

    def base_of(self, stage: Stage) -> str:
        if stage.name and self.replaced(stage):
            return stage.name
        return self.expanded(stage.start, stage.start.arguments[0])

    @cached_property
    def target(self) -> Stage:
        stages, target = self.dockerfile.stages, self._build.target
        named = {stage.name: stage for stage in stages if stage.name}
        if target and target.lower() not in named:
            raise DockerRefusesError(
                f"has no stage {target!r}{did_you_mean(target, named)}", self._build.path
            )
        return named[target.lower()] if target else stages[-1]

    @cached_property
    def needed(self) -> list[Stage]:
        """In the file's order."""
        needed = [self.target]
        for stage in needed:
            found = dict.fromkeys(self.stage_named(name, step) for name, step in self.inputs_of(stage))
            needed += [each for each in found if each and each not in needed]
        return [stage for stage in self.dockerfile.stages if stage in needed]

    @cached_property
    def images(self) -> list[str]:
        """The names in the needed stages that stand for no stage."""
        inputs = (pair for stage in self.needed for pair in self.inputs_of(stage))
        return list(dict.fromkeys(name for name, step in inputs if not self.stage_named(name, step)))

    def inputs_of(self, stage: Stage) -> Iterator[tuple[str, Instruction]]:
        yield self.base_of(stage), stage.start
        for step in () if self.replaced(stage) else stage.instructions:
            yield from ((self.expanded(step, name), step) for name in step.flags and sources_named(step))
