"""A conflict in words: what has no candidate and why, or which requirements stand against each other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from packaging.version import Version

from imagegen import codes
from imagegen.findings import Code
from imagegen.machine.values import to_text
from imagegen.managers.python.formats.archives import Archive
from imagegen.managers.python.formats.target import NEWEST_GLIBC, Target
from imagegen.managers.python.resolver.finder import IMPOSSIBLE, Finder
from imagegen.managers.python.resolver.model import Need
from imagegen.managers.python.resolver.shelf import is_ignored

_MAX_LINES = 6
_VERSIONS_SHOWN = 5
_PYTHONS = [f"3.{minor}" for minor in range(6, 17)]


class Explanation(NamedTuple):
    code: Code
    message: str
    needs: list[Need]
    """Those that it names."""
    unmet: Need | None = None
    """The one that no candidate meets even by itself."""


def explain(finder: Finder, needs: Sequence[Need]) -> Explanation:
    by_name: dict[str, list[Need]] = defaultdict(list)
    for need in needs:
        by_name[need.name].append(need)
    obstacles = by_name.pop(IMPOSSIBLE, [])
    if obstacles and not any(_is_contested(finder, group) for group in by_name.values()):
        first = obstacles[0]
        message = f"{first.parent and first.parent.candidate} {first.obstacle}"
        return Explanation(codes.WHEEL_NOT_FOUND, "\n".join([message, *_origin(finder, first)]), [first])
    for need in sorted(needs, key=lambda need: need.parent is not None):
        if need.name != IMPOSSIBLE and not need.exactly and not any(finder.in_order(need.name, [need])):
            if any(finder.matches(need.name, [need])):
                continue
            code, message = _absence(finder, need)
            return Explanation(code, "\n".join([message, *_origin(finder, need)]), [need], need)
    name = max(by_name, key=lambda name: _is_contested(finder, by_name[name]))
    named = _one_for_each_parent([*by_name[name], *finder.constraints.get(name, ())])
    named = [need for need in named if need.specifier or need.exactly] or named
    lines = [_demand(finder, need, by_name[name]) for need in named]
    more = [f"and {len(lines) - _MAX_LINES} more"] * (len(lines) > _MAX_LINES)
    headline = f"no version of {name} meets all of these"
    if finder.request.index_strategy == "first-index" and len(finder.request.indexes) > 1:
        headline += f" (uv looks for it only in {_where(finder, name)})"
    return Explanation(
        codes.PYTHON_CONFLICT, "\n".join([f"{headline}:", *lines[:_MAX_LINES], *more]), [*named, *needs]
    )


def _is_contested(finder: Finder, needs: Sequence[Need]) -> bool:
    return not any(finder.matches(needs[0].name, needs))


def _one_for_each_parent(needs: Iterable[Need]) -> list[Need]:
    """The versions of one package mostly ask for much the same, so the newest speaks for them."""
    kept: dict[object, Need] = {}
    for need in needs:
        kept.setdefault(
            need.parent.candidate.name if need.parent else (need.wanted and need.wanted[:2]), need
        )
    return list(kept.values())


def _at(need: Need) -> str:
    wanted = need.wanted
    return (
        f" ({wanted.place.file}:{wanted.place.line})"
        if wanted and wanted.is_in_file and wanted.place.file
        else ""
    )


def _demand(finder: Finder, need: Need, siblings: Sequence[Need]) -> str:
    if need.parent is None:
        is_constraint = need in finder.constraints.get(need.name, ())
        return f"{'a constraint allows only' if is_constraint else 'you ask for'} {need}{_at(need)}"
    parent = need.parent.candidate
    parents = (each.parent.candidate for each in siblings if each.parent)
    others = {each.version and each.version.public for each in parents if each.name == parent.name}
    older = ", and its other versions fit no better" if len(others) > 1 else ""
    *above, _ = finder.chain(need)
    through = f", which comes with {above[0]}," if len(above) > 1 else ""
    return f"{parent}{through} requires {need}{_at(need)}{older}"


def _origin(finder: Finder, need: Need) -> list[str]:
    chain = finder.chain(need)
    links = [
        f"{each.parent.candidate} requires {each}"
        for each in chain
        if each.parent and each.name != IMPOSSIBLE
    ]
    return [f"you ask for {chain[0]}", *links] if links else []


def _where(finder: Finder, name: str) -> str:
    sources = finder.sources(name)
    having = [source for source in sources if source.page.archives] or sources
    return " or ".join(to_text(source.url) for source in having)


def _absence(finder: Finder, need: Need) -> tuple[Code, str]:
    request, name, sources = finder.request, need.name, finder.sources(need.name)
    archives = [archive for source in sources for archive in source.page.archives]
    where = _where(finder, name)
    if any(source.table for source in sources):
        versions = _newest(row.version for source in sources if source.table for row in source.table.rows)
        only = f", only {versions}" if versions else ""
        return codes.WHEEL_NOT_FOUND, f"by the table, {where} has no {need} for {finder.target}{only}"
    if not archives:
        if ignored := [source.url for source in sources if is_ignored(source.url, request)]:
            cause = f"pip passes over {to_text(ignored[0])}, which is plain http and no trusted host"
        elif finder.shelf.instead:
            cause = "the step has no network"
        else:
            cause = f"{where} has no package of that name" if sources else "the command names no index"
        return codes.PYTHON_PACKAGE_NOT_FOUND, f"{name} is not found: {cause}"
    wanted = [archive for archive in archives if need.specifier.contains(archive.version, prereleases=True)]
    release = f"{name} {need.pin}" if need.pin else str(need)
    message = f"{where} has no {release} for {finder.target}, "
    if wanted:
        message += _unfit(finder, wanted)
    else:
        usable = [archive for archive in archives if finder.is_usable(archive)] or archives
        message += f"only {_newest(archive.version for archive in usable)}"
    if request.index_strategy == "first-index" and len([s for s in sources if not s.is_flat]) < len(
        request.indexes
    ):
        message += "\nuv stops at the first index that has the name"
    return codes.WHEEL_NOT_FOUND, message


def _newest(versions: Iterable[Version]) -> str:
    public = sorted({Version(version.public) for version in versions})
    shown = [version for version in public if not version.is_prerelease] or public
    older = f"{shown[0]} to " if len(shown) > _VERSIONS_SHOWN else ""
    return older + ", ".join(map(str, shown[-_VERSIONS_SHOWN:]))


def _fits(archives: Iterable[Archive], target: Target) -> list[Archive]:
    return [archive for archive in archives if archive.rank(target.ranks) is not None]


def other_pythons(archives: Sequence[Archive], target: Target) -> list[str]:
    wheels = [archive for archive in archives if archive.is_wheel]
    return [python for python in _PYTHONS if _fits(wheels, replace(target, python=python))]


def _unfit(finder: Finder, archives: Sequence[Archive]) -> str:
    """Why none of the files of the right versions will do."""
    target = finder.target
    if usable := [archive for archive in archives if finder.is_usable(archive)]:
        kind = "yanked" if all(archive.link.is_yanked for archive in usable) else "as a pre-release"
        return f"only {kind} ({_newest(archive.version for archive in usable)})"
    if fitting := _fits(archives, target):
        newest = max(fitting, key=lambda archive: archive.version)
        if not finder.fits_python(newest.link.requires_python):
            return f"only for Python {newest.link.requires_python}"
        return (
            "only as wheels, and --no-binary forbids those"
            if newest.is_wheel
            else "only as source, and the command asks for wheels"
        )
    if _fits(archives, replace(target, knows_glibc_tags=True)):
        return f"only with tags such as manylinux_2_28, which {finder.request.tool} cannot read"
    return why_no_wheel(archives, target)


def why_no_wheel(archives: Sequence[Archive], target: Target) -> str:
    for minor in range(target.glibc[1] + 1, NEWEST_GLIBC[1]):
        if f"manylinux_2_{minor}_" in " ".join({archive.tag for archive in archives}) and _fits(
            archives, replace(target, glibc=(2, minor), knows_glibc_tags=True)
        ):
            return f"only for glibc 2.{minor} or newer, and the image has 2.{target.glibc[1]}"
    if pythons := other_pythons(archives, replace(target, glibc=NEWEST_GLIBC, knows_glibc_tags=True)):
        return f"only for Python {', '.join(pythons)}"
    is_here = any(re.search(rf"(?<!musl)linux\w*_{target.machine}", archive.tag) for archive in archives)
    return "only for other interpreters" if is_here else "only for other platforms"
