"""The only code that sends HTTP requests: redirects, timeouts, retries, and giving up on a host."""

import ssl
import time
import weakref
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from math import inf
from typing import NamedTuple, TypeVar
from urllib.parse import SplitResult

import urllib3
from urllib3 import exceptions

from imagegen import __version__
from imagegen.net.connections import NoConnectionError, Pools, host_of, login_of, proxy_for, split_url
from imagegen.net.dates import timestamp
from imagegen.net.failures import Garbled, LinkLocal, Unreachable, Untrusted, redact
from imagegen.net.hosts import is_link_local
from imagegen.net.parallel import race
from imagegen.net.progress import Progress
from imagegen.net.response import Response, Setback, release, setback_from

Result = TypeVar("Result")

CONNECT_SECONDS = 5.0
"""For a name to resolve and a connection to be accepted. A sixth of the timeout, if that is more."""
PAUSES = (0.2, 0.6, 1.5)
MAX_RETRY_AFTER = 10.0
MAX_REDIRECTS = 10
_GIVE_UPS_BEFORE_NO_RETRIES = 3
_PASSING_STATUSES = {408, 425, 429, *range(500, 600)} - {501}


class _Request(NamedTuple):
    method: str
    url: str
    headers: dict[str, str]
    body: bytes | None


class Http:
    def __init__(self, progress: Progress, timeout: float) -> None:
        self._progress = progress
        self._timeout = float(timeout)
        # urllib3 keeps idle connections until their pool is dropped, so they must not lead back to it.
        self._pools = Pools(partial(Http._connect_limit, weakref.proxy(self)))
        self._give_ups: Counter[str] = Counter()
        self._dead: dict[str, Setback] = {}
        self._answered_at: dict[str, float] = {}

    def close(self) -> None:
        self._pools.close()

    def request(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        receive: Callable[[Response], Result],
        body: bytes | None = None,
    ) -> Result:
        """What `receive` makes of the answer. It runs again after a broken body, or if it raises Garbled."""
        host, request = host_of(split_url(url)), _Request(method, url, dict(headers), body)
        pauses = list(PAUSES) if self._give_ups[host] < _GIVE_UPS_BEFORE_NO_RETRIES else []
        patience, has_stalled = MAX_RETRY_AFTER, False
        while True:
            try:
                ask = partial(self._follow, request)
                with closing(Response(url, ask({}), ask, self._timeout, self._progress)) as response:
                    result = receive(response)
            except Garbled:
                if len(pauses) < len(PAUSES):
                    raise
                time.sleep(pauses.pop(0))
            except Setback as setback:
                patience -= setback.retry_after
                is_final = setback.host in self._dead or (setback.stalled and (has_stalled or setback.host))
                if is_final or not pauses or patience < 0:
                    self._give_up(host, setback)
                    # One message for a dead host lets a report show it once.
                    subject = f"{split_url(url).scheme}://{host}" if setback.host in self._dead else url
                    raise Unreachable(subject, setback.cause, setback.status, setback.stalled) from None
                has_stalled |= setback.stalled
                time.sleep(max(pauses.pop(0), setback.retry_after))
            else:
                self._give_ups[host] = 0
                return result

    def _give_up(self, host: str, setback: Setback) -> None:
        self._give_ups[host] += 1
        if setback.stalled and self._give_ups[host] >= _GIVE_UPS_BEFORE_NO_RETRIES:
            setback.host = setback.host or host
        elif setback.stalled and time.monotonic() - self._answered_at.get(setback.host, -inf) < self._timeout:
            return  # It has sent other files during the wait.
        if setback.host:
            self._dead.setdefault(setback.host, setback)

    def _connect_limit(self) -> float:
        limit = min(self._timeout * 0.8, max(CONNECT_SECONDS, self._timeout / 6))
        seems_cut_off = self._dead and not self._answered_at
        return limit * 0.4 if seems_cut_off else limit

    def _follow(self, request: _Request, more_headers: dict[str, str]) -> urllib3.BaseHTTPResponse:
        """The answer at the end of the redirects."""
        parts = split_url(request.url)
        own = urllib3.make_headers(user_agent=f"imagegen/{__version__}", basic_auth=login_of(parts))
        request = request._replace(headers=request.headers | more_headers | own)
        for _ in range(MAX_REDIRECTS + 1):
            if is_link_local(parts.hostname or ""):
                raise LinkLocal(parts.hostname or "")
            raw = self._ask(request, parts)
            location = raw.get_redirect_location()
            if not location and raw.status not in _PASSING_STATUSES:
                raw.url = parts.geturl()
                return raw
            release(raw)
            if not location:
                raise _refusal(raw)
            target = split_url(location, parts.geturl())
            if (target.scheme, target.hostname, target.port) != (parts.scheme, parts.hostname, parts.port):
                kept = {
                    key: value for key, value in request.headers.items() if key.lower() != "authorization"
                }
                request = request._replace(headers=kept, body=None)
            parts = target
        raise Unreachable(request.url, f"more than {MAX_REDIRECTS} redirects")

    def _ask(self, request: _Request, parts: SplitResult) -> urllib3.BaseHTTPResponse:
        """One exchange, up to the answer's headers."""
        host, proxy = host_of(parts), proxy_for(parts)
        first_hop = host_of(proxy or parts)
        if known := self._dead.get(host) or self._dead.get(first_hop):
            raise Setback(known.cause, stalled=known.stalled, host=known.host)
        pool, url = self._pools.get(parts.scheme, proxy), parts._replace(netloc=host).geturl()

        def send() -> urllib3.BaseHTTPResponse | Exception:
            try:
                return pool.urlopen(
                    request.method,
                    url,
                    headers=request.headers,
                    body=request.body,
                    redirect=False,
                    retries=False,
                    timeout=self._timeout,
                    preload_content=False,
                    decode_content=False,
                )
            except (exceptions.HTTPError, NoConnectionError) as error:
                return error  # It ends the race: pausing before the next attempt is the caller's job.

        def discard(late: urllib3.BaseHTTPResponse | Exception) -> None:
            if not isinstance(late, Exception):
                release(late)

        message = f"waiting for {redact(url)} (--timeout is {self._timeout:g} s)"
        tick = partial(self._progress.waiting, host, message)
        try:
            # Halfway through the wait a second request joins the first, in case only that one has been lost.
            outcome = race([send, send], self._timeout / 2, self._timeout, discard, tick)
        except TimeoutError as error:
            outcome = error
        if isinstance(outcome, NoConnectionError):
            cause = f"the proxy {first_hop}: {outcome.cause}" if proxy else outcome.cause
            raise Setback(cause, stalled=outcome.timed_out, host=first_hop)
        if isinstance(outcome, exceptions.SSLError) and isinstance(
            reason := outcome.args[0], ssl.SSLCertVerificationError
        ):
            raise Untrusted(request.url, reason.verify_message)
        if isinstance(outcome, Exception):
            setback = setback_from(outcome, self._timeout)
            setback.host = host if setback.stalled else ""
            raise setback
        self._answered_at[host] = time.monotonic()
        return outcome


def _refusal(raw: urllib3.BaseHTTPResponse) -> Setback:
    asked = raw.headers.get("Retry-After", "").strip()
    wait = float(asked) if asked.isdecimal() else max(0, (timestamp(asked) or 0) - time.time())
    cause = f"HTTP {raw.status}" + (", too many requests" if raw.status == 429 else "")
    cause += f", and the server asks to wait {wait:.0f} s" if wait else ""
    return Setback(cause, wait, status=raw.status)
