"""uv.lock: which of its packages a sync installs for one Python and platform."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from packaging.markers import InvalidMarker, Marker

from imagegen.managers.python.errors import Undecided
from imagegen.managers.python.formats.archives import normal_name
from imagegen.managers.python.formats.target import Target

_FORMAT = 1
_CONFLICTING = re.compile(r"extra (==|!=) '((?:extra|group|project)-\d+-[^']*)'")
Entry = Mapping[str, Any]


class Selection(NamedTuple):
    """What is asked of the project."""

    extras: Collection[str]
    groups: Collection[str]
    has_dependencies: bool = True


class Locked(NamedTuple):
    name: str
    version: str
    source: Mapping[str, str]
    wheels: list[Entry]
    sdist: Entry | None
    needed_by: str


class Lock:
    """A document of another shape than uv writes raises LookupError, TypeError or their like."""

    def __init__(self, document: Entry) -> None:
        if document.get("version") != _FORMAT:
            raise Undecided(f"the check reads format {_FORMAT} of uv.lock")
        self.requires_python = str(document.get("requires-python", ""))
        self._packages: dict[str, list[Entry]] = {}
        for package in document.get("package", ()):
            self._packages.setdefault(package["name"], []).append(package)

    def project(self, name: str) -> Entry:
        if len(found := self._packages.get(name, ())) != 1:
            raise Undecided(f"uv.lock does not list the project {name}")
        return next(iter(found))

    def needed(self, name: str, selection: Selection, target: Target) -> Iterator[Locked]:
        root = self.project(name)
        active = {f"extra-{len(name)}-{name}-{extra}" for extra in selection.extras}
        active |= {f"group-{len(name)}-{name}-{group}" for group in selection.groups}
        parts = [("dev-dependencies", group) for group in selection.groups]
        if selection.has_dependencies:
            parts += [("dependencies", ""), *(("optional-dependencies", extra) for extra in selection.extras)]
        waiting, seen = [(root, *part) for part in parts], {id(root): set(parts)}
        for parent, table, key in waiting:
            for edge in parent.get(table, {}).get(key, ()) if key else parent.get(table, ()):
                if not target.accepts(_marker(edge.get("marker"), active)):
                    continue
                package = next(
                    each
                    for each in self._packages[edge["name"]]
                    if all(each.get(field) == edge[field] for field in ("version", "source") if field in edge)
                )
                if id(package) not in seen:
                    fields = package["name"], package.get("version", ""), package["source"]
                    yield Locked(*fields, package.get("wheels", []), package.get("sdist"), parent["name"])
                wanted = {
                    ("dependencies", ""),
                    *(("optional-dependencies", normal_name(x)) for x in edge.get("extra", ())),
                }
                waiting += [(package, *part) for part in sorted(wanted - seen.setdefault(id(package), set()))]
                seen[id(package)] |= wanted


def _marker(text: str | None, active: set[str]) -> Marker | None:
    """Where extras conflict, a marker names the ones that are on. Those tests are settled first."""

    def settled(test: re.Match[str]) -> str:
        return f"os_name {'==' if (test[2] in active) == (test[1] == '==') else '!='} 'posix'"

    try:
        return Marker(_CONFLICTING.sub(settled, text)) if text else None
    except InvalidMarker:
        raise Undecided(f"the check cannot read the marker {text!r} of uv.lock") from None
