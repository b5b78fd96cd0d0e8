"""Checking all that was found, as thoroughly as the options ask."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from imagegen.check.checker import check_builds
from imagegen.check.model import CellResult
from imagegen.errors import InputError
from imagegen.findings import Kind
from imagegen.inputs.allowances import with_allowances
from imagegen.inputs.subject import Found
from imagegen.net.network import Network
from imagegen.report.model import Report

if TYPE_CHECKING:
    from imagegen.matrix.plans import MatrixPlan


@dataclass(frozen=True)
class Rigour:
    locked: bool = False
    probe_files: bool = False
    strict: bool = False
    deep: bool = False
    engine: str | None = None
    required: tuple[str, ...] = ()
    """The topics whose unchecked steps count as unknown."""


def check_found(found: Found, network: Network, rigour: Rigour) -> Report:
    if rigour.locked and not found.plans:
        raise InputError("--locked needs a matrix file; name the Dockerfile there with `dockerfile:`")
    if network.offline and (rigour.engine or rigour.probe_files):
        raise InputError("--engine and --probe-files ask the servers, so they cannot go with --offline")
    network = found.settings.applied_to(network)
    if found.is_empty:
        raise InputError(
            "there is no Dockerfile here, and no workflow, bake, compose or matrix file that builds one"
        )
    report = Report(unread=[entry for entry in found.unread if entry.code not in found.settings.ignore])
    for plan in found.plans:
        _add_matrix(report, plan, network, rigour)
    check = partial(check_builds, network=network, deep=rigour.deep)
    results = with_allowances(check(found.builds), check)
    report.results += _confirmed(results, network, rigour)
    report.results = [_as_asked(result, rigour.required, found.settings.ignore) for result in report.results]
    if rigour.strict:
        report.results = [result.recast(Kind.WARNING, Kind.ERROR) for result in report.results]
    return report


def _as_asked(result: CellResult, required: Container[str], ignored: Container[str]) -> CellResult:
    """An error is ignored only while its build is followed, so that the later steps are still checked."""
    unchecked = [step for step in result.unchecked if step.code not in ignored]
    findings = [
        *(
            finding
            for finding in result.findings
            if finding.kind is Kind.ERROR or finding.code not in ignored
        ),
        *(replace(step, kind=Kind.UNKNOWN) for step in unchecked if step.topic in required),
    ]
    return replace(
        result,
        findings=tuple(findings),
        unchecked=tuple(step for step in unchecked if step.topic not in required),
    )


def _add_matrix(report: Report, plan: "MatrixPlan", network: Network, rigour: Rigour) -> None:
    from imagegen.inputs.matrices import check_matrix, network_of
    from imagegen.lock.compare import compare_with_lock
    from imagegen.lock.pins import lock_notes, locked_pins

    mirrored = network_of(plan.file, network)
    checked = check_matrix(plan, network, locked_pins(plan.file, plan.plan), rigour.deep)
    checked = compare_with_lock(plan, checked, mirrored) if rigour.locked else checked
    report.results += _confirmed(checked, mirrored, rigour)
    report.notes += [*plan.plan.notes, *lock_notes(plan.file, plan.plan)]
    report.dropped += plan.plan.dropped


def _confirmed(results: list[CellResult], network: Network, rigour: Rigour) -> list[CellResult]:
    if rigour.probe_files:
        from imagegen.lock.probe import probe_files

        results = probe_files(results, network)
    if rigour.engine:
        from imagegen.build.confirm import confirm_with_apt

        results = confirm_with_apt(results, network)
    return results
