"""Writing the Dockerfile that a log implies, as far as it shows one."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from imagegen.dockerfile.history import recorded_run
from imagegen.explain.log import BuildLog, Step

_VARIABLE = re.compile(r"\$\{(\w+)\}|\$(\w+)")


class Recovered(NamedTuple):
    dockerfile: str
    build_args: dict[str, str]
    failed_line: int
    """Where the failed step starts in `dockerfile`."""
    is_whole: bool
    """The log shows every step before the failed one."""


def failed_step(log: BuildLog) -> Step | None:
    runs = [step for step in log.steps if step.text.startswith("RUN ")]
    return next((step for step in runs if step.failed), runs[-1] if runs else None)


def _same_stage(log: BuildLog) -> list[Step]:
    failed = failed_step(log)
    steps = {
        s.number: s for s in log.steps if failed and (s.stage, s.platform) == (failed.stage, failed.platform)
    }
    return [steps[number] for number in sorted(steps) if failed and number < failed.number]


def base_of(log: BuildLog) -> str | None:
    named = [
        step.text.split()[1]
        for step in _same_stage(log)
        if step.text.startswith("FROM ") and step.text[5:].strip()
    ]
    return log.missing_image or (named[-1] if named else log.images[0] if len(set(log.images)) == 1 else None)


def guess_base(log: BuildLog) -> str | None:
    """NVIDIA's image for the values in a job's title. It is only ever suggested."""
    cuda, cudnn, ubuntu = (
        next((value for value in log.title_values if re.fullmatch(pattern, value)), None)
        for pattern in (r"1\d\.\d+\.\d+", r"cudnn\d*", r"(ubuntu)?\d\d\.04")
    )
    if not (cuda and ubuntu):
        return None
    return "nvidia/cuda:" + "-".join(
        filter(None, (cuda, cudnn, "devel", "ubuntu" + ubuntu.removeprefix("ubuntu")))
    )


def recover(log: BuildLog, base: str, given: Mapping[str, str]) -> Recovered:
    if log.command is None:
        return Recovered(f"FROM {base}\n", {}, 1, True)
    argv, failed, earlier = recorded_run(log.command).argv, failed_step(log), _same_stage(log)
    values = {**log.build_args, **(_shown_values(argv[-1], failed.text) if failed and argv else {}), **given}
    is_whole = failed is not None and len(earlier) == failed.number - 1
    lines = [f"FROM {base}", *(f"ARG {name}" for name in values)]
    is_shell_form = len(argv) > 2 and re.fullmatch(r"-\w*c", argv[-2])
    lines += [f"SHELL {json.dumps(argv[:-1])}"] if is_shell_form else []
    # A heredoc's body is not shown, and a step that is cut short would not parse.
    replayable = [
        s.text for s in earlier if re.match("(RUN|ENV|ARG|WORKDIR) ", s.text) and "<<" not in s.text
    ]
    lines += replayable
    if not is_whole and not re.search(r"\bapt(-get)?\b[^;&|]* update\b", log.command):
        lines.append("RUN apt-get update || true")
    if _is_complete(log.excerpt):
        step = [log.excerpt.get(number, "") for number in range(min(log.excerpt), max(log.excerpt) + 1)]
    else:
        step = [f"RUN {json.dumps(argv)}"]
    return Recovered("\n".join([*lines, *step, ""]), values, len(lines) + 1, is_whole)


def _is_complete(excerpt: Mapping[int, str]) -> bool:
    lines = [excerpt[number] for number in sorted(excerpt)]
    return (
        bool(lines) and lines[0].lstrip().upper().startswith("RUN ") and not lines[-1].rstrip().endswith("\\")
    )


def _shown_values(script: str, shown: str) -> dict[str, str]:
    """The variables that BuildKit filled in when it showed the step."""
    pieces, shown = _VARIABLE.split(script.replace("\\", "")), shown.replace("\\", "")
    names = [braced or bare for braced, bare in zip(pieces[1::3], pieces[2::3], strict=True)]
    position = shown.find(pieces[0], len("RUN ")) + len(pieces[0])
    values = {}
    for name, following in zip(names, pieces[3::3], strict=True):
        end = shown.find(following, position) if following else len(shown)
        if end < 0 or pieces[0] not in shown or (not following and name != names[-1]):
            break
        if "$" not in shown[position:end]:
            values[name] = shown[position:end]
        position = end + len(following)
    return values
