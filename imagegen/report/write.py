"""A check's report, in each of its formats."""

import json
import os
from collections.abc import Iterator, Sequence

import click

from imagegen.check.model import CellResult, overall_verdict
from imagegen.findings import Kind
from imagegen.report.escape import annotation, code_block, markdown, one_line, printable
from imagegen.report.grid import Grid, grid_of, labels_of
from imagegen.report.groups import group_findings
from imagegen.report.model import Report
from imagegen.report.sarif import sarif_report
from imagegen.report.summary import Dropped, dropped_lines, result_word, summary_line

FORMATS = ("text", "json", "github", "markdown", "sarif")
JSON_SCHEMA = 1

_COLOURS = {"error": "red", "fail": "red", "unknown": "magenta", "warning": "yellow", "note": "cyan"}
_COLOURS |= {"ok": "green", "ok, warning": "yellow"}
_LEVELS = {Kind.ERROR: "error", Kind.UNKNOWN: "warning", Kind.WARNING: "warning", Kind.NOTE: "notice"}


def write_report(
    results: Sequence[CellResult], format: str, notes: Sequence[str] = (), dropped: Dropped = ()
) -> None:
    print_report(Report(list(results), notes=list(notes), dropped=list(dropped)), format)


def print_report(report: Report, format: str) -> None:
    """Formats for programs leave notes and dropped combinations to stderr."""
    results, remarks = report.results, remark_lines(report.notes, report.dropped)
    if format == "text":
        click.echo(text_report(results, remarks), color=False if os.environ.get("NO_COLOR") else None)
    elif format == "markdown":
        click.echo(markdown_report(results, remarks))
    elif format == "sarif":
        write_remarks(remarks)
        click.echo(sarif_report(report))
    else:
        write_remarks(remarks)
        click.echo(json_report(results) if format == "json" else github_report(results))


def remark_lines(notes: Sequence[str], dropped: Dropped) -> list[str]:
    return [*dropped_lines(dropped), *(f"note: {note}" for note in dict.fromkeys(notes))]


def write_remarks(remarks: Sequence[str]) -> None:
    for remark in remarks:
        click.echo(printable(remark), err=True)


def text_report(results: Sequence[CellResult], remarks: Sequence[str] = ()) -> str:
    blocks = []
    for group in group_findings(results):
        label = click.style(group.label, fg=_COLOURS[group.first.kind.value], bold=True)
        place = click.style(one_line(group.place), bold=True) if group.place else ""
        heading = "  ".join(filter(None, (place, label, one_line(group.share))))
        blocks.append([heading, *(f"  {printable(line)}" for line in group.body)])
    blocks.append([printable(remark) for remark in remarks])
    for title, grid in _grids(results) if len(results) > 1 else ():
        lines = grid.as_text(lambda word: click.style(word, fg=_COLOURS.get(word)))
        blocks.append([click.style(one_line(title), bold=True), *lines] if title else lines)
    blocks.append([summary_line(results)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def markdown_report(results: Sequence[CellResult], remarks: Sequence[str] = ()) -> str:
    blocks = [f"## imagegen check: {overall_verdict(results).value}", summary_line(results)]
    for title, grid in _grids(results):
        blocks += [f"### {markdown(title)}"] if title else []
        blocks.append("\n".join(grid.as_markdown()))
    for group in group_findings(results):
        title = f"**{markdown(group.label)}** {markdown(group.place)}".rstrip()
        blocks += [", ".join(filter(None, (title, markdown(group.share)))), code_block("\n".join(group.body))]
    if remarks:
        blocks.append("\n".join(f"- {markdown(remark)}" for remark in remarks))
    return "\n\n".join(blocks)


def github_report(results: Sequence[CellResult]) -> str:
    """One annotation for each group, because a step keeps only ten of each level."""
    lines = [
        annotation(
            _LEVELS[group.first.kind],
            "\n".join([*group.body, *filter(None, [group.share])]),
            file=group.first.file,
            line=group.first.line,
            title=group.label,
        )
        for group in group_findings(results)
    ]
    return "\n".join([*lines, summary_line(results)])


def json_report(results: Sequence[CellResult]) -> str:
    cells = [
        {
            "id": result.build.id,
            "values": dict(result.build.values),
            "platform": result.build.platform,
            "verdict": result.verdict.value,
            "evidence": result.evidence.source,
            "packages": dict(sorted(result.packages.items())),
            "dockerfile": result.build.path,
            "needs": result.build.needs,
            "python": {place: dict(sorted(added.items())) for place, added in result.python.items()},
            "unchecked": [
                {"file": step.file, "line": step.line, "reason": step.message} for step in result.unchecked
            ],
            "findings": [
                {
                    "code": finding.code,
                    "severity": finding.severity,
                    "file": finding.file,
                    "line": finding.line,
                    "message": finding.message,
                    "fix": finding.fix,
                }
                for finding in result.findings
            ],
        }
        for result in results
    ]
    return json.dumps(
        {"schema": JSON_SCHEMA, "verdict": overall_verdict(results).value, "cells": cells}, indent=2
    )


def _grids(results: Sequence[CellResult]) -> Iterator[tuple[str, Grid]]:
    """One for each matrix file, since each has its own axes. They have titles when there are several."""
    by_matrix: dict[str, list[CellResult]] = {}
    for result in results:
        by_matrix.setdefault(result.build.matrix, []).append(result)
    for matrix, members in by_matrix.items():
        grid = grid_of([labels_of(member.build) for member in members], list(map(result_word, members)))
        yield matrix if len(by_matrix) > 1 else "", grid
