"""The state of the image that a step runs in, and what it may ask of the world outside."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from imagegen.findings import LIVE, Evidence, Finding, Kind, Verdict
from imagegen.image.base import DPKG_STATUS, BaseImage
from imagegen.machine.filesystem import File, FileSystem, is_under
from imagegen.machine.values import Place, unknown
from imagegen.managers.apt.archive.deb import Deb
from imagegen.managers.apt.archive.update import SourceResult
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.result import CommandResult
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.managers.apt.formats.status import DpkgState

APT_LISTS = "/var/lib/apt/lists"
UNKNOWN_SOURCES = "/etc/apt/sources.list.d/unknown.list"
"""Stands for whatever was written to apt's folders under a name that cannot be known."""
_CHANGED = File("file", unknown("dpkg's database, after the Dockerfile changed it"))


def is_apt_state(path: str) -> bool:
    return is_under(path, "/etc/apt") or is_under(path, "/var/lib/apt")


def is_not_apt_state(path: str) -> bool:
    return not is_apt_state(path)


def holds_apt_state(path: str) -> bool:
    """Whether apt's folders lie under this one."""
    return is_under("/etc/apt", path) or is_under("/var/lib/apt", path)


class Outside(Protocol):
    """Repositories and downloads. The model itself does no I/O."""

    def update(
        self,
        entries: Sequence[SourceEntry],
        architectures: Sequence[str],
        keys: Mapping[str, bytes | None],
        apt_version: str | None,
        config: Config,
        installed: Container[str],
    ) -> Sequence[SourceResult]: ...

    def download(self, url: str) -> tuple[bytes | Deb, Evidence]:
        """Raises SourceError."""

    def uses_tls(self, url: str) -> bool: ...


@dataclass(frozen=True, eq=False)
class AptRun:
    """An `update`, or an apt or dpkg command that changes packages, and what came of it."""

    place: Place
    argv: tuple[str, ...]
    machine: "Machine"
    """As it was before the command."""
    system: AptSystem
    outcome: CommandResult
    command: Command | None = None
    """None for dpkg."""
    answer: str | None = None
    local_debs: Mapping[str, Package] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    """apt's sources, preferences, settings and keys."""
    doubt: Finding | None = None
    """Why the outcome may not be the real one."""
    stale_sources: tuple[str, ...] = ()
    """The sources of which no `apt-get update` left a list."""
    has_unknown_words: bool = False
    """The command has more words than `argv`, which cannot be known."""

    @property
    def fails(self) -> bool:
        return self.outcome.verdict is Verdict.FAIL and self.doubt is None


class Event(NamedTuple):
    what: Finding | AptRun
    handled: bool
    """The script tests the command's status."""

    @property
    def is_failure(self) -> bool:
        return self.what.kind is Kind.ERROR if isinstance(self.what, Finding) else self.what.fails


@dataclass(frozen=True)
class Machine:
    files: FileSystem
    dpkg: DpkgState
    architecture: str
    foreign_architectures: tuple[str, ...] = ()
    base: BaseImage | None = None
    base_dpkg: DpkgState = field(default_factory=DpkgState)
    status_file: File | None = None
    """What /var/lib/dpkg/status holds for as long as `dpkg` describes it."""
    whole: bool = False
    """The image was read well enough that a missing file or tool is a reason to fail."""
    replaying: bool = False
    """The step is from a base image's history, so it is known to have succeeded."""
    lists: Mapping[str, tuple[PackageList, ...] | None] = field(default_factory=dict)
    """What each file that `update` wrote stands for. None is a source that could not be read."""
    holders: Mapping[str, Place] = field(default_factory=dict)
    """Where the Dockerfile held a package. Other holds are the base image's."""
    approximate: frozenset[str] = frozenset()
    """Packages whose version comes from a replay of an unpinned install."""
    blind: str | None = None
    """Why what is installed and held cannot be relied on at all."""
    unseen_holds: str | None = None
    """Something in a layer that was not read, which may have installed and held a vendor's packages."""
    opaque: str | None = None
    """Something that ran, and may have added sources or packages."""
    unlisted: str | None = None
    """Why more may be installed than `dpkg` lists."""
    shares_apt_folders: bool = False
    """A chown or chmod may have opened apt's folders to other users than root."""
    temporaries: int = 0
    evidence: Evidence = LIVE
    log: tuple[Event, ...] = ()
    guess: tuple[Place, str] | None = None
    """The last unknown condition of which this route took one way."""

    def with_dpkg(self, dpkg: DpkgState) -> "Machine":
        """A script that reads dpkg's database by itself must not see the old one."""
        if self.has_foreign_status:
            return replace(self, dpkg=dpkg)
        return replace(
            self, dpkg=dpkg, files=self.files.with_file(DPKG_STATUS, _CHANGED), status_file=_CHANGED
        )

    @property
    def has_foreign_status(self) -> bool:
        found = self.files.find(DPKG_STATUS)
        return not self.replaying and (found or ())[:2] != (self.status_file or ())[:2]

    @property
    def doubt_about_packages(self) -> str | None:
        if self.dpkg.partial:
            return "what the table does not list"
        return self.blind or self.unlisted or self.opaque
