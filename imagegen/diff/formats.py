"""A difference as text, as Markdown for a pull request, and as JSON."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import click

from imagegen.check.model import CellResult
from imagegen.diff.changes import Difference, tags_of
from imagegen.diff.sections import Row, headline, sections_of
from imagegen.report.escape import counted, markdown, one_line

JSON_SCHEMA = 1
MAX_MARKDOWN_BYTES = 500_000
"""GitHub drops a step's summary that passes 1 MiB."""


def as_text(difference: Difference) -> str:
    blocks = []
    for title, rows, _ in sections_of(difference):
        width = max(len(row.aspect) for row in rows)
        lines = (f"  {f'{row.aspect:{width}}  ' if width else ''}{one_line(row.text)}" for row in rows)
        blocks.append("\n".join([click.style(one_line(title), bold=True), *lines]))
    ending = [*(f"note: {note}" for note in _notes(difference)), headline(difference)]
    return "\n\n".join([*blocks, "\n".join(map(one_line, ending))])


def as_markdown(difference: Difference) -> str:
    blocks = ["## imagegen diff", markdown(headline(difference)), *map(markdown, _notes(difference))]
    size = 0
    for title, rows, folded in sections_of(difference):
        block = f"### {markdown(title)}\n\n{_table(rows)}"
        if folded:
            block += f"\n\n<details><summary>In full</summary>\n\n{_table(folded)}\n\n</details>"
        if (size := size + len(block.encode())) > MAX_MARKDOWN_BYTES:
            blocks.append("The rest is too long for a summary: run `imagegen diff` to see it.")
            break
        blocks.append(block)
    return "\n\n".join(blocks)


def _table(rows: Sequence[Row]) -> str:
    lines = (f"| {markdown(row.aspect)} | {markdown(row.text)} |" for row in rows)
    return "\n".join(["| What | Change |", "| --- | --- |", *lines])


def _notes(difference: Difference) -> Iterator[str]:
    yield from difference.notes
    if blind := sum(not pair.has_packages for pair in difference.pairs):
        yield f"the packages of {counted(blind, 'build')} are not compared: the check stops early"
    if unchecked := sum(bool(pair.old.unchecked or pair.new.unchecked) for pair in difference.changed):
        yield f"in {counted(unchecked, 'changed build')}, what the unchecked steps install is not compared"


def as_json(difference: Difference) -> str:
    changed = [
        {
            **_build(pair.new),
            "previous_id": pair.old.build.id,
            "packages_compared": pair.has_packages,
            "changes": [
                {"kind": kind, "name": name, "previous_name": old_name or name, "old": old, "new": new}
                for kind, name, old, new, old_name, _ in pair.changes
            ],
        }
        for pair in difference.changed
    ]
    document = {
        "schema": JSON_SCHEMA,
        "ref": difference.ref,
        "commit": difference.commit,
        "added": [_build(result) for result in difference.added],
        "removed": [_build(result) for result in difference.removed],
        "changed": changed,
        "unchanged": [pair.new.build.id for pair in difference.pairs if not pair.changes],
        "notes": list(_notes(difference)),
    }
    return json.dumps(document, indent=2)


def _build(result: CellResult) -> dict[str, Any]:
    build = result.build
    return {
        "id": build.id,
        "dockerfile": build.path,
        "platform": build.platform,
        "tags": tags_of(build),
        "verdict": result.verdict,
    }
