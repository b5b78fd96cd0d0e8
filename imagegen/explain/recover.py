"""Writing the Dockerfile that a log implies, as far as it shows one."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from imagegen.dockerfile.history import recorded_run
from imagegen.explain.failure import Failure, Step
from imagegen.explain.stages import lineage_of

_VARIABLE = re.compile(r"(\$\{[^{}]*\}|\$\w+)")
_PLAIN_VARIABLE = re.compile(r"\$\{?(\w+)\}?")
_FROM_A_STAGE = re.compile(r"--from=\S+ +|,from=[^\s,]+|(?<=--mount=)from=[^\s,]+,")
_UNSEEN_SOURCE = re.compile(r"<<\S+|(?<= )(?:\./?|/)(?= +\S)")
"""A heredoc, or the whole of the context or of a stage."""
# With no context at hand, the check takes a copied file to have any content, and a script to do anything.
_ANY_FILES = "COPY unseen-files /"
_ANY_SCRIPT = "RUN /unseen-heredoc.sh"


class Recovered(NamedTuple):
    dockerfile: str
    build_args: dict[str, str]
    failed_line: int
    """Where the failed step starts in `dockerfile`."""
    is_whole: bool
    """The log shows every step before the failed one."""


def recover(failure: Failure, base: str, given: Mapping[str, str]) -> Recovered:
    if failure.command is None:
        return Recovered(f"FROM {base}\n", {}, 1, True)
    argv, lineage = recorded_run(failure.command).argv, lineage_of(failure)
    shown = _shown_values(argv[-1], failure.step) if argv else {}
    names = {spelling: match[1] for spelling in shown if (match := _PLAIN_VARIABLE.fullmatch(spelling))}
    filled_in = {name: shown[spelling] for spelling, name in names.items() if "$" not in shown[spelling]}
    values = {**failure.setting.build_args, **filled_in, **given}
    lines = [f"FROM {base}", *(f"ARG {name}" for name in values)]
    # BuildKit leaves a variable as it is written only when it has no value.
    if len(names) == len(shown):
        lines += [f"ENV {name}=${name}" for spelling, name in names.items() if shown[spelling] == spelling]
    if len(argv) > 2 and re.fullmatch(r"-\w*c", argv[-2]):
        lines.append(f"SHELL {json.dumps(argv[:-1])}")
    if not lineage.is_whole:
        lines.append(_ANY_FILES)
    lines += filter(None, map(_replayable, lineage.steps))
    if not lineage.is_whole and not re.search(r"\bapt(-get)?\b[^;&|]* update\b", failure.command):
        lines.append("RUN apt-get update || true")
    step = _failed_text(failure, argv)
    for spelling in shown.keys() - names.keys():
        if re.fullmatch(r"[\w.+~:-]*", shown[spelling]):
            step = step.replace(spelling, shown[spelling])
    return Recovered("\n".join([*lines, step, ""]), values, len(lines) + 1, lineage.is_whole)


def _replayable(step: Step) -> str | None:
    """The log has neither a heredoc's body nor the other stages."""
    keyword, text = step.text.split()[0], _FROM_A_STAGE.sub("", step.text)
    if keyword in ("COPY", "ADD"):
        return _UNSEEN_SOURCE.sub("unseen-files", text)
    if keyword == "RUN" and re.search(r"(?<!<)<<(?!<)", text):
        return _ANY_SCRIPT
    return text if keyword in ("RUN", "ENV", "ARG", "WORKDIR", "USER") else None


def _failed_text(failure: Failure, argv: Sequence[str]) -> str:
    numbers = range(min(failure.excerpt, default=1), max(failure.excerpt, default=0) + 1)
    text = "\n".join(failure.excerpt.get(number, "") for number in numbers)
    is_complete = text.lstrip().upper().startswith("RUN ") and not text.rstrip().endswith("\\")
    return _FROM_A_STAGE.sub("", text) if is_complete else f"RUN {json.dumps(argv)}"


def _shown_values(script: str, step: Step | None) -> dict[str, str]:
    """What BuildKit showed in the place of each `$NAME` and `${…}` of the script."""
    if step is None or not step.is_expanded:
        return {}
    start, *rest = _VARIABLE.split(script.replace("\\", ""))
    shown, spellings = step.text.replace("\\", ""), rest[::2]
    if start not in shown:
        return {}
    position = shown.find(start, len("RUN ")) + len(start)
    values = {}
    for count, (spelling, following) in enumerate(zip(spellings, rest[1::2], strict=True), 1):
        end = shown.find(following, position) if following else len(shown)
        if end < 0 or (not following and count < len(spellings)):
            break
        values[spelling] = shown[position:end]
        position = end + len(following)
    return values
