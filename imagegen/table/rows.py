"""The table's long sections: comma-separated rows in a YAML block, which are quick to load and to review."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from imagegen.document import Node
from imagegen.table.model import EVIDENCE, Build, Complete, OnPypi, Release, Wheel
from imagegen.table.versions import numbers

_VERSION = r"\d{1,9}(\.\d{1,9})*"
_NAME = r"[a-z][a-z0-9_]*"
DEB_VERSION = r"\d[A-Za-z0-9.+~-]*"

PYPI_VERSION = rf"{_VERSION}(\.post\d{{1,9}})?"
_PACKAGE = r"[a-z0-9][a-z0-9-]*"
_CLAUSE = rf"([<>=!]=|[<>]){_VERSION}"
REQUIREMENT = rf"{_PACKAGE}{_CLAUSE}(,{_CLAUSE})*"


def _words(pattern: str) -> str:
    return rf"(({pattern})( +({pattern}))*)?"


_VARIANTS = (_words(r"[a-z0-9-]+"), "variants, such as base cudnn-devel")
_COLUMNS = {
    "stack": (_NAME, "the name of a stack"),
    "library": (_NAME, "the name of a library"),
    "version": (r"\d{1,9}(\.\d{1,9}){2}", "a version of three numbers"),
    "torch": (_VERSION, "a version"),
    "for": (_VERSION, "a version"),
    "torchvision": (f"({_VERSION})?", "a version"),
    "torchaudio": (f"({_VERSION})?", "a version"),
    "deb": (DEB_VERSION, "a deb version"),
    "index": (r"\w[\w.-]*", "a folder's name"),
    "ubuntu": (r"\d\d\.\d\d( +\d\d\.\d\d)*", "Ubuntu releases, such as 22.04 24.04"),
    "arch": (r"[a-z0-9]+( +[a-z0-9]+)*", "architectures, such as amd64 arm64"),
    "images": _VARIANTS,
    "gone": _VARIANTS,
    "contents": (_words(rf"{_NAME}=(none|{DEB_VERSION})"), "pairs, such as nccl=2.21.5-1+cuda12.4"),
    "seen": (_words(r"\d\d\.\d\d/[a-z0-9]+"), "repositories, such as 22.04/amd64"),
    "package": (_PACKAGE, "a package's name in lower case"),
    "versions": (rf"{PYPI_VERSION}( +{PYPI_VERSION})*", "versions, such as 2.14.0 2.14.1"),
    "requires": (_words(REQUIREMENT), "requirements, such as torch==2.12.0"),
    "subject": (_NAME, "torch or the name of a library"),
    "through": (_VERSION, "a version"),
    "evidence": ("|".join(EVIDENCE), f"one of {', '.join(EVIDENCE)}"),
    "source": (r".+", "where the facts come from"),
}
_OPTIONAL = {"gone"}
RELEASE_COLUMNS = ("stack", "version", "ubuntu", "arch", "images", "gone", "contents", "evidence", "source")
BUILD_COLUMNS = ("library", "deb", "for", "seen", "evidence", "source")
WHEEL_COLUMNS = ("torch", "stack", "for", "index", "torchvision", "torchaudio", "evidence", "source")
PYPI_COLUMNS = ("package", "versions", "requires", "source")
COMPLETE_COLUMNS = ("subject", "seen", "through", "source")


def _read(block: Node | None, columns: Sequence[str], owners: Iterable[str]) -> Iterator[dict[str, str]]:
    """`owners` are the stacks or the libraries that a row may be about."""
    if block is None or block.value is None:
        return
    header: list[str] = []
    shapes = {column: re.compile(_COLUMNS[column][0], re.ASCII) for column in columns}
    owner, known = (
        next((name for name in ("library", "stack", "subject") if name in columns), ""),
        set(owners),
    )
    for number, line in enumerate(block.script().split("\n"), (block.line or 0) + 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], skipinitialspace=True))]
            if not header:
                header = _header(cells, columns)
                continue
            if len(cells) != len(header):
                raise ValueError(f"the row has {len(cells)} values for {len(header)} columns")
            row = dict.fromkeys(columns, "") | dict(zip(header, cells, strict=True))
            for column, value in row.items():
                if not shapes[column].fullmatch(value):
                    raise ValueError(f"{column!r} must be {_COLUMNS[column][1]}, but is {value!r}")
            if owner and row[owner] not in known:
                raise ValueError(
                    f"the table has no {owner} {row[owner]!r}; it has {', '.join(sorted(known))}"
                )
        except (ValueError, csv.Error) as error:
            raise replace(block, line=number).error(str(error)) from error
        yield row


def _header(cells: list[str], columns: Sequence[str]) -> list[str]:
    if not set(columns) - _OPTIONAL <= set(cells) <= set(columns):
        raise ValueError(f"the first row must name the columns: {', '.join(columns)}")
    return cells


def read_releases(block: Node | None, stacks: Iterable[str]) -> Iterator[Release]:
    for row in _read(block, RELEASE_COLUMNS, stacks):
        images, gone = tuple(row["images"].split()), tuple(row["gone"].split())
        contents = dict(pair.split("=") for pair in row["contents"].split())
        rest = (images, gone, contents, row["evidence"], row["source"])
        for ubuntu in row["ubuntu"].split():
            for arch in row["arch"].split():
                yield Release(row["stack"], row["version"], ubuntu, arch, *rest)


def read_builds(block: Node | None, libraries: Iterable[str]) -> Iterator[Build]:
    for row in _read(block, BUILD_COLUMNS, libraries):
        seen = frozenset(row["seen"].split())
        yield Build(row["library"], row["deb"], row["for"], seen, row["evidence"], row["source"])


def read_wheels(block: Node | None, stacks: Iterable[str]) -> Iterator[Wheel]:
    return (Wheel(*row.values()) for row in _read(block, WHEEL_COLUMNS, stacks))


def read_pypi(block: Node | None) -> Iterator[OnPypi]:
    for row in _read(block, PYPI_COLUMNS, ()):
        for version in row["versions"].split():
            yield OnPypi(row["package"], version, tuple(row["requires"].split()), row["source"])


def read_complete(block: Node | None, libraries: Iterable[str]) -> Iterator[Complete]:
    for row in _read(block, COMPLETE_COLUMNS, ("torch", *libraries)):
        for place in row["seen"].split() or [""]:
            yield Complete(row["subject"], place, row["through"], row["source"])


def pypi_rows(published: Iterable[OnPypi]) -> list[tuple[str, ...]]:
    """Rows in PYPI_COLUMNS. Versions that have all else in common share one."""
    ordered = sorted(published, key=lambda row: (row.package, numbers(row.version), row.version))
    rows = ((row.package, row.version, " ".join(row.requires), row.source) for row in ordered)
    return _merged(rows, PYPI_COLUMNS.index("versions"))


def complete_rows(listings: Iterable[Complete]) -> list[tuple[str, ...]]:
    return _merged(sorted(listings), COMPLETE_COLUMNS.index("seen"))


def release_rows(releases: Iterable[Release]) -> list[tuple[str, ...]]:
    """Rows in RELEASE_COLUMNS. Those that differ only in architecture, or then in Ubuntu, become one."""
    rows = [
        (*row[:4], " ".join(row.images), " ".join(row.gone), _pairs(row.contents), row.evidence, row.source)
        for row in releases
    ]
    return _merged(_merged(rows, RELEASE_COLUMNS.index("arch")), RELEASE_COLUMNS.index("ubuntu"))


def build_row(build: Build) -> tuple[str, ...]:
    return (*build[:3], " ".join(sorted(build.seen)), build.evidence, build.source)


def _pairs(contents: Mapping[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in contents.items())


def _merged(rows: Iterable[tuple[str, ...]], column: int) -> list[tuple[str, ...]]:
    groups: dict[tuple[str, ...], list[str]] = {}
    for row in rows:
        groups.setdefault(row[:column] + row[column + 1 :], []).append(row[column])
    return [
        (*rest[:column], " ".join(sorted(values, key=_in_order)), *rest[column:])
        for rest, values in groups.items()
    ]


def _in_order(value: str) -> tuple[tuple[int, ...], str]:
    return numbers(value), value


def block_text(section: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def quoted(cell: str) -> str:
        return '"{}"'.format(cell.replace('"', '""')) if re.search('[,"]', cell) else cell

    return f"{section}: |\n" + "".join(f"  {', '.join(map(quoted, row))}\n" for row in (columns, *rows))
