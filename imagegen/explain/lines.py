"""A log's lines as the programs printed them, without what terminals and CI services add."""

import re
from collections import Counter
from typing import NamedTuple

MAX_LOG_BYTES = 64 * 2**20
_MAX_LINE_CHARACTERS = 2**16

COLOUR = re.compile(r"(?:\x1b|\^\[|[␛\ufffd])\[[0-9;?]*[A-Za-z]|\[(?:[019]|[39]\d)(?:;\d+)*m")
"""A paste often loses the escape character, or spells it out."""

_TIME = (
    r"(?:\d{4}[-/]\d\d[-/]\d\d[T ]|\w{3},? [ \d]\d )?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?UTC|[+-]\d\d:?\d\d)?"
)
_STAMP = re.compile(rf"\ufeff?(?:\[(?:{_TIME}|\d+ ms)\] ?|\d\d:\d\d:\d\d  |{_TIME}(?: \d\d[OE][ +]|:? |$))")
_GITHUB_JOB = re.compile(r"([^\t]*)\t[^\t]*\t(?=\ufeff?\d{4}-\d\d-\d\dT)")
_BUILDER_LINE = re.compile(
    r"(?<!\S)(?:#\d+ (?:\[|\d+\.\d+ |DONE |ERROR: |CACHED$)|(?i:step) \d+/\d+ ?: |-{6}$|INFO\[)"
)
_MAX_LABEL_CHARACTERS = 120
_MAX_LABELS = 256


class Line(NamedTuple):
    number: int
    text: str


def jobs_of(log: str) -> dict[str, list[Line]]:
    """The lines of each job that the log interleaves, by the label that stands before them."""
    rows = [_bare(text) for text in log.split("\n")]
    margin = min((len(text) - len(text.lstrip(" >")) for _, text in rows if text.strip(" >")), default=0)
    rows = [(job, text[margin:]) for job, text in rows] if margin > 1 else rows
    labelled = _label_pattern([text for _, text in rows])
    jobs: dict[str, list[Line]] = {}
    for number, (job, text) in enumerate(rows, 1):
        if labelled and (label := labelled.match(text)):
            job, text = f"{job} {label[1]}", _unstamped(text[label.end() :])
        text = text.replace("##[error]", "Error: ", 1) if text.startswith("##[") else text
        jobs.setdefault(job.strip(" []|:>"), []).append(Line(number, text))
    return jobs


def _bare(text: str) -> tuple[str, str]:
    text = text[:_MAX_LINE_CHARACTERS].rstrip()
    text = COLOUR.sub("", text).rstrip() if "[" in text else text
    job = _GITHUB_JOB.match(text) if "\t" in text else None
    text = _unstamped(text[job.end() :] if job else text)
    return job[1] if job else "", text.rpartition("\r")[2]


def _unstamped(text: str) -> str:
    while stamp := _STAMP.match(text):
        text = text[stamp.end() :]
    return text


def _label_pattern(texts: list[str]) -> re.Pattern[str] | None:
    """Whatever stands more than once before a line of the builder's is taken for a label."""
    found = (_BUILDER_LINE.search(text[:_MAX_LABEL_CHARACTERS]) for text in texts)
    counts = Counter(match.string[: match.start()].rstrip() for match in found if match)
    labels = [label for label, count in counts.most_common(_MAX_LABELS) if count > 1 and label]
    # The output of a step can end in a rule too.
    labels = [label for label in labels if not re.match(r"\s*\d+\.\d+$", label)]
    choices = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return re.compile(f"({choices})(?: |$)") if labels else None
