"""A plan: the version that each package will have, what may still change, and the trail that led there."""

from itertools import filterfalse
from operator import itemgetter

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.formats.relations import Clause, Relation
from imagegen.managers.apt.solver.baseline import Need, start_of
from imagegen.managers.apt.solver.trail import Decision, Why

_NEW_VERSION = itemgetter(2)


class Plan:
    def __init__(self, system: AptSystem) -> None:
        config = system.config
        self.system = system
        self.start = start_of(system.policy, system.dpkg)
        self.outlooks = self.start.outlooks
        self.before = self.start.installed
        self.after = self.before.copy()
        self.trail: list[Decision] = []
        self.operands: set[str] = set()
        self.manual: set[str] = set()
        """What the command marks as installed by hand."""
        self.firm: set[str] = set()
        self.banned: set[str] = set()
        """Those of the firm that are to be absent."""
        self.turned_away: set[str] = set()
        """Rule 111: written off before they entered the plan."""
        self.underway: set[str] = set()
        """Rule 19: being brought in, and safe from what that brings in."""
        self.holds = frozenset() if config.flag("APT::Ignore-Hold") else system.dpkg.holds
        self.follows_recommends = config.flag("APT::Install-Recommends", True)
        self.follows_suggests = config.flag("APT::Install-Suggests")
        self.is_approximate = False
        """Whether apt may reach the same verdict with other packages."""
        self.chosen: dict[str, PackageVersion] = {}
        """Rule 5: the candidates that the command line sets."""
        self.recast: set[str] = set()
        """The names for which the baseline's choices no longer hold."""
        self.supplied: set[PackageVersion] = set()
        """Versions whose every Depends was met, unless a decision on the trail has taken it away."""
        self.peaceful: set[PackageVersion] = set()
        """Versions whose clashes hit nothing that the plan could come to hold."""
        self._candidates: dict[str, PackageVersion | None] = {}
        self._unnoticed: dict[str, list[tuple[int, PackageVersion | None]]] = {}
        """Each candidate that was written off, and how long the trail was then."""
        self._broken = list(self.start.broken)
        self._examined = 0

    def candidate(self, key: str) -> PackageVersion | None:
        return self._candidates[key] if key in self._candidates else self.start.candidates[key]

    def has_usual_candidates(self) -> bool:
        """Nothing has been given another candidate, written off or banned."""
        return not (self._candidates or self._unnoticed or self.turned_away or self.banned)

    def first_candidate(self, key: str) -> PackageVersion | None:
        """Even if it has been written off since."""
        return self.chosen.get(key) or self.start.candidates[key]

    def seeming_candidate(self, key: str, name: str) -> PackageVersion | None:
        """Rule 98: a relation to a name misses a write-off until the plan changes for that name."""
        for moment, former in self._unnoticed.get(key, ()):
            since = (node for _, old, new, _, _ in self.trail[moment:] for node in (old, new))
            if not any(node and name in dict(node.offers) for node in since):
                return former
        return self.candidate(key)

    def seeming_choices(self, relation: Relation) -> list[PackageVersion]:
        keys = self.start.keys_offering[relation.name]
        nodes = (self.seeming_candidate(key, relation.name) for key in keys)
        return [node for node in nodes if node and node.satisfies(relation)]

    def notice(self, key: str) -> None:
        self._unnoticed.pop(key, None)

    def choose(self, key: str, node: PackageVersion | None) -> None:
        """Rule 5."""
        self._set_candidate(key, node)
        if node:
            self.chosen[key] = node

    def write_off(self, key: str) -> None:
        """Rules 17 and 26."""
        self._withdraw(key, leaving=self.before.nodes.get(key))

    def strike(self, key: str) -> None:
        """Rule 108: what a firm package removes is firmly absent, and has no candidate."""
        self._withdraw(key, leaving=None)
        self.ban(key)

    def _withdraw(self, key: str, leaving: PackageVersion | None) -> None:
        self._unnoticed.setdefault(key, []).append((len(self.trail), self.candidate(key)))
        self._set_candidate(key, leaving)

    def _set_candidate(self, key: str, node: PackageVersion | None) -> None:
        if (old := self.candidate(key)) is not node:
            self._candidates[key] = node
            self._recast(old, node)

    def _recast(self, *nodes: PackageVersion | None) -> None:
        self.recast.update(name for node in nodes if node for name, _ in node.offers)

    def choices(self, need: Need) -> list[PackageVersion]:
        if not self.recast.isdisjoint(need.names):
            return self.start.choices(need.clause, self.candidate)
        return need.choices

    def wishes(self, node: PackageVersion) -> tuple[Clause, ...]:
        """Rule 30: the clauses that apt follows but can do without."""
        recommends = node.recommends if self.follows_recommends else ()
        return recommends + node.suggests if self.follows_suggests else recommends

    def wishes_to_follow(self, node: PackageVersion) -> tuple[Need, ...]:
        needs = self.outlooks[node].recommends if self.follows_recommends else ()
        if self.follows_suggests:
            needs += tuple(self.start.needs[each] for each in self.start.worth_following(node, "suggests"))
        return needs

    def put(
        self, key: str, node: PackageVersion | None, why: Why, cause: PackageVersion | None = None
    ) -> None:
        """Whatever the rules allow. `move`, `put_back` and `remove` ask them first."""
        if (old := self.after.nodes.get(key)) is not node:
            self.trail.append((key, old, node, why, cause))
            self.after.put(key, node)
            if old:
                self.supplied.discard(old)

    def ban(self, key: str) -> None:
        self.firm.add(key)
        self.banned.add(key)
        self._recast(self.candidate(key), self.before.nodes.get(key))

    def is_held(self, key: str) -> bool:
        """Rule 37."""
        return key in self.holds and key not in self.operands

    def is_fixed(self, key: str) -> bool:
        return key in self.firm or key in self.underway

    def may_move(self, node: PackageVersion) -> bool:
        key = node.key
        if key in self.firm or key in self.underway or key in self.holds:
            return node in self.after.members
        return not node.twins or node in self.after.members or not self.is_out_of_step(node)

    def is_out_of_step(self, node: PackageVersion) -> bool:
        """Rule 84."""
        if not node.is_coinstallable or node.key in self.before.nodes:
            return False
        twins = (self.candidate(key) for key in node.twins if key in self.before.nodes)
        return any(twin and twin.is_coinstallable and twin.version != node.version for twin in twins)

    def may_remove(self, key: str) -> bool:
        if key not in self.after.nodes:
            return True
        if self.is_fixed(key) or key in self.holds:
            return False
        return not (
            self.system.has_apt(generations.SPARES_ESSENTIAL) and self.system.is_vital(key)
        )  # Rule 38.

    def move(self, key: str, why: Why, cause: PackageVersion | None = None) -> bool:
        node = self.candidate(key)
        if node is None or not self.may_move(node):
            return False
        self.put(key, node, why, cause)
        if key in self._unnoticed and self.is_wanting(key):
            self.notice(key)  # Rule 98.
        return True

    def put_back(self, key: str, why: Why, cause: PackageVersion | None = None) -> bool:
        if self.is_changed(key) and self.is_fixed(key):
            return False
        self.put(key, self.before.nodes.get(key), why, cause)
        return True

    def remove(self, key: str, why: Why, cause: PackageVersion | None = None) -> bool:
        if not self.may_remove(key):
            return False
        self.put(key, None, why, cause)
        return True

    def is_changed(self, key: str) -> bool:
        return self.after.nodes.get(key) is not self.before.nodes.get(key)

    def is_incoming(self, key: str) -> bool:
        return key in self.after.nodes and self.is_changed(key)

    def incoming(self) -> list[PackageVersion]:
        return list(filterfalse(self.before.members.__contains__, self.after.nodes.values()))

    def outgoing(self) -> list[PackageVersion]:
        left = [node for node in self.before.members - self.after.members if node.key not in self.after.nodes]
        return sorted(left, key=lambda node: node.key)

    def unmet(self, node: PackageVersion) -> list[Clause]:
        return self.after.lacks(self.start.depends_of(node))

    def is_broken(self, key: str) -> bool:
        node = self.after.nodes.get(key)
        return node is not None and bool(self.unmet(node) or any(self.after.clashes(node)))

    def is_wanting(self, key: str) -> bool:
        """Broken, or with an unmet Recommends: what rules 10, 34, 69 and 74 ask."""
        node = self.after.nodes.get(key)
        return node is not None and (bool(self.after.lacks(self.wishes(node))) or self.is_broken(key))

    def broken(self) -> list[PackageVersion]:
        """Looks only at what the decisions since the last call can have broken."""
        if self._examined < len(self.trail):
            suspects = self._suspects(self.trail[self._examined :])
            self._broken = [node for node in suspects if self.is_broken(node.key)]
            self._examined = len(self.trail)
        return self._broken

    def _suspects(self, decisions: list[Decision]) -> list[PackageVersion]:
        lost: set[str] = set()
        raised: set[str] = set()
        for old, new in [(old, new) for _, old, new, _, _ in decisions if old]:
            later = dict(new.offers) if new else {}
            for name, order in old.offers:
                (raised if name in later and later[name] >= order else lost).add(name)
        members, offered = self.after.members, self.after.offered.keys()
        unsure = set(map(_NEW_VERSION, decisions)).difference(self.supplied).union(self._broken)
        if lost:
            unsure.update([node for node in members if not lost.isdisjoint(node.needed_names)])
        if raised:
            unsure.update([node for node in members if not raised.isdisjoint(node.capped_names)])
        for node in members - self.peaceful:
            if not offered.isdisjoint(node.excluded_names) and any(self.after.clashes(node)):
                unsure.add(node)
        return list(filter(unsure.__contains__, self.after.nodes.values()))
