"""A set of packages, at most one version of each, and whether it meets a relation."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from imagegen.apt.node import Node
from imagegen.apt.relations import Clause, Relation


class Selection:
    def __init__(self, nodes: Iterable[Node] = ()) -> None:
        self.nodes: dict[str, Node] = {}
        self.members: set[Node] = set()
        self.offered: dict[str, tuple[tuple[str, Node], ...]] = {}
        """For each name, the version keys under which selected packages answer to it."""
        for node in nodes:
            self.put(node.key, node)

    def copy(self) -> "Selection":
        twin = Selection()
        twin.nodes, twin.members, twin.offered = self.nodes.copy(), self.members.copy(), self.offered.copy()
        return twin

    def put(self, key: str, node: Node | None) -> None:
        offered = self.offered
        if old := self.nodes.pop(key, None):
            self.members.remove(old)
            for name, _ in old.offers:
                offered[name] = tuple(offer for offer in offered[name] if offer[1] is not old)
        if node:
            self.nodes[key] = node
            self.members.add(node)
            for name, order in node.offers:
                offered[name] = (*offered[name], (order, node)) if name in offered else ((order, node),)

    def meets(self, clause: Clause) -> bool:
        offered = self.offered
        for relation in clause:
            for order, _ in offered.get(relation.name, ()):
                if relation.low <= order < relation.high:
                    return True
        return False

    def lacks(self, clauses: Iterable[Clause]) -> list[Clause]:
        return list(filterfalse(self.meets, clauses))

    def matches(self, relation: Relation) -> list[Node]:
        return [node for order, node in self.offered.get(relation.name, ()) if relation.accepts(order)]

    def excluded_by(self, owner: Node, relation: Relation) -> list[Node]:
        return [node for node in self.matches(relation) if node.is_excluded_by(owner, relation)]

    def clashes(self, node: Node) -> Iterator[tuple[Relation, Node]]:
        """The selected packages that this one's Conflicts and Breaks rule out."""
        for relation in node.excludes:
            for order, other in self.offered.get(relation.name, ()):
                if relation.low <= order < relation.high and other.is_excluded_by(node, relation):
                    yield relation, other

    def supports(self, node: Node) -> bool:
        """Whether the package could be configured beside these."""
        return all(map(self.meets, node.depends)) and not (node.excludes and any(self.clashes(node)))
