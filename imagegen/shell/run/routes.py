"""Running one step along every route that its unknown conditions open."""

import re
from collections.abc import Callable, Iterable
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
from imagegen.shell.route import MAX_ROUTES, Route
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


def explore(
    machine: Machine,
    process: Process,
    outside: Outside,
    place: Place,
    action: Callable[[Shell], Status],
    build: Budget,
    sample: int | None = None,
) -> list[Ending]:
    """With `sample`, that many routes stand for all, where there are more."""
    scripts: dict[str, None] = {}
    endings: list[Ending] = []

    def start(route: Route, budget: Budget) -> Shell:
        return Interpreter(machine.with_trace(log=()), process.fork(), outside, route, budget, place)

    def follows_all(coarse: bool) -> bool:
        route = partial(Route, coarse=coarse, scripts=scripts, is_sample=bool(sample))
        budget, waiting = Budget(build), [route()]
        endings.clear()
        while waiting:
            shell = start(waiting.pop(), budget)
            try:
                status = action(shell)
            except (GiveUp, RecursionError) as error:
                cause = str(error) if isinstance(error, GiveUp) else "it calls itself too deeply"
                endings[:] = [_given_up(shell, cause)]
                return True
            endings.append(Ending(shell.machine, status, shell.complaint, shell.rests_on))
            waiting += map(route, shell.route.untried)
            if waiting and len(endings) + (0 if sample and coarse else len(waiting)) >= (
                sample or MAX_ROUTES + 1
            ):
                return False
        return True

    if follows_all(coarse=False) or follows_all(coarse=True) or sample:
        return endings
    cause = f"its unknown conditions open more than {MAX_ROUTES} routes"
    is_clear = all(isinstance(event.what, Finding) for each in endings for event in each.machine.trace.log)
    passed = _as_a_program(start(Route(), build), scripts, cause) if is_clear else None
    return [passed or _given_up(start(Route(), build), cause)]


def _as_a_program(shell: Shell, scripts: Iterable[str], cause: str) -> Ending | None:
    """Scripts that touch no package are taken as any program with no model is. None for those that may."""
    shell.process.descriptors, shell.budget = {}, Budget()
    opaque.run(shell, ["sh", "-c", re.sub(r"(?m)^\s*#.*", "", "\n".join(scripts))])
    if any(
        isinstance(event.what, Finding) and event.what.kind is Kind.UNKNOWN
        for event in shell.machine.trace.log
    ):
        return None
    shell.report(Finding(Kind.UNCHECKED, codes.STEP_NOT_FOLLOWED, f"this step is not followed: {cause}"))
    return Ending(shell.machine, 0, None)


def _given_up(shell: Shell, cause: str) -> Ending:
    shell.process.descriptors, shell.budget = {}, Budget()
    shell.report(
        Finding(Kind.UNKNOWN, codes.STEP_NOT_FOLLOWED, f"the check cannot follow this step: {cause}")
    )
    opaque.may_add_packages(shell, "a step that was not followed")
    return Ending(shell.machine, 0, None)
