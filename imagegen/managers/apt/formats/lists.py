"""What `apt-get update` leaves behind for one component and architecture of one source."""

from dataclasses import dataclass

from imagegen.managers.apt.formats.index import PackageIndex


@dataclass(frozen=True, eq=False)
class PackageList:
    """An index with what pins see of its Release file. Hashed by identity, so share equal ones."""

    index: PackageIndex
    uri: str
    """The repository as the source names it, before any mirror. A package's `filename` is below it."""
    origin: str = ""
    label: str = ""
    suite: str = ""
    codename: str = ""
    version: str = ""
    component: str = ""
    architecture: str = ""
    """Empty for a flat repository."""
    not_automatic: bool = False
    but_automatic_upgrades: bool = False
    trusted: bool = True
    partial: bool = False
    """The real list has more: this one can show a conflict, but never that something is absent."""
    present: frozenset[str] = frozenset()
    """Names that a partial list knows to be installable, in versions that it does not know."""

    @property
    def host(self) -> str:
        """What `Pin: origin` matches."""
        authority = self.uri.partition("://")[2].partition("/")[0]
        return authority.rpartition("@")[2].partition(":")[0]
