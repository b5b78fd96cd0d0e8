"""What dpkg has installed, what is held, and what apt installed only as a dependency."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from imagegen.managers.apt.formats.deb822 import parse_stanzas
from imagegen.managers.apt.formats.package import Package

_ABSENT = ("not-installed", "config-files")
_UNCONFIGURED = ("unpacked", "half-configured", "half-installed")


@dataclass(frozen=True, eq=False)
class DpkgState:
    """Hashed by identity. A package's key is its name, with `:architecture` only for a foreign one."""

    installed: Mapping[str, Package] = field(default_factory=dict)
    holds: frozenset[str] = frozenset()
    auto: frozenset[str] = frozenset()
    residual: frozenset[str] = frozenset()
    """Names that dpkg remembers though they are not installed."""
    unconfigured: frozenset[str] = frozenset()
    """Unpacked, and waiting for their dependencies."""
    partial: bool = False
    """A package that is not listed may be installed all the same."""

    @staticmethod
    @lru_cache(maxsize=64)
    def parse(status: str, extended_states: str = "", partial: bool = False) -> "DpkgState":
        """From /var/lib/dpkg/status and /var/lib/apt/extended_states. Equal texts give the same object."""
        packages = [Package(fields) for fields in parse_stanzas(status) if fields.get("package")]
        native = _native_architecture(packages)
        installed, holds, residual, unconfigured = {}, set(), set(), set()
        for package in packages:
            key = package.key(native)
            words = package.fields.get("status", "").split() or ["install", "ok", "installed"]
            if words[0] == "hold":
                holds.add(key)
            if words[-1] in _ABSENT:
                residual.add(key)
            else:
                installed[key] = package
            if words[-1] in _UNCONFIGURED:
                unconfigured.add(key)
        marks = (fields for fields in parse_stanzas(extended_states) if fields.get("auto-installed") == "1")
        auto = frozenset(Package(fields).key(native) for fields in marks).intersection(installed)
        return DpkgState(
            installed, frozenset(holds), auto, frozenset(residual), frozenset(unconfigured), partial
        )

    @property
    def apt_version(self) -> str | None:
        apt = self.installed.get("apt")
        return apt.version if apt and apt.version else None

    @cached_property
    def mentioned_names(self) -> frozenset[str]:
        """Every name that apt learns from the status file."""
        return self.residual.union(*(package.mentioned_names() for package in self.installed.values()))

    def with_changes(self, unpacked: Mapping[str, Package], removed: Collection[str]) -> "DpkgState":
        """dpkg forgets the hold on a package that it installs or removes."""
        installed = {**self.installed, **unpacked}
        for key in removed:
            installed.pop(key, None)
        return replace(
            self,
            installed=installed,
            holds=frozenset(key for key in self.holds if key not in unpacked and key not in removed),
            auto=self.auto.difference(removed),
            unconfigured=self.unconfigured.difference(unpacked, removed),
        )

    def with_holds(self, names: Iterable[str], held: bool = True) -> "DpkgState":
        """After `apt-mark hold`, or `unhold`."""
        return replace(self, holds=self.holds.union(names) if held else self.holds.difference(names))

    def with_auto(self, names: Iterable[str], auto: bool = True) -> "DpkgState":
        """After `apt-mark auto`, or `manual`."""
        chosen = self.installed.keys() & names
        return replace(self, auto=self.auto | chosen if auto else self.auto - chosen)

    def status_of(self, key: str) -> str:
        """dpkg's Status field for an installed package."""
        wanted = "hold" if key in self.holds else "install"
        return f"{wanted} ok {'unpacked' if key in self.unconfigured else 'installed'}"

    def to_status_text(self) -> str:
        return "".join(
            Package({**package.fields, "status": self.status_of(key)}).to_text() + "\n"
            for key, package in sorted(self.installed.items())
        )


def _native_architecture(packages: list[Package]) -> str:
    """dpkg's own, else the commonest."""
    own = [package for package in packages if package.name == "dpkg"]
    counts = Counter(package.architecture for package in own or packages if package.architecture != "all")
    return max(counts, key=counts.__getitem__, default="all")
