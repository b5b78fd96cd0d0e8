"""Which of an image's key files apt trusts for a source."""

import binascii
import posixpath
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from imagegen.managers.apt.formats.paths import KEYRING_PARTS, MAIN_KEYRING, parts_in
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.managers.apt.formats.version import compare_versions

STAND_IN_PREFIX = b"imagegen stand-in key: "
"""Starts what the table gives in place of a key that it does not hold."""
PPA_HOST = "ppa.launchpadcontent.net"
"""A stand-in that ends in this is the key of any PPA."""

_FIRST_WITHOUT_APT_KEY = "2.9.19"
_FIRST_WITH_INLINE_KEYS = "2.3"
_OPENPGP_BLOB = b"\x02"
_ARMOUR = re.compile(rb"^-----BEGIN PGP [A-Z ]+-----\s*?\n(?:[^\n:]*:[^\n]*\n)*([^-]*)", re.MULTILINE)
_CHECKSUM = re.compile(rb"^=\S{4}\s*\Z", re.MULTILINE)


class Keyring(NamedTuple):
    keys: tuple[bytes, ...]
    """Binary keyrings, and stand-ins."""
    uncertain: bool
    """apt also reads a file whose content is not known."""
    fingerprints: frozenset[str]
    """If there are any, only these keys may sign."""
    passed_over: tuple[str, ...]
    """Why apt gets nothing from a file that seems meant for it."""


@lru_cache(maxsize=256)
def dearmor(data: bytes) -> bytes | None:
    """What `gpg --dearmor` writes, or None where it fails. Like gpg, it passes a binary key through."""
    if data.startswith(STAND_IN_PREFIX) or _is_binary(data):
        return data
    try:
        return b"".join(binascii.a2b_base64(_CHECKSUM.sub(b"", b)) for b in _ARMOUR.findall(data)) or None
    except binascii.Error:
        return None


def uses_apt_key(apt_version: str | None) -> bool:
    return compare_versions(apt_version or "2.2", _FIRST_WITHOUT_APT_KEY) < 0


def trusted_keys(entry: SourceEntry, files: Mapping[str, bytes | None], apt_version: str | None) -> Keyring:
    is_old = uses_apt_key(apt_version)
    paths = [item for item in entry.signed_by if item.startswith("/")]
    inline = [item.encode() for item in entry.signed_by if "-----BEGIN" in item]
    fingerprints = {item.rstrip("!").lower() for item in entry.signed_by if item[:40].isalnum()}
    passed_over = [f"{path} does not exist" for path in paths if path not in files]
    if not paths and not inline:
        paths = _default_paths(files, is_old)
        if not is_old and MAIN_KEYRING in files:
            passed_over.append(f"this apt no longer reads {MAIN_KEYRING}")
        strays = (path for path in files if posixpath.dirname(path) == KEYRING_PARTS and path not in paths)
        passed_over += [f"apt skips {path} for its name" for path in strays]
    if inline and compare_versions(apt_version or "2.4", _FIRST_WITH_INLINE_KEYS) < 0:
        inline, passed_over = [], ["this apt is too old to take a key inside a .sources file"]
    keys = list(filter(None, map(dearmor, inline)))
    for path in paths:
        if (data := files.get(path)) is None:
            continue
        if is_old and path in entry.signed_by and is_keybox(data):
            keys.append(keys_in_keybox(data))
        elif flaw := _flaw(path, data, is_old, minds_names=is_old or path not in entry.signed_by):
            passed_over.append(f"{path} {flaw}")
        else:
            keys.append(dearmor(data) or b"")
    uncertain = any(path in files and files[path] is None for path in paths)
    return Keyring(tuple(keys), uncertain, frozenset(fingerprints), tuple(passed_over))


def _default_paths(files: Mapping[str, bytes | None], is_old: bool) -> list[str]:
    if not is_old:
        return parts_in(files, KEYRING_PARTS, ("gpg", "asc"))
    parts = (
        path for path in files if posixpath.dirname(path) == KEYRING_PARTS and path.endswith((".gpg", ".asc"))
    )
    return [MAIN_KEYRING, *sorted(parts)]


def is_keybox(data: bytes) -> bool:
    return data[8:12] == b"KBXf"


def as_keybox(keys: bytes) -> bytes:
    """As much of gpg's own format as `keys_in_keybox` reads."""
    blob = (16 + len(keys)).to_bytes(4) + _OPENPGP_BLOB + bytes(3) + (16).to_bytes(4) + len(keys).to_bytes(4)
    return (16).to_bytes(4) + bytes(4) + b"KBXf" + bytes(4) + blob + keys


def keys_in_keybox(data: bytes) -> bytes:
    """What `gpg --keyring FILE --import` writes: blobs that give their length, and where their key is."""
    keys = b""
    while (length := int.from_bytes(data[:4])) >= 16:
        start, size = int.from_bytes(data[8:12]), int.from_bytes(data[12:16])
        keys += data[start : start + size] if data[4:5] == _OPENPGP_BLOB else b""
        data = data[length:]
    return keys


def _is_binary(data: bytes) -> bool:
    """Whether it starts with a public-key packet, in either of its encodings."""
    return data[:1] in (b"\x98", b"\x99", b"\x9a", b"\xc6")


def _flaw(path: str, data: bytes, is_old: bool, minds_names: bool) -> str | None:
    if data.startswith(STAND_IN_PREFIX):
        return None
    if not dearmor(data):
        return "holds no key in a form that this apt reads"
    if minds_names and path.endswith(".gpg") and not _is_binary(data):
        return "is armoured, but its name says binary: pass it through gpg --dearmor, or name it .asc"
    if minds_names and path.endswith(".asc") and _is_binary(data):
        return "is binary, but its name says armoured: name it .gpg"
    if is_old and not _is_binary(data) and b"-----\r\n" in data:
        return "has CRLF line ends, which this apt cannot read"
    return None
