"""The priority of each version, and so the candidate: the only new version that apt will consider."""

from functools import lru_cache
from typing import NamedTuple

from imagegen.managers.apt.cache.catalog import Catalog
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.preferences import NEVER, Pin, release_matches
from imagegen.managers.apt.formats.version import version_key

_STATUS = PackageList(PackageIndex(b""), "", suite="now", component="now")
_INSTALLED, _DEFAULT, _TARGET, _DOWNGRADES = 100, 500, 990, 1000


class Offer(NamedTuple):
    package: Package
    """For the installed version, the installed package."""
    priority: int
    lists: tuple[PackageList, ...]
    """Empty for a version that is only installed."""


class Policy:
    def __init__(self, catalog: Catalog, pins: tuple[Pin, ...], target_release: str) -> None:
        self.catalog = catalog
        self._general = [pin for pin in pins if not pin.packages]
        self._specific = [pin for pin in pins if pin.packages]
        self._target_release = target_release
        self._priorities = {source: self._list_priority(source) for source in (*catalog.lists, _STATUS)}
        self._offers: dict[tuple[str, Package | None], list[Offer]] = {}

    def offers(self, key: str, installed: Package | None) -> list[Offer]:
        """Each version once, newest first."""
        if (offers := self._offers.get((key, installed))) is None:
            offers = self._offers[key, installed] = self._rate(key, installed)
        return offers

    def candidate(self, key: str, installed: Package | None) -> Package | None:
        best, best_priority, is_downgrade = None, 0, False
        for package, priority, _ in self.offers(key, installed):
            if priority > best_priority and (priority >= _DOWNGRADES or not is_downgrade):
                best, best_priority = package, priority
            is_downgrade = is_downgrade or package is installed
        return best

    def lists_with(self, node: PackageVersion, installed: Package | None) -> tuple[PackageList, ...]:
        offers = self.offers(node.key, installed)
        return next((offer.lists for offer in offers if offer.package is node.package), ())

    def _rate(self, key: str, installed: Package | None) -> list[Offer]:
        if len(listings := self.catalog.listings(key)) == 1 and not (installed or self._specific):
            ((package, source),) = listings  # Most names, which need no grouping and no sorting.
            return [Offer(package, self._priorities[source], (source,))]
        by_version: dict[str, dict[PackageList, Package]] = {}
        for package, source in listings:
            # A version that is unknown on either side cannot be told from the installed one.
            version = installed.version if installed and not package.version else package.version
            by_version.setdefault(version, {}).setdefault(source, package)
        if installed:
            by_version.setdefault(installed.version, {})[_STATUS] = installed
        offers = []
        for version in sorted(by_version, key=version_key, reverse=True):
            listed = by_version[version]
            best = max(listed, key=self._priorities.__getitem__)
            package = listed.get(_STATUS) or listed[best]
            priority = self._pinned_priority(package, tuple(listed)) or self._priorities[best]
            offers.append(Offer(package, priority, tuple(s for s in listed if s is not _STATUS)))
        return offers

    def _pinned_priority(self, package: Package, lists: tuple[PackageList, ...]) -> int | None:
        for pin in self._specific:
            if pin.names(package, self.catalog.architectures.native):
                allowed = tuple(source for source in lists if self._priorities[source] != NEVER)
                if allowed and pin.covers_version(package.version, allowed):
                    return pin.priority
        return None

    def _list_priority(self, source: PackageList) -> int:
        matching = [pin.priority for pin in self._general if pin.covers_list(source)]
        if NEVER in matching:
            return NEVER
        if self._target_release and release_matches(self._target_release, source):
            return _TARGET
        if matching:
            return matching[0]
        if source is _STATUS or source.but_automatic_upgrades:
            return _INSTALLED
        return 1 if source.not_automatic else _DEFAULT


policy_of = lru_cache(maxsize=64)(Policy)
