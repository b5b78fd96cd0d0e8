"""The bundled files and the project's overlay, read into one table. Both have the same format."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import TypeVar

from imagegen.document import NOTHING, Node
from imagegen.errors import did_you_mean
from imagegen.files import OVERLAY, yaml_files
from imagegen.table import rows, sections
from imagegen.table.model import Build, Stack
from imagegen.table.table import Table
from imagegen.yaml_text import read_document

FORMAT = 1
BUNDLED = Path(__file__).parent / "data"
BUNDLED_FILES = tuple(yaml_files(BUNDLED))
SECTIONS = (
    "format",
    "date",
    "ubuntu",
    "stacks",
    "axes",
    "rules",
    "releases",
    "builds",
    "wheels",
    "pypi",
    "complete",
    "extensions",
    "pitfalls",
)

Document = Mapping[str, Node]
T = TypeVar("T")


def load_table() -> Table:
    """Read again only when the overlay has changed."""
    overlay = tuple((path, path.stat()[:3], path.stat().st_mtime_ns) for path in yaml_files(OVERLAY))
    return _load_table(BUNDLED_FILES, overlay)


@cache
def _load_table(_bundled_files: object, overlay: tuple[tuple[Path, object, int], ...]) -> Table:
    """The arguments are what the answer depends on, and so the key of the cache."""
    return read_table(path for path, *_ in overlay)


def read_table_file(path: Path) -> Document:
    root = read_document(path)
    version = root.mapping().get("format")
    if version is None:
        raise root.error(f"a file of the table must say `format: {FORMAT}`")
    if version.text() != str(FORMAT):
        raise version.error(
            f"has format {version.text()}, and this imagegen reads {FORMAT}; upgrade imagegen"
        )
    return root.mapping(SECTIONS)


_read_bundled = cache(read_table_file)


def read_table(overlay: Iterable[Path]) -> Table:
    """A later file's entry or row replaces an earlier one's of the same name."""
    bundled = list(map(_read_bundled, BUNDLED_FILES))
    documents = [*bundled, *map(read_table_file, overlay)]
    stacks = _stacks(documents)
    libraries = [name for stack in stacks.values() for name in stack.libraries]
    releases = [row for file in documents for row in rows.read_releases(file.get("releases"), stacks)]
    builds = [row for file in documents for row in rows.read_builds(file.get("builds"), libraries)]
    wheels = [row for file in documents for row in rows.read_wheels(file.get("wheels"), stacks)]
    pypi = [row for file in documents for row in rows.read_pypi(file.get("pypi"))]
    complete = [row for file in documents for row in rows.read_complete(file.get("complete"), libraries)]
    table = Table(
        date=max(date.fromisoformat(file["date"].text()) for file in bundled),
        ubuntu=_named(documents, "ubuntu", sections.read_ubuntu),
        stacks=stacks,
        axes=_named(documents, "axes", sections.read_axis),
        rules=tuple(_named(documents, "rules", sections.read_rule).values()),
        releases={row[:4]: row for row in releases},
        builds=merged_builds(builds),
        wheels=tuple({row[:3]: row for row in wheels}.values()),
        pypi={row[:2]: row for row in pypi},
        complete={row[:2]: row for row in complete},
        extensions=_named(documents, "extensions", sections.read_extension),
        pitfalls=_named(documents, "pitfalls", sections.read_pitfall),
    )
    _require_known_axes(documents, table)
    return table


def _named(documents: Sequence[Document], section: str, read: Callable[[Node], T]) -> dict[str, T]:
    """An empty entry takes an earlier one away."""
    nodes = {
        key: node for file in documents if section in file for key, node in file[section].mapping().items()
    }
    return {key: read(node) for key, node in nodes.items() if node.value is not None}


def _stacks(documents: Sequence[Document]) -> dict[str, Stack]:
    """An entry that has nothing but `libraries` adds them to the earlier stack."""
    nodes: dict[str, Node] = {}
    for file in documents:
        for name, node in file.get("stacks", NOTHING).mapping().items():
            earlier = nodes.get(name, NOTHING).mapping()
            if earlier and node.mapping().keys() == {"libraries"}:
                added = node.mapping()["libraries"]
                libraries = earlier.get("libraries", NOTHING).mapping() | added.mapping()
                node = replace(node, value=earlier | {"libraries": replace(added, value=libraries)})
            nodes[name] = node
    return {name: sections.read_stack(node) for name, node in nodes.items() if node.value is not None}


def merged_builds(builds: Iterable[Build]) -> tuple[Build, ...]:
    """Each row tells of some repositories, so rows for one build add up."""
    merged: dict[tuple[str, ...], Build] = {}
    for build in builds:
        earlier = merged.get(build[:3])
        seen = earlier.seen if earlier and earlier.evidence != "weak" else frozenset()
        merged[build[:3]] = build._replace(seen=build.seen | seen)
    return tuple(merged.values())


def _require_known_axes(documents: Sequence[Document], table: Table) -> None:
    """A rule about a mistyped axis would never apply, and nobody would notice."""
    rules = (rule for file in documents if "rules" in file for rule in file["rules"].mapping().values())
    for rule in rules:
        for part in (rule.mapping()[key] for key in ("when", "require") if key in rule.mapping()):
            for axis, node in part.mapping().items():
                if axis not in table.axis_names:
                    hint = did_you_mean(axis, table.axis_names) or "; declare it under `axes`"
                    raise node.key_error(f"the table has no axis {axis!r}{hint}")
