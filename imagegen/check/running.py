"""RUN: following a step in every world, and deciding which of them fail and why."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.check.commands import command_of, run_command
from imagegen.check.diagnosis import findings_of
from imagegen.check.mounts import mounted, mounts_of, unmounted
from imagegen.check.stage import StageState, World
from imagegen.dockerfile.parse import Instruction
from imagegen.findings import Finding, Kind
from imagegen.image.base import DEFAULT_PATH
from imagegen.machine.filesystem import Blur
from imagegen.machine.joining import joined
from imagegen.machine.machine import AptRun, Event, is_not_apt_state
from imagegen.machine.values import Place, is_known, unknown
from imagegen.shell.run.routes import Ending, explore
from imagegen.shell.state import Process

if TYPE_CHECKING:
    from imagegen.check.evaluation import Evaluation

MAX_WORLDS = 32


def run(evaluation: "Evaluation", state: StageState, step: Instruction) -> None:
    place = Place(evaluation.build.path, step.line)
    command = command_of(step, state.shell, place.file)
    mounts, secrets = mounts_of(evaluation, state, step)
    process = _process(state, secrets, evaluation.unset_means)
    survivors, guards = [], []
    for world in state.worlds:
        machine = mounted(world, mounts).machine
        for ending in explore(
            machine,
            process,
            evaluation.sources,
            place,
            lambda shell: run_command(shell, *command),
            evaluation.budget,
        ):
            runs = tuple(event.what for event in ending.machine.log if isinstance(event.what, AptRun))
            evaluation.runs += runs
            evaluation.evidence.append(ending.machine.evidence)
            if runs and "none" in step.flag("network"):
                evaluation.report(
                    step, Finding(Kind.UNKNOWN, codes.UNMODELLED_COMMAND, "apt runs with no network here")
                )
            errors = _report(evaluation, state, step, ending)
            if ending.status and not errors and codes.STEP_FAILS not in step.ignored:
                guards.append(_step_fails(ending, place))
            elif errors := [error for error in errors if error.code not in step.ignored]:
                state.failures += [_under_guess(error, ending) for error in errors]
            else:
                after = replace(world, machine=replace(ending.machine, log=()), runs=world.runs + runs)
                survivors.append(unmounted(after, world, mounts))
    state.worlds = _joined(survivors)
    # A route that gives up for a reason other than apt is a guard, which is taken to pass if it can.
    if not survivors and not state.failures:
        evaluation.report(step, guards[0])
    if len(state.worlds) > MAX_WORLDS:
        message = f"unknown conditions leave more than {MAX_WORLDS} ways that the build may go"
        evaluation.report(step, Finding(Kind.UNKNOWN, codes.STEP_NOT_FOLLOWED, message))
        del state.worlds[1:]


def _process(state: StageState, secrets: Mapping[str, str], unset_means: str | None) -> Process:
    is_root = state.user.partition(":")[0] in ("", "0", "root") or not is_known(state.user)
    home = "/root" if is_root else "/" + unknown("the user's home")
    variables = {"PATH": DEFAULT_PATH, "HOME": home, **state.variables, **secrets}
    return Process({**variables}, set(variables), state.directory, is_root, unset_means=unset_means)


def _report(evaluation: "Evaluation", state: StageState, step: Instruction, ending: Ending) -> list[Finding]:
    """Report all that happened on a route, but for the errors that end it, which are given back."""
    log = ending.machine.log
    unhandled = [event for event in log if event.is_failure and not event.handled]
    fatal = (unhandled or [event for event in log if event.is_failure]) if ending.status else []
    errors = []
    for index, event in enumerate(log):
        for finding in findings_of(event.what, step, evaluation.build.path, state.variables):
            if finding.kind is not Kind.ERROR:
                evaluation.report(step, finding)
            elif any(event is each for each in fatal):
                errors.append(finding)
            elif ending.status is None and not event.handled:
                message = f"{finding.message}\nand whether that fails the step cannot be known"
                evaluation.report(step, replace(finding, kind=Kind.UNKNOWN, message=message))
            elif finding.code not in step.ignored and not ending.status:
                evaluation.report(step, _hidden(finding, event, log[index + 1 :]))
    return errors


def _hidden(error: Finding, event: Event, later: Sequence[Event]) -> Finding:
    if _is_made_good(event, later):
        return replace(
            error,
            kind=Kind.NOTE,
            message=f"{error.message}\nand the step falls back on another command",
            fix=None,
        )
    cause = (
        "the script lets it pass"
        if event.handled
        else "`;`, a pipe, or a script without `set -e` hides the failure"
    )
    message = f"{error.message}\nthe step succeeds all the same, because {cause}"
    return replace(error, kind=Kind.WARNING, code=codes.HIDDEN_FAILURE, message=message)


def _is_made_good(event: Event, later: Sequence[Event]) -> bool:
    installs = [
        e.what for e in later if isinstance(e.what, AptRun) and not e.is_failure and e.what.outcome.installed
    ]
    is_dpkg = isinstance(event.what, AptRun) and event.what.command is None
    is_probe = isinstance(event.what, AptRun) and event.what.command and event.what.command.simulates
    return bool(installs or is_probe) and (event.handled or is_dpkg)


def _under_guess(error: Finding, ending: Ending) -> Finding:
    if ending.machine.guess is None:
        return error
    place, reason = ending.machine.guess
    return replace(
        error, message=f"{error.message}\nthis is one way of the condition at line {place.line}, on {reason}"
    )


def _step_fails(ending: Ending, otherwise: Place) -> Finding:
    place, cause = ending.complaint or (otherwise, f"it exits with status {ending.status}")
    finding = Finding(Kind.ERROR, codes.STEP_FAILS, f"this step fails: {cause}", *place)
    frames = ending.machine.files.frames
    blur = next((f for f in frames if isinstance(f, Blur) and f.covers is is_not_apt_state), None)
    if blur and ending.has_looked_at_files:
        return replace(
            finding, kind=Kind.UNKNOWN, message=f"{finding.message}\nunless {blur.maker} changed that"
        )
    return finding


def _joined(worlds: Sequence[World]) -> list[World]:
    kept: list[World] = []
    for world in worlds:
        reason = world.machine.guess[1] if world.machine.guess else "a condition"
        for index, other in enumerate(kept):
            if machine := joined(other.machine, world.machine, reason, exactly=False):
                kept[index] = replace(other, machine=machine)
                break
        else:
            kept.append(world)
    return [replace(kept[0], machine=replace(kept[0].machine, guess=None))] if len(kept) == 1 else kept
