"""Unpacking a server's data as it arrives, within a limit."""

import hashlib
import io
import lzma
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

from imagegen.net.failures import BadAnswer, Garbled, TooLarge

CHUNK_BYTES = 2**20
MAX_READ_BYTES = 64 * 2**20
_MAGIC = {b"\x1f\x8b\x08": "gz", b"\xfd7zXZ\x00": "xz", b"\x28\xb5\x2f\xfd": "zst"}
_MAGIC |= {b"BZh%d" % level: "bz2" for level in range(1, 10)}


class _ChunkReader(io.RawIOBase):
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count


def as_file(chunks: Iterable[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_ChunkReader(chunks), CHUNK_BYTES)


class Unpacked:
    """The unpacked bytes of a stream, to be read or skipped forwards only."""

    def __init__(self, chunks: Iterable[bytes], subject: str, max_bytes: int) -> None:
        self._subject = subject
        self._max_bytes = max_bytes
        self._position = 0
        packed = as_file(chunks)
        head = packed.read(6)
        compression = next((name for magic, name in _MAGIC.items() if head.startswith(magic)), "")
        self._stream, self._errors = _open(compression, as_file(_rejoined(head, packed)))

    def read(self, size: int = CHUNK_BYTES) -> bytes:
        if not 0 <= size <= MAX_READ_BYTES:
            raise TooLarge(f"one entry of {self._subject}", MAX_READ_BYTES)
        try:
            data = self._stream.read(size)
        except self._errors as error:
            raise BadAnswer(f"{self._subject} cannot be unpacked: {error}") from None
        self._position += len(data)
        self._allow(self._position)
        return data

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> int:
        self._allow(position)
        if position < self._position:
            raise BadAnswer(f"{self._subject} cannot be unpacked: its entries overlap")
        while self._position < position and self.read(min(position - self._position, CHUNK_BYTES)):
            pass
        return self._position

    def _allow(self, position: int) -> None:
        if position > self._max_bytes:
            raise TooLarge(f"the unpacked size of {self._subject}", self._max_bytes)


def _rejoined(head: bytes, rest: IO[bytes]) -> Iterator[bytes]:
    yield head
    yield from iter(lambda: rest.read(CHUNK_BYTES), b"")


def _open(compression: str, packed: IO[bytes]) -> tuple[IO[bytes], tuple[type[Exception], ...]]:
    """The unpacking stream, and the errors by which it reports bad data."""
    errors = (OSError, EOFError, zlib.error, lzma.LZMAError)
    if compression == "gz":
        import gzip

        return cast(IO[bytes], gzip.GzipFile(fileobj=packed)), errors
    if compression == "bz2":
        import bz2

        return bz2.BZ2File(packed), errors
    if compression == "zst":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        return cast(IO[bytes], zstd.ZstdFile(packed)), (*errors, zstd.ZstdError)
    return lzma.LZMAFile(packed) if compression == "xz" else packed, errors


@contextmanager
def verified(chunks: Iterable[bytes], digest: str, subject: str) -> Iterator[Iterator[bytes]]:
    """Passes the chunks on, and raises Garbled after the last if they are not what `algorithm:hex` says.

    What the block leaves unread is read at its end, also when it fails on the data: a wrong hash is
    then the truer cause.
    """

    def checked() -> Iterator[bytes]:
        algorithm, _, expected = digest.partition(":")
        running = hashlib.new(algorithm)
        for chunk in chunks:
            running.update(chunk)
            yield chunk
        if running.hexdigest() != expected:
            raise Garbled(f"{subject} does not match its {algorithm} digest")

    stream = checked()
    try:
        yield stream
    except BadAnswer:
        all(stream)
        raise
    all(stream)
