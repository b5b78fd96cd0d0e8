"""A job's `strategy.matrix`, as one scope for each job that it makes."""

from dataclasses import dataclass, replace
from typing import Any

from imagegen import codes
from imagegen.document import MAX_DEPTH, NOTHING, Node
from imagegen.findings import Finding, Kind
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.values import Partial, as_text, as_typed, gaps, typed_scalar
from imagegen.machine.marked import shown
from imagegen.matrix.expand import Matrix, read_matrix
from imagegen.matrix.values import flatten

_LISTS = {"include", "exclude"}


@dataclass(frozen=True)
class Computed:
    """A matrix, or some axes of it, that exists only when the workflow runs."""

    part: Node
    known: Matrix | None
    """The other axes, with one unknown value on each of those that are computed."""

    @property
    def reason(self) -> str:
        _, depends, cause = gaps(self.part.value)[0].rpartition(" depends on ")
        return f"the matrix{depends or ' comes from '}{cause}"

    def scope_in(self, scope: Scope) -> Scope:
        """One job whose values are unknown: what does not depend on them can still be checked."""
        return scope.with_contexts(matrix=Partial("matrix"))

    def finding(self, scope: Scope) -> Finding:
        message = f"{self.reason}, which is known only when the workflow runs"
        # Below the given matrix this one usually picks runners. A value that matters is still unknown.
        kind, fix = (
            (Kind.NOTE, None)
            if scope.has_given_matrix and scope.callers
            else (Kind.UNKNOWN, "give it with --matrix FILE")
        )
        return Finding(kind, codes.UNEVALUATED_EXPRESSION, message, self.part.file, self.part.line, fix)


def read_job_matrix(node: Node, scope: Scope, given: Matrix | None) -> Matrix | Computed | None:
    """The job's own matrix, or None for one with no jobs. `given` stands in for its computed parts."""
    resolved = _resolved(node, scope)
    if resolved.value is None:
        return None
    parts = (
        resolved.mapping() if isinstance(resolved.value, dict) or not gaps(resolved.value) else {"": resolved}
    )
    computed = {key: part for key, part in parts.items() if isinstance(part.value, str) and gaps(part.value)}
    others = {key: part for key, part in parts.items() if key not in computed}
    for key, part in computed.items():
        if given is None or key not in ("", "include", "exclude", *given.keys):
            axes = {name: each for name, each in parts.items() if name in others or name not in _LISTS}
            has_known_axis = others.keys() - _LISTS
            return Computed(part, read_matrix(replace(resolved, value=axes)) if has_known_axis else None)
    if computed and given:
        parts = others | _node_of(as_typed(given.node), node).mapping()
    axes = {key: part for key, part in parts.items() if key not in _LISTS}
    if not all(part.items() for part in axes.values()) or not (axes or parts.get("include", NOTHING).items()):
        return None
    return read_matrix(replace(resolved, value=parts))


def as_written(matrix: Matrix, place: Node) -> Matrix:
    """A matrix from the settings, in which an unquoted 3.10 stays 3.10."""
    return read_matrix(_node_of(as_typed(matrix.node), place))


def scopes_of(matrix: Matrix, scope: Scope) -> list[Scope]:
    scopes, combinations = [], matrix.expand(_same_value)
    for index, combination in enumerate(combinations):
        typed = {key: _typed(node) for key, node in combination.nodes.items()}
        values = _displayed(typed)
        strategy = Partial("strategy", {"job-index": index, "job-total": len(combinations)})
        inner = scope.noticing(*combination.nodes.values()).with_contexts(matrix=typed, strategy=strategy)
        scopes.append(
            replace(
                inner,
                words=(*scope.words, *flatten(values).values()),
                values={**scope.values, **values},
                cell={**scope.cell, **typed},
            )
        )
    return scopes


def _same_value(_axis: str, wanted: str, actual: str) -> bool:
    """GitHub compares as its `==` does, without regard to letter case."""
    return wanted.lower() == actual.lower()


def _resolved(node: Node, scope: Scope) -> Node:
    if isinstance(node.value, dict):
        return replace(node, value={key: _resolved(child, scope) for key, child in node.value.items()})
    if isinstance(node.value, list):
        return replace(node, value=[_resolved(child, scope) for child in node.value])
    return _node_of(scope.value(node), node) if node.value and "${{" in node.value else node


def _node_of(value: Any, place: Node, depth: int = 0) -> Node:
    if depth > MAX_DEPTH:
        raise place.error(f"is nested deeper than the limit of {MAX_DEPTH} levels")
    if isinstance(value, dict):
        children = {key: _node_of(child, replace(place, key=key), depth + 1) for key, child in value.items()}
        return replace(place, value=children)
    if isinstance(value, list):
        return replace(place, value=[_node_of(child, place, depth + 1) for child in value])
    return replace(
        place, value=None if value is None else as_text(value), quoted=isinstance(value, str | Partial)
    )


def _typed(node: Node) -> Any:
    """Not through the scope: what an expression gave is never evaluated again."""
    if isinstance(node.value, dict):
        return {key: _typed(child) for key, child in node.value.items()}
    return [_typed(child) for child in node.value] if isinstance(node.value, list) else typed_scalar(node)


def _displayed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _displayed(child) for key, child in value.items()}
    return [_displayed(child) for child in value] if isinstance(value, list) else shown(as_text(value))
