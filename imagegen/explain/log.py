"""What a buildx or GitHub Actions log tells of the build that failed."""

import re
from dataclasses import dataclass, field

MAX_LOG_BYTES = 64 * 2**20
_MAX_LINE_CHARACTERS = 2**16
COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_RUNNER_PREFIX = re.compile(r"(?:[^\t]*\t[^\t]*\t)?\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?")
_FAILURES = (
    re.compile(r'process (?P<escapes>\\*)"(?P<command>.*?)(?P=escapes)" did not complete successfully'),
    re.compile(r"executor failed running \[(?P<command>.*)\]: exit code"),
    re.compile(r"The command '(?P<command>.*)' returned a non-zero code"),
)
_ESCAPE = re.compile(r"\\(u[0-9a-f]{4}|x[0-9a-f]{2}|.)")
_STEP = re.compile(
    r"(?:#(\d+)| >| ?=>(?: CACHED| ERROR)?) \[(?:(linux/\S+) +)?(?:([^\s\]]+) +)?? *(\d+)/\d+\] ([A-Z]+ .*)"
)
_CLASSIC_STEP = re.compile(r"Step (\d+)/\d+ : ([A-Z]+ .*)")
_MISSING_IMAGE = re.compile(
    r"resolve source metadata for (\S+?): .*(?:not found|no match for platform)|ERROR: (\S+): not found"
)
_TITLE = re.compile(r"[\w /-]+ \(([^()]*, [^()]*)\)")


@dataclass(frozen=True)
class Step:
    stage: str
    platform: str | None
    number: int
    text: str
    failed: bool = False
    is_expanded: bool = True
    """BuildKit shows the text with the values of ARG and ENV filled in, and the classic builder does not."""


@dataclass
class BuildLog:
    command: str | None = None
    """The failed process, shell and all."""
    status: int | None = None
    missing_image: str | None = None
    steps: list[Step] = field(default_factory=list)
    images: list[str] = field(default_factory=list)
    build_args: dict[str, str] = field(default_factory=dict)
    platform: str | None = None
    dockerfile: str | None = None
    excerpt: dict[int, str] = field(default_factory=dict)
    """The failed instruction's lines, by their numbers in the Dockerfile."""
    title_values: list[str] = field(default_factory=list)
    apt_errors: list[str] = field(default_factory=list)
    line: int = 1
    """Where the log reports the failure."""


def plain_lines(text: str) -> list[str]:
    """Without colours, and without what a runner puts before each line."""
    lines = (COLOUR.sub("", line[:_MAX_LINE_CHARACTERS]).rstrip("\r") for line in text.split("\n"))
    return [line[prefix.end() :] if (prefix := _RUNNER_PREFIX.match(line)) else line for line in lines]


def read_log(text: str) -> BuildLog:
    log, lines = BuildLog(), plain_lines(text)
    for number, line in enumerate(lines, 1):
        if step := _STEP.match(line):
            shown = re.sub(r":$" if line.startswith(" >") else r"\s+\d+\.\ds$", "", step[5])
            failed = line.startswith(" >") or "ERROR [" in line[:12]
            log.steps.append(Step(step[3] or "", step[2], int(step[4][:6]), shown, failed))
        elif step := _CLASSIC_STEP.match(line):
            log.steps.append(Step("", None, int(step[1][:6]), step[2], is_expanded=False))
        elif marked := re.match(r" *(\d{1,5}) \| >>> ?(.*)", line):
            log.excerpt[int(marked[1])] = marked[2]
        elif lines[number : number + 1] == ["-" * 20] and (place := re.fullmatch(r"(\S+):\d+", line)):
            log.dockerfile = place[1]
        elif error := re.match(r"(?:#\d+ )?(?:[\d.]+ )?(E: .*| +\S+ : (?:Pre)?Depends: .*)", line):
            log.apt_errors.append(error[1].strip())
        else:
            _read_remark(log, line, number)
    if title := _TITLE.search("\n".join(text[:4096].split("\n")[:3])):
        log.title_values = title[1].split(", ")
    return log


def _read_remark(log: BuildLog, line: str, number: int) -> None:
    failure = next(filter(None, (pattern.search(line) for pattern in _FAILURES)), None)
    if failure and log.command is None:
        log.command, log.line = _unquoted(failure), number
        status = re.search(r": (\d{1,3})\b", line[failure.end() :])
        log.status = int(status[1]) if status else None
    elif missing := _MISSING_IMAGE.search(line):
        log.missing_image, log.line = missing[1] or missing[2], number
    elif image := re.search(r"\] load metadata for (\S+)", line):
        log.images.append(image[1])
    elif not failure and " build " in line and "docker" in line:
        arguments = re.findall(r"""--build-arg[ =]["']?(\w+)=([^\s"']*)""", line)
        log.build_args.update((name, value) for name, value in arguments if "***" not in value)
        platform = re.search(r"--platform[ =](linux/[\w/]+)(?![\w/,])", line)
        log.platform = platform[1] if platform else log.platform


def _unquoted(failure: re.Match[str]) -> str:
    """Go quotes the command once, and a JSON document around the message quotes it again."""
    command = failure["command"]
    if "escapes" in failure.groupdict():
        for _ in range((len(failure["escapes"]) + 1).bit_length()):
            command = _ESCAPE.sub(_unescaped, command)
    return command


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else {"n": "\n", "t": "\t", "r": "\r"}.get(code, code)
