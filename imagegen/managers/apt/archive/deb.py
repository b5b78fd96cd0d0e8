"""Reading a .deb: its control file, its maintainer scripts and its files."""

from collections.abc import Iterator, Mapping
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


def read_deb(data: bytes) -> Deb:
    members = {name.partition(b".")[0]: content for name, content in _members(data)}
    if not members.keys() >= {b"debian-binary", b"control", b"data"}:
        raise _bad("it is not a whole Debian package")
    try:
        control = scan_tar([members[b"control"]], "its control archive", MAX_UNPACKED_BYTES, keep_all=True)
        files = scan_tar([members[b"data"]], "its data archive", MAX_UNPACKED_BYTES)
    except BadAnswer as error:
        raise _bad(str(error)) from None
    texts = {
        path[1:]: (entry.content or b"").decode(errors="replace") for path, entry in control.entries.items()
    }
    if not texts.get("control"):
        raise _bad("it has no control file")
    return Deb(texts["control"], files.entries, {name: texts[name] for name in _SCRIPTS if name in texts})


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
