"""What installing and removing packages does to a machine's files."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter

from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.files import ROOTS_DIRECTORY, File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Edits
from imagegen.machine.machine import Machine
from imagegen.machine.paths import SYSTEM_FOLDERS, Listable, Under
from imagegen.machine.values import is_known, unknown
from imagegen.managers.apt.command.result import Change
from imagegen.managers.apt.files import common
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.state import AptState, apt_of

PROGRAM = File("file", unknown("a program of a package"), mode=0o755, uid=0, gid=0)
_VENDORS_FOLDERS = re.compile(r"(/opt|/usr/local/bin|/usr/local|/srv)/([^/]*)")
_FOLDER_OF_VENDOR = {"cuda": "nvidia", "nsight": "nvidia", "rocm": "amdgpu", "hip": "rocm"}
_PACKAGES_FOLDERS = Under(
    ("/usr", "/etc", "/var", "/bin", "/sbin", "/lib", "/lib64", "/boot", "/run"), AptState.guarded
)
_OTHER_PROGRAM_FOLDERS = re.compile(r"/usr/local(/cuda[^/]*|/nvidia)?/s?bin")
_MAY_HOLD_KEYS = re.compile(
    "key|repo|release|archive|source|config|install|ubuntu-(pro|adv)|microsoft|chrome"
)
_ADDS_ACCOUNTS = re.compile(r"\b(adduser|passwd|systemd|systemd-sysusers|sysuser-helper)\b(?!-)")
_ANY_PACKAGE = Under((*_PACKAGES_FOLDERS.folders, "/opt", "/srv"), AptState.guarded)
# The rules that sudo's package brings, as Debian and Ubuntu have them in common.
_SUDOERS = (
    'Defaults secure_path="/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"\n'
    "root\tALL=(ALL:ALL) ALL\n%sudo\tALL=(ALL:ALL) ALL\n@includedir /etc/sudoers.d\n"
)


def is_distribution(source: PackageList | None) -> bool:
    return source is not None and source.origin in ("Ubuntu", "Debian")


@dataclass(frozen=True, eq=False)
class PackageFiles(Listable):
    """The paths that some packages may hold. Only a vendor's go to /opt or /usr/local, under its name."""

    packages: Collection[Package]
    changes: Collection[Change] = ()
    """Those of the command that installed them, if it is known."""

    @cached_property
    def sources(self) -> Mapping[str, PackageList]:
        """Where each came from, by name."""
        return {change.package.name: change.source for change in self.changes if change.source}

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(package.name for package in self.packages)

    @cached_property
    def _vendors_names(self) -> list[str]:
        return [name for name in self.names if not is_distribution(self.sources.get(name))]

    @cached_property
    def _vendors(self) -> str:
        words = " ".join({*self._vendors_names, *(source.uri for source in self.sources.values())})
        return " ".join([words, *(folder for name, folder in _FOLDER_OF_VENDOR.items() if name in words)])

    def __call__(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        if folder == "/usr/share/keyrings":
            return any(map(_MAY_HOLD_KEYS.search, self.names))
        if name in common.COMMON_PROGRAMS:
            if folder in SYSTEM_FOLDERS or (name == "nvcc" and "/cuda" in folder):
                return common.may_have(self.names, name) or self._is_a_vendors(name)
            if _OTHER_PROGRAM_FOLDERS.fullmatch(folder):
                return self._is_a_vendors(name)
        if match := _VENDORS_FOLDERS.match(path):
            is_common = match[1] == "/usr/local" and match[2] in ("etc", "include", "lib", "share")
            is_common |= match[1] == "/usr/local/bin" and bool(self._vendors_names)
            return is_common or re.sub(r"[-.\d]+$", "", match[2]).lower() in self._vendors
        return _PACKAGES_FOLDERS(path)

    def _is_a_vendors(self, program: str) -> bool:
        return any(program in name.split("-") for name in self._vendors_names if name in self.sources)


@dataclass(frozen=True)
class _LeftBehind:
    folders: frozenset[str]

    def __call__(self, path: str) -> bool:
        is_own = path in self.folders and path.count("/") > 2
        return is_own or path.startswith(("/usr/bin/", "/usr/local/cuda", "/opt/"))


def with_packages(machine: Machine, added: PackageFiles) -> Machine:
    topics = Topic.SYSTEM_ACCOUNTS if any(map(_may_add_accounts, added.packages)) else Topic.NONE
    # Looked up beneath the new doubt, which would call each of them unknown at some cost.
    new = _new_common_files(machine.files, added.packages)
    return _with_new(machine.doubting(Doubt("a package", added, topics, changes=False)), new)


@lru_cache(maxsize=1 << 14)
def _may_add_accounts(package: Package) -> bool:
    fields = package.solving_fields
    return any(_ADDS_ACCOUNTS.search(fields.get(name, "")) for name in ("depends", "pre-depends"))


@lru_cache(maxsize=1 << 14)
def _common_files(package: Package) -> dict[str, File]:
    files = dict.fromkeys(common.paths_of(package.name, package.version), PROGRAM)
    if package.name == "sudo":
        files["/etc/sudoers"] = File("file", _SUDOERS, mode=0o440, uid=0, gid=0)
        files["/etc/sudoers.d"] = ROOTS_DIRECTORY
    return files


def with_common_files(machine: Machine, packages: Collection[Package]) -> Machine:
    """Those that the packages are sure to have."""
    return _with_new(machine, _new_common_files(machine.files, packages))


def _new_common_files(files: FileSystem, packages: Collection[Package]) -> dict[str, File]:
    return _missing_files(files, tuple(sorted(filter(_common_files, packages), key=attrgetter("name"))))


@lru_cache(maxsize=64)
def _missing_files(files: FileSystem, packages: Collection[Package]) -> dict[str, File]:
    sure = {
        files.resolve(path, follow_last=False): file
        for package in packages
        for path, file in _common_files(package).items()
    }
    return {
        path: file
        for path, file in sure.items()
        if (old := files.entry(path)) is None or old.kind == "unknown"
    }


def _with_new(machine: Machine, new: dict[str, File]) -> Machine:
    return machine.with_files(machine.files.with_frame(Edits(new))) if new else machine


def with_any_packages(machine: Machine, cause: str) -> Machine:
    """More may have been installed than the check can name."""
    paths = None if machine.system.replaying else _ANY_PACKAGE
    return machine.doubting(Doubt(cause, paths, Topic.MORE_PACKAGES | Topic.SYSTEM_ACCOUNTS, changes=False))


def listed_files(files: FileSystem, package: Package) -> list[str]:
    """What dpkg lists for a package of the base image. Nothing, where that is not known."""
    for name in (package.name, f"{package.name}:{package.architecture}"):
        if (found := files.find(f"/var/lib/dpkg/info/{name}.list")) and is_known(found.content):
            return found.content.splitlines()
    return []


def without_packages(machine: Machine, removed: Iterable[Package]) -> Machine:
    """Their programs go. So does what dpkg lists for them, apart from settings and folders."""
    files, remaining = machine.files, frozenset(apt_of(machine).dpkg.installed)

    def paths(package: Package) -> Iterator[str]:
        yield from (path for path in listed_files(files, package) if not path.startswith("/etc/"))
        for path in common.paths_of(package.name, package.version):
            yield from (f"{folder}/{path.rpartition('/')[2]}" for folder in SYSTEM_FOLDERS)

    def is_left(path: str) -> bool:
        name = path.rpartition("/")[2]
        return name in common.COMMON_PROGRAMS and common.may_have(remaining, name)

    gone = (path for package in removed for path in paths(package) if not is_left(path))
    folders = {path: files.is_directory(path) for path in gone}
    files = files.without(path for path, is_folder in folders.items() if not is_folder)
    # Folders go once they are empty, and scripts take their links away.
    emptied = frozenset(files.resolve(path) for path, is_folder in folders.items() if is_folder)
    return machine.with_files(files.doubting(Doubt("a package's removal", _LeftBehind(emptied), adds=False)))
