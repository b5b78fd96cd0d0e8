"""Fetching one Packages file through apt's fallbacks, and keeping it unpacked in the cache."""

import hashlib
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from mmap import mmap
from typing import TYPE_CHECKING, Any

from imagegen import __version__, codes
from imagegen.findings import Code, Evidence, SourceError, weakest
from imagegen.managers.apt.archive.release import Listed, Release
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.net.failures import Absent, BadAnswer, Denied, TooLarge
from imagegen.net.network import Network, refusal
from imagegen.net.streams import CHUNK_BYTES, Unpacked, verified

if TYPE_CHECKING:
    from imagegen.net.response import Response

MAX_INDEX_BYTES = 512 * 2**20
MAX_PACKED_BYTES = 128 * 2**20
_SUFFIXES = (".xz", ".gz", ".zst", ".bz2", "")
_FIRST_STANZA = re.compile(rb"\s*+(?:\Z|(?:[^\n]++\n)*?package:)", re.IGNORECASE)
_STANZA_END = re.compile(rb"\n\r?\n")


def listed_index(network: Network, release: Release, path: str, plain: Listed, by_hash: bool) -> PackageIndex:
    """The index that a Release file lists at `path`. Raises Garbled if the server has another."""
    url = f"{posixpath.dirname(release.url)}/{path}"
    if plain.size > MAX_INDEX_BYTES:
        raise TooLarge(f"the unpacked size of {url}", MAX_INDEX_BYTES)

    def load() -> PackageIndex:
        if (data := network.cache.map(f"index {plain.digest}")) is not None:
            return _opened(network, data, plain.digest)
        failures = []
        for suffix in _SUFFIXES:
            if release.listed(path + suffix):
                try:
                    packed = download_listed(network, release, path + suffix, by_hash)
                    return _unpack(network, packed, url, plain.digest, True)
                except (Absent, Denied) as failure:
                    failures.append(failure)
        raise _not_found(
            url, failures, codes.INDEX_NOT_FOUND, "is listed in Release, but the server has it in no form"
        )

    if not plain.size:
        return PackageIndex(b"")
    # Suites and mirrors share an index that has one hash, but not each other's faults.
    key = ("index", plain.digest)
    return network.once.get((key, release), lambda: network.once.get(key, load, keep_errors=False))


def unlisted_index(network: Network, url: str) -> tuple[PackageIndex, Evidence]:
    """The index of a repository that gives no hashes, where apt tries each compression in turn."""

    def load() -> tuple[PackageIndex, Evidence]:
        failures = []
        for suffix in _SUFFIXES:
            try:
                packed, evidence = network.fetch(url + suffix, MAX_PACKED_BYTES)
            except (Absent, Denied) as failure:
                failures.append(failure)
                continue
            digest = f"packed:{hashlib.sha256(packed).hexdigest()}"
            data = network.cache.map(f"index {digest}")
            index = (
                _unpack(network, [packed], url, digest, False)
                if data is None
                else _opened(network, data, digest)
            )
            return index, evidence
        raise _not_found(
            url, failures, codes.REPOSITORY_NOT_FOUND, "does not exist, and nor does a Release file"
        )

    return network.once.get(("index", network.mirrors.url(url)), load, keep_errors=False)


def _not_found(url: str, failures: list[Absent | Denied], code: Code, cause: str) -> SourceError:
    denied = next((failure for failure in failures if isinstance(failure, Denied)), None)
    return denied or Absent(code, f"{url} {cause} (HTTP 404)", weakest(f.evidence for f in failures))


def download_listed(network: Network, release: Release, path: str, by_hash: bool = False) -> list[bytes]:
    """A file that Release lists, as it is served."""
    url, listed = f"{posixpath.dirname(release.url)}/{path}", release.listed(path)
    assert listed is not None
    if by_hash:
        with suppress(Absent, Denied):
            return _download(network, f"{posixpath.dirname(url)}/{listed.by_hash}", listed)
    return _download(network, url, listed)


def _download(network: Network, url: str, listed: Listed) -> list[bytes]:
    url = network.mirrors.url(url)

    def receive(response: "Response") -> list[bytes]:
        if response.status != 200:
            raise refusal(url, response.status)
        with verified(response.chunks_of(listed.size, url), listed.digest, url) as chunks:
            return list(chunks)

    if listed.size > MAX_INDEX_BYTES:
        raise TooLarge(url, MAX_INDEX_BYTES)
    return network.http(url).request("GET", url, {"Cache-Control": "max-age=0"}, receive)


def _unpack(network: Network, packed: list[bytes], url: str, digest: str, is_listed: bool) -> PackageIndex:
    def chunks() -> Iterator[bytes]:
        plain = _plausible(iter(Unpacked(packed, url, MAX_INDEX_BYTES).read, b""), url)
        if is_listed:
            with verified(plain, digest, url) as checked:
                yield from checked
        else:
            yield from plain

    network.cache.write(f"index {digest}", chunks())
    return _opened(network, network.cache.map(f"index {digest}") or b"".join(chunks()), digest)


def _opened(network: Network, data: bytes | mmap, digest: str) -> PackageIndex:
    """With the index's scans kept in the cache: they would be much of a warm run."""

    def keep(name: str, scan: Callable[[], Any]) -> Any:
        key = f"{name} {__version__} {digest}"
        if (known := network.cache.load(key)) is None:
            network.cache.store(key, known := scan())
        return known

    return PackageIndex(data, keep)


def _plausible(chunks: Iterator[bytes], url: str) -> Iterator[bytes]:
    for position, chunk in enumerate(chunks):
        if len(chunk) == CHUNK_BYTES and not _STANZA_END.search(chunk):
            raise TooLarge(f"one stanza of {url}", CHUNK_BYTES)
        if position == 0 and not _FIRST_STANZA.match(chunk):
            raise BadAnswer(f"{url} is not a package index; is a login page or a proxy in the way?")
        yield chunk
