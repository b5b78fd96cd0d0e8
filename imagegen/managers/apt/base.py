"""dpkg's state, and the files of its packages, as a base image's layers give them."""

from collections.abc import Collection
from dataclasses import replace

from imagegen.image.base import DPKG_STATUS, EXTENDED_STATES
from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.machine import Machine
from imagegen.machine.paths import SYSTEM_FOLDERS
from imagegen.machine.values import is_known, to_text
from imagegen.managers.apt.files.common import COMMON_PROGRAMS
from imagegen.managers.apt.files.installed import (
    PackageFiles,
    listed_files,
    with_any_packages,
    with_common_files,
    with_packages,
)
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.state import apt_of, with_apt

_STANDARD_FOLDERS = frozenset(
    "/tmp /opt /home /root /mnt /srv /run /var /var/tmp /var/log /var/lib /var/run /usr/src /usr/share "
    "/usr/local /usr/local/bin /usr/local/lib /usr/local/share /usr/local/src /etc/profile.d".split()
)


def after_layer(machine: Machine, paths: Collection[str]) -> Machine:
    files, system = machine.files, machine.system
    if architectures := _text(files, "/var/lib/dpkg/arch").split():
        foreign = tuple(name for name in architectures if name != system.architecture)
        machine = with_apt(machine, foreign_architectures=foreign)
    if DPKG_STATUS not in paths:
        return machine
    if (status := files.find(DPKG_STATUS)) and not is_known(status.content):
        return machine.doubting(Doubt("a dpkg status that is too large to read", topics=Topic.ALL_PACKAGES))
    is_partial = bool(system.base and system.base.partial)
    dpkg = DpkgState.parse(_text(files, DPKG_STATUS), _text(files, EXTENDED_STATES), is_partial)
    # A status tells what is installed, and nothing of the sources that an unread layer may have added.
    doubts = machine.doubts.settled(Topic.ALL_PACKAGES | Topic.MORE_PACKAGES | Topic.HOLDS)
    return with_apt(replace(machine, doubts=doubts), dpkg=dpkg, approximate=frozenset())


def _text(files: FileSystem, path: str) -> str:
    file = files.find(path)
    return to_text(file.content) if file and is_known(file.content) else ""


def after_base(machine: Machine) -> Machine:
    dpkg, files = apt_of(machine).dpkg, machine.files
    if unlisted := [package for package in dpkg.installed.values() if not listed_files(files, package)]:
        history = machine.system.base.history if machine.system.base else ()
        is_all_read = all(entry.layer.contents for entry in history if entry.layer)
        machine = (
            with_common_files(machine, unlisted)
            if is_all_read
            else with_packages(machine, PackageFiles(unlisted))
        )
    if cause := machine.doubts.about(Topic.ALL_PACKAGES, Topic.MORE_PACKAGES):
        machine = with_any_packages(machine, cause)
    if dpkg.installed and not dpkg.partial and files.find("/etc/passwd") is None:
        machine = machine.doubting(Doubt("the base system", _is_in_every_system, changes=False))
    return with_apt(machine, base_dpkg=dpkg, status_file=files.find(DPKG_STATUS), lists={})


def _is_in_every_system(path: str) -> bool:
    """No system that can run lacks /etc/passwd, so such an image shows only a part of one."""
    folder, _, name = path.rpartition("/")
    is_program = folder in SYSTEM_FOLDERS
    return path in _STANDARD_FOLDERS or (is_program and name not in COMMON_PROGRAMS)
