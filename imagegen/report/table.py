"""The compatibility table as text, Markdown or JSON."""

import json
from collections.abc import Iterator, Mapping, Sequence

from imagegen.report.escape import markdown, one_line
from imagegen.report.grid import Grid
from imagegen.table.questions import Answer
from imagegen.table.sheets import SHEETS, Row, View

FORMATS = ("text", "markdown", "json")
SCHEMA = 1
_LISTS = ("ubuntu", "arch", "images", "gone", "seen", "versions", "requires")
_INTRODUCTION = """\
# Compatibility

`imagegen table --format markdown` writes this page from the table of {date}. Most of its facts come from
vendors' recipes and from public logs, and [the table's page](table.md) says what each kind of evidence is
worth. An empty cell is a fact that the table lacks.
"""


def table_report(view: View, result: Answer, names: Sequence[str], form: str) -> str:
    """With no `names`, a document has every sheet, and a terminal those that bear on the question."""
    names = names or (_sheets_in_question(view) if form == "text" else tuple(SHEETS))
    sheets = {name: list(SHEETS[name].rows(view)) for name in names}
    if form == "json":
        head = {"schema": SCHEMA, "date": view.table.date.isoformat()}
        data = {name: [{key: _data(key, row[key]) for key in row} for row in sheets[name]] for name in sheets}
        return json.dumps({**head, **data, "why_not": result.reasons, "nearest": result.nearest}, indent=2)
    remarks = [*result.reasons, *([f"nearest that works: {result.nearest}"] if result.nearest else [])]
    if form == "markdown":
        return "\n".join(_markdown(view, sheets, remarks))
    return "\n".join(_text(view, sheets, remarks))


def _data(column: str, text: str) -> object:
    """A program should not have to take apart what a sheet joins with spaces."""
    if column == "contents":
        return dict(pair.split("=", 1) for pair in text.split())
    return text.split() if column in _LISTS else text


def _sheets_in_question(view: View) -> list[str]:
    names = ["releases", "toolchains"]
    if view.asked.keys() & {build.library for build in view.table.builds}:
        names.append("builds")
    return [*names, "wheels"] if "torch" in view.asked else names


def _columns(rows: Sequence[Row]) -> list[str]:
    return [column for column in rows[0] if any(row[column] for row in rows)]


def _text(view: View, sheets: Mapping[str, Sequence[Row]], remarks: Sequence[str]) -> Iterator[str]:
    for name, rows in sheets.items():
        if rows:
            columns = [column for column in _columns(rows) if column != "source"]
            grid = Grid([column.upper() for column in columns], [[row[c] for c in columns] for row in rows])
            yield SHEETS[name].title
            yield from (f"  {line}" for line in grid.as_text())
            yield ""
    if remarks:
        yield from ("Why not", *(f"  {one_line(remark)}" for remark in remarks), "")
    yield f"The table of {view.table.date}. The Markdown and JSON formats give each row's source."


def _markdown(view: View, sheets: Mapping[str, Sequence[Row]], remarks: Sequence[str]) -> Iterator[str]:
    yield _INTRODUCTION.format(date=view.table.date).rstrip()
    for name, rows in sheets.items():
        if rows:
            columns = _columns(rows)
            grid = Grid(columns, [[row[c] for c in columns] for row in rows])
            yield from ("", f"## {SHEETS[name].title}", "", *grid.as_markdown())
    if remarks:
        yield from ("", "## Why not", "", *(f"- {markdown(remark)}" for remark in remarks))
