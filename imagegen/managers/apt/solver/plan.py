"""The changes that one command has decided on so far."""

from collections.abc import Iterator
from itertools import filterfalse, groupby

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.formats.relations import Clause, Relation
from imagegen.managers.apt.solver.baseline import Outlook, start_of
from imagegen.managers.apt.solver.selection import Selection

_NEVER_MENTIONED = (1 << 30, 0)


class Plan:
    def __init__(self, system: AptSystem) -> None:
        config = system.config
        self.system = system
        self.start = start_of(system.policy, system.dpkg)
        self.before = self.start.installed
        self.after = self.before.copy()
        self.requested: set[str] = set()
        self.settled: set[str] = set()
        """What the user asked for, and what follows from that with no choice: never revised."""
        self.manual: set[str] = set()
        self.dropped = Selection()
        """The candidates that the resolver gave up."""
        self.holds = frozenset() if config.flag("APT::Ignore-Hold") else system.dpkg.holds
        self.only_added = True
        """No package has left the selection, so no dependency that was met can have come undone."""
        self.is_approximate = False
        """Real apt may change a few more packages."""
        self._candidates: dict[str, PackageVersion | None] = {}
        self.revised_names: set[str] = set()
        """The names whose candidates are no longer those of the start."""
        self._recommends = config.flag("APT::Install-Recommends", True)
        self._suggests = config.flag("APT::Install-Suggests")
        self._spares_vital = system.has_apt(generations.SPARES_ESSENTIAL) and not config.flag(
            "APT::Get::Allow-Solver-Remove-Essential"
        )

    def candidate(self, key: str) -> PackageVersion | None:
        return self._candidates[key] if key in self._candidates else self.start.candidates[key]

    def set_candidate(self, key: str, node: PackageVersion | None) -> None:
        if (old := self.candidate(key)) is not node:
            self._candidates[key] = node
            self.revised_names.update(name for each in (old, node) if each for name, _ in each.offers)

    def drop_candidate(self, key: str) -> None:
        current = self.before.nodes.get(key)
        if (candidate := self.candidate(key)) not in (current, None):
            self.dropped.put(key, candidate)
        self.set_candidate(key, current if key in self.after.nodes else None)

    def candidates_for(self, relation: Relation) -> list[PackageVersion]:
        if relation.name not in self.revised_names:
            return self.start.candidates_for[relation]
        candidates = map(self.candidate, self.start.keys_offering[relation.name])
        return [node for node in candidates if node and node.satisfies(relation)]

    def has_clear_way(self, outlook: Outlook) -> bool:
        return outlook.is_clear and self.revised_names.isdisjoint(outlook.names)

    def by_preference(
        self, relation: Relation, nodes: list[PackageVersion], by_name: bool = False
    ) -> Iterator[PackageVersion]:
        """The providers of a name in the order apt tries them. Lazy, as breaking a tie scans the lists."""

        def rank(node: PackageVersion) -> tuple[bool, bool, bool, bool, bool, int]:
            return (
                node.key != relation.name,
                node.package.name != relation.name.partition(":")[0],
                not self.system.is_vital(node.key, ("essential",)),
                not self.system.is_vital(node.key),
                node.key != node.package.name,
                node.priority,
            )

        if len(nodes) < 2:
            yield from nodes
            return
        for _, group in groupby(sorted(nodes, key=rank), rank):
            tied = list(group)
            if by_name:
                tied.sort(key=lambda node: node.key)
            elif len(tied) > 1:
                tied.sort(key=self.age, reverse=True)
            yield from tied

    def age(self, node: PackageVersion) -> tuple[int, int]:
        return self.system.catalog.first_mention(node.package.name) or _NEVER_MENTIONED

    def put(self, key: str, node: PackageVersion | None) -> None:
        if (old := self.after.nodes.get(key)) is not node:
            if old:
                self.only_added = False
            self.after.put(key, node)

    def may_become(self, key: str, node: PackageVersion | None) -> bool:
        """Whether the resolver may make this change on its own account."""
        if self.after.nodes.get(key) is node:
            return True
        if node is None and self._spares_vital and key in self.before.nodes and self.system.is_vital(key):
            return False
        return key not in self.settled and (key not in self.holds or node is self.before.nodes.get(key))

    def keep(self, key: str) -> bool:
        return self.attempt(key, self.before.nodes.get(key))

    def remove(self, key: str) -> bool:
        return self.attempt(key, None)

    def take_candidate(self, key: str) -> bool:
        candidate = self.candidate(key)
        return candidate is not None and self.attempt(key, candidate)

    def attempt(self, key: str, node: PackageVersion | None) -> bool:
        if allowed := self.may_become(key, node):
            self.put(key, node)
        return allowed

    def is_incoming(self, key: str) -> bool:
        """Whether a version that is not installed now is planned."""
        return self.after.nodes.get(key) not in (None, self.before.nodes.get(key))

    def incoming(self) -> list[PackageVersion]:
        return list(filterfalse(self.before.members.__contains__, self.after.nodes.values()))

    def outgoing(self) -> list[PackageVersion]:
        if self.only_added:
            return []
        return [node for key, node in self.before.nodes.items() if key not in self.after.nodes]

    def wishes(self, node: PackageVersion) -> tuple[Clause, ...]:
        """The weak dependencies that apt is configured to follow."""
        recommends = node.recommends if self._recommends else ()
        return recommends + node.suggests if self._suggests else recommends

    def is_worth_wishing(self, node: PackageVersion, clause: Clause) -> bool:
        """An upgrade does not bring in a recommendation that the installed version did without."""
        if (current := self.before.nodes.get(node.key)) is None:
            return True
        earlier = [old for old in self.wishes(current) if any(r.name == clause[0].name for r in old)]
        return not earlier or any(map(self.before.meets, earlier))

    def unmet(self, node: PackageVersion) -> list[Clause]:
        unmet = self.after.lacks(node.depends)
        if unmet and self.system.dpkg.partial and self.before.nodes.get(node.key) is node:
            return [clause for clause in unmet if self.before.meets(clause)]
        return unmet

    def is_content(self, node: PackageVersion | None) -> bool:
        """Whether it has all that it needs and all that it recommends."""
        return node is None or (self.after.supports(node) and not self.after.lacks(self.wishes(node)))

    def is_broken(self, key: str) -> bool:
        node = self.after.nodes.get(key)
        return node is not None and (bool(self.unmet(node)) or self._clashes(node))

    def broken(self) -> list[PackageVersion]:
        return [node for node in self.after.nodes.values() if self.unmet(node) or self._clashes(node)]

    def has_new_clash(self) -> bool:
        """All that can be wrong after dependencies were only added, each with success."""
        excluders = self.start.excluders
        suspects = {
            owner for name in excluders.keys() & self.after.offered.keys() for owner in excluders[name]
        }
        suspects.update(node for node in self.incoming() if not self.has_clear_way(self.start.outlooks[node]))
        return any(map(self._clashes, suspects))

    def _clashes(self, node: PackageVersion) -> bool:
        return bool(node.excludes) and any(self.after.clashes(node))
