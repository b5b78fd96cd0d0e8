"""A set of packages, at most one version of each, and whether it meets a relation."""

from collections.abc import Collection, Iterable, Iterator
from itertools import filterfalse
from typing import NamedTuple

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.formats.relations import Clause, Relation

_Offered = dict[str, tuple[tuple[str, PackageVersion], ...]]


class Difference(NamedTuple):
    """Many changes, in a form that takes no step for each."""

    gone: list[PackageVersion]
    come: dict[str, PackageVersion]
    offered: _Offered


class Selection:
    def __init__(self, nodes: Iterable[PackageVersion] = ()) -> None:
        self.nodes: dict[str, PackageVersion] = {}
        self.members: set[PackageVersion] = set()
        self.offered: _Offered = {}
        """For each name, the version keys under which selected packages answer to it."""
        for node in nodes:
            self.put(node.key, node)

    def copy(self) -> "Selection":
        twin = Selection()
        twin.nodes, twin.members, twin.offered = self.nodes.copy(), self.members.copy(), self.offered.copy()
        return twin

    def put(self, key: str, node: PackageVersion | None) -> None:
        offered = self.offered
        if key in self.nodes:
            self.members.remove(old := self.nodes.pop(key))
            for name, _ in old.offers:
                offered[name] = tuple([offer for offer in offered[name] if offer[1] is not old])
        if node:
            self.nodes[key] = node
            self.members.add(node)
            for name, entry in node.entries:
                offered[name] = offered[name] + entry if name in offered else entry

    def difference_from(self, earlier: "Selection", changed: Collection[str]) -> Difference:
        return Difference(
            [node for key, node in earlier.nodes.items() if key in changed],
            {key: node for key, node in self.nodes.items() if key in changed},
            dict(self.offered.items() - earlier.offered.items()),
        )

    def apply(self, difference: Difference) -> None:
        """To a selection that is as the earlier one was, for every name that the difference touches."""
        for node in difference.gone:
            self.members.remove(self.nodes.pop(node.key))
        self.nodes |= difference.come
        self.members.update(difference.come.values())
        self.offered |= difference.offered

    def meets(self, clause: Clause) -> bool:
        offered = self.offered
        for relation in clause:
            for order, _ in offered.get(relation.name, ()):
                if relation.low <= order < relation.high:
                    return True
        return False

    def lacks(self, clauses: Iterable[Clause]) -> list[Clause]:
        return list(filterfalse(self.meets, clauses))

    def matches(self, relation: Relation) -> list[PackageVersion]:
        return [node for order, node in self.offered.get(relation.name, ()) if relation.accepts(order)]

    def excluded_by(self, owner: PackageVersion, relation: Relation) -> list[PackageVersion]:
        return [node for node in self.matches(relation) if node.is_excluded_by(owner, relation)]

    def clashes(self, node: PackageVersion) -> Iterator[tuple[Relation, PackageVersion]]:
        """The selected packages that this one's Conflicts and Breaks rule out."""
        for relation in node.excludes:
            for order, other in self.offered.get(relation.name, ()):
                if relation.low <= order < relation.high and other.is_excluded_by(node, relation):
                    yield relation, other

    def supports(self, node: PackageVersion) -> bool:
        """Whether the package could be configured beside these."""
        return all(map(self.meets, node.depends)) and not (node.excludes and any(self.clashes(node)))
