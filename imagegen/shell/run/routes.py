"""Running one step along every route that its unknown conditions open."""

import re
import sys
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.doubts import Doubt
from imagegen.machine.machine import Machine
from imagegen.machine.values import Place, Status
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Outside, Shell
from imagegen.shell.programs import opaque
from imagegen.shell.route import MAX_ROUTES, Route, TooManyRoutes, every_route
from imagegen.shell.run.interpreter import Interpreter
from imagegen.shell.signals import GiveUp
from imagegen.shell.state import Process


class Ending(NamedTuple):
    machine: Machine
    status: Status
    complaint: tuple[Place, str] | None
    """Why the last command that failed did so."""
    unless: Doubt | None = None
    """What may have changed a file on which this route rests."""


class _GivenUp(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


_TOO_MANY = f"its unknown conditions open more than {MAX_ROUTES} routes"


class Explorer:
    """One step, to be run on each machine that the build may have come to."""

    def __init__(
        self, outside: Outside, place: Place, action: Callable[[Shell], Status], build: Budget
    ) -> None:
        self._outside = outside
        self._place = place
        self._action = action
        self._build = build
        self._unfollowed: Collection[str] = ()
        """The scripts of a step that was not followed on one machine, and so is followed on no other."""

    def endings(self, machine: Machine, process: Process, sample: int | None = None) -> list[Ending]:
        """With `sample`, that many routes stand for all, where there are more."""
        machine, shells = machine.with_empty_log(), list[Shell]()
        exact = Route(scripts=dict.fromkeys(self._unfollowed), is_sample=bool(sample))
        coarse = Route(coarse=True, scripts=exact.scripts, is_sample=bool(sample))

        def start(route: Route, budget: Budget) -> Shell:
            return Interpreter(machine, process.fork(), self._outside, route, budget, self._place)

        def follow(budget: Budget, route: Route) -> Ending:
            shells.append(shell := start(route, budget))
            return self._ending(shell)

        try:
            if not self._unfollowed:
                with suppress(TooManyRoutes):
                    return every_route(
                        partial(follow, Budget(self._build)), exact, sample - 1 if sample else MAX_ROUTES
                    )
                coarsely = partial(follow, Budget(self._build))
                if sample:
                    return every_route(coarsely, coarse, sys.maxsize, lambda found: len(found) >= sample)
                # One whole run shows which scripts the step starts.
                with suppress(TooManyRoutes):
                    return every_route(coarsely, coarse, finishes_first=True)
        except _GivenUp as given_up:
            return [given_up.ending]
        is_clear = all(isinstance(event.what, Finding) for each in shells for event in each.machine.trace.log)
        if is_clear and (passed := _as_a_program(start(Route(), self._build), exact.scripts)):
            self._unfollowed = exact.scripts
            return [passed]
        return [_given_up(start(Route(), self._build), _TOO_MANY)]

    def _ending(self, shell: Shell) -> Ending:
        try:
            status = self._action(shell)
        except (GiveUp, RecursionError) as error:
            cause = str(error) if isinstance(error, GiveUp) else "it calls itself too deeply"
            raise _GivenUp(_given_up(shell, cause)) from None
        return Ending(shell.machine, status, shell.complaint, shell.rests_on)


def explore(
    machine: Machine,
    process: Process,
    outside: Outside,
    place: Place,
    action: Callable[[Shell], Status],
    build: Budget,
    sample: int | None = None,
) -> list[Ending]:
    return Explorer(outside, place, action, build).endings(machine, process, sample)


def _as_a_program(shell: Shell, scripts: Iterable[str]) -> Ending | None:
    """Scripts that touch no package are taken as any program with no model is. None for those that may."""
    shell.process.descriptors, shell.budget = {}, Budget()
    opaque.run(shell, ["sh", "-c", re.sub(r"(?m)^\s*#.*", "", "\n".join(scripts))])
    if any(
        isinstance(event.what, Finding) and event.what.kind is Kind.UNKNOWN
        for event in shell.machine.trace.log
    ):
        return None
    shell.report(Finding(Kind.UNCHECKED, codes.STEP_NOT_FOLLOWED, f"this step is not followed: {_TOO_MANY}"))
    return Ending(shell.machine, 0, None)


def _given_up(shell: Shell, cause: str) -> Ending:
    shell.process.descriptors, shell.budget = {}, Budget()
    shell.report(
        Finding(Kind.UNKNOWN, codes.STEP_NOT_FOLLOWED, f"the check cannot follow this step: {cause}")
    )
    opaque.may_add_packages(shell, "a step that was not followed")
    return Ending(shell.machine, 0, None)
