"""What one combination of a matrix comes to: its exact values, or the reason why it cannot work."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from imagegen.document import NOTHING, Node
from imagegen.errors import CannotWorkError
from imagegen.findings import Finding
from imagegen.matrix.cell import Cell
from imagegen.matrix.children import OnParent
from imagegen.matrix.expand import Combination
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.values import node_of
from imagegen.table.asked import require_shape
from imagegen.table.model import AUTO, NONE, Stack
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
    asked: Mapping[str, Node]
    devel: Recipe | None = None
    """The same on the flavor that has the compilers, for a builder stage."""

    @property
    def parent(self) -> Cell | None:
        return self.combination.parent if isinstance(self.combination, OnParent) else None


class Resolver:
    """The table's view of one matrix file. A hand-written Dockerfile gets its values as they were typed."""

    def __init__(self, file: MatrixFile, table: Table) -> None:
        self._file, self._table = file, table
        self._is_foreign = any(each.dockerfile for each in file.lineage[:-1])
        self._on_vendor = file.lineage[0].base != "ubuntu" and not (self._is_foreign and not file.dockerfile)
        self._recipes: dict[tuple[tuple[str, str], ...], Recipe | Refusal] = {}
        self._releases: dict[tuple[str, str], list[str]] = {}
        self._from_a_range: dict[int, Node] = {}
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
            chosen = [replace(node, value=version) for version in versions]
            self._from_a_range |= {id(each): each for each in chosen}
            return chosen or [node]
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
                note = f"{axis} {text} is {picked}, because the table describes {passed} only in part"
                newest = next(reversed(list(self._table.on_pypi(stack.pypi))), "")
                if text == LATEST and numbers(newest) > numbers(newer[-1]):
                    note += f", and has only a wheel of {newest}"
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
        nodes = self._nodes(combination)
        stack = self._stack(nodes, combination)
        variants = [nodes]
        if stack:
            variants = [
                {**nodes, stack.name: node} for node in self.alternatives(stack.name, nodes[stack.name])
            ]
        resolved = [self._resolved(stack, variant, combination) for variant in variants]
        if isinstance(combination, OnParent):
            return [self._inheriting(each, combination.parent) for each in resolved]
        return resolved

    def _nodes(self, combination: Combination) -> dict[str, Node]:
        own = {**self._file.defaults, **combination.nodes}
        if not isinstance(combination, OnParent):
            return own
        parent, place = combination.parent, self._file.nodes["from"]
        if not self._file.dockerfile and not self._is_foreign:
            return {**parent.asked, **own}
        given = {key: node_of(value, replace(place, key=key)) for key, value in parent.values.items()}
        if self._file.dockerfile:
            return given | own
        # Of a hand-written ancestor's values, the table judges only what the tools to be added depend on.
        needed = (*self._table.stacks, "ubuntu", "python") if own.keys() & self._table.axis_names else ()
        return {key: given[key] for key in needed if key in given} | own

    def _resolved(self, stack: Stack | None, nodes: Mapping[str, Node], combination: Combination) -> Resolved:
        asked, typed = self._asked(nodes), {key: node.data() for key, node in nodes.items()}
        if stack and not self._file.dockerfile:
            recipe = self._recipe(stack, asked)
            if "torch" in recipe.unlisted and id(nodes["torch"]) in self._from_a_range:
                build = f"torch {asked['torch']} for {stack.title} {minor_of(asked[stack.name])}"
                raise Refusal(f"a range takes only builds that the table has, and not {build}", "torch")
            values = recipe.values | {key: value for key, value in typed.items() if key not in asked}
            devel = None
            if self._file.additions.builder and not self._is_foreign:
                devel = self._recipe(stack, asked | {"ubuntu": values["ubuntu"], "flavor": stack.flavors[-1]})
            nodes = {**nodes, "ubuntu": replace(nodes.get("ubuntu", NOTHING), value=values["ubuntu"])}
            return Resolved(combination, values, values["arch"], tuple(recipe.findings), recipe, nodes, devel)
        architecture = self._architecture(nodes)
        automatic = self._automatic(stack, asked) if stack else {}
        findings = enforce(self._table, asked | automatic)
        return Resolved(combination, typed | automatic, architecture, tuple(findings), None, nodes)

    def _inheriting(self, item: Resolved, parent: Cell) -> Resolved:
        """With the parent's values, and without what was said of the parent already."""
        own = {*self._file.defaults, *item.combination.nodes}
        if item.recipe and parent.venv and item.recipe.python_command not in (None, parent.venv):
            raise Refusal(f"the parent's virtual environment is made with {parent.venv} already", "python")
        if item.recipe and self._is_foreign and (libraries := own & item.recipe.stack.libraries.keys()):
            cause = "the table does not know what a hand-written parent holds; pin it under 'packages'"
            raise Refusal(cause, *libraries)
        own |= {"python"} if parent.values.get("python", NONE) == NONE else set()
        values = {**parent.values, **{key: value for key, value in item.values.items() if key in own}}
        said = {finding.message for cell in parent.lineage() for finding in cell.findings}
        if item.recipe and self._is_foreign:
            # How a hand-written parent came by its Python and its libraries is its own business.
            added = own - {item.recipe.stack.name, "ubuntu"}
            given = self._asked({key: node for key, node in item.asked.items() if key not in added})
            said |= {finding.message for finding in self._recipe(item.recipe.stack, given).findings}
        findings = tuple(finding for finding in item.findings if finding.message not in said)
        asked = {**parent.asked, **{key: node for key, node in item.asked.items() if key in own}}
        return replace(item, values=values, architecture=parent.architecture, findings=findings, asked=asked)

    def _asked(self, nodes: Mapping[str, Node]) -> dict[str, str]:
        return {axis: self.text(axis, node) for axis, node in nodes.items() if self._knows(axis, node)}

    def _stack(self, nodes: Mapping[str, Node], combination: Combination) -> Stack | None:
        stacks = [stack for name, stack in self._table.stacks.items() if name in nodes]
        place = combination.include or self._file.matrix.node
        if self._file.dockerfile:
            return next((stack for stack in stacks if self._knows(stack.name, nodes[stack.name])), None)
        if self._is_foreign and not nodes.keys() & self._table.axis_names:
            return None
        if self._is_foreign and not (stacks and "ubuntu" in nodes):
            axes = ", ".join(repr(key) for key in nodes if key in self._table.axis_names)
            raise place.key_error(
                f"to add {axes} to a hand-written parent, say what it holds with the axes 'ubuntu' and "
                + " or ".join(map(repr, self._table.stacks))
            )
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
        nodes = self._nodes(combination)
        stack, asked = self._stack(nodes, combination), self._asked(nodes)

        def attempt(values: Mapping[str, str]) -> list[Finding]:
            if stack and not self._file.dockerfile:
                return self._recipe(stack, values).findings
            return enforce(self._table, values)

        if stack:
            # Of a range, the first release that cannot work is the one that was refused.
            with contextlib.suppress(Refusal):
                for version in self._pick(stack.name, asked[stack.name]):
                    attempt(asked := {**asked, stack.name: version})
        found = nearest(self._table, stack, asked, refusal, attempt)
        return refusal.reason + (f"\n  nearest that works: {found}" if found else "")
