"""The changes that one command has decided on so far."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import groupby

from imagegen.apt.node import Architectures, Node
from imagegen.apt.relations import Clause, Relation
from imagegen.apt.selection import Selection
from imagegen.apt.status import DpkgState
from imagegen.apt.system import AptSystem

_NEVER_MENTIONED = (1 << 30, 0)


class Start:
    """The installed packages, shared by every command that starts from them."""

    def __init__(self, dpkg: DpkgState, architectures: Architectures) -> None:
        self.selection = Selection(map(architectures.node, dpkg.installed.values()))

    @cached_property
    def broken(self) -> list[Node]:
        return [node for node in self.selection.nodes.values() if not self.selection.supports(node)]

    @cached_property
    def excluders(self) -> dict[str, list[Node]]:
        """The installed packages that conflict with, or break, each name."""
        found: dict[str, list[Node]] = {}
        for node in self.selection.nodes.values():
            for relation in node.excludes:
                found.setdefault(relation.name, []).append(node)
        return found

    @cached_property
    def by_source(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key, node in self.selection.nodes.items():
            found.setdefault(node.package.source, []).append(key)
        return found


_start_of = lru_cache(maxsize=32)(Start)


class _Candidates(dict[str, Node | None]):
    def __init__(self, system: AptSystem) -> None:
        self._system = system

    def __missing__(self, key: str) -> Node | None:
        package = self._system.candidate(key)
        node = self[key] = self._system.architectures.node(package) if package else None
        return node


class Plan:
    def __init__(self, system: AptSystem) -> None:
        self.system = system
        self._start = _start_of(system.dpkg, system.architectures)
        self.before = self._start.selection
        self.after = self.before.copy()
        self.candidates = _Candidates(system)
        """A command can choose another candidate, and the resolver drops those that prove hopeless."""
        self.dropped: set[str] = set()
        self.requested: set[str] = set()
        self.settled: set[str] = set()
        """What the user asked for, and what follows from that with no choice: never revised."""
        self.manual: set[str] = set()
        self.holds = frozenset() if system.config.flag("APT::Ignore-Hold") else system.dpkg.holds
        self.only_added = True
        """No package has left the selection, so no dependency that was met can have come undone."""
        self._spares_vital = system.has_apt("2.3.12") and not system.config.flag(
            "APT::Get::Allow-Solver-Remove-Essential"
        )
        self._recommends = system.config.flag("APT::Install-Recommends", True)
        self._suggests = system.config.flag("APT::Install-Suggests")

    @property
    def broken_at_start(self) -> list[Node]:
        """A partial status leaves packages out, so what it seems to lack proves nothing."""
        return [] if self.system.dpkg.partial else self._start.broken

    def installed_from(self, source: str) -> list[str]:
        return self._start.by_source.get(source, [])

    def put(self, key: str, node: Node | None) -> None:
        if (old := self.after.nodes.get(key)) is not node:
            self.only_added = self.only_added and old is None
            self.after.put(key, node)

    def attempt(self, key: str, node: Node | None) -> bool:
        """Make a change on the resolver's own account, unless something forbids it."""
        if not self.may_become(key, node):
            return False
        self.put(key, node)
        return True

    def may_become(self, key: str, node: Node | None) -> bool:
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
        candidate = self.candidates[key]
        return candidate is not None and self.attempt(key, candidate)

    def drop_candidate(self, key: str) -> None:
        if self.candidates[key] is not self.before.nodes.get(key):
            self.dropped.add(key)
        self.candidates[key] = self.before.nodes.get(key) if key in self.after.nodes else None

    def is_incoming(self, key: str) -> bool:
        """Whether a version that is not installed now is planned."""
        return self.after.nodes.get(key) not in (None, self.before.nodes.get(key))

    def incoming(self) -> list[Node]:
        before = self.before.nodes
        return [node for key, node in self.after.nodes.items() if before.get(key) is not node]

    def outgoing(self) -> list[Node]:
        if self.only_added:
            return []
        return [node for key, node in self.before.nodes.items() if key not in self.after.nodes]

    def wishes(self, node: Node) -> tuple[Clause, ...]:
        """The weak dependencies that apt is configured to follow."""
        recommends = node.recommends if self._recommends else ()
        return recommends + node.clauses("suggests") if self._suggests else recommends

    def is_worth_wishing(self, node: Node, clause: Clause) -> bool:
        """An upgrade does not bring in a recommendation that the installed version did without."""
        if (current := self.before.nodes.get(node.key)) is None:
            return True
        earlier = [old for old in self.wishes(current) if any(r.name == clause[0].name for r in old)]
        return not earlier or any(map(self.before.meets, earlier))

    def unmet(self, node: Node) -> list[Clause]:
        unmet = [clause for clause in node.depends if not self.after.meets(clause)]
        if unmet and self.system.dpkg.partial and self.before.nodes.get(node.key) is node:
            return [clause for clause in unmet if self.before.meets(clause)]
        return unmet

    def is_content(self, node: Node | None) -> bool:
        """Whether it has all that it needs and all that it recommends."""
        return node is None or (self.after.supports(node) and all(map(self.after.meets, self.wishes(node))))

    def is_broken(self, key: str) -> bool:
        node = self.after.nodes.get(key)
        return node is not None and bool(self.unmet(node) or any(self.after.clashes(node)))

    def broken(self) -> list[Node]:
        return [node for key, node in self.after.nodes.items() if self.is_broken(key)]

    def has_new_clash(self) -> bool:
        """All that can be wrong after dependencies were only added, each with success."""
        after, excluders = self.after, self._start.excluders
        for node in self.incoming():
            if node.excludes and any(after.clashes(node)):
                return True
            for name, _ in node.offers:
                if name in excluders and any(any(after.clashes(owner)) for owner in excluders[name]):
                    return True
        return False

    def keys_offering(self, name: str) -> tuple[str, ...]:
        keys = self.system.catalog.keys_offering(name)
        if installed := self.before.offered.get(name):
            return (*keys, *(node.key for _, node in installed if node.key not in keys))
        return keys

    def candidates_for(self, relation: Relation) -> list[Node]:
        found = []
        for key in self.keys_offering(relation.name):
            if (node := self.candidates[key]) and node.satisfies(relation):
                found.append(node)
        return found

    def versions_for(self, relation: Relation) -> list[Node]:
        """Every version that meets a relation, candidate or not."""
        nodes = (node for key in self.keys_offering(relation.name) for node in self.system.nodes(key))
        return [node for node in nodes if node.satisfies(relation)]

    def by_preference(
        self, relation: Relation, nodes: list[Node], latest_first: bool = True
    ) -> Iterator[Node]:
        """The providers of a name in the order apt tries them. Lazy, as breaking a tie scans the lists."""

        def rank(node: Node) -> tuple[bool, bool, bool, bool, bool, int]:
            return (
                node.key != relation.name,
                node.package.name != relation.name.partition(":")[0],
                not self.system.is_vital(node.key, ("essential",)),
                not self.system.is_vital(node.key),
                node.key != node.package.name,
                node.priority,
            )

        for _, group in groupby(sorted(nodes, key=rank), rank):
            tied = list(group)
            yield from sorted(tied, key=self.age, reverse=latest_first) if len(tied) > 1 else tied

    def age(self, node: Node) -> tuple[int, int]:
        return self.system.catalog.first_mention(node.package.name) or _NEVER_MENTIONED
