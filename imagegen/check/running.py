"""RUN: following a step in every world, and deciding which of them fail and why."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from imagegen import codes
from imagegen.check.commands import command_of, run_command
from imagegen.check.evaluation import Evaluation
from imagegen.check.mounts import Mount, misfit, mounted, mounts_of, unmounted
from imagegen.check.stage import StageState, World
from imagegen.check.validity import with_unseen_cause
from imagegen.dockerfile.parse import Instruction
from imagegen.findings import Finding, Kind
from imagegen.image.base import DEFAULT_PATH
from imagegen.machine.machine import Machine
from imagegen.machine.trace import Event
from imagegen.machine.users import GROUP, PASSWD, ROOT, Accounts, user_named
from imagegen.machine.values import Place, is_known, to_text
from imagegen.machine.watched import Watched
from imagegen.shell.interface import Step
from imagegen.shell.run.routes import Ending, Explorer
from imagegen.shell.state import Process

MAX_WORLDS = 32


def run(evaluation: Evaluation, state: StageState, step: Instruction) -> None:
    place = Place(evaluation.build.path, step.line)
    command = command_of(step, state.shell, place.file)
    mounts, secrets = mounts_of(evaluation, state, step)
    outside = replace(evaluation.outside, has_network="none" not in step.flag("network"))
    explorer = Explorer(outside, place, lambda shell: run_command(shell, *command), evaluation.budget)
    survivors, guards = [], []
    for world in state.worlds:
        if refusal := _why_it_cannot_start(world.machine, state, mounts, place):
            state.failures += [refusal] * (refusal.code not in step.ignored)
            survivors += [world] * (refusal.code in step.ignored)
            continue
        process = _process(world.machine, state, secrets, evaluation.unset_means)
        process.mounts = {world.machine.files.resolve(each.target): each.is_read_only for each in mounts}
        machine = mounted(world, mounts).machine
        for ending in explorer.endings(machine, process):
            events = (event.what for event in ending.machine.trace.log)
            records = tuple(what for what in events if not isinstance(what, Finding))
            evaluation.records += records
            evaluation.evidence.append(ending.machine.trace.evidence)
            errors = _report(evaluation, state, step, ending)
            if ending.status and not errors and codes.STEP_FAILS not in step.ignored:
                guards.append(_step_fails(ending, place))
            elif errors := [error for error in errors if error.code not in step.ignored]:
                state.failures += [with_unseen_cause(_under_guess(error, ending), step) for error in errors]
            else:
                after = replace(
                    world, machine=ending.machine.with_empty_log(), records=world.records + records
                )
                survivors.append(unmounted(after, world, mounts))
    state.worlds = _joined(survivors)
    # A route that gives up for a reason other than apt is a guard, which is taken to pass if it can.
    if not survivors and not state.failures:
        evaluation.report(step, with_unseen_cause(guards[0], step))
    if len(state.worlds) > MAX_WORLDS:
        message = f"unknown conditions leave more than {MAX_WORLDS} ways that the build may go"
        evaluation.report(step, Finding(Kind.UNKNOWN, codes.STEP_NOT_FOLLOWED, message))
        del state.worlds[1:]


def _why_it_cannot_start(
    machine: Machine, state: StageState, mounts: list[Mount], place: Place
) -> Finding | None:
    if "" in state.variables:
        message = "ENV has set a variable with an empty name, so this step cannot start"
        return Finding(Kind.ERROR, codes.STEP_FAILS, message, *place, unproven=Kind.UNCHECKED)
    if cause := misfit(machine.files, mounts):
        return Finding(Kind.ERROR, codes.PATH_CONFLICT, cause, *place, unproven=Kind.UNCHECKED)
    return _unknown_user(machine, state.user, place)


def _unknown_user(machine: Machine, specification: str, place: Place) -> Finding | None:
    if specification in ("", "root"):
        return None
    name, _, group = specification.partition(":")
    for kind, missing, path in (("user", name, PASSWD), ("group", group, GROUP)):
        if missing and Accounts(machine, path).lacks(missing):
            message = (
                f"USER names the {kind} {to_text(missing)}, which does not exist, so this step cannot start"
            )
            fix = (
                f"before USER, add `RUN {'useradd -m' if kind == 'user' else 'groupadd'} {to_text(missing)}`"
            )
            return Finding(Kind.ERROR, codes.UNKNOWN_USER, message, *place, fix, unproven=Kind.UNCHECKED)
    return None


def _process(
    machine: Machine, state: StageState, secrets: Mapping[str, str], unset_means: str | None
) -> Process:
    user = user_named(machine, state.user) if is_known(state.user) else ROOT
    own = state.variables if isinstance(state.variables, Watched) else Watched(state.variables, set())
    variables = {"PATH": DEFAULT_PATH, "HOME": user.home_folder, **own.unwatched(), **secrets}
    return Process(
        {**variables}, set(variables), state.directory, user, unset_means=unset_means, read=own.read
    )


def _place_of_word(step: Instruction, path: str, word: str, place: Place) -> Place:
    return Place(path, step.line_with(word, place.line)) if place.file == path else place


def _findings_of(evaluation: Evaluation, event: Event, step: Step) -> Iterator[Finding]:
    if isinstance(event.what, Finding):
        yield event.what
        return
    for manager in evaluation.outside.managers:
        yield from manager.findings(event.what, step)


def _report(evaluation: Evaluation, state: StageState, step: Instruction, ending: Ending) -> list[Finding]:
    """Report all that happened on a route, but for the errors that end it, which are given back."""
    log = ending.machine.trace.log
    unhandled = [event for event in log if event.is_failure and not event.handled]
    fatal = (unhandled or [event for event in log if event.is_failure]) if ending.status else []
    errors, view = [], Step(state.variables, partial(_place_of_word, step, evaluation.build.path))
    for index, event in enumerate(log):
        for finding in _findings_of(evaluation, event, view):
            if finding.kind is not Kind.ERROR:
                evaluation.report(step, finding)
            elif any(event is each for each in fatal):
                errors.append(finding)
            elif ending.status is None and not event.handled:
                message = f"{finding.message}\nand whether that fails the step cannot be known"
                evaluation.report(step, replace(finding, kind=finding.unproven, message=message))
            elif finding.code not in step.ignored and not ending.status:
                is_expected = any(
                    each.is_made_good(event, log[index + 1 :]) for each in evaluation.outside.managers
                )
                # To try a program and go on without it is a common way to ask whether it is there.
                if not (event.handled and finding.unproven is Kind.UNCHECKED):
                    evaluation.report(step, _hidden(finding, event, is_expected))
    return errors


def _hidden(error: Finding, event: Event, is_made_good: bool) -> Finding:
    if is_made_good:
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


def _under_guess(error: Finding, ending: Ending) -> Finding:
    if ending.machine.trace.guess is None:
        return error
    place, reason = ending.machine.trace.guess
    return replace(
        error, message=f"{error.message}\nthis is one way of the condition at line {place.line}, on {reason}"
    )


def _step_fails(ending: Ending, otherwise: Place) -> Finding:
    place, cause = ending.complaint or (otherwise, f"it exits with status {ending.status}")
    finding = Finding(Kind.ERROR, codes.STEP_FAILS, f"this step fails: {cause}", *place)
    if ending.unless:
        message = f"{finding.message}\nunless {ending.unless.cause} changed that"
        return replace(finding, kind=Kind.UNKNOWN, message=message)
    return finding


def _joined(worlds: Sequence[World]) -> list[World]:
    kept: list[World] = []
    for world in worlds:
        reason = world.machine.trace.guess[1] if world.machine.trace.guess else "a condition"
        for index, other in enumerate(kept):
            if machine := other.machine.joined(world.machine, reason, exactly=False):
                kept[index] = replace(other, machine=machine)
                break
        else:
            kept.append(world)
    return [replace(kept[0], machine=kept[0].machine.with_trace(guess=None))] if len(kept) == 1 else kept
