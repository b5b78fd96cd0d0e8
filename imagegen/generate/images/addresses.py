"""Addresses as a Dockerfile spells them, so that what is checked is what is built."""

import re

from imagegen.image.reference import parse_reference
from imagegen.matrix.file import MatrixFile
from imagegen.net.mirrors import Mirrors, split_scheme

_PLAIN_ADDRESS = re.compile(r"[\w.:/~+-]+", re.ASCII)


class Addresses:
    def __init__(self, file: MatrixFile) -> None:
        self._file, self._mirrors = file, Mirrors(file.mirror_pairs)

    def url(self, url: str) -> str:
        return self._plain(url, self._mirrors.url(url))

    def image(self, reference: str) -> str:
        return self._plain("", str(parse_reference(reference).mirrored(self._mirrors)[1]))

    def _plain(self, original: str, address: str) -> str:
        """The end that a mirror leaves as it is has been judged where it was read."""
        kept = original[match.start() :] if (match := re.search(r"[%?=&]", original)) else ""
        if not _PLAIN_ADDRESS.fullmatch(address.removesuffix(kept)):
            place = self._file.mirrors[0] if self._file.mirrors else self._file.matrix.node
            cause = (
                "a mirror's address goes into the Dockerfile, so it can hold no password and only letters, "
            )
            raise place.error(cause + "digits and . : / ~ + - _")
        return address


def plain_http_host(url: str) -> str | None:
    """pip must be told to trust such a host."""
    scheme, address = split_scheme(url)
    return address.partition("/")[0] if scheme == "http" else None
