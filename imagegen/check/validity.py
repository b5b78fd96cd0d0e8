"""Instructions that Docker refuses, and characters that nobody sees, as findings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice

from imagegen import codes
from imagegen.check.evaluation import Evaluation
from imagegen.check.stage import StageState
from imagegen.dockerfile.parse import Instruction, Stage
from imagegen.dockerfile.refusals import Refusal, refusals_of
from imagegen.dockerfile.values import refusals_when_built, sources_named
from imagegen.findings import Edit, Finding, Kind, Repair, SourceError
from imagegen.image.reference import parse_reference
from imagegen.machine.values import is_known, to_text

_PLATFORM = re.compile(r"[\w.()+-]+(/[\w.-]+){0,2}")


def refuse_unreadable(evaluation: Evaluation) -> None:
    """Docker reads every stage before it builds any, so these fail a build that never reaches them."""
    if not _applies(evaluation):
        return
    dockerfile = evaluation.dockerfile
    for step in dockerfile.global_args:
        _report(evaluation, step, _refusals(step))
    for number, stage in enumerate(dockerfile.stages):
        _report(evaluation, stage.start, _refusals(stage.start))
        _report(evaluation, stage.start, _start(evaluation, stage.start))
        if stage not in evaluation.graph.needed:
            _refuse_unused_base(evaluation, stage)
        for step in stage.instructions:
            _report(evaluation, step, _refusals(step))
            _report(evaluation, step, _origins(evaluation, step, number))


def is_accepted(evaluation: Evaluation, state: StageState, step: Instruction) -> bool:
    """Reports what Docker refuses only once it has expanded the step's variables."""
    if not _applies(evaluation) or codes.INVALID_INSTRUCTION in step.ignored:
        return True
    expand = partial(evaluation.expand, state.variables)
    refusals = chain(_refusals(step), refusals_when_built(step, expand, state.directory))
    return not _report(evaluation, step, refusals)


def _refuse_unused_base(evaluation: Evaluation, stage: Stage) -> None:
    """The base of a stage that is not built need not exist, but it must be a name."""
    graph, step = evaluation.graph, stage.start
    name = graph.base_of(stage)
    if not is_known(name) or graph.stage_named(name, step) or graph.context(name):
        return
    try:
        parse_reference(to_text(name))
    except SourceError as error:
        message = f"{error.finding.message}\nand Docker reads the FROM of every stage, built or not"
        evaluation.report(
            step, evaluation.with_empty_arguments(replace(error.finding, message=message), step)
        )


def with_unseen_cause(finding: Finding, step: Instruction) -> Finding:
    """A step that fails, where a character that editors do not show is the likely reason."""
    if any("\r\n" in heredoc.body for heredoc in step.heredocs):
        cause = "the Dockerfile has CRLF line ends, and inside a heredoc Docker keeps the CR"
        fix = "save the Dockerfile with LF line ends"
    elif re.search(r"\xa0|\\xa0", finding.message) and any("\xa0" in line for line in step.written):
        cause, fix = "this step has a no-break space, which is part of a word", "make it a plain space"
    else:
        return finding
    message = finding.message.replace("\r", "<CR>").replace("\xa0", "<no-break space>")
    return replace(finding, message=f"{message}\n{cause}", fix=fix, repairs=())


@lru_cache(maxsize=2048)
def _refusals(step: Instruction) -> list[Refusal]:
    return list(islice(refusals_of(step), 1))


def _applies(evaluation: Evaluation) -> bool:
    build = evaluation.build
    return evaluation.dockerfile.is_standard and build.uses_buildkit and not build.is_fragment


def _report(evaluation: Evaluation, step: Instruction, refusals: Iterable[Refusal]) -> bool:
    if (refusal := next(iter(refusals), None)) is None:
        return False
    place = evaluation.build.path, step.line
    repairs = (Repair((Edit(*place, *refusal.change),)),) if refusal.change else ()
    message = f"Docker refuses this {step.keyword}: {refusal.cause}"
    finding = Finding(Kind.ERROR, codes.INVALID_INSTRUCTION, message, fix=refusal.fix, repairs=repairs)
    evaluation.report(step, finding)
    return True


def _start(evaluation: Evaluation, step: Instruction) -> Iterator[Refusal]:
    for written in filter(None, step.flag("platform")):
        platform = evaluation.graph.expanded(step, written)
        if is_known(platform) and not _PLATFORM.fullmatch(platform):
            yield Refusal(f"--platform={to_text(written)} gives {to_text(platform)!r}, and not one platform")


def _origins(evaluation: Evaluation, step: Instruction, own_number: int) -> Iterator[Refusal]:
    stages = evaluation.dockerfile.stages
    for name in sources_named(step):
        if "$" in name:
            fix = f"add the stage `FROM {to_text(name)} AS chosen` above, and name that"
            yield Refusal(f"`from` takes no variable, and is given {to_text(name)}", fix)
        elif step.keyword == "COPY" and re.fullmatch(r"\d{1,9}", name) and int(name) >= len(stages):
            yield Refusal(f"there is no stage {name}: the first is 0, and the last {len(stages) - 1}")
        elif step.keyword == "COPY" and name == str(own_number):
            yield Refusal(f"stage {name} cannot copy from itself")
