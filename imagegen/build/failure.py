"""Saying why a build failed that the check had let through."""

import re
from collections.abc import Callable
from pathlib import Path

from imagegen import codes
from imagegen.check.model import CellResult
from imagegen.explain.log import read_log
from imagegen.findings import Finding, Kind

_TAIL_BYTES = 256 * 1024
_LINES_SHOWN = 12
_LAST_WORDS = re.compile(r"^(?:\d+\.\d+ |(?=ERROR: ))(.*\S)", re.MULTILINE)
"""buildx ends with the failed step's last lines, each after its time, and then its own error."""


def failure_of(path: Path, check_again: Callable[[], CellResult]) -> list[Finding]:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        text = file.read().decode(errors="replace")
    log = read_log(text)
    said = list(dict.fromkeys(log.apt_errors or _LAST_WORDS.findall(text)))[-_LINES_SHOWN:]
    lines = [f"the build failed{' in apt' if log.apt_errors else ''}; its log is {path}"]
    message = "\n".join([*lines, *(f"  {line}" for line in said)])
    failed = Finding(Kind.ERROR, codes.BUILD_FAILED, message, line=min(log.excerpt, default=None))
    if not log.apt_errors:
        return [failed]
    # A repository may have moved on since the check, or lack a file that its index lists.
    return [failed, *(finding for finding in check_again().findings if finding.kind is Kind.ERROR)]
