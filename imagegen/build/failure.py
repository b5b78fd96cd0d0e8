"""Saying why a build failed that the check had let through."""

from collections.abc import Callable
from pathlib import Path

from imagegen import codes
from imagegen.check.model import CellResult
from imagegen.explain.account import account_of
from imagegen.explain.log import read_failures
from imagegen.findings import Finding, Kind

_TAIL_BYTES = 256 * 1024


def failure_of(path: Path, check_again: Callable[[], CellResult]) -> list[Finding]:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        text = file.read().decode(errors="replace")
    message = f"the build failed; its log is {path}"
    if not (failures := read_failures(text)):
        return [Finding(Kind.ERROR, codes.BUILD_FAILED, message)]
    said, line = account_of(failures[0]).finding(), min(failures[0].excerpt, default=None)
    failed = Finding(Kind.ERROR, codes.BUILD_FAILED, f"{message}\n{said.message}", line=line, fix=said.fix)
    if failures[0].status != 100:
        return [failed]
    # A repository may have moved on since the check, or lack a file that its index lists.
    return [failed, *(finding for finding in check_again().findings if finding.kind is Kind.ERROR)]
