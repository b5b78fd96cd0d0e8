"""A check's report, in each of its formats."""

import json
import os
from collections.abc import Sequence

import click

from imagegen.check.model import CellResult
from imagegen.check.unread import Unread
from imagegen.findings import Kind
from imagegen.report.builds import unread_as_data
from imagegen.report.escape import annotation, code_block, markdown, one_line, printable
from imagegen.report.groups import Group, group_findings, group_unread
from imagegen.report.model import Report
from imagegen.report.overview import grids
from imagegen.report.sarif import sarif_report
from imagegen.report.summary import Dropped, dropped_lines, summary_line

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
    results, unread, remarks = report.results, report.unread, remark_lines(report.notes, report.dropped)
    if format == "text":
        click.echo(text_report(results, remarks, unread), color=False if os.environ.get("NO_COLOR") else None)
    elif format == "markdown":
        click.echo(markdown_report(results, remarks, unread))
    elif format == "sarif":
        write_remarks(remarks)
        click.echo(sarif_report(report))
    else:
        write_remarks(remarks)
        click.echo((json_report if format == "json" else github_report)(results, unread))


def remark_lines(notes: Sequence[str], dropped: Dropped) -> list[str]:
    return [*dropped_lines(dropped), *(f"note: {note}" for note in dict.fromkeys(notes))]


def write_remarks(remarks: Sequence[str]) -> None:
    for remark in remarks:
        click.echo(printable(remark), err=True)


def text_report(
    results: Sequence[CellResult], remarks: Sequence[str] = (), unread: Sequence[Unread] = ()
) -> str:
    blocks = []
    for group in _groups(results, unread):
        label = click.style(group.label, fg=_COLOURS[group.first.kind.value], bold=True)
        place = click.style(one_line(group.place), bold=True) if group.place else ""
        heading = "  ".join(filter(None, (place, label, one_line(group.share))))
        blocks.append([heading, *(f"  {printable(line)}" for line in group.body)])
    blocks.append([printable(remark) for remark in remarks])
    for title, grid in grids(results) if len(results) > 1 or any(r.build.by_default for r in results) else ():
        lines = grid.as_text(lambda word: click.style(word, fg=_COLOURS.get(word)))
        blocks.append([click.style(one_line(title), bold=True), *lines] if title else lines)
    blocks.append([summary_line(results, len(unread))])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def markdown_report(
    results: Sequence[CellResult], remarks: Sequence[str] = (), unread: Sequence[Unread] = ()
) -> str:
    blocks = [
        f"## imagegen check: {Report(list(results), list(unread)).verdict.value}",
        summary_line(results, len(unread)),
    ]
    for title, grid in grids(results):
        blocks += [f"### {markdown(title)}"] if title else []
        blocks.append("\n".join(grid.as_markdown()))
    for group in _groups(results, unread):
        title = f"**{markdown(group.label)}** {markdown(group.place)}".rstrip()
        blocks += [", ".join(filter(None, (title, markdown(group.share)))), code_block("\n".join(group.body))]
    if remarks:
        blocks.append("\n".join(f"- {markdown(remark)}" for remark in remarks))
    return "\n\n".join(blocks)


def github_report(results: Sequence[CellResult], unread: Sequence[Unread] = ()) -> str:
    """One annotation for each group, because a step keeps only ten of each level."""
    lines = [
        annotation(
            _LEVELS[group.first.kind],
            "\n".join([*group.body, *filter(None, [group.share])]),
            file=group.first.file,
            line=group.first.line,
            title=group.label,
        )
        for group in _groups(results, unread)
    ]
    return "\n".join([*lines, summary_line(results, len(unread))])


def json_report(results: Sequence[CellResult], unread: Sequence[Unread] = ()) -> str:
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
        {
            "schema": JSON_SCHEMA,
            "verdict": Report(list(results), list(unread)).verdict.value,
            "cells": cells,
            "unread": unread_as_data(unread),
        },
        indent=2,
    )


def _groups(results: Sequence[CellResult], unread: Sequence[Unread]) -> list[Group]:
    return [*group_findings(results), *group_unread(unread)]
