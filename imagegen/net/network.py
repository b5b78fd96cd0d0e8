"""One run's view of the network: what is fetched is cached, revalidated, and fetched only once."""

import copy
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from imagegen import codes
from imagegen.findings import LIVE, Evidence, SourceError
from imagegen.net.cache import Cache
from imagegen.net.failures import Absent, Denied, NotCached, TooLarge, Unreachable
from imagegen.net.mirrors import Mirrors
from imagegen.net.parallel import Once
from imagegen.net.progress import Progress

if TYPE_CHECKING:
    from imagegen.net.http import Http, Response

MAX_DOWNLOAD_BYTES = 16 * 2**20
_AGE_PRECISION_SECONDS = 300
_REFUSED = (401, 403)


class _Copy(NamedTuple):
    """A server's last answer for a URL, be it a refusal, so that --offline takes the same turns."""

    status: int
    body: bytes
    conditions: dict[str, str]
    read_at: float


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
    def __init__(
        self, offline: bool = False, mirrors: Mirrors | None = None, cache: Cache | None = None
    ) -> None:
        self.offline = offline
        self.mirrors = mirrors or Mirrors()
        self.cache = cache or Cache()
        self.progress = Progress()
        self.once = Once()

    def with_mirrors(self, pairs: Iterable[tuple[str, str]]) -> "Network":
        """The same run with more mirrors, which yield to those that it has."""
        if not (added := tuple(pairs)):
            return self
        sibling = copy.copy(self)
        sibling.mirrors = Mirrors((*added, *self.mirrors.pairs))
        return self.once.get(("mirrors", sibling.mirrors.pairs), lambda: sibling)

    def http(self, subject: str) -> "Http":
        """The way to the servers, which --offline closes: then `subject` is reported as not cached."""
        if self.offline:
            raise NotCached(subject)
        from imagegen.net.http import Http

        return self.once.get("http", lambda: Http(self.progress))

    def download(self, url: str, max_bytes: int = MAX_DOWNLOAD_BYTES) -> tuple[bytes, Evidence]:
        key = ("download", self.mirrors.url(url), max_bytes)
        return self.once.get(key, lambda: self.fetch(url, max_bytes))

    def fetch(self, url: str, max_bytes: int, afresh: bool = False) -> tuple[bytes, Evidence]:
        """As `download`, but asks each time. `afresh` also bypasses this cache and any proxy's."""
        url = self.mirrors.url(url)
        stored = self.cache.load(f"url {url}")
        known = _Copy(*stored) if stored else None
        if self.offline and known:
            answer, evidence = known, Evidence("cache", known.read_at)
        else:
            answer, evidence = self._revalidate(url, None if afresh else known, max_bytes), LIVE
            is_known = known and known[:3] == answer[:3] and is_recent(known.read_at)
            if answer.status in (200, 404, *_REFUSED) and not is_known:
                self.cache.store(f"url {url}", tuple(answer))
        if answer.status != 200:
            raise refusal(url, answer.status, evidence)
        if len(answer.body) > max_bytes:
            raise TooLarge(url, max_bytes)
        return answer.body, evidence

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

    def _revalidate(self, url: str, known: _Copy | None, max_bytes: int) -> _Copy:
        def receive(response: "Response") -> _Copy:
            if response.status == 304 and known:
                return known._replace(read_at=time.time())
            if response.status != 200:
                return _Copy(response.status, b"", {}, time.time())
            return _Copy(200, response.read(max_bytes), _conditions(response), time.time())

        headers = {"Cache-Control": "max-age=0", **(known.conditions if known else {})}
        return self.http(url).request("GET", url, headers, receive)


def _conditions(response: "Response") -> dict[str, str]:
    """The headers that ask whether this answer still holds."""
    if etag := response.headers.get("ETag"):
        return {"If-None-Match": etag}
    modified = response.headers.get("Last-Modified")
    # A date counts in whole seconds: a file sent in the second it was written may change unseen.
    return {"If-Modified-Since": modified} if modified and modified != response.headers.get("Date") else {}
