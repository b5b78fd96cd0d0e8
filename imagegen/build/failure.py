"""Saying why a build failed that the check had let through."""

import re
from collections.abc import Callable
from pathlib import Path

from imagegen.check.model import CellResult
from imagegen.findings import Finding, Kind

_TAIL_BYTES = 256 * 1024
_LINES_SHOWN = 12
_STEP_OUTPUT = re.compile(r"^(#\d+) \d+\.\d+ (.*\S)", re.MULTILINE)
_FAILED_STEP = re.compile(r"^(#\d+) ERROR: (.*)", re.MULTILINE)
_MARKED_LINE = re.compile(r"^\s*(\d+) \| >>> ", re.MULTILINE)
_APT_COMPLAINT = re.compile(r"(E|Error|dpkg): |.*\b(Depends|Conflicts|Breaks): |.*Abort\.$")
_APT_FAILED = "exit code: 100"


def failure_of(log: Path, check_again: Callable[[], CellResult]) -> list[Finding]:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _TAIL_BYTES))
        text = file.read().decode(errors="replace")
    step = _FAILED_STEP.search(text)
    printed = [line for number, line in _STEP_OUTPUT.findall(text) if step and number == step[1]]
    complaints = [line for line in printed if _APT_COMPLAINT.match(line)]
    ending = (
        step[2].rpartition("did not complete successfully: ")[2] if step else text.strip().rpartition("\n")[2]
    )
    lines = [
        f"the build failed: {ending}",
        *(f"  | {line}" for line in (complaints or printed)[-_LINES_SHOWN:]),
    ]
    marked = _MARKED_LINE.search(text)
    failed = Finding(
        Kind.ERROR, "build-failed", "\n".join([*lines, f"log: {log}"]), line=marked and int(marked[1])
    )
    if ending != _APT_FAILED:
        return [failed]
    # A repository may have moved on since the check, or lack a file that its index lists.
    return [failed, *(finding for finding in check_again().findings if finding.kind is Kind.ERROR)]
