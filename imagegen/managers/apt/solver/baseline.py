"""What a system offers before any command changes it. Worked out on demand, and shared between cells."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.policy import Policy
from imagegen.managers.apt.command.result import Change
from imagegen.managers.apt.formats.relations import Clause, Relation
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.solver.selection import Selection

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A hit costs one dictionary lookup, which is what the resolver's inner loops can afford."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        value = self[key] = self._compute(key)
        return value


Need = tuple[Clause, frozenset[PackageVersion]]
"""A dependency, with every version of every package that meets it."""


class Outlook(NamedTuple):
    needs: tuple[Need, ...]
    is_clear: bool
    """Every dependency has a candidate, and it conflicts with no candidate and nothing installed."""
    names: frozenset[str]
    """The names whose candidates that rests on."""


class Baseline:
    def __init__(self, policy: Policy, dpkg: DpkgState) -> None:
        self._policy = policy
        self._dpkg = dpkg
        self._node = policy.catalog.architectures.node
        self.installed = Selection(map(self._node, dpkg.installed.values()))
        self.candidates = Memo(self._candidate)
        self.keys_offering = Memo(self._keys_offering)
        self.candidates_for = Memo(self._candidates_for)
        self.outlooks = Memo(self._outlook)
        self.changes = Memo(self._change)
        self._needs = Memo(self._need)

    @cached_property
    def broken(self) -> list[PackageVersion]:
        """A partial status leaves packages out, so what it seems to lack proves nothing."""
        nodes = [] if self._dpkg.partial else self.installed.nodes.values()
        return [node for node in nodes if not self.installed.supports(node)]

    @cached_property
    def excluders(self) -> dict[str, list[PackageVersion]]:
        """The installed packages that conflict with, or break, each name."""
        return self._grouped(lambda node: (relation.name for relation in node.excludes))

    @cached_property
    def dependents(self) -> dict[str, list[PackageVersion]]:
        """The installed packages that need or recommend certain versions of each name."""
        return self._grouped(
            lambda node: {
                r.name for clause in (*node.depends, *node.recommends) for r in clause if r.operator
            }
        )

    @cached_property
    def by_source(self) -> dict[str, list[PackageVersion]]:
        return self._grouped(lambda node: (node.package.source,))

    def versions_for(self, relation: Relation) -> list[PackageVersion]:
        """Every version that meets a relation, candidate or not."""
        keys, installed = self.keys_offering[relation.name], self._dpkg.installed
        offers = (offer for key in keys for offer in self._policy.offers(key, installed.get(key)))
        return [node for offer in offers if (node := self._node(offer.package)).satisfies(relation)]

    def _grouped(self, labels: Callable[[PackageVersion], Iterable[str]]) -> dict[str, list[PackageVersion]]:
        groups: dict[str, list[PackageVersion]] = {}
        for node in self.installed.nodes.values():
            for label in labels(node):
                groups.setdefault(label, []).append(node)
        return groups

    def _candidate(self, key: str) -> PackageVersion | None:
        package = self._policy.candidate(key, self._dpkg.installed.get(key))
        return self._node(package) if package else None

    def _keys_offering(self, name: str) -> tuple[str, ...]:
        keys = self._policy.catalog.keys_offering(name)
        return (
            *keys,
            *(node.key for _, node in self.installed.offered.get(name, ()) if node.key not in keys),
        )

    def _candidates_for(self, relation: Relation) -> list[PackageVersion]:
        candidates = map(self.candidates.__getitem__, self.keys_offering[relation.name])
        return [node for node in candidates if node and node.satisfies(relation)]

    def _need(self, clause: Clause) -> Need:
        return clause, frozenset(node for relation in clause for node in self.versions_for(relation))

    def _outlook(self, node: PackageVersion) -> Outlook:
        candidates_for = self.candidates_for.__getitem__
        is_clear = all(any(map(candidates_for, clause)) for clause in node.depends) and not any(
            other.is_excluded_by(node, relation)
            for relation in node.excludes
            for other in candidates_for(relation) + self.installed.matches(relation)
        )
        names = [relation.name for clause in (*node.depends, node.excludes) for relation in clause]
        return Outlook(tuple(map(self._needs.__getitem__, node.depends)), is_clear, frozenset(names))

    def _change(self, node: PackageVersion) -> Change:
        previous = self._dpkg.installed.get(node.key)
        lists = self._policy.lists_with(node, previous)
        return Change(node.key, node.package, lists[0] if lists and lists[-1].uri else None, previous)


start_of = lru_cache(maxsize=32)(Baseline)
