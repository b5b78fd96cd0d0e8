"""Writing what was learned into a file of the table, beside whatever its user has put there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from imagegen.document import parse_document
from imagegen.errors import CannotKnowError
from imagegen.files import read_text, write_atomically
from imagegen.findings import SourceError
from imagegen.net.network import Network
from imagegen.table import rows
from imagegen.table.learn import Learner
from imagegen.table.load import BUNDLED, FORMAT, OVERLAY, merged_builds, read_table, table_files
from imagegen.table.model import Build, Release
from imagegen.table.table import Table
from imagegen.table.versions import numbers

_NEW_FILE = f"""\
# Written by `imagegen table update`. You may edit it: your rows and your other sections are kept.
format: {FORMAT}
"""
_REWRITTEN = ("date", "releases", "builds")


@dataclass(frozen=True)
class Update:
    changes: Sequence[str]
    problems: Sequence[str]


def update_table(network: Network, out: Path) -> Update:
    is_bundled = out.resolve().parent == BUNDLED.resolve()
    files = [] if is_bundled else sorted({*table_files(OVERLAY), *([out] if out.exists() else [])})
    table, today = read_table(files), datetime.now(UTC).date().isoformat()
    releases: list[Release] = []
    builds: list[Build] = []
    problems: list[str] = []
    for stack in (stack for stack in table.stacks.values() if stack.learn):
        learner = Learner(table, stack, network, today)
        try:
            releases += learner.releases()
        except SourceError as error:
            raise CannotKnowError(f"the table stays as it was: {error}") from error
        builds += learner.builds(replace(table, releases={**table.releases, **{r[:4]: r for r in releases}}))
        problems += learner.problems
    if not releases and not builds:
        return Update([], list(dict.fromkeys(problems)))
    write_atomically(out, _text(out, table, releases, builds, today))
    return Update([*_changes(table, releases, builds), f"wrote {out}"], list(dict.fromkeys(problems)))


def _text(out: Path, table: Table, releases: Iterable[Release], builds: Iterable[Build], today: str) -> str:
    old = read_text(out) if out.exists() else _NEW_FILE
    sections = parse_document(old, str(out)).mapping()
    libraries = [name for stack in table.stacks.values() for name in stack.libraries]
    all_releases = {
        row[:4]: row for row in (*rows.read_releases(sections.get("releases"), table.stacks), *releases)
    }
    all_builds = merged_builds((*rows.read_builds(sections.get("builds"), libraries), *builds))
    release_rows = rows.release_rows(
        sorted(all_releases.values(), key=lambda r: (r.stack, numbers(r.version), r[2:4]))
    )
    build_rows = map(rows.build_row, sorted(all_builds, key=lambda b: (b.library, numbers(b.deb), b[1:3])))
    starts = {node.key_line: key for key, node in sections.items()}
    kept, section = [], ""
    for number, line in enumerate(old.rstrip("\n").split("\n"), 1):
        section = starts.get(number, section)
        if section not in _REWRITTEN or line.startswith("#"):
            kept.append(line)
    text = (
        "\n".join([*kept, f"date: {today}", ""])
        + rows.block_text("releases", rows.RELEASE_COLUMNS, release_rows)
        + rows.block_text("builds", rows.BUILD_COLUMNS, build_rows)
    )
    # A file in an unusual style could come apart above, and must then stay as it is.
    parse_document(text, str(out))
    return text


def _changes(table: Table, releases: Iterable[Release], builds: Iterable[Build]) -> Iterator[str]:
    lines: dict[str, None] = {}
    for row in sorted(releases, key=lambda row: (numbers(row.version), row.ubuntu)):
        old = table.releases.get(row[:4])
        subject = f"{table.titles[row.stack]} {row.version} on Ubuntu {row.ubuntu}"
        if row.images and (not old or (old.images, old.contents) != (row.images, row.contents)):
            lines[f"learned {subject}: {' '.join(row.images)}"] = None
        was_gone = old.gone if old else ()
        if gone := [variant for variant in row.gone if variant not in was_gone]:
            lines[f"gone: {subject}: {' '.join(gone)}"] = None
        if back := [variant for variant in was_gone if variant in row.images and variant not in row.gone]:
            lines[f"back: {subject}: {' '.join(back)}"] = None
    yield from lines
    for build in builds:
        places = " ".join(sorted(build.seen))
        yield f"learned {table.titles[build.library]} {build.deb} for {build.built_for}: {places}"
