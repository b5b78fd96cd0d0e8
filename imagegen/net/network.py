"""One run's view of the network: what is fetched is cached, revalidated, and fetched only once."""

import copy
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self
from urllib.parse import urljoin, urlsplit

from imagegen import codes
from imagegen.findings import LIVE, Evidence, SourceError
from imagegen.net.cache import Cache
from imagegen.net.failures import Absent, Denied, NotCached, TooLarge, Unreachable, redact
from imagegen.net.mirrors import Mirrors
from imagegen.net.parallel import Once
from imagegen.net.progress import Progress
from imagegen.net.streams import Unpacked

if TYPE_CHECKING:
    from imagegen.net.http import Http
    from imagegen.net.response import Response

MAX_DOWNLOAD_BYTES = 16 * 2**20
DEFAULT_TIMEOUT = 30.0
"""Seconds of silence to put up with from a server that has accepted the connection."""
MAX_TIMEOUT = 3600
_AGE_PRECISION_SECONDS = 300
_REFUSED = (401, 403)


class _Copy(NamedTuple):
    """A server's last answer for a URL, be it a refusal, so that --offline takes the same turns."""

    status: int
    body: bytes
    conditions: dict[str, str]
    read_at: float
    moved_to: str = ""


class Page(NamedTuple):
    body: bytes
    url: str
    """Where the redirects ended, which is what its links are relative to."""
    evidence: Evidence


def is_recent(read_at: float) -> bool:
    """An answer that has not changed is not worth a write to the disk more often than this."""
    return time.time() - read_at < _AGE_PRECISION_SECONDS


def refusal(url: str, status: int, evidence: Evidence = LIVE) -> SourceError:
    """What a final status other than 200 means."""
    if status == 404:
        return Absent(codes.URL_NOT_FOUND, f"{url} does not exist (HTTP {status})", evidence)
    if status in _REFUSED:
        return Denied(f"{url} is missing or private (HTTP {status})", evidence=evidence)
    return Unreachable(url, f"HTTP {status}")


