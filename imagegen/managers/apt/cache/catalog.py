"""Everything that a set of package lists offers, looked up by name and remembered."""

from functools import cached_property, lru_cache

from imagegen.managers.apt.cache.package_version import Architectures
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package

Listing = tuple[Package, PackageList]


class Catalog:
    def __init__(self, lists: tuple[PackageList, ...], architectures: Architectures) -> None:
        self.lists = lists
        self.architectures = architectures
        self._listings: dict[str, list[Listing]] = {}
        self._keys: dict[str, tuple[str, ...]] = {}
        self._mentions: dict[str, tuple[int, int] | None] = {}
        self._keys_with: dict[tuple[str, str], list[str]] = {}

    def listings(self, key: str) -> list[Listing]:
        """Every stanza for a package, in the order of the sources."""
        if (found := self._listings.get(key)) is None:
            name, native = key.partition(":")[0], self.architectures.native
            found = [
                (package, source)
                for source in self.lists
                for package in source.index.find(name)
                if package.key(native) == key and package.version and self._is_usable(package)
            ] or [(Package({"package": key}), source) for source in self.lists if key in source.present][:1]
            found = self._listings.setdefault(key, found)
        return found

    def keys_offering(self, name: str) -> tuple[str, ...]:
        """The packages of which some version may answer to a name in a relation; the real one first."""
        if (keys := self._keys.get(name)) is None:
            bare, architectures = name.partition(":")[0], self.architectures
            own = [architectures.key(bare, architecture) for architecture in architectures.all]
            own.sort(key=lambda key: key != name)
            providing = [
                package.key(architectures.native)
                for source in self.lists
                for package in source.index.providers(bare)
                if self._is_usable(package)
            ]
            keys = self._keys[name] = tuple(dict.fromkeys([*filter(self.listings, own), *providing[::-1]]))
        return keys

    def first_mention(self, name: str) -> tuple[int, int] | None:
        """When apt learns of a name, as a list's number and a rank in it. It breaks ties by that order."""
        for number, source in enumerate(self.lists):
            if (rank := source.index.first_mention(name)) is not None:
                return number, rank
        return None

    def first_mention_of_key(self, key: str) -> tuple[int, int] | None:
        """Rule 106: apt learns of a name anew for each architecture."""
        if not self.architectures.foreign:
            return self.first_mention(key)
        if key not in self._mentions:
            name, _, foreign = key.partition(":")
            architecture = foreign or self.architectures.native
            ranks = enumerate(
                s.index.first_mention_in(architecture, name, is_native=not foreign) for s in self.lists
            )
            self._mentions[key] = next(((number, rank) for number, rank in ranks if rank is not None), None)
        return self._mentions[key]

    @cached_property
    def names(self) -> frozenset[str]:
        """The names of real packages, of whatever architecture."""
        return frozenset(name for source in self.lists for name in (*source.index.names(), *source.present))

    @cached_property
    def mentioned_names(self) -> frozenset[str]:
        return frozenset(name for source in self.lists for name in source.index.mentioned_names())

    def names_containing(self, text: str) -> list[str]:
        """Of real packages, or only mentioned."""
        lines, found = self._name_lines, []
        at = lines.find(text)
        while 0 <= at < len(lines):
            end = lines.index("\n", at)
            found.append(lines[lines.rfind("\n", 0, at) + 1 : end])
            at = lines.find(text, end + 1)
        return found

    @cached_property
    def _name_lines(self) -> str:
        return "".join(f"{name}\n" for name in self.names | self.mentioned_names).lower()

    def keys_with(self, field: str, value: str) -> list[str]:
        if (keys := self._keys_with.get((field, value))) is None:
            packages = (package for source in self.lists for package in source.index.with_field(field, value))
            usable = (package.key(self.architectures.native) for package in filter(self._is_usable, packages))
            keys = self._keys_with[field, value] = list(dict.fromkeys(usable))
        return keys

    def _is_usable(self, package: Package) -> bool:
        return package.architecture == "all" or package.architecture in self.architectures.all


catalog_of = lru_cache(maxsize=64)(Catalog)
