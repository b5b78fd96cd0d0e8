"""The sentences that every report for people ends with."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from imagegen.check.model import CellResult
from imagegen.findings import Evidence, Kind, Verdict, weakest
from imagegen.matrix.values import flatten
from imagegen.report.escape import counted
from imagegen.report.model import Report

MAX_DROPPED_REASONS = 20

Dropped = Sequence[tuple[Mapping[str, Any], str]]
"""The values of each combination that was left out, with the reason."""


def result_word(result: CellResult) -> str:
    warned = any(finding.kind is Kind.WARNING for finding in result.findings)
    return "ok, warning" if warned and result.verdict is Verdict.OK else result.verdict.value


def summary_line(report: Report) -> str:
    results = report.results
    unchecked = len({(step.file, step.line) for result in results for step in result.unchecked})
    undecided = f"; {counted(unchecked, 'step')} unchecked" if unchecked else ""
    undecided += f"; {len(report.unread)} unread" if report.unread else ""
    if not results:
        return f"no cells to check{undecided}"
    verdicts = Counter(result.verdict for result in results)
    tally = ", ".join(f"{verdicts[verdict]} {verdict.value}" for verdict in Verdict if verdicts[verdict])
    by_source: dict[str, list[Evidence]] = {}
    for result in results:
        by_source.setdefault(result.evidence.source, []).append(result.evidence)
    sources = [
        _evidence(weakest(items)) + (f" for {len(items)}" if len(by_source) > 1 else "")
        for items in by_source.values()
    ]
    return f"{counted(len(results), 'cell')}: {tally}{undecided}; evidence: {', '.join(sources)}"


def _evidence(evidence: Evidence) -> str:
    if evidence.source == "live" or evidence.as_of is None:
        return evidence.source
    if evidence.source == "table":
        return f"table of {datetime.fromtimestamp(evidence.as_of, UTC):%Y-%m-%d}"
    return f"cache ({_age(max(0.0, time.time() - evidence.as_of))} old)"


def _age(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return counted(int(seconds // length), unit)
    return counted(int(seconds), "second")


def dropped_lines(dropped: Dropped) -> list[str]:
    """One line for each reason, with the values that its combinations share."""
    by_reason: dict[str, list[dict[str, str]]] = {}
    for values, reason in dropped:
        by_reason.setdefault(reason, []).append(flatten(values))
    lines = []
    for reason, rows in list(by_reason.items())[:MAX_DROPPED_REASONS]:
        shared = [
            f"{key}={value}"
            for key, value in rows[0].items()
            if value != "auto" and all(row.get(key) == value for row in rows)
        ]
        which = f" ({' '.join(shared)})" if shared else ""
        lines.append(f"dropped {counted(len(rows), 'combination')}{which}: {reason}")
    if len(by_reason) > MAX_DROPPED_REASONS:
        lines.append(f"dropped others for {counted(len(by_reason) - MAX_DROPPED_REASONS, 'more reason')}")
    return lines
