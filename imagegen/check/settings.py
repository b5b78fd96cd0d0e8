"""The instructions that change a stage's settings: ARG, ENV, USER, SHELL and ONBUILD."""

from imagegen import codes
from imagegen.check.evaluation import Evaluation
from imagegen.check.stage import StageState
from imagegen.dockerfile.parse import Instruction
from imagegen.findings import Finding, Kind
from imagegen.machine.values import to_text


def apply(evaluation: Evaluation, state: StageState, step: Instruction) -> None:
    match step.keyword:
        case "ARG":
            for word in step.arguments:
                declare(evaluation, state, step, word)
        case "ENV":
            pairs = zip(step.arguments[::3], step.arguments[1::3], strict=True)
            values = {
                evaluation.expand(state.variables, k): evaluation.expand(state.variables, v) for k, v in pairs
            }
            state.env |= values
            state.variables |= values
            state.set_at |= dict.fromkeys(values, step.line)
        case "USER":
            state.user = evaluation.expand(state.variables, step.arguments[0])
        case "SHELL":
            state.shell = step.arguments
        case "ONBUILD":
            state.triggers += step.arguments


def declare(evaluation: Evaluation, state: StageState, step: Instruction, word: str) -> None:
    name, has_default, default = word.partition("=")
    evaluation.expand(state.variables, name)  # A quote in a trailing "comment" fails here.
    value = evaluation.given.get(name)
    if value is None:
        value = (
            evaluation.expand(state.variables, default) if has_default else evaluation.global_args.get(name)
        )
    if value is None:
        return
    if name not in state.set_at and state.env.get(name, value) != value:
        message = (
            f"the base image sets ENV {name}={to_text(state.env[name])}\n"
            "BuildKit takes this ARG, and the classic builder and Buildah are reported to keep the ENV"
        )
        evaluation.report(
            step, Finding(Kind.WARNING, codes.ARG_SHADOWS_ENV, message, fix="give the ARG another name")
        )
    state.variables[name] = value
    state.set_at[name] = step.line
