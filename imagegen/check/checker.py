"""Checking builds. Cells share every image, index and derived state that they can."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from imagegen import codes
from imagegen.check.advice import advised
from imagegen.check.base import machine_of
from imagegen.check.context import context_files
from imagegen.check.evaluation import Built
from imagegen.check.graph import StageGraph
from imagegen.check.managers import outside_of
from imagegen.check.model import Build, CellResult
from imagegen.check.packages import with_packages
from imagegen.check.sharing import SharedSteps, circumstances
from imagegen.check.sources import Sources
from imagegen.check.stage import StageState
from imagegen.check.stages import StagedBuild
from imagegen.dockerfile.parse import Stage
from imagegen.errors import DockerRefusesError, InputError
from imagegen.findings import Edit, Finding, Kind, Repair, Verdict, verdict_of
from imagegen.image.base import BaseImage
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.machine import Machine
from imagegen.managers.apt.diagnose.layers import suggesting_deep
from imagegen.managers.apt.run import AptRun
from imagegen.net.failures import redact
from imagegen.net.network import Network
from imagegen.net.parallel import Once, parallel_map

_OF_THE_BUILDER = re.compile("(TARGET|BUILD)(PLATFORM|OS|ARCH|VARIANT)")


def check_builds(builds: Sequence[Build], network: Network, deep: bool = False) -> list[CellResult]:
    """One result for each. Their parents are checked too, and have none unless they are among them."""
    return network.once.get(("checker", network.mirrors.pairs, deep), lambda: _Checker(network, deep)).check(
        builds
    )


class _Checker:
    def __init__(self, network: Network, deep: bool) -> None:
        self.sources = Sources(network, deep)
        self.outside = outside_of(self.sources, network)
        self._progress = network.progress
        self._once = Once()

    def check(self, builds: Sequence[Build]) -> list[CellResult]:
        # The user's files may have been fixed since the last call, or be those of another folder.
        self._from_files, self._shared = Once(), SharedSteps()
        parents = {_identity(parent) for build in builds for parent in build.parents.values()}
        with self._progress.counting("checking builds", len(builds)) as advance:

            def result(position: int) -> CellResult:
                build = builds[position]
                is_parent = parents and _identity(build) in parents
                found = (self.built(build) if is_parent else self._built(build)).result
                advance()
                return replace(found, build=build)

            # Threads help only while there is something to fetch, so one cell on each base gets one.
            pioneers = list({_needs(builds[n]): n for n in reversed(range(len(builds)))}.values())
            results = dict(zip(pioneers, parallel_map(result, pioneers), strict=True))
            # Equal builds go together, while their steps are still remembered.
            firsts: dict[Hashable, int] = {}
            rest = [(firsts.setdefault(_identity(build), n), n) for n, build in enumerate(builds)]
            results |= {position: result(position) for _, position in sorted(rest) if position not in results}
            return [results[position] for position in range(len(builds))]

    def machine(self, image: BaseImage, platform: str) -> Machine:
        return self._once.get((image, platform), lambda: machine_of(image, platform, self.outside))

    def context(self, build: Build, named: Path | None = None) -> FileSystem:
        folder, dockerfile = (named, f"{named}/") if named else (build.context, build.path)
        source = (folder, dockerfile, build.drafts)
        return self._from_files.get(source, lambda: context_files(*source))

    def built(self, parent: Build) -> Built:
        return self._from_files.get(_identity(parent), lambda: self._built(parent))

    def _built(self, build: Build) -> Built:
        try:
            evaluation = StagedBuild(build, self, self._shared)
            image = evaluation.run()
            result = self._result(evaluation, image)
            if result.verdict is Verdict.FAIL and (unsure := _unsure_arguments(evaluation)):
                # Only what fails whatever their values are is a failure.
                given = self._built(replace(build, build_args={**build.build_args, **dict.fromkeys(unsure)}))
                is_proven = given.result.verdict is Verdict.FAIL
                return given if is_proven else Built(_needing(result, unsure), given.image)
            return Built(result, image)
        except InputError as error:
            if not build.is_discovered:
                raise
            findings = (*build.findings, _refusal(build, error))
            return Built(CellResult(build, findings, self.sources.under(())), StageState())

    def _result(self, evaluation: StagedBuild, image: StageState) -> CellResult:
        findings = self._blaming_scope(evaluation, list(evaluation.findings))
        findings = suggesting_deep(findings, (each.base for each in evaluation.states.values() if each.base))
        findings = [advised(replace(f, message=redact(f.message)), evaluation.build) for f in findings]
        findings = [finding for finding in findings if not self._is_a_parents(finding, evaluation)]
        result = CellResult(
            evaluation.build,
            (*evaluation.build.findings, *(f for f in findings if f.kind is not Kind.UNCHECKED)),
            self.sources.under(evaluation.evidence),
            bases=evaluation.bases,
            apt_runs=tuple(run for run in evaluation.records if isinstance(run, AptRun)),
            unchecked=tuple(finding for finding in findings if finding.kind is Kind.UNCHECKED),
        )
        return with_packages(result, image) if image.worlds and result.verdict is not Verdict.FAIL else result

    def _is_a_parents(self, finding: Finding, evaluation: StagedBuild) -> bool:
        """As when a source that the parent added cannot be read. `parent-unknown` then stands for it."""
        is_blocked = any(each.code == codes.PARENT_UNKNOWN for each in evaluation.findings)
        parents = evaluation.build.parents.values() if is_blocked and finding.kind is Kind.UNKNOWN else ()
        return any(
            finding.file == each.path != evaluation.build.path and finding in self.built(each).result.findings
            for each in parents
        )

    def _blaming_scope(self, evaluation: StagedBuild, findings: list[Finding]) -> list[Finding]:
        """Name the true cause where a step fails only because an ARG is not declared in its stage."""
        bad = [
            f
            for f in findings
            if f.kind is Kind.ERROR or f.code in (codes.HIDDEN_FAILURE, codes.PARTIAL_INDEX)
        ]
        if not bad or not (by_stage := _out_of_scope(evaluation)):
            return findings
        names = list(dict.fromkeys(name for own in by_stage.values() for name in own))
        mended = StagedBuild(evaluation.build, self, self._shared, names)
        mended.run()
        remaining = {(finding.line, finding.message) for finding in mended.findings}
        passes = verdict_of(mended.findings) is Verdict.OK
        where = "is declared only before FROM" if names[0] in evaluation.global_args else "is never declared"
        cause = f"\nARG {', '.join(names)} {where}, so it is empty inside the stage"
        fix = f"add `ARG {' '.join(names)}` after FROM" if passes else None
        edits = (
            Edit(evaluation.build.path, line, "", f"ARG {name}", "below")
            for line, own in by_stage.items()
            for name in own
        )
        repairs = (Repair(tuple(edits)),)
        return [
            replace(f, code=codes.ARG_OUT_OF_SCOPE, message=f.message + cause, fix=fix, repairs=repairs)
            if f in bad and (f.line, f.message) not in remaining
            else f
            for f in findings
        ]


def _identity(build: Build) -> Hashable:
    """The same for builds that give the same result."""
    mappings = (tuple(each.items()) for each in (build.build_args, build.contexts))
    parents = tuple((name, _identity(parent)) for name, parent in build.parents.items())
    return circumstances(build), build.target, build.findings, build.perhaps_given, *mappings, parents


def _needs(build: Build) -> Hashable:
    """What it has to fetch first."""
    try:
        return tuple(StageGraph(build).images), build.platform
    except InputError:
        return None


def _refusal(build: Build, error: InputError) -> Finding:
    """A file that nothing builds may be a template, and never be built as it stands."""
    is_proven = isinstance(error, DockerRefusesError) and not build.by_default
    kind = Kind.ERROR if is_proven else Kind.UNKNOWN
    return Finding(kind, codes.INVALID_INSTRUCTION, error.cause, str(error.file or build.path), error.line)


def _needing(result: CellResult, names: Sequence[str]) -> CellResult:
    first = next(finding for finding in result.findings if finding.kind is Kind.ERROR)
    message = f"with no value for {', '.join(dict.fromkeys(names))}: {first.message.splitlines()[0]}"
    options = f"-f {result.build.path} --build-arg {names[0]}=VALUE"
    fix = f"check it with `{options}`, or `exclude` it in imagegen.yaml"
    doubt = Finding(Kind.UNKNOWN, codes.NEEDS_ARGUMENTS, message, first.file, first.line, fix)
    return replace(result, findings=(*(f for f in result.findings if f.kind is not Kind.ERROR), doubt))


def _unsure_arguments(evaluation: StagedBuild) -> list[str]:
    """Those that whoever builds it may pass, or that its workflow may, beyond what is known."""
    build, names = evaluation.build, list[str]()
    if build.by_default:
        names = _without_value(evaluation)
    elif any(
        each.code == codes.UNEVALUATED_EXPRESSION and each.kind is Kind.UNKNOWN for each in build.findings
    ):
        names = [name for name, _, _ in _declared(evaluation) if not _OF_THE_BUILDER.fullmatch(name)]
    ungiven = [name for name in names if name not in build.build_args]
    return ungiven + [name for name in sorted(build.perhaps_given) if build.build_args.get(name, "") == ""]


def _declared(evaluation: StagedBuild) -> list[tuple[str, str, str]]:
    """Each ARG, split at its `=`."""
    dockerfile = evaluation.dockerfile
    steps = (*dockerfile.global_args, *(step for stage in dockerfile.stages for step in stage.instructions))
    return [word.partition("=") for step in steps if step.keyword == "ARG" for word in step.arguments]


def _without_value(evaluation: StagedBuild) -> list[str]:
    """The ARGs that are not given, and have no default or an empty one."""
    words = _declared(evaluation)
    with_value = {name for name, _, default in words if default.strip("\"'")}
    with_value |= {*evaluation.given, *(name for name, value in evaluation.global_args.items() if value)}
    return [name for name, _, _ in words if name not in with_value]


def _out_of_scope(evaluation: StagedBuild) -> dict[int, list[str]]:
    """By the line of a stage's FROM, the ARGs with a value that it uses without declaring them."""
    names = {}
    for stage, state in evaluation.states.items():
        used = _used_and_not_declared(stage) if state.worlds or state.base else ()
        known = evaluation.global_args.keys() | evaluation.given.keys()
        if own := [name for name in used if name in known and name not in state.variables]:
            names[stage.start.line] = own
    return names


@lru_cache(maxsize=256)
def _used_and_not_declared(stage: Stage) -> list[str]:
    """A stage that fails early has not yet seen its later ARGs, so those are told from its text."""
    declared: set[str] = set()
    used: dict[str, None] = {}
    for step in stage.instructions:
        used |= {
            name: None for name in re.findall(r"\$\{?(\w+)", "\n".join(step.written)) if name not in declared
        }
        declared |= {word.partition("=")[0] for word in step.arguments if step.keyword in ("ARG", "ENV")}
    return list(used)
