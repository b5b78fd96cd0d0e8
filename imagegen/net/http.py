"""The only code that speaks HTTP: proxies, CA bundles, redirects, timeouts and retries."""

import os
import ssl
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from urllib.parse import SplitResult, unquote_to_bytes, urljoin, urlsplit

import urllib3
from urllib3 import exceptions

from imagegen import __version__
from imagegen.errors import InputError
from imagegen.net.dates import timestamp
from imagegen.net.failures import BROKEN, BadAnswer, Garbled, TooLarge, Unreachable, redact
from imagegen.net.parallel import WORKERS, Once
from imagegen.net.progress import Progress

Result = TypeVar("Result")

FIRST_TIMEOUT = 3.0
"""Seconds of silence that end a first attempt. The one attempt after that gets twice as long."""
PAUSES = (0.2, 0.6, 1.5)
MAX_RETRY_AFTER = 10.0
MIN_BYTES_A_SECOND = 4096
MAX_REDIRECTS = 10
_GIVE_UPS_BEFORE_A_HOST_IS_DOWN = 3
_PASSING_STATUSES = {408, 425, 429, *range(500, 600)} - {501}
_CA_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


@dataclass
class _Setback(Exception):
    """A fault that may pass."""

    cause: str
    retry_after: float = 0
    stalled: bool = False


class Response:
    def __init__(self, url: str, raw: urllib3.BaseHTTPResponse, progress: Progress) -> None:
        self.url = url
        self.status = raw.status
        self.headers = raw.headers
        length = raw.headers.get("Content-Length", "")
        self.size = int(length) if length.isdecimal() and len(length) < 20 else None
        self._raw = raw
        self._progress = progress

    def chunks(self, max_bytes: int, label: str | None = None) -> Iterator[bytes]:
        if (self.size or 0) > max_bytes:
            raise TooLarge(self.url, max_bytes)
        received, waited = 0, 0.0
        with self._progress.download(redact(label or self.url), self.size) as advance:
            while True:
                started = time.monotonic()
                if not (chunk := self._raw.read1(2**18)):
                    return
                received, waited = received + len(chunk), waited + time.monotonic() - started
                if received > max_bytes:
                    raise TooLarge(self.url, max_bytes)
                if waited > FIRST_TIMEOUT + received / MIN_BYTES_A_SECOND:
                    raise _Setback("the server sends too slowly", stalled=True)
                advance(len(chunk))
                yield chunk

    def chunks_of(self, size: int, label: str) -> Iterator[bytes]:
        """The body of a file whose size is known. A longer one is cut off, for its hash to refuse."""
        with suppress(TooLarge):
            yield from self.chunks(size, label)

    def read(self, max_bytes: int) -> bytes:
        return b"".join(self.chunks(max_bytes))


class Http:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._pools = Once()
        self._give_ups: Counter[str] = Counter()
        self._silent_hosts: set[str] = set()

    def request(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        receive: Callable[[Response], Result],
        body: bytes | None = None,
    ) -> Result:
        """What `receive` makes of the answer. It runs again after a broken body, or if it raises Garbled."""
        host = _split(url).netloc
        is_down = self._give_ups[host] >= _GIVE_UPS_BEFORE_A_HOST_IS_DOWN
        if is_down and host in self._silent_hosts:
            raise Unreachable(url, "the server has stopped answering")
        pauses, timeout, patience = [] if is_down else list(PAUSES), FIRST_TIMEOUT, MAX_RETRY_AFTER
        while True:
            try:
                result = self._attempt(method, url, dict(headers), body, receive, timeout)
            except Garbled:
                if len(pauses) < len(PAUSES):
                    raise
                time.sleep(pauses.pop(0))
            except _Setback as setback:
                patience -= setback.retry_after
                if not pauses or patience < 0 or (setback.stalled and timeout > FIRST_TIMEOUT):
                    self._give_ups[host] += 1
                    if setback.stalled:
                        self._silent_hosts.add(host)
                    raise Unreachable(url, setback.cause) from None
                timeout *= 2 if setback.stalled else 1
                time.sleep(max(pauses.pop(0), setback.retry_after))
            else:
                self._give_ups[host] = 0
                return result

    def _attempt(
        self,
        method: str,
        url: str,
        headers: dict[str, str],
        body: bytes | None,
        receive: Callable[[Response], Result],
        timeout: float,
    ) -> Result:
        parts = _split(url)
        headers |= urllib3.make_headers(user_agent=f"imagegen/{__version__}", basic_auth=_login(parts))
        for _ in range(MAX_REDIRECTS + 1):
            raw = None
            try:
                raw = self._pool(parts).urlopen(
                    method,
                    parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(),
                    headers=headers,
                    body=body,
                    redirect=False,
                    retries=False,
                    timeout=timeout,
                    preload_content=False,
                    decode_content=False,
                )
                if raw.status in _PASSING_STATUSES:
                    raise _refusal(raw)
                if not (location := raw.get_redirect_location()):
                    return receive(Response(url, raw, self._progress))
            except exceptions.SSLError as error:
                if isinstance(error.args[0], ssl.SSLCertVerificationError):
                    advice = "name your CA bundle in SSL_CERT_FILE"
                    raise Unreachable(url, f"{error.args[0].verify_message} ({advice})") from None
                raise _Setback("the TLS connection failed") from None
            except exceptions.HTTPError as error:
                raise _setback_from(error, timeout) from None
            finally:
                if raw is not None:
                    _release(raw)
            target = _split(location, parts.geturl())
            if (target.scheme, target.hostname, target.port) != (parts.scheme, parts.hostname, parts.port):
                headers = {name: value for name, value in headers.items() if name.lower() != "authorization"}
                body = None
            parts = target
        raise Unreachable(url, f"more than {MAX_REDIRECTS} redirects")

    def _pool(self, parts: SplitResult) -> urllib3.PoolManager:
        proxy = _proxy_for(parts)
        secure = "https" in (parts.scheme, proxy and proxy.scheme)
        return self._pools.get((proxy, secure), partial(_new_pool, proxy, secure))


