"""From what the resolver found to findings: the line at fault, who holds what, and a fix that passes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from imagegen import codes
from imagegen.findings import Finding, Kind, Verdict
from imagegen.machine.values import Place, place_of, to_text
from imagegen.managers.apt.command.result import Problem
from imagegen.managers.apt.diagnose.cuda import (
    built_for_another_cuda,
    cuda_of,
    is_built_for,
    is_for_another_major,
    pins_for_cuda,
)
from imagegen.managers.apt.diagnose.fix import Fix
from imagegen.managers.apt.diagnose.repairs import repair_of
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import apt_of
from imagegen.shell.interface import Step


def findings_of(run: AptRun, step: Step) -> Iterator[Finding]:
    if run.command and run.command.verb == "update":
        return
    cuda = cuda_of(step.variables, run.system.dpkg)
    problems = [p for p in run.outcome.problems if p.kind is Kind.ERROR] or _folded(run.outcome.problems)
    for problem in (*problems, *run.outcome.warnings):
        finding = Finding(
            problem.kind, problem.code, _message(run, problem), *_place(run, problem.index, step)
        )
        if problem.kind is Kind.ERROR and run.doubt:
            message = f"{finding.message}\n{run.doubt.message}"
            finding = replace(run.doubt, message=message, file=finding.file, line=finding.line)
        elif problem is next(iter(problems), None) and _lacks_an_update(run, finding) and run.system.lists:
            message = f"{finding.message}\nno update has run since {run.stale_sources[0]} became a source"
            finding = replace(finding, message=message)
        if problem is next(iter(problems), None):
            finding = _with_fixes(finding, _fixes(finding, run, cuda), run, problem.index, step)
        yield finding
    if run.doubt and run.outcome.verdict is not Verdict.FAIL:
        yield replace(run.doubt, file=run.place.file, line=run.place.line)
    for change in run.outcome.installed if cuda else ():
        if warning := built_for_another_cuda(run, change, cuda):
            index = next((i for i, word in enumerate(run.argv) if word.partition("=")[0] == change.key), None)
            warning = replace(warning, **_place(run, index, step)._asdict())
            yield _with_fixes(
                warning, [*filter(None, [pins_for_cuda(run, change.key, cuda)])], run, index, step
            )


def _folded(unknowns: Sequence[Problem]) -> list[Problem]:
    """Offline, every name that the table lacks is unknown for the same reason, which is said once."""
    unlisted = [problem for problem in unknowns if problem.is_unlisted]
    if len(unlisted) < 2:
        return list(unknowns)
    first, others = unlisted[0], ", ".join(problem.names[0] for problem in unlisted[1:])
    folded = replace(first, lines=(first.lines[0], f"  and the same holds for {others}", *first.lines[1:]))
    return [folded, *(problem for problem in unknowns if problem not in unlisted)]


def _place(run: AptRun, index: int | None, step: Step) -> Place:
    if index is None:
        return run.place
    word = run.argv[index]
    return step.place_of_word(to_text(word), place_of(word, run.place))


def _message(run: AptRun, problem: Problem) -> str:
    lines = list(problem.lines)
    for at, key in enumerate(problem.held, -len(problem.held)):
        if key in run.system.dpkg.installed:
            holder = apt_of(run.machine).holders.get(key)
            lines[at] += f" by line {holder.line}" if holder else " by the base image"
    return "\n".join(lines)


def _lacks_an_update(run: AptRun, finding: Finding) -> bool:
    is_stale = run.stale_sources and run.command and finding.code not in (codes.HELD_PACKAGE, codes.NEEDS_YES)
    return bool(is_stale) and (finding.kind is Kind.ERROR or finding.code == codes.STALE_LISTS)


def _fixes(finding: Finding, run: AptRun, cuda: str | None) -> list[Fix]:
    if run.command is None:
        return []
    if _lacks_an_update(run, finding):
        return [Fix(run.command.argv, updates=True)]
    if finding.kind is not Kind.ERROR:
        return [Fix(run.command.argv, flags=("-y",))] if finding.code == codes.NEEDS_YES else []
    from imagegen.managers.apt.diagnose.fixes import find_fixes

    prefer, avoid = partial(is_built_for, cuda=cuda), partial(is_for_another_major, cuda=cuda)
    return find_fixes(run.system, run.command, run.outcome, prefer, run.answer, run.local_debs, avoid)


def _with_fixes(
    finding: Finding, fixes: Sequence[Fix], run: AptRun, index: int | None, step: Step
) -> Finding:
    if not fixes or run.command is None:
        return finding
    repairs = (repair_of(fix, run.command, index, lambda at: _place(run, at, step)) for fix in fixes)
    return replace(finding, fix="; or ".join(fix.text for fix in fixes), repairs=tuple(repairs))
