"""apt's and dpkg's part of a machine."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from imagegen.image.base import DPKG_STATUS
from imagegen.machine.doubts import Topic
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.joining import Join
from imagegen.machine.machine import Machine
from imagegen.machine.state import State
from imagegen.machine.values import Place, unknown
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.formats.version import compare_versions

APT_LISTS = "/var/lib/apt/lists"
UNKNOWN_SOURCES = "/etc/apt/sources.list.d/unknown.list"
_CHANGED = File("file", unknown("dpkg's database, after the Dockerfile changed it"))


@dataclass(frozen=True)
class AptState(State):
    guarded = ("/etc/apt", "/var/lib/apt")
    unnamed_file = UNKNOWN_SOURCES

    dpkg: DpkgState = field(default_factory=DpkgState)
    foreign_architectures: tuple[str, ...] = ()
    lists: Mapping[str, tuple[PackageList, ...] | None] = field(default_factory=dict)
    """What each file that `update` wrote stands for. None is a source that could not be read."""
    approximate: frozenset[str] = frozenset()
    """Packages whose version comes from a replay of an unpinned install."""
    unread_debs: tuple[str, ...] = ()
    """The names of the .deb files that the build has compiled and installed."""
    base_dpkg: DpkgState = field(default_factory=DpkgState, compare=False)
    status_file: File | None = field(default=None, compare=False)
    """What /var/lib/dpkg/status holds for as long as `dpkg` describes it."""
    holders: Mapping[str, Place] = field(default_factory=dict, compare=False)
    """Where the Dockerfile held a package. Other holds are the base image's."""

    def joined(self, other: Self, join: Join) -> Self | None:
        """Only states that apt could not tell apart."""
        has_same_packages = _packages(self.dpkg) == _packages(other.dpkg)
        return self if has_same_packages and replace(other, dpkg=self.dpkg) == self else None

    def has_package(self, name: str, at_least: str = "") -> bool:
        if (package := self.dpkg.installed.get(name)) is None:
            return False
        return not (at_least and package.version) or compare_versions(package.version, at_least) >= 0

    def may_have_added(self, account: str) -> bool:
        """As docker-ce does. A package that depends on adduser may add any, which is a doubt of its own."""
        added = self.dpkg.installed.keys() - self.base_dpkg.installed.keys()
        return any(account in name.split("-") for name in added)


def _packages(dpkg: DpkgState) -> object:
    return dpkg.installed, dpkg.holds, dpkg.auto, dpkg.unconfigured


def apt_of(machine: Machine) -> AptState:
    return machine.state(AptState)


def with_apt(machine: Machine, **changes: Any) -> Machine:
    return machine.with_state(replace(apt_of(machine), **changes))


def with_dpkg(machine: Machine, dpkg: DpkgState) -> Machine:
    """A script that reads dpkg's database by itself must not see the old one."""
    if has_foreign_status(machine):
        return with_apt(machine, dpkg=dpkg)
    changed = machine.with_files(_with_changed_status(machine.files))
    return with_apt(changed, dpkg=dpkg, status_file=_CHANGED)


@lru_cache(maxsize=64)
def _with_changed_status(files: FileSystem) -> FileSystem:
    """The same object for all builds that get here alike, so that they share what is looked up in it."""
    return files.with_file(DPKG_STATUS, _CHANGED)


def has_foreign_status(machine: Machine) -> bool:
    found, expected = machine.files.find(DPKG_STATUS), apt_of(machine).status_file
    return not machine.system.replaying and (found or ())[:2] != (expected or ())[:2]


def doubt_about_packages(machine: Machine) -> str | None:
    if apt_of(machine).dpkg.partial:
        return "what the table does not list"
    return machine.doubts.about(Topic.ALL_PACKAGES, Topic.MORE_PACKAGES, Topic.SOURCES)
