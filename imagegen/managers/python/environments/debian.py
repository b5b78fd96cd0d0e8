"""What apt's database tells of Python. A package that a step installs has no files to read."""

import re
from collections.abc import Iterator

from imagegen.machine.doubts import Topic
from imagegen.machine.machine import Machine
from imagegen.machine.values import is_known
from imagegen.managers.apt.archive.contents import PYTHON_RECORD, Contents
from imagegen.managers.apt.files.installed import PackageFiles
from imagegen.managers.apt.state import apt_of
from imagegen.managers.python.environments.python import DEBIAN_SITE
from imagegen.managers.python.formats.archives import normal_name, version_of
from imagegen.managers.python.formats.installed import Installed
from imagegen.managers.python.formats.metadata import Metadata
from imagegen.shell.interface import Shell
from imagegen.table.model import Ubuntu
from imagegen.table.versions import minor_of, numbers

_UPSTREAM = re.compile(r"(?:\d+:)?(\d+(?:\.\d+)*)(?:~((?:a|b|rc)\d+))?")
_DEADSNAKES = re.compile(r"\+(?!deb|b\d|ds|dfsg)[a-z]+\d+$")
# Debian names a package after its module, and an index after its project.
_PROJECTS = {
    "yaml": "pyyaml",
    "pil": "pillow",
    "jwt": "pyjwt",
    "openssl": "pyopenssl",
    "dateutil": "python-dateutil",
    "gi": "pygobject",
    "dbus": "dbus-python",
    "apt": "python-apt",
    "tz": "pytz",
    "attr": "attrs",
}
_NO_PROJECTS = re.compile(
    r"minimal|venv|dev|dbg|full|all(-.*)?|tk|gdbm|distutils|lib2to3|pkg-resources|.*-(whl|doc)"
)


def upstream(machine: Machine, *packages: str) -> str | None:
    """The version of the first of these that is installed. Empty where only the table says that it is."""
    for name in packages:
        if package := apt_of(machine).dpkg.installed.get(name):
            found = _UPSTREAM.match(package.version)
            return found[1] + (found[2] or "") if found else ""
    return None


def unlisted(machine: Machine) -> str | None:
    """Why apt may have installed more than its database lists."""
    if apt_of(machine).dpkg.partial:
        return "the table does not list all of the image's packages"
    cause = machine.doubts.about(Topic.ALL_PACKAGES, Topic.MORE_PACKAGES, Topic.SOURCES)
    return cause and f"{cause} may have installed it"


def _ubuntu(machine: Machine) -> Ubuntu:
    from imagegen.table.load import load_table

    file = machine.files.find("/etc/os-release")
    text = file.content if file and is_known(file.content) else ""
    found = re.search(r'VERSION_ID="?([\d.]+)', text) if "ID=ubuntu" in text else None
    return load_table().ubuntu_release(found[1] if found else "")


def python_version(machine: Machine, name: str) -> str | None:
    """Of `python3` or `python3.11` in /usr/bin, if apt installed it."""
    version = upstream(machine, f"{name}-minimal", name)
    # Offline, what a package depends on is not listed.
    if version is None and apt_of(machine).dpkg.partial:
        is_default = name == "python3" or name == f"python{_ubuntu(machine).python}"
        users = [
            f"{each}-{part}"
            for each in (name, *["python3"] * is_default)
            for part in ("pip", "venv", "dev", "full")
        ]
        version = None if upstream(machine, *users, *["python3"] * is_default) is None else ""
    if version is None:
        return None
    if name != "python3":
        return version or name.removeprefix("python")
    minor = minor_of(version) or _ubuntu(machine).python
    return upstream(machine, f"python{minor}-minimal") or minor or None


def default_minor(machine: Machine) -> str:
    """Of /usr/bin/python3. Empty where apt has not installed one."""
    return minor_of(python_version(machine, "python3") or "")


def is_deadsnakes(machine: Machine, minor: str) -> bool:
    package = apt_of(machine).dpkg.installed.get(f"python{minor}")
    if package and not package.version:
        return minor != _ubuntu(machine).python
    return bool(package and _DEADSNAKES.search(package.version))


def marks_as_managed(machine: Machine, version: str) -> bool:
    """Whether the package of this Python has an EXTERNALLY-MANAGED file. 22.04's 3.11.0rc1 has none."""
    return numbers(version) >= (3, 11, 2) and not is_deadsnakes(machine, minor_of(version))


def venv_seeds(machine: Machine, minor: str) -> dict[str, str]:
    """The versions of pip and setuptools that a new venv gets. Empty where one is not known."""
    if is_deadsnakes(machine, minor):
        return {"pip": "", "setuptools": ""}
    pip = upstream(machine, "python3-pip-whl", "python-pip-whl") or _ubuntu(machine).pip
    return {"pip": pip, "setuptools": upstream(machine, "python3-setuptools-whl") or ""}


def _project(package: str) -> str | None:
    module = package.removeprefix("python3-")
    if module == package or _NO_PROJECTS.fullmatch(module):
        return None
    return _PROJECTS.get(module) or normal_name(module)


def packages(machine: Machine) -> Iterator[Installed]:
    for package in apt_of(machine).dpkg.installed:
        if name := _project(package):
            version = upstream(machine, package) or (_ubuntu(machine).pip if name == "pip" else "")
            yield Installed(name, version_of(version), Metadata(name, version))


def record_files(shell: Shell, package: Installed) -> list[str] | None:
    """The files by which pip knows one of apt's packages. None if its archive does not tell."""
    files = shell.files
    if package.path:
        inside = [f"{package.path}/{name}" for name in ("METADATA", "RECORD", "PKG-INFO")]
        return [
            path for path in (package.path, *inside) if (file := files.find(path)) and file.kind == "file"
        ]
    unlisted_file = files.doubt_about(DEBIAN_SITE)
    added = [doubt.paths for doubt in (unlisted_file.doubts if unlisted_file else ())]
    for deb, source in (
        (deb, each.sources.get(deb.name))
        for each in reversed(added)
        if isinstance(each, PackageFiles)
        for deb in each.packages
    ):
        if source and _project(deb.name) == package.name:
            contents = shell.service(Contents)
            holdings = contents.holdings(deb, source)
            index = None if holdings else contents.contents(source, deb.architecture)
            paths = holdings.paths if holdings else index and index.get(deb.name)
            return [path for path in paths if PYTHON_RECORD.fullmatch(path)] if paths else None
    return None


def glibc(machine: Machine) -> tuple[int, int] | None:
    found = version_of(upstream(machine, "libc6") or "")
    return (found.major, found.minor) if found else None
