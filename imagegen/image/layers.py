"""Reading a layer's tar stream: the kind of every path, and the content of the few that matter.

Nothing is ever extracted, so no entry can reach the host's disk.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import IO, Any, cast

from imagegen.image.base import Entry, LayerContents
from imagegen.net.cache import Cache
from imagegen.net.failures import BadAnswer, TooLarge
from imagegen.net.streams import Unpacked

MAX_ENTRIES = 500_000
MAX_KEPT_BYTES = 96 * 2**20
MAX_SMALL_FILE_BYTES = 64 * 1024
_MAX_METADATA_BYTES = 2**20
_UNPACKED_ALLOWANCE = 512 * 2**20
_UNPACKED_RATIO = 20

_FILE, _DIRECTORY = Entry("file"), Entry("directory")
_entry = lru_cache(maxsize=256)(Entry)
"""Most entries of a layer are equal, and share one object."""
_WHITEOUT, _OPAQUE = ".wh.", ".wh..wh..opq"
_ALWAYS_KEPT = re.compile(
    r"/etc/apt/.*|/var/lib/dpkg/(status|arch|diversions|info/[^/]*\.list)|/var/lib/apt/extended_states|/usr/share/keyrings/.*"
    r"|/usr/lib/os-release|/etc/profile\.d/.*|/usr/share/apt/default-sequoia\.config"
)
_NEVER_KEPT = re.compile(r"/etc/(g?shadow-?|ssl/.*|ssh/.*)|/var/lib/dpkg/info/.*(?<!\.list)")
_LOGINS = "/etc/apt/auth.conf"
"""How the paths begin whose content is read, and never written to the cache."""
_TEXT_BY_NAME = re.compile(r"/etc/.*|.*\.(sh|bash|list|sources|pin|bashrc|profile)")
_PYTHON_SETTINGS = re.compile(
    r".*/(pyvenv\.cfg|pip\.conf|uv\.toml|\.python-version|bin/(activate|pip[\d.]*))"
)
_PYTHON_METADATA = re.compile(r".*-packages/[^/]*(\.dist-info/METADATA|\.egg-info(/PKG-INFO)?)")
_PYTHON_FIELD = re.compile(rb"(?m)^(?:Name|Version|Requires-Dist|Provides-Extra):.*\n")
_KEY_BY_NAME = re.compile(r".*\.(gpg|pgp|asc)")
_SCRIPT_OR_KEY = re.compile(rb"#![^\n]*\b(ba|da)?sh\b|\s*-----BEGIN PGP PUBLIC KEY")


def unpacked_limit(packed_size: int) -> int:
    return _UNPACKED_ALLOWANCE + _UNPACKED_RATIO * packed_size


def scan_tar(chunks: Iterable[bytes], subject: str, max_bytes: int, keep_all: bool = False) -> LayerContents:
    """Reads a tar stream, plain or compressed."""
    import tarfile

    entries: dict[str, Entry] = {}
    removed: set[str] = set()
    emptied: set[str] = set()
    count = kept = 0
    stream = Unpacked(chunks, subject, max_bytes)
    try:
        with tarfile.TarFile(fileobj=cast(IO[bytes], stream)) as archive:
            while member := archive.next():
                cast(Any, archive).members.clear()  # tarfile would keep every header
                path = _absolute(member.name)
                folder, name = posixpath.split(path)
                attributes = member.mode & 0o777, member.uid, member.gid
                if name == _OPAQUE:
                    emptied.add(folder)
                elif name.startswith(_WHITEOUT):
                    removed.add(posixpath.join(folder, name.removeprefix(_WHITEOUT)))
                elif member.isdir():
                    entries[path] = _entry("directory", None, *attributes)
                elif member.issym():
                    entries[path] = Entry("symlink", member.linkname.encode(errors="surrogateescape"))
                elif member.islnk():
                    entries[path] = entries.get(_absolute(member.linkname), _FILE)
                elif member.isreg() and not member.issparse():
                    content = _kept_content(path, member.size, stream, keep_all)
                    entries[path] = (_entry if content is None else Entry)("file", content, *attributes)
                else:
                    entries[path] = _FILE
                count, kept = count + 1, kept + len(path) + len(entries.get(path, _FILE).content or b"")
                if count > MAX_ENTRIES:
                    raise TooLarge(subject, f"{MAX_ENTRIES:,} entries")
                if kept > MAX_KEPT_BYTES:
                    raise TooLarge(f"what has to be kept of {subject}", MAX_KEPT_BYTES)
    except (tarfile.TarError, ValueError, RecursionError) as error:
        if stream.tell():  # Some builders write an empty layer as no bytes at all.
            raise BadAnswer(f"{subject} is not a tar archive: {error}") from None
    _add_parents(entries)
    return LayerContents(entries, frozenset(removed), frozenset(emptied))


def _absolute(name: str) -> str:
    return posixpath.normpath("/" + name.lstrip("/"))


def _kept_content(path: str, size: int, stream: Unpacked, keep_all: bool) -> bytes | None:
    if _NEVER_KEPT.fullmatch(path):
        return None
    if keep_all or _ALWAYS_KEPT.fullmatch(path):
        return stream.read(size)
    if _PYTHON_METADATA.fullmatch(path):
        head = stream.read(min(size, _MAX_METADATA_BYTES)).partition(b"\n\n")[0]
        return b"".join(_PYTHON_FIELD.findall(head + b"\n"))
    if size > MAX_SMALL_FILE_BYTES:
        return None
    content = stream.read(size)
    is_text = (_TEXT_BY_NAME.fullmatch(path) or _PYTHON_SETTINGS.fullmatch(path)) and b"\0" not in content
    matters = is_text or _KEY_BY_NAME.fullmatch(path) or _SCRIPT_OR_KEY.match(content)
    return content if matters else None


def _add_parents(entries: dict[str, Entry]) -> None:
    """A tar need not list the directories above its files."""
    for folder in {posixpath.dirname(path) for path in entries}:
        while folder not in entries:
            entries[folder] = _DIRECTORY
            folder = posixpath.dirname(folder)
    entries.pop("/", None)


def cached_layer(cache: Cache, digest: str) -> LayerContents | None:
    if not (stored := cache.load(_cache_key(digest))):
        return None
    groups, removed, emptied = stored
    entries: dict[str, Entry] = {}
    for fields, paths in groups:
        entries |= dict.fromkeys(paths, Entry(*fields))
    return LayerContents(entries, removed, emptied)


def cache_layer(cache: Cache, digest: str, contents: LayerContents) -> None:
    groups = defaultdict(list)
    for path, entry in contents.entries.items():
        is_secret = path.startswith(_LOGINS) and entry.kind == "file" and entry.content
        groups[tuple(entry._replace(content=None) if is_secret else entry)].append(path)
    cache.store(_cache_key(digest), (list(groups.items()), contents.removed, contents.emptied))


def lacks_logins(contents: LayerContents) -> bool:
    """Whether the layer has logins for apt that its cached copy leaves out."""
    if _LOGINS not in contents.entries and f"{_LOGINS}.d" not in contents.entries:
        return False
    found = (entry for path, entry in contents.entries.items() if path.startswith(_LOGINS))
    return any(entry.kind == "file" and entry.content is None for entry in found)


def _cache_key(digest: str) -> str:
    """Raise the number when more of a layer is kept than before."""
    return f"layer 3 {digest}"
