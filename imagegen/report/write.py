"""A check's report, in each of its formats."""

import json
import os
import posixpath
from collections.abc import Sequence

import click

from imagegen.findings import Kind
from imagegen.report.builds import unread_as_data
from imagegen.report.escape import annotation, code_block, markdown, one_line, printable
from imagegen.report.groups import Group, group_findings, group_unread
from imagegen.report.model import Report
from imagegen.report.overview import grids
from imagegen.report.summary import Dropped, dropped_lines, summary_line

FORMATS = ("text", "json", "github", "markdown", "sarif")
JSON_SCHEMA = 1

_COLOURS = {"error": "red", "fail": "red", "unknown": "magenta", "warning": "yellow", "note": "cyan"}
_COLOURS |= {"ok": "green", "ok, warning": "yellow"}
_LEVELS = {Kind.ERROR: "error", Kind.UNKNOWN: "warning", Kind.WARNING: "warning", Kind.NOTE: "notice"}


def write_report(report: Report, format: str, folder: str = "") -> None:
    """Formats for programs leave notes and dropped combinations to stderr.

    `folder` leads from where the command was started to where the report's paths start.
    """
    if format == "text":
        write_coloured(text_report(report))
    elif format == "markdown":
        click.echo(markdown_report(report))
    else:
        write_remarks(remark_lines(report.notes, report.dropped))
        if format == "github":
            click.echo(github_report(report, folder))
        else:
            click.echo({"json": json_report, "sarif": _sarif_report}[format](report))


def write_coloured(text: str) -> None:
    click.echo(text, color=False if os.environ.get("NO_COLOR") else None)


def _sarif_report(report: Report) -> str:
    from imagegen.report.sarif import sarif_report

    return sarif_report(report)


def remark_lines(notes: Sequence[str], dropped: Dropped) -> list[str]:
    return [*dropped_lines(dropped), *(f"note: {note}" for note in dict.fromkeys(notes))]


def write_remarks(remarks: Sequence[str]) -> None:
    for remark in remarks:
        click.echo(printable(remark), err=True)


def text_report(report: Report) -> str:
    results, blocks = report.results, []
    for group in _groups(report):
        label = click.style(group.label, fg=_COLOURS[group.first.kind.value], bold=True)
        place = click.style(one_line(group.place), bold=True) if group.place else ""
        heading = "  ".join(filter(None, (place, label, one_line(group.share))))
        blocks.append([heading, *(f"  {printable(line)}" for line in group.body)])
    blocks.append([printable(remark) for remark in remark_lines(report.notes, report.dropped)])
    for title, grid in grids(results) if len(results) > 1 or any(r.build.by_default for r in results) else ():
        lines = grid.as_text(lambda word: click.style(word, fg=_COLOURS.get(word)))
        blocks.append([click.style(one_line(title), bold=True), *lines] if title else lines)
    blocks.append([summary_line(report)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def markdown_report(report: Report) -> str:
    blocks = [f"## imagegen check: {report.verdict.value}", summary_line(report)]
    for title, grid in grids(report.results):
        blocks += [f"### {markdown(title)}"] if title else []
        blocks.append("\n".join(grid.as_markdown()))
    for group in _groups(report):
        title = f"**{markdown(group.label)}** {markdown(group.place)}".rstrip()
        blocks += [", ".join(filter(None, (title, markdown(group.share)))), code_block("\n".join(group.body))]
    if remarks := remark_lines(report.notes, report.dropped):
        blocks.append("\n".join(f"- {markdown(remark)}" for remark in remarks))
    return "\n\n".join(blocks)


def github_report(report: Report, folder: str = "") -> str:
    """One annotation for each group, because a step keeps only ten of each level."""
    lines = [
        annotation(
            _LEVELS[group.first.kind],
            group.text,
            file=group.first.file and posixpath.join(folder, group.first.file),
            line=group.first.line,
            title=group.label,
        )
        for group in _groups(report)
    ]
    return "\n".join([*lines, summary_line(report)])


def json_report(report: Report) -> str:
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
        for result in report.results
    ]
    return json.dumps(
        {
            "schema": JSON_SCHEMA,
            "verdict": report.verdict.value,
            "cells": cells,
            "unread": unread_as_data(report.unread),
        },
        indent=2,
    )


def _groups(report: Report) -> list[Group]:
    return [*group_findings(report.results), *group_unread(report.unread)]
