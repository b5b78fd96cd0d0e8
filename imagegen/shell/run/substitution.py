"""The output of `$(…)`, whose unknown conditions are explored on the spot.

A script that asks how many processors there are has a dozen ways, which the rest of its step need not share.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from imagegen.machine.machine import Machine
from imagegen.machine.values import Status, is_known, unknown
from imagegen.shell.interface import Shell
from imagegen.shell.route import Route, TooManyRoutes, every_route
from imagegen.shell.run.branching import either

_SAMPLE = 8
"""So many ways may stand for all once the output is unknown, as where a loop fetches page after page."""


class _Ending(NamedTuple):
    machine: Machine
    pipes: dict[int, str]
    status: Status


def output_of(shell: Shell, action: Callable[[], Status]) -> tuple[str, Status]:
    pipe = shell.new_pipe()
    run = partial(shell.subshell, action, {1: pipe})
    endings = _endings(shell, run, pipe)
    if endings is None:
        status = run()
    elif one := _as_one(shell, endings, pipe):
        status = _adopt(shell, one)
    else:
        shell.place, shell.doubt = endings[0].machine.trace.guess or (shell.place, shell.doubt)
        status = shell.subshell(partial(either, shell, *(partial(_adopt, shell, each) for each in endings)))
    return shell.close(pipe), status


def _endings(shell: Shell, run: Callable[[], Status], pipe: int) -> list[_Ending] | None:
    """None if there are too many."""
    outer, start = shell.route, _Ending(shell.machine, shell.pipes, 0)

    def follow(route: Route) -> _Ending:
        shell.route = route
        _adopt(shell, start)
        status = run()
        return _Ending(shell.machine, shell.pipes, status)

    def are_a_sample(endings: Collection[_Ending]) -> bool:
        is_enough = outer.is_sample and len(endings) >= _SAMPLE
        return is_enough and not is_known(*(each.pipes[pipe] for each in endings))

    try:
        endings = every_route(follow, outer, are_enough=are_a_sample)
    except TooManyRoutes:
        if outer.room is not None and not outer.on_trial:
            raise
        endings = None
    finally:
        shell.route = outer
    _adopt(shell, start)
    return endings


def _adopt(shell: Shell, ending: _Ending) -> Status:
    shell.machine, shell.pipes = ending.machine, dict(ending.pipes)
    return ending.status


def _as_one(shell: Shell, endings: list[_Ending], pipe: int) -> _Ending | None:
    """Where one way's output is unknown, nothing is lost by saying so of them all."""
    first, *others = endings
    if not others:
        return first
    reason = first.machine.trace.guess[1] if first.machine.trace.guess else shell.doubt
    if is_known(*(each.pipes[pipe] for each in endings)):
        return None
    machine: Machine | None = first.machine
    for other in others:
        has_same_pipes = {**other.pipes, pipe: ""} == {**first.pipes, pipe: ""}
        machine = machine.joined(other.machine, reason, exactly=True) if machine and has_same_pipes else None
    if machine is None:
        return None
    shell.doubt = reason
    status = first.status if all(other.status == first.status for other in others) else None
    output = unknown(f"a value that depends on {reason}")
    return _Ending(
        machine.with_trace(guess=shell.machine.trace.guess),
        {**first.pipes, pipe: output},
        status,
    )
