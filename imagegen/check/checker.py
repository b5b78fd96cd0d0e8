"""Checking builds. Cells share every image, index and derived state that they can."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.check.base import machine_of
from imagegen.check.context import context_files
from imagegen.check.managers import outside_of
from imagegen.check.model import Build, CellResult
from imagegen.check.sources import Sources
from imagegen.check.stage import World
from imagegen.check.stages import StagedBuild
from imagegen.findings import Finding, Kind, Verdict, verdict_of
from imagegen.image.base import BaseImage
from imagegen.machine.machine import Machine
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import apt_of
from imagegen.net.failures import redact
from imagegen.net.network import Network
from imagegen.net.parallel import Once, parallel_map


def check_builds(builds: Sequence[Build], network: Network, deep: bool = False) -> list[CellResult]:
    return network.once.get(("checker", network.mirrors.pairs, deep), lambda: _Checker(network, deep)).check(
        builds
    )


class _Checker:
    def __init__(self, network: Network, deep: bool) -> None:
        self._sources = Sources(network, deep)
        self._outside = outside_of(self._sources)
        self._once = Once()

    def check(self, builds: Sequence[Build]) -> list[CellResult]:
        evaluations = [self._evaluation(build) for build in builds]
        # Threads help only while there is something to fetch, so only the first cell on each base gets one.
        pioneers = list(
            {(each.base_names(), each.build.platform): each for each in reversed(evaluations)}.values()
        )
        results = dict(zip(pioneers, parallel_map(self._result, pioneers), strict=True))
        return [results.get(each) or self._result(each) for each in evaluations]

    def _machine(self, image: BaseImage, platform: str) -> Machine:
        return self._once.get((image, platform), lambda: machine_of(image, platform, self._outside))

    def _evaluation(self, build: Build, redeclared: Collection[str] = ()) -> StagedBuild:
        context = self._once.get(
            (build.context, build.path), lambda: context_files(build.context, build.path)
        )
        return StagedBuild(build, self._sources, self._outside, self._machine, context, redeclared)

    def _result(self, evaluation: StagedBuild) -> CellResult:
        worlds = evaluation.run().worlds
        findings = self._blaming_scope(evaluation, list(evaluation.findings))
        findings = [replace(finding, message=redact(finding.message)) for finding in findings]
        result = CellResult(
            evaluation.build,
            (*evaluation.build.findings, *(f for f in findings if f.kind is not Kind.UNCHECKED)),
            self._sources.under(evaluation.evidence),
            bases=evaluation.bases,
            apt_runs=tuple(run for run in evaluation.records if isinstance(run, AptRun)),
            unchecked=tuple(finding for finding in findings if finding.kind is Kind.UNCHECKED),
        )
        return _with_packages(result, worlds) if worlds and result.verdict is not Verdict.FAIL else result

    def _blaming_scope(self, evaluation: StagedBuild, findings: list[Finding]) -> list[Finding]:
        """Name the true cause where a step fails only because an ARG is not declared in its stage."""
        bad = [
            f
            for f in findings
            if f.kind is Kind.ERROR or f.code in (codes.HIDDEN_FAILURE, codes.PARTIAL_INDEX)
        ]
        if not bad or not (names := _out_of_scope(evaluation)):
            return findings
        mended = self._evaluation(evaluation.build, names)
        mended.run()
        remaining = {(finding.line, finding.message) for finding in mended.findings}
        passes = verdict_of(mended.findings) is Verdict.OK
        where = "is declared only before FROM" if names[0] in evaluation.global_args else "is never declared"
        cause = f"\nARG {', '.join(names)} {where}, so it is empty inside the stage"
        fix = f"add `ARG {' '.join(names)}` after FROM" if passes else None
        return [
            replace(f, code=codes.ARG_OUT_OF_SCOPE, message=f.message + cause, fix=fix)
            if f in bad and (f.line, f.message) not in remaining
            else f
            for f in findings
        ]


def _out_of_scope(evaluation: StagedBuild) -> list[str]:
    """The ARGs with a value that a stage uses without declaring them."""
    names: dict[str, None] = {}
    for stage, state in evaluation.states.items():
        used = re.findall(
            r"\$\{?(\w+)", "\n".join(line for step in stage.instructions for line in step.written)
        )
        known = evaluation.global_args.keys() | evaluation.given.keys()
        names |= dict.fromkeys(name for name in used if name in known and name not in state.variables)
    return list(names)


def _with_packages(result: CellResult, worlds: Sequence[World]) -> CellResult:
    """Where unknown conditions leave several worlds, only what they all install is told."""
    machine = worlds[0].machine
    before, states = (
        apt_of(machine).base_dpkg.installed,
        [apt_of(world.machine).dpkg.installed for world in worlds],
    )
    changes = {
        change.key: change
        for run in worlds[0].records
        if isinstance(run, AptRun)
        for change in run.outcome.installed
        if (version := change.package.version)
        and all((now := state.get(change.key)) and now.version == version for state in states)
        and (change.key not in before or before[change.key].version != version)
    }
    return replace(
        result,
        changes=changes,
        removed=frozenset(before.keys() - states[0].keys()),
        dpkg=apt_of(machine).dpkg,
    )
