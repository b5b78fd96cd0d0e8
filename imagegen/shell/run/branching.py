"""Following both ways of a condition that cannot be known.

Branches that end alike are joined on the spot. Where they differ, the step is run again from its start
for each choice, which keeps the interpreter an ordinary one that follows a single path.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from imagegen.machine.machine import Machine
from imagegen.machine.values import Status, unknown
from imagegen.shell.interface import Shell
from imagegen.shell.route import Diverges
from imagegen.shell.signals import ControlFlow, Exit
from imagegen.shell.state import Process

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class _Ending(NamedTuple):
    process: Process
    machine: Machine
    pipes: dict[int, str]
    status: Status
    flow: ControlFlow | None


def either(shell: Shell, *branches: Callable[[], Status]) -> Status:
    place, reason = shell.place, shell.doubt
    start = _Ending(shell.process, shell.machine, shell.pipes, 0, None)
    route, nested = shell.route, shell.route.on_trial
    route.on_trial = True
    try:
        ending = _join([_try(shell, start, branch) for branch in branches], route.coarse, reason)
    except Diverges:
        if nested:
            raise
        ending = None
    finally:
        route.on_trial = nested
    shell.process, shell.machine, shell.pipes, status, flow = ending or start
    shell.doubt = reason
    if ending is None:
        shell.machine = shell.machine.with_trace(guess=(place, reason))
        return branches[route.choose(len(branches))]()
    if flow:
        raise type(flow)(status, flow.levels)
    return status


def _try(shell: Shell, start: _Ending, branch: Callable[[], Status]) -> _Ending:
    shell.process, shell.machine, shell.pipes = start.process.fork(), start.machine, dict(start.pipes)
    try:
        status, flow = branch(), None
    except ControlFlow as raised:
        status, flow = raised.status, raised.with_traceback(None)
    return _Ending(shell.process, shell.machine, shell.pipes, status, flow)


def _gives_up(ending: _Ending) -> bool:
    return isinstance(ending.flow, Exit) and bool(ending.status) and not ending.process.failure_handled


def _join(endings: list[_Ending], coarse: bool, reason: str) -> _Ending:
    # A guard such as `make || exit 1` is taken to pass, like any command that cannot touch apt.
    first, *others = [ending for ending in endings if not _gives_up(ending)] or endings
    for other in others:
        if type(first.flow) is not type(other.flow):
            raise Diverges
        if first.flow and other.flow and first.flow.levels != other.flow.levels:
            raise Diverges
        machine = first.machine.joined(other.machine, reason, exactly=not coarse)
        process, pipes = first.process, first.pipes
        if coarse:
            variables = _blend(process.variables, other.process.variables, reason)
            exported = process.exported | other.process.exported
            process = replace(process, variables=variables, exported=exported)
            other.process.variables, other.process.exported = variables, exported
            pipes = _blend(pipes, other.pipes, reason)
        if machine is None or process != other.process or not (coarse or pipes == other.pipes):
            raise Diverges
        status = first.status if first.status == other.status else None
        first = _Ending(process, machine, pipes, status, first.flow)
    return first


def _blend(one: Mapping[_Key, _Value], other: Mapping[_Key, _Value], reason: str) -> dict[_Key, _Value | str]:
    return {
        key: value if one.get(key) == other.get(key) else unknown(f"a value that depends on {reason}")
        for key, value in {**one, **other}.items()
    }
