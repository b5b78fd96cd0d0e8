"""Reading parts of a large file on a server: a wheel's metadata, or the start of a .deb."""

import io
import re
import time
from typing import TYPE_CHECKING, NamedTuple

from imagegen.findings import LIVE, Evidence, weakest
from imagegen.net.failures import BadAnswer, TooLarge
from imagegen.net.network import Network, refusal

if TYPE_CHECKING:
    from imagegen.net.response import Response

BLOCK_BYTES = 2**14
_CONTENT_RANGE = re.compile(r"bytes (\d{1,19})-\d+/(\d{1,19})")


class _Part(NamedTuple):
    start: int
    data: bytes
    file_size: int


class RemoteFile(io.RawIOBase):
    """A seekable file, for one thread, that asks the server only for the blocks that are read.

    At most `max_bytes` are received in all, also from a server that ignores `Range` and so has to be read
    from the start. `digest` is what an index says that the file's hash is. It is not verified, but with it
    the cached blocks are used without asking the server; without it they serve only --offline.
    Every method may raise a SourceError.
    """

    def __init__(self, network: Network, url: str, max_bytes: int, digest: str = "") -> None:
        self.evidence = LIVE
        self._network = network
        self._url = network.mirrors.url(url)
        self._max_bytes = max_bytes
        self._digest = digest
        self._blocks: dict[int, bytes] = {}
        self._unsaved: set[int] = set()
        self._size: int | None = None
        self._position = self._received = 0

    @property
    def size(self) -> int:
        if self._size is None:
            self._load(range(1))
        return self._size or 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (self.size if whence == io.SEEK_END else self._position if whence else 0)
        if position < 0:
            raise OSError("cannot seek before the start of a file")
        self._position = position
        return position

    def read(self, size: int | None = -1) -> bytes:
        start = self._position
        stop = self.size if size is None or size < 0 else min(start + size, self.size)
        if stop <= start:
            return b""
        if stop - start > self._max_bytes:
            raise self._too_large()
        numbers = range(start // BLOCK_BYTES, (stop - 1) // BLOCK_BYTES + 1)
        self._load(numbers)
        self._position = stop
        return b"".join(self._blocks[number] for number in numbers)[start % BLOCK_BYTES :][: stop - start]

    def _load(self, numbers: range) -> None:
        if missing := [n for n in numbers if n not in self._blocks and not self._recall(n)]:
            self._fetch(missing[0] * BLOCK_BYTES, (missing[-1] + 1) * BLOCK_BYTES)
        for number in self._unsaved.intersection(numbers):
            self._network.cache.store(self._key(number), (self._blocks[number], self._size, time.time()))
            self._unsaved.remove(number)

    def _key(self, number: int) -> str:
        return f"block {number} {self._digest} {self._url}"

    def _recall(self, number: int) -> bool:
        offline = self._network.offline
        stored = self._network.cache.load(self._key(number)) if offline or self._digest else None
        if not stored or self._size not in (None, stored[1]):
            return False
        self._blocks[number], self._size, read_at = stored
        if offline:
            self.evidence = weakest([self.evidence, Evidence("cache", read_at)])
        return True

    def _fetch(self, start: int, stop: int) -> None:
        stop = stop if self._size is None else min(stop, self._size)
        # Both ends are named: some proxies refuse a range that counts from the end.
        headers = {"Range": f"bytes={start}-{stop - 1}"}
        part = self._network.http(self._url).request(
            "GET", self._url, headers, lambda response: self._receive(response, start, stop)
        )
        if self._size not in (None, part.file_size):
            raise BadAnswer(f"{self._url} changed while it was being read")
        if part.start + len(part.data) != min(max(stop, part.start + len(part.data)), part.file_size):
            raise BadAnswer(f"{self._url} came with other bytes than those asked for")
        self._size = part.file_size
        self._received += len(part.data)
        for offset in range(0, len(part.data) or 1, BLOCK_BYTES):
            number = (part.start + offset) // BLOCK_BYTES
            self._blocks[number] = part.data[offset : offset + BLOCK_BYTES]
            self._unsaved.add(number)

    def _receive(self, response: "Response", start: int, stop: int) -> _Part:
        allowed = self._max_bytes - self._received
        if response.status == 416 and start == 0:
            return _Part(0, b"", 0)
        if response.status == 206:
            span = _CONTENT_RANGE.fullmatch(response.headers.get("Content-Range", ""))
            if not span or int(span[1]) != start:
                raise BadAnswer(f"{self._url} came with other bytes than those asked for")
            file_size = int(span[2])
        elif response.status != 200:
            raise refusal(self._url, response.status)
        elif response.size is None:
            data = response.read(allowed)
            return _Part(0, data, len(data))
        else:
            start, file_size = 0, response.size
        if (length := min(stop, file_size) - start) > allowed:
            raise self._too_large()
        return _Part(start, response.read_start(length), file_size)

    def _too_large(self) -> TooLarge:
        return TooLarge(f"the part of {self._url} that has to be read", self._max_bytes)
