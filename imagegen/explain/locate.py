"""Which of a repository's builds a failure belongs to, and which of its instructions failed."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from imagegen.check.model import Build
from imagegen.dockerfile.history import recorded_run
from imagegen.dockerfile.parse import Instruction, parse_dockerfile
from imagegen.dockerfile.spelling import values_in
from imagegen.errors import InputError
from imagegen.explain.failure import Failure, on_one_line
from imagegen.explain.stages import images_of
from imagegen.image.reference import short_name


def _bare(image: str) -> str:
    return short_name(image.partition("@sha256:")[0])


class Match(NamedTuple):
    build: Build
    step: Instruction


def matches_of(failure: Failure, builds: Iterable[Build]) -> list[Match]:
    """Those that fit the log best. They are several where the log does not tell them apart."""
    matches = [
        Match(build, step)
        for build in builds
        if failure.platform in (None, build.platform)
        for step in _failed_steps(failure, build)
    ]
    setting = failure.setting
    shown = " ".join([failure.job, *failure.title_values, *setting.build_args.values()])
    shown = " ".join([shown, *setting.images, *(step.text for step in setting.steps)])
    fits = [_fit(match, failure, shown) for match in matches]
    best = max(fits, default=None)
    return [match for match, fit in zip(matches, fits, strict=True) if fit == best]


def _failed_steps(failure: Failure, build: Build) -> Iterator[Instruction]:
    try:
        stages = parse_dockerfile(build.dockerfile, build.path).stages
    except InputError:
        return
    images = [_bare(image) for image in images_of(failure)]
    bases = [_bare(stage.start.arguments[0]) for stage in stages]
    if not images or any(_could_become(base, image) for base in bases for image in images):
        yield from (
            step for stage in stages for step in (stage.start, *stage.instructions) if _is(step, failure)
        )


def _is(step: Instruction, failure: Failure) -> bool:
    written = on_one_line(step.written)
    if failure.excerpt and written == failure.instruction:
        return True
    if failure.command:
        script = " ".join("".join(recorded_run(failure.command).argv[-1:]).split())
        return (
            step.keyword == "RUN" and bool(script) and f" {script} " in f"{written} " and _fills(step, script)
        )
    shown = failure.step.text if failure.step else ""
    if step.keyword == "FROM" and shown.startswith("load metadata for "):
        return _could_become(*(_bare(name) for name in (step.arguments[0], shown.split()[-1])))
    return _could_become(_unquoted(written), _unquoted(shown))


def _fills(step: Instruction, script: str) -> bool:
    """Whether the script is all of the step's command, or all of one of its here-documents."""
    texts = [*step.arguments[-1:], *(on_one_line(heredoc.body.split("\n")) for heredoc in step.heredocs)]
    return any(len(" ".join(text.split())) <= len(script.encode()) for text in texts)


def _unquoted(text: str) -> str:
    return " ".join(re.sub(r"""["'\\]""", "", text).split())


def _could_become(written: str, shown: str) -> bool:
    return values_in(written, shown) is not None


def _fit(match: Match, failure: Failure, shown: str) -> tuple[int, ...]:
    build = match.build
    values = {str(value) for value in (*build.values.values(), *build.build_args.values()) if value}
    words = set(re.split(r"[^\w.]+|(?<=[a-z])(?=\d)", shown))
    seen = sum(value in words or (len(value) > 4 and value in shown) for value in values)
    return (
        posixpath.basename(failure.dockerfile or "") == posixpath.basename(build.path),
        sum(build.build_args.get(name) == value for name, value in failure.setting.build_args.items()),
        2 * seen - len(values),
        match.step.line == min(failure.excerpt, default=0),
        build.platform == "linux/amd64",
    )
