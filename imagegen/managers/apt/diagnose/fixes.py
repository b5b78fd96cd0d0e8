"""Fixes for a failed command. Each has been passed by the resolver before it is offered."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from imagegen import codes
from imagegen.findings import Kind, Verdict
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command, parse_command
from imagegen.managers.apt.command.options import REMOVING_VERBS
from imagegen.managers.apt.command.result import CommandResult, Problem
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.diagnose.fix import Cost, Fix
from imagegen.managers.apt.diagnose.proposals import Preference, Proposals
from imagegen.managers.apt.formats.package import Package

_MAX_FIXES = 2
_MAX_CLAUSES = 2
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
    avoid: Preference | None = None,
) -> list[Fix]:
    """Each makes the whole command pass, and the one that keeps most of it comes first.

    `prefer` tells the versions to try first, and `avoid` those that no fix may choose.
    """

    def attempt(fix: Fix) -> tuple[AptSystem, Command, CommandResult]:
        dpkg = system.dpkg.with_holds(fix.unhold, held=False) if fix.unhold else system.dpkg
        mended = replace(system, dpkg=dpkg, preferences=(*system.preferences, *filter(None, [fix.pin])))
        changed = parse_command(fix.argv, system.config)
        return replace(mended, config=changed.config), changed, simulate(mended, changed, answer, local_debs)

    search = _Search(attempt, prefer or (lambda _: False), avoid or (lambda _: False))
    start = replace(system, config=command.config)
    cures = search.cures(Fix(command.argv), start, command, outcome, _MAX_STEPS)
    best: list[Fix] = []
    for fix in sorted(cures, key=_rank):
        # One that does all that a better one does, and more, is no alternative.
        if not any(better.install and {*better.install} <= {*fix.install} for better in best):
            best.append(fix)
    return best[:_MAX_FIXES]


class _Search:
    def __init__(
        self,
        attempt: Callable[[Fix], tuple[AptSystem, Command, CommandResult]],
        prefer: Preference,
        avoid: Preference,
    ) -> None:
        self._attempt = attempt
        self._prefer = prefer
        self._avoid = avoid
        self._tried: set[object] = set()

    def cures(
        self, so_far: Fix, system: AptSystem, command: Command, outcome: CommandResult, steps: int
    ) -> Iterator[Fix]:
        """One from each group of rivals that has one."""
        errors = _obstacles(outcome)
        if not errors or not steps:
            return
        self._is_new(so_far)
        for group in Proposals(system, command, errors[0], self._prefer).groups():
            unfinished = []
            for fix in (so_far.then(step) for step in islice(group, _MAX_RIVALS)):
                if len(fix.clauses) > _MAX_CLAUSES or not self._is_new(fix):
                    continue
                mended, changed, result = self._attempt(fix)
                if result.verdict is Verdict.OK and not self._does_harm(fix, result):
                    yield self._sparing(fix, result)
                    break
                if _is_progress(errors[0], result):
                    unfinished.append((fix, mended, changed, result))
            else:
                if unfinished:
                    yield from sorted(self.cures(*unfinished[0], steps - 1), key=_rank)[:1]

    def _is_new(self, fix: Fix) -> bool:
        effect = (fix.argv, fix.unhold, fix.pin)
        is_new = effect not in self._tried and len(self._tried) <= _MAX_SIMULATIONS
        self._tried.add(effect)
        return is_new

    def _does_harm(self, fix: Fix, result: CommandResult) -> bool:
        """What follows from a version that the user wrote is the user's choice, and not the fix's."""
        if fix.only_answers:
            return False
        written = [word.partition("=")[2] for word in fix.argv if word not in fix.chosen]
        return any(
            self._avoid(change.package)
            and not (change.pinned and f"{change.key}={change.package.version}" not in fix.chosen)
            and change.package.version not in written
            for change in result.installed
        )

    def _sparing(self, fix: Fix, result: CommandResult) -> Fix:
        """A package that apt would remove can often stay, if it moves with the one that it is tied to."""
        if fix.only_answers or not result.removed or REMOVING_VERBS.intersection(fix.argv):
            return fix
        moved = {
            change.previous.version: change.package.version for change in result.installed if change.previous
        }
        words = tuple(
            f"{gone.name}={moved[gone.version]}" for gone in result.removed if gone.version in moved
        )
        sparing = fix.then(Fix((*fix.argv, *words), Cost.NONE, words, words))
        if words and (after := self._attempt(sparing)[2]).verdict is Verdict.OK:
            fix, result = sparing, after
        removed = (gone.name for gone in result.removed if {gone.name, f"{gone.name}-"}.isdisjoint(fix.argv))
        return replace(fix, removes=tuple(removed))


def _rank(fix: Fix) -> tuple[bool, Cost]:
    return bool(fix.removes), fix.cost


def _obstacles(result: CommandResult) -> list[Problem]:
    """The errors, or else a question that apt may ask: with only part of an index, that is not proven."""
    errors = [problem for problem in result.problems if problem.kind is Kind.ERROR]
    return errors or [problem for problem in result.problems if problem.code == codes.NEEDS_YES]


def _is_progress(before: Problem, result: CommandResult) -> bool:
    """Whether the command now fails for another reason, which a further step might cure."""
    is_same = ((problem.code, problem.names) == (before.code, before.names) for problem in result.problems)
    return bool(_obstacles(result)) and not any(is_same)
