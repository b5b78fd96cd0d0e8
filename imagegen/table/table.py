"""All the facts, and the look-ups over them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import cached_property

from imagegen.findings import Evidence
from imagegen.table.model import (
    Axis,
    Build,
    Complete,
    Extension,
    OnPypi,
    Pitfall,
    Release,
    Rule,
    Stack,
    Ubuntu,
    Wheel,
)
from imagegen.table.targets import normal_targets
from imagegen.table.versions import numbers

_COMMON_TITLES = {
    "ubuntu": "Ubuntu",
    "flavor": "flavor",
    "arch": "arch",
    "torch": "torch",
    "python": "Python",
}
_ARCHITECTURES = {"x86_64": "amd64", "x86-64": "amd64", "x64": "amd64", "aarch64": "arm64", "sbsa": "arm64"}


@dataclass(frozen=True, eq=False)
class Table:
    date: date
    ubuntu: Mapping[str, Ubuntu]
    stacks: Mapping[str, Stack]
    axes: Mapping[str, Axis]
    rules: tuple[Rule, ...]
    releases: Mapping[tuple[str, str, str, str], Release]
    """By stack, version, Ubuntu and architecture."""
    builds: tuple[Build, ...]
    wheels: tuple[Wheel, ...]
    pypi: Mapping[tuple[str, str], OnPypi]
    """By package and version."""
    complete: Mapping[tuple[str, str], Complete]
    """By subject and place."""
    extensions: Mapping[str, Extension]
    pitfalls: Mapping[str, Pitfall]

    @property
    def evidence(self) -> Evidence:
        return Evidence("table", datetime.combine(self.date, time(), UTC).timestamp())

    @cached_property
    def titles(self) -> dict[str, str]:
        """Every axis that the table knows, with its name in a sentence."""
        stacks = self.stacks.values()
        return {
            **{stack.name: stack.title for stack in stacks},
            **{name: library.title for stack in stacks for name, library in stack.libraries.items()},
            **_COMMON_TITLES,
            **{name: axis.title for name, axis in self.axes.items()},
        }

    @cached_property
    def axis_names(self) -> frozenset[str]:
        return frozenset(self.titles)

    @cached_property
    def _by_version(self) -> dict[str, dict[str, list[Release]]]:
        grouped: dict[str, dict[str, list[Release]]] = {name: {} for name in self.stacks}
        for row in sorted(self.releases.values(), key=lambda row: (numbers(row.version), row[2:4])):
            grouped[row.stack].setdefault(row.version, []).append(row)
        return grouped

    def versions(self, stack: Stack) -> Mapping[str, list[Release]]:
        """The rows of each release, oldest first."""
        return self._by_version[stack.name]

    def oldest(self, stack: Stack) -> tuple[int, ...]:
        """The table says nothing of what came before."""
        return numbers(next(iter(self.versions(stack)), ""))

    @cached_property
    def _by_package(self) -> dict[str, dict[str, OnPypi]]:
        grouped: dict[str, dict[str, OnPypi]] = {}
        for row in sorted(self.pypi.values(), key=lambda row: (numbers(row.version), row.version)):
            grouped.setdefault(row.package, {})[row.version] = row
        return grouped

    def on_pypi(self, package: str) -> Mapping[str, OnPypi]:
        """By version, oldest first."""
        return self._by_package.get(package, {})

    def pypi_rules_out(self, package: str, version: str) -> str | None:
        """The source by which there is no such release: PyPI has an older and a newer one, but not this."""
        rows, wanted = list(self.on_pypi(package).values()), numbers(version)
        listed = [numbers(row.version)[: len(wanted)] for row in rows]
        is_missing = listed and listed[0] < wanted < listed[-1] and wanted not in listed
        return f"{package} on {rows[-1].source}" if is_missing else None

    def ubuntu_release(self, version: str) -> Ubuntu:
        return self.ubuntu.get(version) or Ubuntu(version)

    def normalise(self, axis: str, value: str) -> str:
        """The usual spelling: `jammy` and `Ubuntu22.04` are 22.04, `x86_64` is amd64, `v12.4.x` is 12.4."""
        if axis not in self.axis_names:
            return value
        text = value.strip().lower()
        if axis == "arch":
            text = text.removeprefix("linux/").removesuffix("/v8")
            return _ARCHITECTURES.get(text, text)
        if axis in self.axes and self.axes[axis].targets:
            return ";".join(normal_targets(text))
        text = re.sub(rf"^(?:{re.escape(axis)}[ :-]?|v|r|==?\s*)(?=\d)|(?<=\d)\.[x*]$", "", text)
        if axis == "torch_cuda":
            return re.sub(r"^(?:cu)?(\d\d)\.?(\d)$", r"\1.\2", text)
        if axis == "ubuntu":
            return next((row.version for row in self.ubuntu.values() if row.codename == text), text)
        return text
