"""The packages in site-packages folders.

They are kept where pip keeps them, as `.dist-info` folders among the machine's files. So a venv that is
copied, moved or removed takes its packages along, and two machines are joined like any others.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence

from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.machine import Machine
from imagegen.machine.values import from_text, is_known, to_text, unknown
from imagegen.managers.python.environments import debian
from imagegen.managers.python.environments.doubts import doubt_of
from imagegen.managers.python.environments.listing import REPORTED
from imagegen.managers.python.environments.python import DEBIAN_SITE
from imagegen.managers.python.formats.archives import normal_name, version_of
from imagegen.managers.python.formats.installed import Installed, Inventory
from imagegen.managers.python.formats.metadata import Metadata, parse_metadata

_ENTRY = re.compile(r"([^-]+)(?:-([^-]+))?(?:-.*)?\.(dist|egg)-info")
_UNKNOWN_VERSION = "unknown"
_INDEXES = "INDEXES"
"""In the model alone, this file lists the indexes from which a package's unknown requirements were met."""


def installed_in(files: FileSystem, site: str) -> Iterator[Installed]:
    for entry in files.listing(site):
        if not (found := _ENTRY.fullmatch(entry)):
            continue
        path, name = posixpath.join(site, entry), normal_name(found[1])
        file = files.find(f"{path}/{'METADATA' if found[3] == 'dist' else 'PKG-INFO'}") or files.find(path)
        if file is None:
            continue
        metadata = (
            parse_metadata(to_text(file.content)) if file.kind == "file" and is_known(file.content) else None
        )
        version = version_of(found[2] or (metadata.version if metadata else ""))
        place = file.written_at if file.written_at and file.written_at.file else None
        is_doubted = doubt_of(files.find(path), path) is not None
        yield Installed(name, version, metadata or Metadata(name, str(version)), path, place, is_doubted)


def inventory(machine: Machine, sites: Sequence[str]) -> Inventory:
    """Of two packages of one name, the one in the earlier site counts."""
    files, packages = machine.files, dict[str, Installed]()
    doubts: list[str | None] = []
    for site in sites:
        listed = [*installed_in(files, site), *(debian.packages(machine) if site == DEBIAN_SITE else ())]
        for package in listed:
            packages.setdefault(package.name, package)
        doubts.append(doubt_of(files.doubt_about(site), f"a package in {site}"))
        doubts += [f"{each.name} may be installed in another version" for each in listed if each.is_doubted]
    lists = (files.find(f"{package.path}/{_INDEXES}") for package in packages.values() if package.path)
    indexes = (url for file in lists if file and file.kind == "file" for url in file.content.split("\n"))
    return Inventory(packages, next(filter(None, doubts), None), tuple(dict.fromkeys(filter(None, indexes))))


def entry_files(
    site: str, metadata: Metadata, file: File, indexes: Iterable[str] = (), is_reported: bool = False
) -> tuple[str, dict[str, File]]:
    """A package's `.dist-info`, with what is in it. `file` gives the owner and the mode."""
    name = normal_name(metadata.name).replace("-", "_")
    path = posixpath.join(site, f"{name}-{metadata.version or _UNKNOWN_VERSION}.dist-info")
    contents = {"METADATA": from_text(metadata.text()), "RECORD": unknown("the list of a package's files")}
    contents |= {_INDEXES: "\n".join(indexes)} if indexes else {}
    contents |= {REPORTED: f"{normal_name(metadata.name)} {metadata.version}"} if is_reported else {}
    return path, {f"{path}/{name}": file._replace(content=content) for name, content in contents.items()}