def _split(url: str, base: str = "") -> SplitResult:
    try:
        parts = urlsplit(urljoin(base, url))
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise BadAnswer(f"{url} is not an http or https address")


def _login(parts: SplitResult) -> str | None:
    pair = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return pair.decode("latin-1") if parts.username else None  # urllib3 encodes it back so.


def _proxy_for(parts: SplitResult) -> SplitResult | None:
    names = (f"{parts.scheme}_proxy", f"{parts.scheme.upper()}_PROXY", "all_proxy", "ALL_PROXY")
    if not (proxy := next(filter(None, map(os.environ.get, names)), None)):
        return None
    from urllib.request import proxy_bypass

    if proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    return _split(proxy if "://" in proxy else f"http://{proxy}")


def _new_pool(proxy: SplitResult | None, secure: bool) -> urllib3.PoolManager:
    context = _tls_context() if secure else None
    if proxy is None:
        return urllib3.PoolManager(maxsize=WORKERS, ssl_context=context)
    return urllib3.ProxyManager(
        f"{proxy.scheme}://{proxy.netloc.rpartition('@')[2]}",
        proxy_headers=urllib3.make_headers(proxy_basic_auth=_login(proxy)),
        maxsize=WORKERS,
        ssl_context=context,
    )


def _tls_context() -> ssl.SSLContext:
    import certifi

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_default_verify_paths()
    for bundle in set(filter(None, map(os.environ.get, _CA_VARIABLES))) or {certifi.where()}:
        try:
            context.load_verify_locations(bundle)
        except OSError as error:
            raise InputError(f"is not a CA bundle that can be read: {error.strerror}", bundle) from error
    return context


def _release(raw: urllib3.BaseHTTPResponse) -> None:
    """Keep the connection for the next request, unless a body that nobody wants is in the way."""
    if raw.length_remaining == 0:
        raw.drain_conn()
    else:
        raw.close()
    raw.release_conn()


def _refusal(raw: urllib3.BaseHTTPResponse) -> _Setback:
    asked = raw.headers.get("Retry-After", "").strip()
    wait = float(asked) if asked.isdecimal() else max(0, (timestamp(asked) or 0) - time.time())
    cause = f"HTTP {raw.status}" + (", too many requests" if raw.status == 429 else "")
    return _Setback(f"{cause}, and the server asks to wait {wait:.0f} s" if wait else cause, wait)


def _setback_from(error: exceptions.HTTPError, timeout: float) -> _Setback:
    if isinstance(error, exceptions.ProxyError):
        stalled = isinstance(error.original_error, exceptions.ReadTimeoutError)
        return _Setback("the proxy did not connect to it", stalled=stalled)
    if isinstance(error, exceptions.NameResolutionError):
        return _Setback("the host's name does not resolve")
    if isinstance(error, exceptions.NewConnectionError):
        return _Setback(f"cannot connect ({getattr(error.__cause__, 'strerror', 'no route')})")
    if isinstance(error, exceptions.TimeoutError):
        return _Setback(f"timed out after {timeout:.0f} s of silence", stalled=True)
    return _Setback(BROKEN)
