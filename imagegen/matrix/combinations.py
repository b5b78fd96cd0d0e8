"""What one combination of a matrix comes to: its exact values, or the reason why it cannot work."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from imagegen.document import Node
from imagegen.errors import CannotWorkError
from imagegen.findings import Finding
from imagegen.matrix.expand import Combination
from imagegen.matrix.file import MatrixFile
from imagegen.table.asked import require_shape
from imagegen.table.model import AUTO, Stack
from imagegen.table.nearest import nearest
from imagegen.table.recipe import DEFAULT_ARCHITECTURE, Recipe, resolve
from imagegen.table.releases import LATEST, pick_releases
from imagegen.table.rules import Refusal, enforce
from imagegen.table.table import Table
from imagegen.table.versions import VERSION, is_range, minor_of, newest_of_each_minor, numbers, satisfies

ARCHITECTURES = ("amd64", "arm64", "ppc64le", "s390x", "riscv64")


@dataclass(frozen=True)
class Resolved:
    combination: Combination
    values: Mapping[str, Any]
    architecture: str
    findings: tuple[Finding, ...]
    recipe: Recipe | None


class Resolver:
    """The table's view of one matrix file. A hand-written Dockerfile gets its values as they were typed."""

    def __init__(self, file: MatrixFile, table: Table) -> None:
        self._file, self._table = file, table
        self._on_vendor = file.base != "ubuntu"
        self._recipes: dict[tuple[tuple[str, str], ...], Recipe | Refusal] = {}
        self._releases: dict[tuple[str, str], list[str]] = {}
        self.notes: dict[str, None] = {}

    def text(self, axis: str, node: Node) -> str:
        """The usual spelling of a value on one of the table's axes."""
        words = [item.text() for item in node.items()] if self._is_list(axis) else [node.text()]
        text = self._table.normalise(axis, ";".join(words))
        try:
            if not self._file.dockerfile:
                require_shape(self._table, axis, text)
            elif is_range(text):
                satisfies("", text)
        except ValueError as error:
            raise node.error(str(error)) from error
        return text

    def _is_list(self, axis: str) -> bool:
        return axis in self._table.axes and self._table.axes[axis].targets

    def _knows(self, axis: str, node: Node) -> bool:
        return axis in self._table.axis_names and (not self._file.dockerfile or isinstance(node.value, str))

    def alternatives(self, axis: str, node: Node) -> list[Node]:
        """A range is one value for each minor release in it, and a stack's prefix is one exact release."""
        if not self._knows(axis, node):
            return [node]
        text = self.text(axis, node)
        if axis in self._table.stacks:
            try:
                return [replace(node, value=version) for version in self._pick(axis, text) or [node.text()]]
            except Refusal as refusal:
                raise CannotWorkError(refusal.reason, node.file, node.line) from refusal
        if axis == "torch" and is_range(text):
            known = (wheel.torch for wheel in self._table.wheels if wheel.evidence != "weak")
            versions = newest_of_each_minor(version for version in known if satisfies(version, text))
            return [replace(node, value=version) for version in versions] or [node]
        return [node]

    def _pick(self, axis: str, text: str) -> list[str]:
        """Nothing where a hand-written file's value is its own business."""
        if (axis, text) not in self._releases:
            stack = self._table.stacks[axis]
            is_open = text == LATEST or is_range(text)
            is_prefix = VERSION.fullmatch(text) and any(
                satisfies(v, text) for v in self._table.versions(stack)
            )
            if self._file.dockerfile and not (is_open or is_prefix):
                return []
            self._releases[axis, text], newer = pick_releases(self._table, stack, text, self._on_vendor)
            if newer:
                picked, passed = ", ".join(self._releases[axis, text]), ", ".join(newest_of_each_minor(newer))
                note = f"{axis} {text} is {picked}; the table knows too little of {passed} to pick it unasked"
                self.notes[note] = None
        return self._releases[axis, text]

    def fits(self, axis: str, wanted: str, actual: str) -> bool:
        """Whether the value in an `include` or `exclude` entry stands for a combination's."""
        if wanted == actual or axis not in self._table.axis_names:
            return wanted == actual
        wanted, actual = self._table.normalise(axis, wanted), self._table.normalise(axis, actual)
        if wanted == LATEST and axis in self._table.stacks:
            return actual in self._pick(axis, wanted)
        is_series = is_range(wanted) or (VERSION.fullmatch(wanted) and not self._is_list(axis))
        return satisfies(actual, wanted) if is_series and numbers(actual) else wanted == actual

    def resolve(self, combination: Combination) -> list[Resolved]:
        """Several where an `include` entry names a range. Raises Refusal."""
        nodes = {**self._file.defaults, **combination.nodes}
        stack = self._stack(nodes, combination)
        variants = [nodes]
        if stack:
            variants = [
                {**nodes, stack.name: node} for node in self.alternatives(stack.name, nodes[stack.name])
            ]
        return [self._resolved(stack, variant, combination) for variant in variants]

    def _resolved(self, stack: Stack | None, nodes: Mapping[str, Node], combination: Combination) -> Resolved:
        asked, typed = self._asked(nodes), {key: node.data() for key, node in nodes.items()}
        if stack and not self._file.dockerfile:
            recipe = self._recipe(stack, asked)
            values = recipe.values | {key: value for key, value in typed.items() if key not in asked}
            return Resolved(combination, values, recipe.values["arch"], tuple(recipe.findings), recipe)
        architecture = self._architecture(nodes)
        automatic = self._automatic(stack, asked) if stack else {}
        findings = enforce(self._table, asked | automatic)
        return Resolved(combination, typed | automatic, architecture, tuple(findings), None)

    def _asked(self, nodes: Mapping[str, Node]) -> dict[str, str]:
        return {axis: self.text(axis, node) for axis, node in nodes.items() if self._knows(axis, node)}

    def _stack(self, nodes: Mapping[str, Node], combination: Combination) -> Stack | None:
        stacks = [stack for name, stack in self._table.stacks.items() if name in nodes]
        place = combination.include or self._file.matrix.node
        if self._file.dockerfile:
            return next((stack for stack in stacks if self._knows(stack.name, nodes[stack.name])), None)
        if len(stacks) != 1:
            names = " or ".join(f"`{name}`" for name in self._table.stacks)
            other = "not both" if stacks else "unless `dockerfile` names a hand-written file"
            raise place.key_error(f"each cell needs {names}, {other}")
        return stacks[0]

    def _recipe(self, stack: Stack, asked: Mapping[str, str]) -> Recipe:
        key = tuple(sorted(asked.items()))
        if key not in self._recipes:
            try:
                self._recipes[key] = resolve(self._table, stack, asked, self._on_vendor)
            except Refusal as refusal:
                self._recipes[key] = refusal
        if isinstance(answer := self._recipes[key], Refusal):
            raise Refusal(answer.reason, *answer.axes)
        return answer

    def _architecture(self, nodes: Mapping[str, Node]) -> str:
        if (node := nodes.get("arch")) is None:
            return DEFAULT_ARCHITECTURE
        if (architecture := self._table.normalise("arch", node.text())) not in ARCHITECTURES:
            raise node.expected(f"the platform's architecture ({', '.join(ARCHITECTURES)})")
        return architecture

    def _automatic(self, stack: Stack, asked: Mapping[str, str]) -> dict[str, str]:
        """For a hand-written file: the versions that `auto` stands for."""
        names = [name for name in stack.libraries if asked.get(name) == AUTO]
        if not names or not VERSION.fullmatch(asked[stack.name]):
            return {}
        own = {stack.name: asked[stack.name], **dict.fromkeys(names, AUTO)}
        for axis in ("ubuntu", "arch", "flavor"):
            with contextlib.suppress(KeyError, ValueError):
                require_shape(self._table, axis, asked[axis])
                own[axis] = asked[axis]
        values = self._recipe(stack, own).values
        return {name: values[name] for name in names}

    def explain(self, combination: Combination, refusal: Refusal) -> str:
        """The reason, and the nearest combination that works."""
        nodes = {**self._file.defaults, **combination.nodes}
        stack, asked = self._stack(nodes, combination), self._asked(nodes)

        def attempt(values: Mapping[str, str]) -> list[Finding]:
            if stack and not self._file.dockerfile:
                return self._recipe(stack, values).findings
            return enforce(self._table, values)

        versions = self._pick(stack.name, asked[stack.name]) if stack else []
        if stack and versions:
            asked[stack.name] = next((v for v in versions if minor_of(v) in refusal.reason), versions[0])
        found = nearest(self._table, stack, asked, refusal, attempt)
        return refusal.reason + (f"\n  nearest that works: {found}" if found else "")
