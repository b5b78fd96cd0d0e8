"""Learning the releases of the vendors' own packages on PyPI, and what each requires of the others."""

import re
from collections.abc import Container, Iterable

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from imagegen.findings import SourceError
from imagegen.managers.python.formats.archives import Archive
from imagegen.managers.python.index.client import Indexes
from imagegen.net.addresses import PYPI
from imagegen.net.failures import redact
from imagegen.net.parallel import parallel_map
from imagegen.table.learning.lesson import Lesson
from imagegen.table.model import OnPypi
from imagegen.table.pypi import pypi_packages
from imagegen.table.rows import PYPI_VERSION, REQUIREMENT
from imagegen.table.versions import numbers
from imagegen.table.wheels import COMPANIONS

_PLACEHOLDERS = (0, 0)
"""NVIDIA reserves a name with a release 0.0.x."""


def linux_wheels(archives: Iterable[Archive]) -> list[Archive]:
    """Those of final releases that pip would take on x86_64."""
    return [
        archive
        for archive in archives
        if re.search(r"(?<!musl)linux\w*_x86_64|-any$", archive.tag)
        and re.fullmatch(PYPI_VERSION, archive.version.public)
        and not archive.link.is_yanked
    ]


def requirements_of(indexes: Indexes, wheel: Archive, packages: Container[str]) -> tuple[str, ...]:
    """What the wheel asks of these packages, in the table's form. Raises SourceError."""
    found = set()
    for text in indexes.metadata(wheel.link).requires:
        try:
            requirement = Requirement(text)
        except InvalidRequirement:
            continue
        name = canonicalize_name(requirement.name)
        clauses = (re.sub(r"\+.*|\.\*$", "", str(clause)) for clause in requirement.specifier)
        short = name + ",".join(sorted(clauses, reverse=True))
        if name in packages and re.fullmatch(REQUIREMENT, short) and "extra" not in str(requirement.marker):
            found.add(short)
    return tuple(sorted(found))


def learn_pypi(lesson: Lesson) -> None:
    indexes, done = Indexes(lesson.network), set[str]()
    # A new major release of a stack brings new names for its libraries.
    while packages := [name for name in pypi_packages(lesson.table) if name not in done]:
        done.update(packages)
        for rows in parallel_map(lambda name: _read(lesson, indexes, name, done), packages):
            lesson.pypi += rows


def _read(lesson: Lesson, indexes: Indexes, name: str, followed: Container[str]) -> list[OnPypi]:
    page, known = indexes.page(PYPI, name), lesson.before.on_pypi(name)
    if page.error or (known and not page.exists):
        lesson.remarks.append(page.error.brief if page.error else f"PyPI has no {name}")
    mirror = lesson.network.mirrors.url(PYPI)
    source = f"{'PyPI' if mirror == PYPI else f'PyPI through {redact(mirror)}'} as of {lesson.today}"
    oldest = numbers(next(iter(known), ""))
    rows = []
    for version, wheel in {each.version.public: each for each in linux_wheels(page.archives)}.items():
        if version in known or numbers(version) < oldest or numbers(version)[:2] == _PLACEHOLDERS:
            continue
        requires: tuple[str, ...] = ()
        try:
            requires = requirements_of(indexes, wheel, followed) if name in ("torch", *COMPANIONS) else ()
        except SourceError as error:
            lesson.remarks.append(error.brief)
        rows.append(OnPypi(name, version, requires, source))
    return rows
