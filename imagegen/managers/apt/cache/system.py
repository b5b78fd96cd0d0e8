"""Everything that apt knows on one system."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.catalog import Catalog, catalog_of
from imagegen.managers.apt.cache.package_version import Architectures, PackageVersion, architectures_of
from imagegen.managers.apt.cache.policy import Offer, Policy, policy_of
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.preferences import Pin, release_matches
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.formats.version import version_key


@dataclass(frozen=True)
class AptSystem:
    """Cheap to make: what is costly is shared by all systems with the same lists."""

    architecture: str
    foreign_architectures: tuple[str, ...] = ()
    dpkg: DpkgState = field(default_factory=DpkgState)
    lists: tuple[PackageList, ...] = ()
    preferences: tuple[Pin, ...] = ()
    config: Config = field(default_factory=Config)

    @cached_property
    def architectures(self) -> Architectures:
        return architectures_of(self.architecture, self.foreign_architectures)

    @cached_property
    def catalog(self) -> Catalog:
        return catalog_of(self.lists, self.architectures)

    @cached_property
    def policy(self) -> Policy:
        return policy_of(self.catalog, self.preferences, self.config.get("APT::Default-Release"))

    @property
    def is_partial(self) -> bool:
        """Whether a package or a version that is not listed may exist all the same."""
        return any(source.partial for source in self.lists)

    @property
    def apt_version(self) -> str:
        return self.dpkg.apt_version or generations.ASSUMED

    def has_apt(self, version: str) -> bool:
        """Whether its apt is this version or a later one."""
        return version_key(self.apt_version) >= version_key(version)

    def versions(self, name: str) -> list[Offer]:
        """Newest first."""
        return self.policy.offers(name, self.dpkg.installed.get(name))

    def candidate(self, name: str) -> Package | None:
        return self.policy.candidate(name, self.dpkg.installed.get(name))

    def nodes(self, name: str) -> list[PackageVersion]:
        return [self.architectures.node(offer.package) for offer in self.versions(name)]

    def in_release(self, name: str, release: str) -> PackageVersion | None:
        """The newest version that a release has."""
        offers = (
            o for o in self.versions(name) if any(release_matches(release, source) for source in o.lists)
        )
        return next((self.architectures.node(offer.package) for offer in offers), None)

    def lists_with(self, node: PackageVersion) -> tuple[PackageList, ...]:
        """Where a version can be downloaded from."""
        return self.policy.lists_with(node, self.dpkg.installed.get(node.key))

    def is_uncertain(self, node: PackageVersion) -> bool:
        """Whether a partial list offers it, so that the real candidate may be a version unknown."""
        return bool(node.version) and any(source.partial for source in self.lists_with(node))

    def providers(self, name: str) -> list[Package]:
        """The candidates that provide a name."""
        installed = (
            key
            for key, package in self.dpkg.installed.items()
            if name in package.solving_fields.get("provides", "")
        )
        keys = dict.fromkeys([*self.catalog.keys_offering(name), *installed])
        candidates = filter(None, (self.candidate(key) for key in keys if key != name))
        return [package for package in candidates if name in dict(self.architectures.node(package).offers)]

    def names(self) -> frozenset[str]:
        """The real packages, installed or listed."""
        return self.catalog.names.union(package.name for package in self.dpkg.installed.values())

    def knows(self, name: str) -> bool:
        """Whether apt has heard of a name, if only through another package's relations."""
        if self.versions(name) or name in self.dpkg.residual:
            return True
        bare, _, architecture = name.partition(":")
        if architecture:
            return architecture in self.foreign_architectures and self.is_in_a_relation(name)
        if self.catalog.keys_offering(name) or bare in self.dpkg.mentioned_names:
            return True
        is_of_another_architecture = any(source.index.find(bare) for source in self.lists)
        return not is_of_another_architecture and self.catalog.first_mention(bare) is not None

    def is_in_a_relation(self, key: str) -> bool:
        """Rule 85: whether some package's relations speak of a name in that very architecture."""
        bare, _, architecture = key.partition(":")
        listed = (package for source in self.lists for package in source.index.containing(bare))
        return any(
            bare in package.mentioned_names()
            if package.architecture == architecture
            else key in self.architectures.node(package).related_names
            for package in chain(self.dpkg.installed.values(), listed)
        )

    def is_vital(self, key: str, fields: tuple[str, ...] = ("essential", "important", "protected")) -> bool:
        """Whether any version of it has one of these flags. apt counts itself as essential."""
        packages = [package for package, _ in self.catalog.listings(key)]
        if installed := self.dpkg.installed.get(key):
            packages.append(installed)
        return key == "apt" or any(p.solving_fields.get(flag) == "yes" for p in packages for flag in fields)
