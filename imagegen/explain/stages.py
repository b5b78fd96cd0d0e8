"""Which steps of a log came before the failed one, and on which image."""

import re
from typing import NamedTuple

from imagegen.explain.failure import Failure, Step


class Lineage(NamedTuple):
    steps: list[Step]
    """From the base image up to the failed step, through the stages that its own is built on."""
    is_whole: bool
    """The log shows every one."""


def lineage_of(failure: Failure) -> Lineage:
    if (failed := failure.step) is None or not failed.number:
        return Lineage([], False)
    stages = _stages(failure, failed)
    own = [step for step in stages.pop(failed.stage, []) if step.number < failed.number]
    is_whole = len(own) == failed.number - 1
    # The classic builder numbers the steps of all stages in one row.
    starts = [index for index, step in enumerate(own) if _image_of(step)]
    if len(starts) > 1 and not _is_built_on(own[starts[-1]], own[starts[-2]]):
        own = own[starts[-1] :]
    if starts or not is_whole:
        return Lineage(own, is_whole)
    # BuildKit shows no FROM for a stage that is built on another, and does not name that one.
    sources = {name for step in failure.setting.steps for name in re.findall(r"\bfrom=([^\s,]+)", step.text)}
    parents = [steps for name, steps in stages.items() if name not in sources]
    if sum(bool(_image_of(steps[0])) for steps in parents) != 1:
        return Lineage(own, False)
    parents.sort(key=lambda steps: not _image_of(steps[0]))
    is_whole = all(len(steps) == steps[-1].number for steps in parents)
    return Lineage([step for steps in (*parents, own) for step in steps], is_whole)


def _stages(failure: Failure, failed: Step) -> dict[str, list[Step]]:
    """The steps of each stage on the failed step's platform, in the order in which the stages started."""
    numbered: dict[str, dict[int, Step]] = {}
    for step in failure.setting.steps:
        if step.number and step.platform == failed.platform:
            numbered.setdefault(step.stage, {})[step.number] = step
    return {name: [steps[number] for number in sorted(steps)] for name, steps in numbered.items()}


def _image_of(step: Step) -> str | None:
    return _image_in(step.text)


def _image_in(text: str) -> str | None:
    match = re.match(r"FROM +(?:--\S+ +)*(\S+)", text)
    return match[1] if match else None


def _is_built_on(start: Step, earlier_start: Step) -> bool:
    return earlier_start.text.lower().endswith(f" as {_image_of(start)}".lower())


def base_of(failure: Failure) -> str | None:
    named = next(filter(None, map(_image_of, lineage_of(failure).steps)), None)
    # The classic builder shows FROM with its variables unexpanded.
    if named and "$" not in named:
        return named
    if len(images := images_of(failure)) == 1:
        return images[0]
    quoted = [image for text in failure.lines_above if (image := _image_in(text))]
    return quoted[-1] if quoted and re.fullmatch(r"[^$]+:[^$]+", quoted[-1]) else None


def images_of(failure: Failure) -> list[str]:
    """All that the build is seen to read."""
    return list(dict.fromkeys(failure.setting.images))


def guess_base(failure: Failure) -> str | None:
    """NVIDIA's image for the values in a job's title. It is only ever suggested."""
    cuda, cudnn, ubuntu = (
        next((value for value in failure.title_values if re.fullmatch(pattern, value)), None)
        for pattern in (r"1\d\.\d+\.\d+", r"cudnn\d*", r"(ubuntu)?\d\d\.04")
    )
    if not (cuda and ubuntu):
        return None
    parts = (cuda, cudnn, "devel", "ubuntu" + ubuntu.removeprefix("ubuntu"))
    return "nvidia/cuda:" + "-".join(filter(None, parts))
