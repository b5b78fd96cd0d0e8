"""A report as SARIF 2.1.0, in the form that GitHub's code scanning takes."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from imagegen import __version__
from imagegen.errors import InputError
from imagegen.files import read_text
from imagegen.findings import Code, Finding, Kind
from imagegen.report.escape import printable
from imagegen.report.groups import group_findings, lines_of
from imagegen.report.model import Report

MAX_RESULTS = 5000
"""GitHub keeps no more. Errors come first, so they are the last to go."""

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Kind.ERROR: "error", Kind.UNKNOWN: "warning", Kind.WARNING: "warning"}


def sarif_report(report: Report) -> str:
    causes = sorted(_causes(report), key=lambda cause: list(Kind).index(cause[0].kind))[:MAX_RESULTS]
    rules = list(dict.fromkeys(finding.code for finding, _ in causes))
    places = _Places({result.build.path: result.build.dockerfile for result in report.results})
    results = [
        {
            "ruleId": finding.code,
            "ruleIndex": rules.index(finding.code),
            "level": _LEVELS.get(finding.kind, "note"),
            "message": {"text": _as_text(text)},
            **places.of(finding.file or _file_of(finding, report), finding.line or 1, finding.code),
        }
        for finding, text in causes
    ]
    driver = {"name": "imagegen", "version": __version__, "rules": [_rule(code) for code in rules]}
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _causes(report: Report) -> Iterator[tuple[Finding, str]]:
    for group in group_findings(report.results):
        yield group.first, group.text
    for finding in dict.fromkeys(unread.finding for unread in report.unread):
        yield finding, "\n".join(line.removeprefix("  ") for line in [*lines_of([finding])][1:])


def _file_of(finding: Finding, report: Report) -> str:
    """GitHub drops a result that has no place, so it goes to the file that describes its build."""
    build = next(
        result.build
        for result in report.results
        if any(replace(each, file="", line=finding.line) == finding for each in result.findings)
    )
    return build.matrix or build.path


def _rule(code: Code) -> dict[str, Any]:
    advice = (
        f"To settle it: {code.settle}."
        if code.settle
        else "The message names the cause, and a fix if one is known."
    )
    return {
        "id": code,
        "shortDescription": {"text": code.replace("-", " ").capitalize()},
        "fullDescription": {"text": _as_text(code.meaning)},
        "help": {"text": _as_text(f"{code.meaning} {advice}")},
        "defaultConfiguration": {"level": _LEVELS.get(code.usual_kind, "note")},
    }


def _as_text(text: str) -> str:
    """In SARIF, braces mark a placeholder and `[…](…)` a link."""
    return printable(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")


class _Places:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._lines: dict[str, list[str]] = {}
        self._seen: Counter[str] = Counter()

    def of(self, file: str, line: int, code: Code) -> dict[str, Any]:
        """The fingerprint takes the line's text and not its number, so an alert outlives edits above it."""
        text = "".join(self._lines_of(file)[line - 1 : line]).rstrip()
        digest = hashlib.sha256(ascii((file, str(code), text.strip())).encode()).hexdigest()[:16]
        self._seen[digest] += 1
        start, end = len(text) - len(text.lstrip()) + 1, len(text) + 1
        region = {"startLine": line, "startColumn": start, "endLine": line, "endColumn": end}
        return {
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": _uri(file)}, "region": region}}],
            "partialFingerprints": {"primaryLocationLineHash": f"{digest}:{self._seen[digest]}"},
        }

    def _lines_of(self, file: str) -> list[str]:
        if file not in self._lines:
            try:
                text = read_text(Path(file)) if Path(file).is_file() else self._texts.get(file, "")
            except (InputError, OSError):
                text = ""
            self._lines[file] = text.split("\n")
        return self._lines[file]


def _uri(file: str) -> str:
    path = Path(os.path.normpath(Path.cwd() / file))
    if not path.is_relative_to(Path.cwd()):
        return path.as_uri()
    return quote(os.fsencode(path.relative_to(Path.cwd())))
