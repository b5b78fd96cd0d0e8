"""What a log tells of one failed build."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from imagegen.explain.lines import Line

MAX_OUTPUT_LINES = 20_000


def last_lines() -> deque[Line]:
    return deque(maxlen=MAX_OUTPUT_LINES)


def on_one_line(lines: Iterable[str]) -> str:
    kept = (text.rstrip().removesuffix("\\") for text in lines if not text.lstrip().startswith("#"))
    return " ".join(" ".join(kept).split())


@dataclass(eq=False)
class Step:
    label: str
    """As the builder shows it: `builder 2/7`."""
    text: str
    number: int = 0
    """Its place in its stage. It is 0 for the builder's own work, such as loading an image."""
    stage: str = ""
    platform: str | None = None
    is_expanded: bool = True
    """BuildKit shows the text with the values of ARG and ENV filled in, and the classic builder does not."""
    output: deque[Line] = field(default_factory=last_lines)


@dataclass
class Setting:
    """What the log shows of the build around the failure."""

    steps: list[Step] = field(default_factory=list)
    images: list[str] = field(default_factory=list)
    build_args: dict[str, str] = field(default_factory=dict)
    platform: str | None = None


@dataclass(eq=False)
class Failure:
    setting: Setting
    line: int
    """Where the log first reports it."""
    step: Step | None = None
    output: list[Line] = field(default_factory=list)
    error: Line | None = None
    """The builder's own words."""
    command: str | None = None
    """The failed process, shell and all."""
    status: int | None = None
    dockerfile: str | None = None
    excerpt: dict[int, str] = field(default_factory=dict)
    """The failed instruction's lines, by their numbers in the Dockerfile."""
    lines_above: list[str] = field(default_factory=list)
    """The lines of the Dockerfile that the log quotes before those."""
    job: str = ""
    title_values: list[str] = field(default_factory=list)

    @property
    def is_in_a_build(self) -> bool:
        return bool(self.step or self.error or self.excerpt)

    @property
    def platform(self) -> str | None:
        return (self.step and self.step.platform) or self.setting.platform

    @property
    def instruction(self) -> str | None:
        """On one line, as the Dockerfile has it where the log quotes that."""
        shown = on_one_line(self.excerpt.values()) or (self.step and self.step.text)
        shown = shown or (self.command and "RUN " + self.command.removeprefix("/bin/sh -c "))
        return " ".join(shown.split()) if shown else None