class Network:
    """A command enters it, which shows progress, and closes the connections at the end."""

    def __init__(
        self,
        offline: bool = False,
        mirrors: Mirrors | None = None,
        cache: Cache | None = None,
        timeout: float | None = None,
    ) -> None:
        self.offline = offline
        self._timeout = timeout
        self.mirrors = mirrors or Mirrors()
        self.cache = cache or Cache()
        self.progress = Progress()
        self.once = Once()
        self._clients: list[Http] = []
        """Shared with every network that is made from this one."""

    def __enter__(self) -> Self:
        self.progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.stop()
        for client in self._clients:
            client.close()

    @property
    def timeout(self) -> float:
        return self._timeout or DEFAULT_TIMEOUT

    def with_timeout(self, seconds: float | None) -> "Network":
        """The same run with a file's timeout, which yields to one that it has."""
        if self._timeout or not seconds:
            return self
        sibling = copy.copy(self)
        sibling._timeout = seconds
        return sibling

    def afresh(self) -> "Network":
        """A new run with the same settings, which asks the servers again and shows no progress."""
        sibling = copy.copy(self)
        sibling.once, sibling.progress = Once(), Progress()
        return sibling

    def with_mirrors(self, pairs: Iterable[tuple[str, str]]) -> "Network":
        """The same run with more mirrors, which yield to those that it has."""
        if not (added := tuple(pairs)):
            return self
        sibling = copy.copy(self)
        sibling.mirrors = Mirrors((*added, *self.mirrors.pairs))
        return self.once.get(("mirrors", sibling.mirrors.pairs, self.timeout), lambda: sibling)

    def http(self, subject: str) -> "Http":
        """The way to the servers, which --offline closes: then `subject` is reported as not cached."""
        if self.offline:
            raise NotCached(subject)
        return self.once.get(("http", self.timeout), self._new_client)

    def _new_client(self) -> "Http":
        from imagegen.net.http import Http

        self._clients.append(client := Http(self.progress, self.timeout))
        return client

    def download(self, url: str, max_bytes: int = MAX_DOWNLOAD_BYTES) -> tuple[bytes, Evidence]:
        key = ("download", self.mirrors.url(url), max_bytes)
        return self.once.get(key, lambda: self.fetch(url, max_bytes))

    def fetch(self, url: str, max_bytes: int, afresh: bool = False) -> tuple[bytes, Evidence]:
        """As `download`, but asks each time. `afresh` also bypasses this cache and any proxy's."""
        answer, evidence = self._answer(url, max_bytes, afresh, accept="")
        return answer.body, evidence

    def page(self, url: str, max_bytes: int, accept: str = "text/html") -> Page:
        """As `download`, for a document with links. It is asked for in one of these types, and compressed."""

        def read() -> Page:
            answer, evidence = self._answer(url, max_bytes, False, accept)
            return Page(answer.body, urljoin(self.mirrors.url(url), answer.moved_to), evidence)

        return self.once.get(("page", self.mirrors.url(url), max_bytes, accept), read)

    def _answer(self, url: str, max_bytes: int, afresh: bool, accept: str) -> tuple[_Copy, Evidence]:
        url = self.mirrors.url(url)
        key = f"page {accept} {url}" if accept else f"url {url}"
        stored = self.cache.load(key)
        known = _Copy(*stored) if stored else None
        if self.offline and known:
            answer, evidence = known, Evidence("cache", known.read_at)
        else:
            answer, evidence = self._revalidate(url, None if afresh else known, max_bytes, accept), LIVE
            is_known = known and known[:3] == answer[:3] and is_recent(known.read_at)
            if answer.status in (200, 404, *_REFUSED) and not is_known:
                # An earlier release may share the cache, and reads a plain file's entry as four values.
                self.cache.store(key, tuple(answer) if accept else answer[:4])
        if answer.status != 200:
            raise refusal(url, answer.status, evidence)
        if len(answer.body) > max_bytes:
            raise TooLarge(url, max_bytes)
        return answer, evidence

    def probe(self, url: str) -> int | None:
        """The file's size, without its body. None if the server does not tell."""
        url = self.mirrors.url(url)

        def ask() -> int | None:
            for method in ("HEAD", "GET"):  # Some servers refuse HEAD, in any number of ways.
                status, size = self.http(url).request(method, url, {}, lambda got: (got.status, got.size))
                if status == 200:
                    return size
            raise refusal(url, status)

        return self.once.get(("probe", url), ask)

    def _revalidate(self, url: str, known: _Copy | None, max_bytes: int, accept: str) -> _Copy:
        def receive(response: "Response") -> _Copy:
            if response.status == 304 and known:
                return known._replace(read_at=time.time())
            if response.status != 200:
                return _Copy(response.status, b"", {}, time.time())
            body = response.read(max_bytes)
            if accept and response.headers.get("Content-Encoding") == "gzip":
                body = b"".join(iter(Unpacked([body], url, max_bytes).read, b""))
            # No login or token enters the cache. A path alone keeps the login that `url` has.
            asked, final = urlsplit(redact(url)), urlsplit(redact(response.final_url))
            moved_to = final.path if final[:2] == asked[:2] else final.geturl()
            return _Copy(200, body, _conditions(response), time.time(), moved_to)

        headers = {"Cache-Control": "max-age=0", **(known.conditions if known else {})}
        headers |= {"Accept": accept, "Accept-Encoding": "gzip"} if accept else {}
        return self.http(url).request("GET", url, headers, receive)


def _conditions(response: "Response") -> dict[str, str]:
    """The headers that ask whether this answer still holds."""
    if etag := response.headers.get("ETag"):
        return {"If-None-Match": etag}
    modified = response.headers.get("Last-Modified")
    # A date counts in whole seconds: a file sent in the second it was written may change unseen.
    return {"If-Modified-Since": modified} if modified and modified != response.headers.get("Date") else {}
