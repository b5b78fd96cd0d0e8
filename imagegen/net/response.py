"""A server's answer: its body within a limit, taken up again where it broke off."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import urllib3
from urllib3 import exceptions

from imagegen.net.failures import BROKEN, TooLarge, redact
from imagegen.net.progress import Progress

MIN_BYTES_A_SECOND = 4096
MAX_RESUMES = 20


@dataclass
class Setback(Exception):
    """A fault that may pass."""

    cause: str
    retry_after: float = 0
    stalled: bool = False
    """It has cost a whole timeout."""
    status: int | None = None
    host: str = ""
    """Set if the fault is the whole host's, and not this file's."""


def setback_from(error: Exception, timeout: float) -> Setback:
    if isinstance(error, exceptions.ProxyError):
        stalled = isinstance(error.original_error, exceptions.ReadTimeoutError)
        return Setback("the proxy did not connect to it", stalled=stalled)
    if isinstance(error, exceptions.TimeoutError | TimeoutError):
        return Setback(f"timed out after {timeout:g} s of silence", stalled=True)
    if isinstance(error, exceptions.SSLError):
        return Setback("the TLS connection failed")
    return Setback(BROKEN)


def release(raw: urllib3.BaseHTTPResponse) -> None:
    """Keep the connection for the next request, unless a body that nobody wants is in the way."""
    if raw.length_remaining == 0:
        raw.drain_conn()
    else:
        raw.close()
    raw.release_conn()


class Response:
    """`ask_again` repeats the request with more headers."""

    def __init__(
        self,
        url: str,
        raw: urllib3.BaseHTTPResponse,
        ask_again: Callable[[dict[str, str]], urllib3.BaseHTTPResponse],
        timeout: float,
        progress: Progress,
    ) -> None:
        self.url = url
        self.final_url = raw.url or url
        self.status = raw.status
        self.headers = raw.headers
        length = raw.headers.get("Content-Length", "")
        self.size = int(length) if length.isdecimal() and len(length) < 20 else None
        self._raw = raw
        self._ask_again = ask_again
        self._timeout = timeout
        self._progress = progress

    def close(self) -> None:
        release(self._raw)

    def chunks(self, max_bytes: int, label: str | None = None) -> Iterator[bytes]:
        if (self.size or 0) > max_bytes:
            raise TooLarge(self.url, max_bytes)
        received = 0
        with self._progress.download(redact(label or self.url), self.size) as advance:
            for chunk in self._body():
                if (received := received + len(chunk)) > max_bytes:
                    raise TooLarge(self.url, max_bytes)
                advance(len(chunk))
                yield chunk

    def chunks_of(self, size: int, label: str) -> Iterator[bytes]:
        """The body of a file whose size is known. A longer one is cut off, for its hash to refuse."""
        with suppress(TooLarge):
            yield from self.chunks(size, label)

    def read(self, max_bytes: int) -> bytes:
        return b"".join(self.chunks(max_bytes))

    def read_start(self, length: int) -> bytes:
        data = bytearray()
        for chunk in self._body():
            data += chunk
            if len(data) >= length:
                break
        return bytes(data[:length])

    def _body(self) -> Iterator[bytes]:
        received, waited, breaks, has_stalled = 0, 0.0, [0], False
        while True:
            started = time.monotonic()
            try:
                chunk = self._raw.read1(2**18)
            except exceptions.HTTPError as error:
                setback = setback_from(error, self._timeout)
                is_hopeless = received == breaks[-1] or len(breaks) > MAX_RESUMES
                if is_hopeless or (setback.stalled and has_stalled) or not self._resume(received):
                    raise setback from None
                breaks.append(received)
                has_stalled |= setback.stalled
                continue
            if not chunk:
                return
            received, waited = received + len(chunk), waited + time.monotonic() - started
            if waited > self._timeout + received / MIN_BYTES_A_SECOND:
                raise Setback("the server sends too slowly", stalled=True)
            yield chunk

    def _resume(self, position: int) -> bool:
        """Whether the server has agreed to send the rest of a file of the same size and version."""
        if self.status != 200 or not self.size:
            return False
        self.close()
        self._raw = self._ask_again({"Range": f"bytes={position}-"})
        rest = self._raw.headers
        is_same_file = all(
            rest.get(name) in (None, self.headers.get(name)) for name in ("ETag", "Last-Modified")
        )
        span = f"bytes {position}-{self.size - 1}/{self.size}"
        return self._raw.status == 206 and rest.get("Content-Range") == span and is_same_file
