"""uv's rules for candidates, and a search that makes its choices.

uv decides one name at a time, in an order that its manual gives, and takes the best version that leaves a
solution. Any complete search in that order ends at the same versions. This one remembers each set of choices
that led nowhere, and goes back to the latest of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property

from imagegen.managers.python.formats.archives import normal_name, python_range, version_of
from imagegen.managers.python.formats.metadata import Metadata
from imagegen.managers.python.resolver.finder import Finder
from imagegen.managers.python.resolver.model import NO_EXTRAS, Candidate, Conflict, Key, Need, Node
from imagegen.managers.python.resolver.versions import (
    is_prerelease,
    is_yanked,
    names_prerelease,
    one_of_each_version,
)

_CONFLICTS_BEFORE_A_SWAP = 5
_MAX_CAUSES = 200
_OPERATORS = ("==", "===", ">=", "<=", "~=", "<", ">")


class UvFinder(Finder):
    def fits_python(self, requires_python: str) -> bool:
        """uv passes over an upper bound."""
        release = self.target.release
        for clause in python_range(requires_python):
            bound = version_of(clause.version.removesuffix(".*"))
            if clause.operator in (">=", ">", "~=", "==") and bound and release < bound:
                return False
        return True

    def obstacle(self, candidate: Candidate, metadata: Metadata) -> str | None:
        if candidate.archive and not metadata.doubt and normal_name(metadata.name) != candidate.name:
            return f"calls itself {metadata.name} in its metadata"
        if candidate.project and candidate.project.has_uv_sources:
            self.request.doubts.append(f"{candidate} names its own sources in tool.uv.sources")
        return None

    def expanded(self, need: Need) -> list[Need]:
        needs = [need]
        if need.name in self.overridden:
            needs = [replace(each, parent=need.parent) for each in self.overrides.get(need.name, ())]
        return [
            replace(each, extras=extras)
            for each in needs
            for extras in (NO_EXTRAS, *(frozenset([extra]) for extra in sorted(each.extras)))
        ]

    @cached_property
    def _direct(self) -> dict[str, list[Need]]:
        """What the user asks of each name. Only that lets in a pre-release, a yanked file or a URL."""
        direct = defaultdict(list)
        needs = [
            *self.roots,
            *(
                need
                for group in (self.constraints, self.overrides)
                for each in group.values()
                for need in each
            ),
        ]
        seen = set()
        for need in needs:
            direct[need.name].append(need)
            if (
                need.exactly
                and need.exactly.location
                and (node := Node(need.exactly, need.extras)) not in seen
            ):
                seen.add(node)
                needs += self._read_needs(node)
        return dict(direct)

    def matches(self, name: str, needs: Sequence[Need]) -> Iterator[Candidate]:
        return super().matches(name, [*needs, *(need for need in self._direct.get(name, ()) if need.exactly)])

    def allowed(self, name: str, needs: Sequence[Need]) -> Iterator[Candidate]:
        offers = self._by_strategy(name)
        return one_of_each_version(offer for offer in offers if all(need.admits(offer) for need in needs))

    def _by_strategy(self, name: str) -> list[Candidate]:
        request, direct, offers = self.request, self._direct.get(name, ()), self.offers(name)
        pins = {version_of(need.pin or "") for need in direct}
        offers = [offer for offer in offers if not is_yanked(offer) or offer.version in pins]
        if request.resolution == "lowest" or (
            request.resolution == "lowest-direct" and name in self.root_names
        ):
            offers.sort(key=lambda offer: offer.version or 0)
        if request.index_strategy == "unsafe-first-match":
            order = [source.url for source in self.sources(name)]
            offers.sort(key=lambda offer: order.index(offer.archive.source) if offer.archive else 0)
        mode = request.prereleases or "if-necessary-or-explicit"
        is_named = "explicit" in mode and names_prerelease(direct, _OPERATORS)
        falls_back = not request.tool.is_before("0.9")
        if mode == "allow" or (is_named and not falls_back):
            return offers
        finals = [offer for offer in offers if not is_prerelease(offer)]
        if falls_back and (is_named or "necessary" in mode):
            return finals + [offer for offer in offers if is_prerelease(offer)]
        archives = (archive for source in self.sources(name) for archive in source.page.archives)
        has_only_prereleases = all(archive.version.is_prerelease for archive in archives)
        return offers if "necessary" in mode and has_only_prereleases else finals


class _Urgency(IntEnum):
    NAMED = 0
    PINNED = 1
    OFTEN_REFUSED = 2
    USUAL = 3
    OFTEN_IN_THE_WAY = 4


class _Search:
    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._chosen: dict[Key, Node] = {}
        self._needs: dict[Key, list[Need]] = defaultdict(list)
        self._added: list[list[Need]] = []
        self._dead_ends: dict[Node, dict[frozenset[Node], list[Need]]] = defaultdict(dict)
        self._urgency: dict[str, tuple[_Urgency, int]] = {}
        self._refusals: Counter[str] = Counter()
        self._obstructions: Counter[str] = Counter()
        self._add(finder.roots)

    def run(self) -> list[Node]:
        while waiting := [key for key, needs in self._needs.items() if needs and key not in self._chosen]:
            self._decide(min(waiting, key=lambda key: (self._urgency[key[0]], bool(key[1]))))
        return list(self._chosen.values())

    def _notice(self, needs: Sequence[Need]) -> None:
        for need in needs:
            all_needs = (need, *self._finder.constraints.get(need.name, ()))
            urgency = _Urgency.PINNED if any(each.pin for each in all_needs) else _Urgency.USUAL
            urgency = _Urgency.NAMED if need.exactly and need.exactly.location else urgency
            old, position = self._urgency.setdefault(need.name, (urgency, len(self._urgency)))
            if urgency < min(old, _Urgency.USUAL):
                self._urgency[need.name] = urgency, position

    def _add(self, needs: list[Need]) -> None:
        self._notice(needs)
        self._added.append(needs)
        for need in needs:
            self._needs[need.key].append(need)

    def _undo(self, nodes: set[Node]) -> None:
        """Back to before the latest of these choices."""
        while True:
            for need in self._added.pop():
                self._needs[need.key].pop()
            if self._chosen.popitem()[1] in nodes:
                return

    def _decide(self, key: Key) -> None:
        blamed: set[Node] = set()
        causes: list[Need] = []
        needs = self._needs[key]
        for candidate in self._finder.matches(key[0], needs):
            node = Node(candidate, key[1])
            if (obstacle := self._known_dead_end(node) or self._clash(node)) is None:
                self._chosen[key] = node
                return self._add(self._finder.needs_of(node))
            blamed |= obstacle[0]
            causes += obstacle[1]
            if self._swaps(node, obstacle[0]):
                return None
        deciding = self._deciding(key[0], needs)
        blamed |= {need.parent for need in deciding if need.parent}
        causes = list(dict.fromkeys([*causes, *deciding]))[:_MAX_CAUSES]
        if not blamed:
            raise Conflict(causes)
        for node in blamed:
            self._dead_ends[node][frozenset(blamed - {node})] = causes
        return self._undo(blamed)

    def _known_dead_end(self, node: Node) -> tuple[frozenset[Node], list[Need]] | None:
        ends = self._dead_ends.get(node, {}).items()
        return next(
            (end for end in ends if all(self._chosen.get(other.key) == other for other in end[0])), None
        )

    def _clash(self, node: Node) -> tuple[frozenset[Node], list[Need]] | None:
        """The earlier choices that one of the node's needs cannot stand with."""
        needs = self._finder.needs_of(node)
        self._notice(needs)
        for need in needs:
            if need.key == node.key and not need.admits(node.candidate):
                return frozenset(), [need]
            if (other := self._chosen.get(need.key)) and not need.admits(other.candidate):
                return frozenset([other]), [need]
        return None

    def _deciding(self, name: str, needs: list[Need]) -> list[Need]:
        """The few needs that leave the same candidates as all of them. To blame more would waste tries."""
        kept, left = list(needs), set(self._finder.matches(name, needs))
        for need in reversed(needs):
            others = [other for other in kept if other is not need]
            if others and (
                not (need.specifier or need.exactly) or set(self._finder.matches(name, others)) == left
            ):
                kept = others
        return kept

    def _swaps(self, node: Node, obstacles: frozenset[Node]) -> bool:
        """A name that is refused again and again is decided before the one that stands in its way."""
        name, others = node.candidate.name, {other for other in obstacles if other.key[0] != node.key[0]}
        if not others or not self._clash(node):
            return False
        self._refusals[name] += 1
        if self._refusals[name] == _CONFLICTS_BEFORE_A_SWAP:
            self._move(name, _Urgency.OFTEN_REFUSED)
        for other in others:
            self._obstructions[other.key[0]] += 1
            if self._obstructions[other.key[0]] == _CONFLICTS_BEFORE_A_SWAP:
                self._move(other.key[0], _Urgency.OFTEN_IN_THE_WAY)
                self._undo({other})
                return True
        return False

    def _move(self, name: str, urgency: _Urgency) -> None:
        old, position = self._urgency[name]
        if old > _Urgency.PINNED:
            self._urgency[name] = urgency, position


def search(finder: Finder) -> list[Node]:
    return _Search(finder).run()
