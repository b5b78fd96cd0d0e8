"""What a system offers before any command changes it. Worked out on demand, and shared between cells."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

from imagegen.managers.apt.cache.package_version import Architectures, PackageVersion
from imagegen.managers.apt.cache.policy import Policy
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.result import Change
from imagegen.managers.apt.formats.relations import Clause, Relation
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.solver.orders import best_first
from imagegen.managers.apt.solver.selection import Selection

K = TypeVar("K")
V = TypeVar("V")
_SYSTEMS_HANDED_ON = 16
_whole_systems: dict[tuple[Architectures, DpkgState], Selection] = {}


class Memo(dict[K, V]):
    """A hit costs one dictionary lookup, which is what the solver's inner loops can afford."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        value = self[key] = self._compute(key)
        return value


@dataclass(slots=True)
class Need:
    """A clause, with what can meet it for as long as no command changes a candidate."""

    clause: Clause
    choices: list[PackageVersion]
    meeting: frozenset[PackageVersion]
    """The choices, and the installed versions that meet it."""
    only_key: str | None
    """The package of that one version, if there is just one."""
    names: frozenset[str]


@dataclass(slots=True)
class Outlook:
    """What bringing a version in will take."""

    depends: tuple[Need, ...]
    recommends: tuple[Need, ...]
    is_clear: bool
    """Every Depends has a choice, and no clash hits a candidate or an installed version."""


class Baseline:
    def __init__(self, policy: Policy, dpkg: DpkgState) -> None:
        architectures = policy.catalog.architectures
        self._system = AptSystem(architectures.native, architectures.foreign, dpkg, policy.catalog.lists)
        self._policy = policy
        self._dpkg = dpkg
        self._node = architectures.node
        handed_on = _whole_systems.get((architectures, dpkg))
        self.installed = handed_on or Selection(map(self._node, dpkg.installed.values()))
        self._is_known_whole = handed_on is not None
        self.candidates = Memo(self._candidate)
        self.keys_offering = Memo(self._keys_offering)
        self.needs = Memo(self._need)
        self.outlooks = Memo(self._outlook)
        self.changes = Memo(self._change)

    @cached_property
    def broken(self) -> list[PackageVersion]:
        """A partial status leaves packages out, so what it seems to lack proves nothing."""
        nodes = [] if self._dpkg.partial or self._is_known_whole else self.installed.nodes.values()
        return [node for node in nodes if not self.installed.supports(node)]

    @cached_property
    def movable_by_source(self) -> dict[str, list[str]]:
        """The installed packages that have another version, by the source of that version."""
        groups: dict[str, list[str]] = {}
        for key, installed in self._dpkg.installed.items():
            offers = self._policy.offers(key, installed)
            if len(offers) > 1:
                for source in {offer.package.source for offer in offers if offer.package is not installed}:
                    groups.setdefault(source, []).append(key)
        return groups

    @cached_property
    def tied_to(self) -> dict[str, list[PackageVersion]]:
        """The installed packages that need or recommend certain versions of each name."""
        groups: dict[str, list[PackageVersion]] = {}
        for node in self.installed.nodes.values():
            for name in node.versioned_names:
                groups.setdefault(name, []).append(node)
        return groups

    def depends_of(self, node: PackageVersion) -> tuple[Clause, ...]:
        """Under a partial status, an installed package is taken to have what it seems to lack."""
        if self._dpkg.partial and node in self.installed.members:
            return tuple(filter(self.installed.meets, node.depends))
        return node.depends

    def versions_for(self, relation: Relation) -> list[PackageVersion]:
        """Every version that meets a relation, candidate or not."""
        keys, installed = self.keys_offering[relation.name], self._dpkg.installed
        offers = (offer for key in keys for offer in self._policy.offers(key, installed.get(key)))
        return [node for offer in offers if (node := self._node(offer.package)).satisfies(relation)]

    def choices(
        self, clause: Clause, candidate_of: Callable[[str], PackageVersion | None]
    ) -> list[PackageVersion]:
        """Rules 14 and 23: the candidates that meet a clause, in the order in which they are tried."""
        found: list[PackageVersion] = []
        for relation in clause:
            candidates = map(candidate_of, self.keys_offering[relation.name])
            fitting = [node for node in candidates if node and node.satisfies(relation)]
            found += best_first(self._system, relation.name, fitting)
        if len(found) < 2:
            return found
        return sorted(dict.fromkeys(found), key=lambda node: node.key not in self._dpkg.installed)  # Rule 15.

    def worth_following(self, node: PackageVersion, field: str) -> Iterable[Clause]:
        """Rules 31 and 32: an upgrade does not bring back a recommendation that the system did without."""
        wishes: tuple[Clause, ...] = getattr(node, field)
        if (current := self.installed.nodes.get(node.key)) is None:
            return wishes
        earlier = {each.name: clause for clause in getattr(current, field)[::-1] for each in clause}
        return [
            clause
            for clause in wishes
            if clause[0].name not in earlier or self.installed.meets(earlier[clause[0].name])
        ]

    def _candidate(self, key: str) -> PackageVersion | None:
        package = self._policy.candidate(key, self._dpkg.installed.get(key))
        return self._node(package) if package else None

    def _keys_offering(self, name: str) -> tuple[str, ...]:
        keys = self._policy.catalog.keys_offering(name)
        if installed := self.installed.offered.get(name):
            return (*keys, *(node.key for _, node in installed if node.key not in keys))
        return keys

    def _need(self, clause: Clause) -> Need:
        choices = self.choices(clause, self.candidates.__getitem__)
        meeting = frozenset(choices).union(*map(self.installed.matches, clause))
        only_key = next(iter(meeting)).key if len(meeting) == 1 else None
        return Need(clause, choices, meeting, only_key, frozenset([each.name for each in clause]))

    def _outlook(self, node: PackageVersion) -> Outlook:
        need_of = self.needs.__getitem__
        depends = tuple(map(need_of, self.depends_of(node)))
        may_clash = bool(node.excludes) and any(
            other and other.is_excluded_by(node, relation)
            for relation in node.excludes
            for key in self.keys_offering[relation.name]
            for other in (self.candidates[key], self.installed.nodes.get(key))
        )
        recommends = tuple(map(need_of, self.worth_following(node, "recommends")))
        return Outlook(depends, recommends, not may_clash and all(need.choices for need in depends))

    def _change(self, node: PackageVersion) -> Change:
        previous = self._dpkg.installed.get(node.key)
        lists = self._policy.lists_with(node, previous)
        return Change(node.key, node.package, lists[0] if lists and lists[-1].uri else None, previous)


def hand_on(architectures: Architectures, dpkg: DpkgState, packages: Selection) -> None:
    """Tell the next command what a whole plan left installed, so that it need not work that out again."""
    if len(_whole_systems) >= _SYSTEMS_HANDED_ON:
        _whole_systems.clear()
    _whole_systems[architectures, dpkg] = packages


start_of = lru_cache(maxsize=32)(Baseline)
