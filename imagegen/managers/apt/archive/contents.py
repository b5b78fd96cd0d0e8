"""Which programs and settings a package holds, from a repository's indexes or from the .deb itself."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from imagegen.findings import SourceError
from imagegen.managers.apt.archive.deb import Deb, control_files, read_deb, read_start
from imagegen.managers.apt.archive.indexes import download_listed, listed_index
from imagegen.managers.apt.archive.release import Release
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package
from imagegen.net.addresses import as_apt_asks
from imagegen.net.failures import TooLarge
from imagegen.net.network import Network
from imagegen.net.streams import Unpacked

MAX_CONTENTS_BYTES = 64 * 2**20
MAX_DEB_BYTES = 2**20
"""A smaller .deb is read whole. Of a larger one, this much of its start."""
_MAX_UNPACKED_BYTES = 2 * 2**30
PYTHON_RECORD = re.compile(r"/usr/lib/python3/dist-packages/[^/]*-info(/METADATA|/RECORD|/PKG-INFO)?")
_COMMANDS = re.compile(r"(?m)^name: (\S+)\n(?:.+\n)*?commands: (.*)")

Index = Mapping[str, list[str]]
"""Paths by the name of the package."""


class Holdings(NamedTuple):
    paths: list[str]
    """Those in a folder of programs or in /etc, and those by which pip knows a package."""
    scripts: str = ""
    """Its maintainer scripts, where they were read."""


def _matters(path: str) -> bool:
    return "bin/" in path or path.startswith("/etc/") or bool(PYTHON_RECORD.fullmatch(path))


class Contents:
    """Thread-safe. Each method gives None where the answer is not to be had."""

    def __init__(self, network: Network, releases: Mapping[PackageList, Release]) -> None:
        self._network = network
        self._releases = releases

    def commands(self, source: PackageList) -> Index | None:
        """Ubuntu's small list of programs, which lags behind its packages."""
        path = f"{source.component}/cnf/Commands-{source.architecture}"
        return self._index(source, [path + ".xz", path + ".gz", path], _parse_commands)

    def contents(self, source: PackageList, architecture: str) -> Index | None:
        """The complete list. `all` has a file of its own in some repositories."""
        for name in dict.fromkeys((architecture, source.architecture or architecture)):
            paths = [posixpath.join(folder, f"Contents-{name}.gz") for folder in (source.component, "")]
            if (release := self._releases.get(source)) and any(map(release.listed, paths)):
                return self._index(source, paths, _parse_contents)
        return None

    def holdings(self, package: Package, source: PackageList) -> Holdings | None:
        url = as_apt_asks(f"{source.uri}/{package.filename}")

        def read() -> Holdings | None:
            with suppress(SourceError):
                return self._read_deb(url, package)
            return None

        return self._network.once.get(("holdings", url), read) if package.filename else None

    def start_of_deb(self, url: str) -> Deb | None:
        """What a package that is too large to download says of itself."""
        from imagegen.net.ranges import RemoteFile

        def read() -> Deb | None:
            with suppress(SourceError):
                deb = read_start(RemoteFile(self._network, url, 2 * MAX_DEB_BYTES))
                return deb if deb.control else None
            return None

        return self._network.once.get(("start of deb", url), read)

    def source_packages(self, source: PackageList) -> PackageIndex | None:
        path, release = f"{source.component}/source/Sources", self._releases.get(source)
        with suppress(SourceError):
            if release and (listed := release.listed(path)):
                return listed_index(self._network, release, path, listed, by_hash=False)
        return None

    def _read_deb(self, url: str, package: Package) -> Holdings:
        from imagegen.net.ranges import RemoteFile

        file = RemoteFile(self._network, url, 2 * MAX_DEB_BYTES, package.sha256 or "")
        if (package.size or file.size) <= MAX_DEB_BYTES:
            deb = read_deb(file.read())
            paths = [path for path, entry in deb.entries.items() if entry.kind != "directory"]
            return Holdings(list(filter(_matters, paths)), "\n".join(deb.scripts.values()))
        texts = control_files(file)
        if "md5sums" not in texts:
            raise TooLarge(url, MAX_DEB_BYTES)
        paths = ["/" + line[34:].removeprefix("./") for line in texts.pop("md5sums").splitlines()]
        paths += texts.get("conffiles", "").split()
        return Holdings(list(filter(_matters, paths)), texts.get("postinst", ""))

    def _index(
        self, source: PackageList, paths: Iterable[str], parse: Callable[[Iterator[bytes]], Index]
    ) -> Index | None:
        release = self._releases.get(source)
        for path in paths:
            if release and (listed := release.listed(path)) and listed.size <= MAX_CONTENTS_BYTES:
                key = f"contents 2 {listed.digest}"
                with suppress(SourceError):
                    return self._network.once.get(key, partial(self._load, key, release, path, parse))
        return None

    def _load(
        self, key: str, release: Release, path: str, parse: Callable[[Iterator[bytes]], Index]
    ) -> Index:
        index: Index | None = self._network.cache.load(key)
        if index is None:
            packed = download_listed(self._network, release, path)
            index = parse(iter(Unpacked(packed, path, _MAX_UNPACKED_BYTES).read, b""))
            self._network.cache.store(key, index)
        return index


def _parse_commands(chunks: Iterator[bytes]) -> Index:
    text = b"".join(chunks).decode(errors="replace")
    return {
        name: [f"/usr/bin/{each}" for each in names.split(",")] for name, names in _COMMANDS.findall(text)
    }


def _parse_contents(chunks: Iterator[bytes]) -> Index:
    """Debian's has millions of lines, so only those that can matter are split off."""
    index, rest = defaultdict[str, list[str]](list), b"\n"
    for chunk in chunks:
        text, _, tail = (rest + chunk).rpartition(b"\n")
        rest = b"\n" + tail[:4096]
        for line in {*_lines_with(text, b"bin/"), *_lines_with(text, b"\netc/"), *_python_records(text)}:
            path, _, owners = line.decode(errors="replace").rpartition(" ")
            for owner in owners.split(","):
                index[owner.rpartition("/")[2]].append("/" + path.rstrip().removeprefix("./"))
    return dict(index)


def _python_records(text: bytes) -> Iterator[bytes]:
    lines = _lines_with(text, b"-info") if b"/python3/dist-packages/" in text else ()
    return (line for line in lines if PYTHON_RECORD.fullmatch("/" + line.split()[0].decode(errors="replace")))


def _lines_with(text: bytes, needle: bytes) -> Iterator[bytes]:
    end = 0
    while (found := text.find(needle, end)) >= 0:
        end = position if (position := text.find(b"\n", found + 1)) >= 0 else len(text)
        yield text[text.rfind(b"\n", 0, found + 1) + 1 : end]
