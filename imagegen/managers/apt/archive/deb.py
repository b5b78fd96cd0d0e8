"""Reading a .deb: its control file, its maintainer scripts and its files."""

from collections.abc import Iterator, Mapping
from io import RawIOBase
from typing import NamedTuple

from imagegen import codes
from imagegen.findings import Kind, SourceError
from imagegen.image.base import Entry
from imagegen.image.layers import scan_tar
from imagegen.net.failures import BadAnswer

MAX_UNPACKED_BYTES = 512 * 2**20
_MAGIC = b"!<arch>\n"
_HEADER_BYTES = 60
_SCRIPTS = ("preinst", "postinst", "prerm", "postrm")


class Deb(NamedTuple):
    control: str
    entries: Mapping[str, Entry]
    scripts: Mapping[str, str]
    is_whole: bool = True
    """False where its files were not read."""


def read_deb(data: bytes) -> Deb:
    members = {name.partition(b".")[0]: content for name, content in _members(data)}
    if not members.keys() >= {b"debian-binary", b"control", b"data"}:
        raise _bad("it is not a whole Debian package")
    try:
        texts = _texts(members[b"control"])
        files = scan_tar([members[b"data"]], "its data archive", MAX_UNPACKED_BYTES)
    except BadAnswer as error:
        raise _bad(str(error)) from None
    if not texts.get("control"):
        raise _bad("it has no control file")
    return Deb(texts["control"], files.entries, {name: texts[name] for name in _SCRIPTS if name in texts})


def control_files(file: RawIOBase) -> dict[str, str]:
    """The texts of the control archive, which is the second member, without reading further."""
    start = file.read(len(_MAGIC) + 2 * _HEADER_BYTES + len(b"2.0\n"))
    size = start[-12:-2].strip()
    if not (start.startswith(_MAGIC) and start[-_HEADER_BYTES:].startswith(b"control") and size.isdigit()):
        raise _bad("it does not start with a control archive")
    return _texts(file.read(int(size)))


def read_start(file: RawIOBase) -> Deb:
    texts = control_files(file)
    scripts = {name: texts[name] for name in _SCRIPTS if name in texts}
    # A source that it brings as a file shows among its settings.
    listed = texts.get("conffiles", "") + texts.get("md5sums", "")
    sources = {"files": "sources.list"} if "sources.list" in listed else {}
    return Deb(texts.get("control", ""), {}, scripts | sources, is_whole=False)


def _texts(archive: bytes) -> dict[str, str]:
    entries = scan_tar([archive], "its control archive", MAX_UNPACKED_BYTES, keep_all=True).entries
    return {path[1:]: (entry.content or b"").decode(errors="replace") for path, entry in entries.items()}


def _bad(cause: str) -> SourceError:
    return SourceError(Kind.ERROR, codes.BAD_DEB, f"dpkg cannot read this file: {cause}")


def _members(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The whole members of an ar archive."""
    position = len(_MAGIC) if data.startswith(_MAGIC) else len(data)
    while (size := data[position + 48 : position + 58].strip()).isdigit():
        start = position + _HEADER_BYTES
        if (end := start + int(size)) > len(data):
            return
        yield data[position : position + 16].rstrip(b" /"), data[start:end]
        position = end + end % 2
