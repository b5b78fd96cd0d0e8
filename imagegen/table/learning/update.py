"""Writing what was learned into a file of the table, beside whatever its user has put there."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from imagegen.document import Node
from imagegen.errors import CannotKnowError
from imagegen.files import OVERLAY, read_text, write_atomically, yaml_files
from imagegen.findings import SourceError
from imagegen.net.network import Network
from imagegen.table import rows
from imagegen.table.learning.images import learn_images
from imagegen.table.learning.lesson import Lesson
from imagegen.table.learning.pypi import learn_pypi
from imagegen.table.learning.repositories import learn_builds, learn_repositories
from imagegen.table.learning.wheels import learn_wheels
from imagegen.table.load import BUNDLED, FORMAT, merged_builds, read_table
from imagegen.table.versions import numbers
from imagegen.table.wheels import COMPANIONS
from imagegen.yaml_text import parse_document

_NEW_FILE = f"""\
# Written by `imagegen table update`. You may edit it: your rows and your other sections are kept.
format: {FORMAT}
"""


@dataclass(frozen=True)
class Update:
    changes: Sequence[str]
    warnings: Sequence[str]
    is_partial: bool


def update_table(network: Network, out: Path) -> Update:
    is_bundled = out.resolve().parent == BUNDLED.resolve()
    files = [] if is_bundled else sorted({*yaml_files(OVERLAY), *([out] if out.exists() else [])})
    lesson = Lesson(read_table(files), network, datetime.now(UTC).date().isoformat())
    unlisted = None
    for stack in lesson.before.stacks.values():
        if stack.repository.listing:
            learn_repositories(lesson, stack)
        if stack.learn:
            try:
                learn_images(lesson, stack)
            except SourceError as error:
                unlisted = error
                lesson.problems.append(error.brief)
            else:
                learn_builds(lesson, stack)
    learn_pypi(lesson)
    learn_wheels(lesson)
    changes = list(dict.fromkeys(_changes(lesson)))
    if changes or lesson.releases or lesson.complete:
        write_atomically(out, _text(out, lesson))
        changes.append(f"wrote {out}")
    elif unlisted:
        raise CannotKnowError(f"the table stays as it was: {unlisted.brief}")
    return Update(changes, _one_for_each_cause([*lesson.problems, *lesson.remarks]), bool(lesson.problems))


def _one_for_each_cause(messages: Sequence[str]) -> list[str]:
    """A host that is down fails every request to it in the same words."""
    firsts: dict[str, str] = {}
    for message in messages:
        firsts.setdefault(re.sub(r"(://[^/\s]+)\S*", r"\1", message), message)
    return list(firsts.values())


def _text(out: Path, lesson: Lesson) -> str:
    old = read_text(out) if out.exists() else _NEW_FILE
    sections = parse_document(old, str(out)).mapping()
    rewritten = {"date": f"date: {lesson.today}\n"} | {
        name: rows.block_text(name, columns, cells)
        for name, columns, cells in _blocks(sections, lesson)
        if getattr(lesson, name)
    }
    starts = {node.key_line: key for key, node in sections.items()}
    kept, section = [], ""
    for number, line in enumerate(old.rstrip("\n").split("\n"), 1):
        section = starts.get(number, section)
        if section not in rewritten or line.startswith("#"):
            kept.append(line + "\n")
        elif number in starts:
            kept.append(rewritten[section])
    text = "".join([*kept, *(block for name, block in rewritten.items() if name not in sections)])
    # A file in an unusual style could come apart above, and must then stay as it is.
    parse_document(text, str(out))
    return text


def _blocks(
    sections: Mapping[str, Node], lesson: Lesson
) -> Iterator[tuple[str, Sequence[str], Sequence[Sequence[str]]]]:
    """Each section's columns, and the file's own rows with the new ones."""
    stacks = lesson.before.stacks
    libraries = [name for stack in stacks.values() for name in stack.libraries]
    releases = {
        row[:4]: row for row in (*rows.read_releases(sections.get("releases"), stacks), *lesson.releases)
    }
    in_order = sorted(releases.values(), key=lambda row: (row.stack, numbers(row.version), row[2:4]))
    yield "releases", rows.RELEASE_COLUMNS, rows.release_rows(in_order)
    builds = merged_builds((*rows.read_builds(sections.get("builds"), libraries), *lesson.builds))
    by_version = sorted(builds, key=lambda build: (build.library, numbers(build.deb), build[1:3]))
    yield "builds", rows.BUILD_COLUMNS, list(map(rows.build_row, by_version))
    wheels = {row[:3]: row for row in (*rows.read_wheels(sections.get("wheels"), stacks), *lesson.wheels)}
    yield (
        "wheels",
        rows.WHEEL_COLUMNS,
        sorted(wheels.values(), key=lambda row: (numbers(row.torch), row[1:3])),
    )
    pypi = {row[:2]: row for row in (*rows.read_pypi(sections.get("pypi")), *lesson.pypi)}
    yield "pypi", rows.PYPI_COLUMNS, rows.pypi_rows(pypi.values())
    listings = (*rows.read_complete(sections.get("complete"), libraries), *lesson.complete)
    yield "complete", rows.COMPLETE_COLUMNS, rows.complete_rows({row[:2]: row for row in listings}.values())


def _changes(lesson: Lesson) -> Iterator[str]:
    table = lesson.before
    for row in sorted(lesson.releases, key=lambda row: (row.stack, numbers(row.version), row.ubuntu)):
        old = table.releases.get(row[:4])
        subject = f"{table.titles[row.stack]} {row.version} on Ubuntu {row.ubuntu}"
        is_news = not old or (old.images, old.contents, old.evidence) != (
            row.images,
            row.contents,
            row.evidence,
        )
        if is_news and (row.images or row.contents):
            yield f"learned {subject}: {' '.join(row.images) or 'packages, and no image'}"
        was_gone = old.gone if old else ()
        if gone := [variant for variant in row.gone if variant not in was_gone]:
            yield f"gone: {subject}: {' '.join(gone)}"
        if back := [variant for variant in was_gone if variant in row.images and variant not in row.gone]:
            yield f"back: {subject}: {' '.join(back)}"
    for build in lesson.builds:
        places = " ".join(sorted(build.seen))
        yield f"learned {table.titles[build.library]} {build.deb} for {build.built_for}: {places}"
    for wheel in lesson.wheels:
        beside = "".join(f", {name} {getattr(wheel, name)}" for name in COMPANIONS if getattr(wheel, name))
        yield f"learned torch {wheel.torch} in {wheel.folder}{beside}"
    for package, versions, *_ in rows.pypi_rows(row._replace(requires=()) for row in lesson.pypi):
        yield f"learned {package} on PyPI: {versions}"
