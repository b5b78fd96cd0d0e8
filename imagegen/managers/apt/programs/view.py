"""A machine as apt sees it: its settings, sources, pins, keys and lists."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from imagegen.findings import Finding, Kind
from imagegen.machine.access import obstacle
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.machine import Machine
from imagegen.machine.modes import READ
from imagegen.machine.paths import normalised
from imagegen.machine.users import ROOT, User
from imagegen.machine.values import Place, from_text, is_known, to_bytes, to_text, why_unknown
from imagegen.managers.apt.archive.policy import POLICY_FILES
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.config import Config, parse_config
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.logins import logged_in, parse_logins
from imagegen.managers.apt.formats.paths import KEYRING_PARTS, LIST_PARTS, MAIN_KEYRING, MAIN_LIST
from imagegen.managers.apt.formats.preferences import parse_preferences
from imagegen.managers.apt.formats.sources import SourceEntry, parse_sources
from imagegen.managers.apt.state import APT_LISTS, apt_of
from imagegen.net.failures import redact

_Parsed = TypeVar("_Parsed")
_APT_USER = User(None, 65534, frozenset([65534]), "_apt")
_QUOTED = re.compile(r'"[^"\n]*"')


@lru_cache(maxsize=1024)
def list_path(entry: SourceEntry) -> str:
    address = redact(entry.uri).partition("://")[2] or entry.uri
    return from_text(f"{APT_LISTS}/" + f"{address}/{entry.suite}/Packages".replace("/", "_"))


@lru_cache(maxsize=256)
def _parsed(parse: Callable[[Mapping[str, str]], object], texts: tuple[tuple[str, str], ...]) -> object:
    return parse({to_text(path): to_text(text) for path, text in texts})


@lru_cache(maxsize=256)
def _files_at(files: FileSystem, paths: tuple[str, ...]) -> list[tuple[str, File]]:
    found: list[tuple[str, File]] = []
    for path in paths:
        if path.endswith(".d"):
            found += _parts_in(files, path)
        elif (file := files.find(path)) and file.kind != "directory":
            found.append((path, file))
    return found


def _parts_in(files: FileSystem, folder: str) -> Iterator[tuple[str, File]]:
    yield from files.files_in(folder)
    if doubt := files.doubt_about(folder):
        yield f"{folder}/unknown", doubt


@lru_cache(maxsize=64)
def _source_files(files: FileSystem, main: str, parts: str) -> list[tuple[str, File]]:
    """Each under a path at which apt usually reads a file of its form."""
    main, parts, found = normalised("/etc/apt", main), normalised("/etc/apt", parts), []
    if (file := files.find(main)) and file.kind != "directory" and not main.startswith("/dev/"):
        found.append((f"{LIST_PARTS}/main.sources" if main.endswith(".sources") else MAIN_LIST, file))
    if not parts.startswith("/dev/"):
        found += [(LIST_PARTS + path.removeprefix(parts), file) for path, file in _parts_in(files, parts)]
    return found


class AptView:
    """Its parts raise AptError where apt would refuse a file."""

    def __init__(
        self, machine: Machine, read: Callable[[str], str] = str, config: Config | None = None
    ) -> None:
        """`read` turns a file's content into what apt reads, which fetches a deferred download.

        `config` is that of a command, whose options may name other sources.
        """
        self.machine = machine
        self.command_config = config
        self._read = read
        self._files: dict[str, File] = {}
        self.unreadable: list[str] = []
        """What apt reads, and the check cannot."""

    def _found(self, *paths: str) -> Sequence[tuple[str, File]]:
        return _files_at(self.machine.files, paths)

    def _source_files(self) -> Sequence[tuple[str, File]]:
        main = self.config.get("Dir::Etc::sourcelist", "sources.list")
        return _source_files(
            self.machine.files, main, self.config.get("Dir::Etc::sourceparts", "sources.list.d")
        )

    def _parse(self, parse: Callable[[Mapping[str, str]], _Parsed], name: str) -> _Parsed:
        texts = []
        usual = self._found(f"/etc/apt/{name}", f"/etc/apt/{name}.d")
        for path, file in self._source_files() if name == "sources.list" else usual:
            content = self._read(file.content)
            # An unknown value in a setting, such as a proxy's address, leaves the other settings known.
            if is_known(_QUOTED.sub("", content) if name == "apt.conf" else content):
                self._files[path] = file._replace(content=content)
                texts.append((path, content))
            elif not path.endswith((".bak", ".save", ".orig", "~")):
                self.unreadable.append(f"{to_text(path)}, which holds {why_unknown(content)}")
        return _parsed(parse, tuple(texts))  # type: ignore[return-value]

    @cached_property
    def own_config(self) -> Config:
        return self._parse(parse_config, "apt.conf")

    @property
    def config(self) -> Config:
        own = self.own_config
        return self.command_config or own

    @cached_property
    def sources(self) -> tuple[SourceEntry, ...]:
        entries = self._parse(parse_sources, "sources.list")
        found = dict(self._found("/etc/apt/auth.conf", "/etc/apt/auth.conf.d"))
        self._files |= found
        # Without a login that cannot be known the server refuses, and the check says that.
        logins = parse_logins({path: file.content for path, file in found.items()})
        known = [login for login in logins if is_known(*login)]
        return tuple(logged_in(entry, known) for entry in entries)

    @property
    def reader(self) -> User:
        """Who apt becomes to download and to check signatures."""
        return ROOT if self.config.get("APT::Sandbox::User") == "root" else _APT_USER

    def hides(self, path: str) -> str | None:
        """The file or folder that keeps apt from reading a key."""
        files = self.machine.files
        return obstacle(files, self.reader, files.resolve(path), READ) if path.startswith("/") else None

    @cached_property
    def keys(self) -> dict[str, bytes | None]:
        named = {path for entry in self.sources for path in entry.signed_by if path.startswith("/")}
        keys = {}
        for path, file in self._found(MAIN_KEYRING, KEYRING_PARTS, *sorted(named)):
            if not self.hides(path):
                content = self._read(file.content)
                keys[path.replace("/unknown", "/unknown.gpg")] = (
                    to_bytes(content) if is_known(content) else None
                )
        return keys | {
            path: to_bytes(file.content)
            for path, file in self._found(*POLICY_FILES)
            if is_known(file.content)
        }

    @cached_property
    def _updated(self) -> dict[str, tuple[PackageList, ...] | None]:
        paths = dict.fromkeys(list_path(entry) for entry in self.sources)
        lists, files = apt_of(self.machine).lists, self.machine.files
        return {
            path: lists[path]
            for path in paths
            if path in lists and (file := files.find(path)) and file.kind == "file"
        }

    @property
    def stale_sources(self) -> tuple[str, ...]:
        stale = (e for e in self.sources if e.type == "deb" and list_path(e) not in self._updated)
        return tuple(dict.fromkeys(redact(entry.uri) for entry in stale))

    @property
    def has_unread_source(self) -> bool:
        return None in self._updated.values() or bool(self.unreadable)

    @property
    def may_have_older_lists(self) -> bool:
        """Whether the base image or a cache mount may hold lists that no modelled `update` wrote."""
        files = self.machine.files
        found = (f"{APT_LISTS}/{name}" for name in files.listing(APT_LISTS) if "Packages" in name)
        return bool(files.doubt_about(APT_LISTS)) or any(
            path not in apt_of(self.machine).lists for path in found
        )

    @cached_property
    def system(self) -> AptSystem:
        machine, lists = self.machine, tuple(each for group in self._updated.values() for each in group or ())
        preferences = self._parse(parse_preferences, "preferences")
        return AptSystem(
            machine.system.architecture,
            apt_of(machine).foreign_architectures,
            apt_of(machine).dpkg,
            lists,
            preferences,
            self.config,
        )

    def snapshot(self) -> dict[str, bytes]:
        """Every file that apt reads, for a replay by the real one."""
        texts = {path: to_bytes(file.content) for path, file in self._files.items() if is_known(file.content)}
        return texts | {path: key for path, key in self.keys.items() if key is not None}

    def place_of(self, path: str | None, line: int | None = None) -> Place | None:
        """Where in the user's own files a line of one of apt's was written."""
        file = self._files.get(path or "")
        if file and file.origin:
            return Place(file.origin.file, file.origin.line + (line or 1) - 1)
        return file.written_at if file else None

    def finding(self, error: AptError, otherwise: Place) -> Finding:
        place = self.place_of(error.file, error.line) or otherwise
        where = ":".join(str(part) for part in (error.file, error.line) if part)
        message = f"{where}: {error.message}" if where else error.message
        if (file := self._files.get(error.file or "")) and "\\n" in file.content:
            message += (
                "\nit holds a literal `\\n`: bash's echo writes it as it stands, and printf writes a line end"
            )
        kind = Kind.UNKNOWN if error.is_limit else Kind.ERROR
        return Finding(kind, error.code, redact(message), *place)
