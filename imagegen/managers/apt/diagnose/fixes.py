"""Fixes for a failed command. Each has been passed by the resolver before it is offered."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from imagegen.findings import Kind, Verdict
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command, parse_command
from imagegen.managers.apt.command.result import CommandResult, Problem
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.diagnose.proposals import Fix, Preference, Proposals
from imagegen.managers.apt.formats.package import Package

_MAX_FIXES = 3
_MAX_RIVALS = 4
_MAX_STEPS = 4
_MAX_SIMULATIONS = 60


def find_fixes(
    system: AptSystem,
    command: Command,
    outcome: CommandResult,
    prefer: Preference | None = None,
    answer: str | None = None,
    local_debs: Mapping[str, Package] | None = None,
) -> list[Fix]:
    """Each makes the whole command pass; the best comes first. `prefer` tells the versions to try first."""
    search = _Search(system, prefer or (lambda _: False), answer, local_debs)
    return search.cures(Fix("", command.argv), command, outcome, _MAX_STEPS, _MAX_FIXES)


class _Search:
    def __init__(
        self, system: AptSystem, prefer: Preference, answer: str | None, debs: Mapping[str, Package] | None
    ) -> None:
        self._system = system
        self._prefer = prefer
        self._answer = answer
        self._debs = debs
        self._tried: set[Fix] = set()

    def cures(
        self, so_far: Fix, command: Command, outcome: CommandResult, steps: int, wanted: int
    ) -> list[Fix]:
        errors = [problem for problem in outcome.problems if problem.kind is Kind.ERROR]
        if not errors or not steps:
            return []
        self._tried.add(replace(so_far, text=""))
        system = replace(self._system_for(so_far), config=command.config)
        found: list[Fix] = []
        for group in Proposals(system, command, errors[0], self._prefer).groups():
            unfinished = []
            for step in islice(group, _MAX_RIVALS):
                fix = _joined(so_far, step)
                if len(self._tried) > _MAX_SIMULATIONS or replace(fix, text="") in self._tried:
                    continue
                self._tried.add(replace(fix, text=""))
                changed = parse_command(fix.argv, self._system.config)
                result = simulate(self._system_for(fix), changed, self._answer, self._debs)
                if result.verdict is Verdict.OK:
                    found.append(fix)
                    break
                if _is_progress(errors[0], result):
                    unfinished.append((fix, changed, result))
            else:
                found += self.cures(*unfinished[0], steps - 1, 1) if unfinished else []
            if len(found) >= wanted:
                break
        return found

    def _system_for(self, fix: Fix) -> AptSystem:
        system = self._system
        dpkg = system.dpkg.with_holds(fix.unhold, held=False) if fix.unhold else system.dpkg
        return replace(system, dpkg=dpkg, preferences=(*system.preferences, *filter(None, [fix.pin])))


def _is_progress(before: Problem, result: CommandResult) -> bool:
    """Whether the command now fails for another reason, which a further step might cure."""
    is_same = ((problem.code, problem.names) == (before.code, before.names) for problem in result.problems)
    return result.verdict is Verdict.FAIL and not any(is_same)


def _joined(first: Fix, second: Fix) -> Fix:
    text = f"{first.text}, and {second.text}" if first.text else second.text
    return Fix(text, second.argv, first.unhold + second.unhold, second.pin or first.pin)
