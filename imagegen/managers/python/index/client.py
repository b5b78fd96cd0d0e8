"""Python indexes, through the shared HTTP layer and its cache."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, TypeVar, cast
from urllib.parse import urlsplit

from imagegen.findings import LIVE, Evidence, SourceError
from imagegen.managers.python.formats.archives import SDIST_SUFFIXES, Archive, Link, archive_of
from imagegen.managers.python.formats.metadata import Metadata, headers, parse_metadata
from imagegen.managers.python.index.contents import metadata_in, scripts_in
from imagegen.managers.python.index.pages import ACCEPTED_TYPES, address_of, links_on
from imagegen.net.addresses import PYTORCH_HOST
from imagegen.net.failures import Absent, BadAnswer, Denied, redact
from imagegen.net.network import Network
from imagegen.net.ranges import RemoteFile

Result = TypeVar("Result")

MAX_PAGE_BYTES = 64 * 2**20
MAX_BYTES_OF_AN_ARCHIVE = 12 * 2**20
_EMPTY_PAGE = re.compile(rb'links for|pypi:repository-version|"files"', re.IGNORECASE)


@dataclass(frozen=True)
class Page:
    """What one index has of one project."""

    archives: tuple[Archive, ...] = ()
    evidence: Evidence = LIVE
    error: SourceError | None = None
    """Why it is not known."""
    exists: bool = True


class Indexes:
    """Everything is asked for once in a run, and what is read of a file is kept under its hash."""

    def __init__(self, network: Network) -> None:
        self.network = network

    def page(self, index: str, name: str) -> Page:
        key = ("python page", self.network.mirrors.url(index), index, name)
        return self.network.once.get(key, lambda: self._page(index, name))

    def flat_page(self, url: str, name: str) -> Page:
        """What a `--find-links` page has of the project."""
        try:
            links, evidence = self._links(url)
        except SourceError as error:
            return _unread(error, isinstance(error, Absent))
        start = name.partition("-")[0]
        near = [link for link in links if link.filename.lower().startswith(start)]
        return Page(_archives(near, name, url), evidence)

    def _page(self, index: str, name: str) -> Page:
        try:
            links, evidence = self._links(f"{index}/{name}/")
        except SourceError as error:
            is_hidden = isinstance(error, Denied) and self._denies_what_it_lacks(index, name)
            return _unread(error, is_hidden or isinstance(error, Absent))
        archives = _archives(links, name, index)
        if not archives and any(link.filename.endswith((".whl", *SDIST_SUFFIXES)) for link in links):
            return Page((), evidence, BadAnswer(f"{index} has {name} only in files with odd names"))
        return Page(archives, evidence)

    def _denies_what_it_lacks(self, index: str, name: str) -> bool:
        """PyTorch's index answers 403 for a missing name. A proxy that blocks it refuses torch too."""
        if urlsplit(index).hostname != PYTORCH_HOST:
            return False
        whole = f"https://{PYTORCH_HOST}/whl"
        if name == "torch":
            return index != whole and bool(self.page(whole, name).archives)
        return self.page(index, "torch").error is None

    def _links(self, url: str) -> tuple[list[Link], Evidence]:
        def read() -> tuple[list[Link], Evidence]:
            body, final_url, evidence = self.network.page(url, MAX_PAGE_BYTES, ACCEPTED_TYPES)
            links = links_on(body, final_url)
            if not _EMPTY_PAGE.search(body) and not any(map(archive_of, links)):
                raise BadAnswer(f"{final_url} lists no package at all, so it may not be the index")
            return links, evidence

        return self.network.once.get(("python links", self.network.mirrors.url(url)), read)

    def metadata(self, link: Link) -> Metadata:
        """Raises SourceError."""

        def read(url: str) -> str:
            if link.has_metadata:
                try:
                    body = self.network.download(f"{url}.metadata")[0]
                except (Absent, Denied):
                    body = b""
                if text := headers(body.decode(errors="replace")):
                    return text
            return metadata_in(self._open(url, link), link.filename)

        return parse_metadata(self._kept("metadata", link, read), link.filename.endswith(".whl"))

    def scripts(self, link: Link) -> list[str]:
        """Raises SourceError."""
        return self._kept("scripts", link, lambda url: scripts_in(self._open(url, link), link.filename))

    def text(self, url: str) -> bytes:
        """Raises SourceError."""
        return self.network.download(url)[0]

    def _open(self, url: str, link: Link) -> IO[bytes]:
        return cast(IO[bytes], RemoteFile(self.network, url, MAX_BYTES_OF_AN_ARCHIVE, link.sha256))

    def _kept(self, what: str, link: Link, read: Callable[[str], Result]) -> Result:
        def recall() -> Result:
            key = f"python {what} 1 {link.sha256} {redact(url)}"
            if link.sha256 and (stored := self.network.cache.load(key)) is not None:
                return cast(Result, stored)
            result = read(url)
            if link.sha256:
                self.network.cache.store(key, result)
            return result

        url = self.network.mirrors.url(address_of(link))
        return self.network.once.get((what, url, link.sha256), recall)


def _unread(error: SourceError, is_absent: bool) -> Page:
    return Page((), getattr(error, "evidence", LIVE), None if is_absent else error, exists=not is_absent)


def _archives(links: list[Link], name: str, index: str) -> tuple[Archive, ...]:
    return tuple(filter(None, (archive_of(link, name, index) for link in links)))


def local_metadata(content: bytes, filename: str) -> Metadata:
    """Of a file in the image. Raises SourceError."""
    return parse_metadata(metadata_in(io.BytesIO(content), filename), filename.endswith(".whl"))
