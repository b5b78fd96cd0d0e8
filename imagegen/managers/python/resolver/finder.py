"""Which candidates meet some needs, and what a candidate needs in turn. pip and uv each add their rules."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence

from packaging.requirements import Requirement
from packaging.version import Version

from imagegen.managers.python.command.request import Request, Wanted, covers
from imagegen.managers.python.command.requirements import local_or_url
from imagegen.managers.python.errors import Undecided
from imagegen.managers.python.formats.archives import Archive, normal_name, version_of
from imagegen.managers.python.formats.installed import Inventory
from imagegen.managers.python.formats.metadata import Metadata, lenient_requirement
from imagegen.managers.python.formats.target import Target
from imagegen.managers.python.resolver.model import NO_EXTRAS, Candidate, Key, Need, Node
from imagegen.managers.python.resolver.shelf import Shelf, Source
from imagegen.managers.python.resolver.versions import can_be_met
from imagegen.net.parallel import parallel_map

MAX_TRIES = 20_000
MAX_CANDIDATES_READ = 2_000
IMPOSSIBLE = "<impossible>"


class Finder(ABC):
    """With `is_hopeful`, all that is in doubt goes the user's way, so that a conflict is a proof."""

    def __init__(
        self, request: Request, target: Target, inventory: Inventory, shelf: Shelf, is_hopeful: bool = False
    ) -> None:
        self.request = request
        self.target = target
        self.inventory = inventory
        self.shelf = shelf
        self.is_hopeful = is_hopeful
        self.consulted: dict[str, list[Source]] = {}
        self.first_need: dict[str, Need] = {}
        """For each name, the need that brought it in."""
        self._offers: dict[str, list[Candidate]] = {}
        self._installed: dict[str, Candidate] = {}
        self._supposed: dict[tuple[str, Version | None], Candidate] = {}
        self._needs: dict[Node, list[Need]] = {}
        self._tries = 0
        self.overridden = {each.name for each in request.overrides}
        self.overrides = self._by_name(request.overrides)
        self.constraints = self._by_name(request.constraints)
        self.roots = [need for root in self._written(request.wanted) for need in self.expanded(root)]
        self.root_names = {need.name for need in self.roots}
        for need in self.roots:
            self.first_need.setdefault(need.name, need)

    @abstractmethod
    def allowed(self, name: str, needs: Sequence[Need]) -> Iterator[Candidate]:
        """The offers that meet the needs, one of each version, in the order in which they are tried."""

    @abstractmethod
    def fits_python(self, requires_python: str) -> bool: ...

    @abstractmethod
    def obstacle(self, candidate: Candidate, metadata: Metadata) -> str | None:
        """What in its metadata makes the tool pass a candidate over."""

    @abstractmethod
    def expanded(self, need: Need) -> list[Need]:
        """The needs that the tool makes of one requirement."""

    def _by_name(self, wanted: Sequence[Wanted]) -> dict[str, list[Need]]:
        grouped = defaultdict(list)
        for need in self._written(wanted):
            grouped[need.name].append(need)
        return dict(grouped)

    def _written(self, wanted: Sequence[Wanted]) -> Iterator[Need]:
        for each in wanted:
            if self.target.accepts(each.marker) or (
                wanted is self.request.wanted and each.name in self.overridden
            ):
                self.shelf.spellings.update(re.findall(r"^[\w.-]+", each.text))
                named = self.shelf.named(each, self.target) if each.location else None
                if each.doubt and wanted is self.request.wanted:
                    named = self._suppose(each.name, None, each.doubt)
                yield Need(
                    named.name if named else each.name, each.extras, each.specifier, named, wanted=each
                )

    def sources(self, name: str) -> list[Source]:
        if name not in self.consulted:
            more = self.inventory.unlisted_from if self.is_hopeful else ()
            self.consulted[name] = self.shelf.sources(name, self.request, self.target, more)
        return self.consulted[name]

    def is_usable(self, archive: Archive) -> bool:
        return (
            archive.rank(self.target.ranks) is not None
            and self.request.allows(archive.name, archive.is_wheel)
            and self.fits_python(archive.link.requires_python)
        )

    def offers(self, name: str) -> list[Candidate]:
        """Every file that could be installed: the newest version first, and of one version the best file."""
        if name in self._offers:
            return self._offers[name]
        sources, ranks = self.sources(name), self.target.ranks
        archives = [
            archive for source in sources for archive in source.page.archives if self.is_usable(archive)
        ]
        archives.sort(key=lambda archive: (archive.rank(ranks), -archive.build))
        offers = [Candidate(name, archive.version, archive) for archive in archives]
        for row in (row for source in sources if source.table for row in source.table.rows):
            metadata = Metadata(
                name,
                str(row.version),
                row.requires,
                doubt=f"the table has {name} {row.version}, but not all that it requires",
            )
            offers.append(Candidate(name, row.version, metadata=metadata, is_from_table=True))
        offers.sort(key=lambda offer: offer.version or Version("0"), reverse=True)
        return self._offers.setdefault(name, offers)

    def installed(self, name: str) -> Candidate | None:
        if (found := self.inventory.packages.get(name)) is None or self.request.ignore_installed:
            return None
        return self._installed.setdefault(
            name, Candidate(name, found.version, installed=found, metadata=found.metadata)
        )

    def in_order(self, name: str, needs: Sequence[Need]) -> Iterator[Candidate]:
        """The installed package comes first, or where its version belongs if it is to be upgraded."""
        request, installed = self.request, self.installed(name)
        if (
            not installed
            or covers(request.reinstall, name)
            or not all(need.admits(installed) for need in needs)
        ):
            yield from self.allowed(name, needs)
            return
        is_waiting = covers(request.upgrade, name) or (
            ":wanted:" in request.upgrade and name in self.root_names
        )
        if not is_waiting:
            yield installed
        for offer in self.allowed(name, needs):
            mine, theirs = installed.version, offer.version
            is_passed = (
                mine and theirs and (mine >= theirs if request.resolution == "highest" else mine == theirs)
            )
            if is_waiting and is_passed:
                is_waiting = False
                yield installed
            if mine != theirs:
                yield offer
        # What an index that was not read has may be newer.
        if is_waiting and not any(source.page.error for source in self.sources(name)):
            yield installed

    def matches(self, name: str, needs: Sequence[Need]) -> Iterator[Candidate]:
        if name == IMPOSSIBLE:
            return
        needs = [*needs, *self.constraints.get(name, ())]
        if named := next((need.exactly for need in needs if need.exactly), None):
            yield from [named] if all(need.admits(named) for need in needs) else []
            return
        is_offered = False
        for candidate in self.in_order(name, needs):
            is_offered = True
            yield candidate
        yield from self._unseen(name, needs, is_offered)

    def _unseen(self, name: str, needs: Sequence[Need], is_offered: bool) -> Iterator[Candidate]:
        """Stands for what an unread index may have, or an unread step may have installed."""
        pins = [pin for need in needs if (pin := version_of(need.pin or ""))]
        pin = max(pins, default=None)
        if (pin and is_offered) or not can_be_met(need.specifier for need in needs):
            return
        unread = [
            source.page.error.finding.message
            for source in self.sources(name)
            if source.page.error and not (source.table and pin and source.table.lacks(pin))
        ]
        if self.is_hopeful:
            unread += [*self.request.doubts, *self.shelf.around.possible_settings]
            is_hidden = any(not source.page.exists for source in self.sources(name))
            unread += self.shelf.around.logins if is_hidden else []
            unread += (
                [self.inventory.doubt] if self.inventory.doubt and not self.request.ignore_installed else []
            )
        if unread:
            yield self._suppose(name, pin, unread[0])

    def _suppose(self, name: str, version: Version | None, reason: str) -> Candidate:
        supposed = Candidate(name, version, metadata=Metadata(name, doubt=reason), is_supposed=True)
        return self._supposed.setdefault((name, version), supposed)

    def needs_of(self, node: Node) -> list[Need]:
        self._tries += 1
        if self._tries > MAX_TRIES or len(self._needs) > MAX_CANDIDATES_READ:
            limit = f"{MAX_TRIES:,} tries" if self._tries > MAX_TRIES else f"{MAX_CANDIDATES_READ:,} versions"
            raise Undecided(
                f"the check gave up the resolution after {limit}", "pin the versions more narrowly"
            )
        if node not in self._needs:
            self._needs[node] = list(self._read_needs(node))
            for need in self._needs[node]:
                self.first_need.setdefault(need.name, need)
        return self._needs[node]

    def _read_needs(self, node: Node) -> Iterator[Need]:
        candidate = node.candidate
        metadata = self.shelf.metadata(candidate)
        if not candidate.installed and not self.fits_python(metadata.requires_python):
            unfit = f"requires Python {metadata.requires_python}, and this is Python {self.target.python}"
            yield Need(IMPOSSIBLE, parent=node, obstacle=unfit)
        elif obstacle := self.obstacle(candidate, metadata):
            yield Need(IMPOSSIBLE, parent=node, obstacle=obstacle)
        if node.extras:
            yield Need(candidate.name, exactly=candidate, parent=node)
        if not self.request.no_deps and not (
            self.is_hopeful and metadata.doubt and not candidate.is_from_table
        ):
            for need in self._required(node, metadata):
                yield from self.expanded(need)

    def provided(self, extras: frozenset[str], metadata: Metadata) -> frozenset[str]:
        return extras

    def _required(self, node: Node, metadata: Metadata) -> Iterator[Need]:
        candidate = node.candidate
        extras = (self.provided(node.extras, metadata) if node.extras else NO_EXTRAS) or [""]
        for text in metadata.requires:
            if not node.extras and "extra ==" in text and " or " not in text:
                continue  # Most lines are for extras, and parsing is slow.
            found = lenient_requirement(text)
            if found is None or not any(self._applies(found, extra) for extra in extras):
                continue
            name, wanted_extras = normal_name(found.name), frozenset(map(normal_name, found.extras))
            self.shelf.spellings.add(found.name)
            place = candidate.project.place_of(text) if candidate.project else self.shelf.around.place
            written = Wanted(text, place, name, wanted_extras, found.specifier, is_in_file=True)
            named = None
            if found.url and not candidate.installed:
                named = self.shelf.named(
                    written._replace(location=local_or_url(found.url, self.shelf.around)), self.target
                )
            yield Need(
                name, wanted_extras, found.specifier, named, node, written if candidate.project else None
            )

    def _applies(self, requirement: Requirement, extra: str) -> bool:
        """An override takes the place of a requirement's marker too, but for the extra that it is under."""
        if normal_name(requirement.name) not in self.overridden:
            return self.target.accepts(requirement.marker, extra)
        under = re.findall(r'extra == "(.*?)"', str(requirement.marker))
        return not under or extra in under

    def fetch_ahead(self) -> None:
        """Reads, side by side, the pages and the metadata that a resolution with no conflict will ask for."""

        def read(need: Need) -> list[Need]:
            candidate = next(self.matches(need.name, [need]), None)
            return list(self._read_needs(Node(candidate, need.extras))) if candidate else []

        seen, level = set[Key](), self.roots
        while level := list({need.key: need for need in reversed(level) if need.key not in seen}.values()):
            seen.update(need.key for need in level)
            level = [need for needs in parallel_map(read, reversed(level)) for need in needs]
            if len(seen) > MAX_CANDIDATES_READ:
                return

    def chain(self, need: Need) -> list[Need]:
        """From what the user wrote down to this need."""
        chain = [need]
        while (parent := chain[0].parent) and (above := self.first_need[parent.candidate.name]) not in chain:
            chain.insert(0, above)
        return chain
