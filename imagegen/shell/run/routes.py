"""Running one step along every route that its unknown conditions open."""

from collections.abc import Callable
from typing import NamedTuple

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.doubts import Doubt
from imagegen.machine.machine import Machine
from imagegen.machine.values import Place, Status
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Outside, Shell
from imagegen.shell.programs import opaque
from imagegen.shell.route import Route
from imagegen.shell.run.interpreter import Interpreter
from imagegen.shell.signals import GiveUp
from imagegen.shell.state import Process

MAX_ROUTES = 32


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
) -> list[Ending]:
    def start(route: Route, budget: Budget) -> Shell:
        return Interpreter(machine.with_trace(log=()), process.fork(), outside, route, budget, place)

    def follow(coarse: bool) -> list[Ending] | None:
        budget, waiting = Budget(build), [Route(coarse=coarse)]
        endings: list[Ending] = []
        while waiting:
            shell = start(waiting.pop(), budget)
            try:
                status = action(shell)
            except GiveUp as error:
                return [_given_up(shell, str(error))]
            except RecursionError:
                return [_given_up(shell, "it calls itself too deeply")]
            endings.append(Ending(shell.machine, status, shell.complaint, shell.rests_on))
            waiting += [Route(planned, coarse) for planned in shell.route.untried]
            if len(endings) + len(waiting) > MAX_ROUTES:
                return None
        return endings

    too_many = f"its unknown conditions open more than {MAX_ROUTES} routes"
    return follow(coarse=False) or follow(coarse=True) or [_given_up(start(Route(), build), too_many)]


def _given_up(shell: Shell, cause: str) -> Ending:
    shell.process.descriptors, shell.budget = {}, Budget()
    shell.report(
        Finding(Kind.UNKNOWN, codes.STEP_NOT_FOLLOWED, f"the check cannot follow this step: {cause}")
    )
    opaque.may_add_packages(shell, "a step that was not followed")
    return Ending(shell.machine, 0, None)
