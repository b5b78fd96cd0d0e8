"""What is known at one place in a workflow: its contexts, its cell, and what was noticed on the way there."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from imagegen import codes
from imagegen.document import Node
from imagegen.findings import Finding, Kind
from imagegen.inputs.builds import DEFAULT_PLATFORM
from imagegen.inputs.invocation import Origin
from imagegen.inputs.workflows.expressions import condition, interpolate
from imagegen.inputs.workflows.operations import ExpressionError
from imagegen.inputs.workflows.values import Partial, as_text, typed_scalar


@dataclass(frozen=True)
class Scope:
    contexts: Mapping[str, Any]
    words: tuple[str, ...] = ()
    """The jobs and matrix values that lead here, which name the cell."""
    values: Mapping[str, Any] = field(default_factory=dict)
    cell: Mapping[str, Any] = field(default_factory=dict)
    """The same values with their types, for the command line's `${{ matrix.KEY }}`."""
    findings: tuple[Finding, ...] = ()
    platform: str = DEFAULT_PLATFORM
    """The runner's own."""
    open_inputs: frozenset[str] = frozenset()
    """Conditions are judged as if whoever starts the run could give these any value."""
    has_given_matrix: bool = False
    callers: tuple[Node, ...] = ()
    """The `uses` of each workflow and action that leads here."""
    build_args: Mapping[str, str] = field(default_factory=dict)
    """From the settings of the jobs that lead here."""

    @property
    def env(self) -> Mapping[str, str]:
        env = self.contexts["env"]
        known: Mapping[str, str] = env.known if isinstance(env, Partial) else env
        return known

    def with_contexts(self, **contexts: Any) -> "Scope":
        return replace(self, contexts={**self.contexts, **contexts})

    def value(self, node: Node | None) -> Any:
        """As GitHub reads it, with its expressions filled in."""
        if node is None:
            return None
        if isinstance(node.value, dict):
            return {key: self.value(child) for key, child in node.value.items()}
        if isinstance(node.value, list):
            return [self.value(child) for child in node.value]
        if node.value is None or "${{" not in node.value:
            return typed_scalar(node)
        with _placed(node):
            return interpolate(node.value, self.contexts)

    def text(self, node: Node | None) -> str:
        return as_text(self.value(node)).strip()

    def runs(self, keys: Mapping[str, Node]) -> bool | None:
        """What the `if` of a job or step gives. None when that cannot be known."""
        if "if" not in keys or keys["if"].value is None:
            return True
        contexts = dict(self.contexts)
        # The owner stands for whoever starts a run, but a condition may let only others through.
        known = {key: value for key, value in contexts["github"].known.items() if key != "actor"}
        contexts["github"] = Partial("github", known)
        if self.open_inputs:
            fixed = {key: value for key, value in contexts["inputs"].items() if key not in self.open_inputs}
            contexts["inputs"] = Partial("inputs", fixed)
            contexts["github"] = Partial("github", {**known, "event": Partial("github.event")})
        with _placed(keys["if"]):
            return condition(keys["if"].script(), contexts)

    def is_for_other_events(self, keys: Mapping[str, Node]) -> bool:
        """Whether the event and its ref alone make the `if` of a job or step false."""
        known = self.contexts["github"].known
        event = {key: known[key] for key in ("event_name", "ref", "ref_name", "ref_type") if key in known}
        contexts = {**{name: Partial(name) for name in self.contexts}, "github": Partial("github", event)}
        return Scope(contexts).runs(keys) is False

    def with_env(self, node: Node | None) -> "Scope":
        added = self.value(node)
        if not added:
            return self
        if not isinstance(added, dict):
            return self.with_contexts(env=Partial("env"))
        return self.noticing(node).setting_env({name: as_text(value) for name, value in added.items()})

    def setting_env(self, added: Mapping[str, str], *, and_others: bool = False) -> "Scope":
        env = self.contexts["env"]
        is_open = and_others or isinstance(env, Partial)
        if added.items() <= self.env.items() and is_open == isinstance(env, Partial):
            return self
        known = {**self.env, **added}
        return self.with_contexts(env=Partial("env", known) if is_open else known)

    def noticing(self, *nodes: Node | None) -> "Scope":
        """With a warning for each version that GitHub would read as a number, and so change."""
        changed = [finding for node in nodes if node for finding in _changed_numbers(node)]
        return replace(self, findings=(*self.findings, *changed)) if changed else self

    def origin(self, node: Node) -> Origin:
        return Origin(node.file, node.line, self.words, self.values, self.platform, self.findings)


@contextmanager
def _placed(node: Node) -> Iterator[None]:
    try:
        yield
    except ExpressionError as error:
        raise node.error(str(error)) from error


def _changed_numbers(node: Node) -> Iterator[Finding]:
    if isinstance(node.value, dict | list):
        for child in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _changed_numbers(child)
    elif isinstance(number := typed_scalar(node), float) and as_text(number) != node.value:
        message = (
            f"GitHub reads the unquoted {node.value} as the number {as_text(number)}, so that was checked"
        )
        yield Finding(
            Kind.WARNING, codes.UNQUOTED_VERSION, message, node.file, node.line, f'write "{node.value}"'
        )
