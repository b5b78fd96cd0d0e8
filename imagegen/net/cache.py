"""The cache on disk.

An entry is one file, written whole or not at all, that ends in its own checksum. So runs share the
folder without locks, a damaged entry reads as a missing one, and a folder that cannot be written is
only slower.
"""

import hashlib
import marshal
import mmap
import os
import struct
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from imagegen.files import write_atomically

_LAYOUT = "v1"
_TRAILER = struct.Struct("<QI")
_ENTRY_NAME = "[0-9a-f]" * 64
_SECONDS_A_DAY = 86400
_WORTH_MAPPING_BYTES = 2**20
"""A map keeps a file open, and a process may have as few as 256."""


class Usage(NamedTuple):
    entries: int
    size: int


def default_directory() -> Path:
    if chosen := os.environ.get("IMAGEGEN_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("imagegen")


class Cache:
    def __init__(self, directory: Path | None = None) -> None:
        self.directory = directory or default_directory()

    def map(self, key: str) -> mmap.mmap | bytes | None:
        """The entry's bytes. A large one is mapped, and not copied."""
        path = self._path(key)
        try:
            with path.open("rb") as file:
                end = file.seek(-_TRAILER.size, os.SEEK_END)
                size, checksum = _TRAILER.unpack(file.read())
                if size != end:
                    return None
                file.seek(0)
                is_small = size < _WORTH_MAPPING_BYTES
                data = (
                    file.read(size) if is_small else mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ)
                )
        except OSError:
            return None
        if zlib.crc32(data, zlib.crc32(key.encode())) != checksum:
            return None
        with suppress(OSError):
            os.utime(path)  # Pruning goes by last use.
        return data

    def write(self, key: str, chunks: Iterable[bytes]) -> None:
        """Keep the entry if the disk allows. An error from `chunks` leaves nothing behind."""

        def sealed() -> Iterator[bytes]:
            size, checksum = 0, zlib.crc32(key.encode())
            for chunk in chunks:
                size, checksum = size + len(chunk), zlib.crc32(chunk, checksum)
                yield chunk
            yield _TRAILER.pack(size, checksum)

        with suppress(OSError):
            write_atomically(self._path(key), sealed(), tidy=False)

    def load(self, key: str) -> Any:
        """The plain Python value that `store` was given, or None."""
        data = self.map(key)
        return None if data is None else marshal.loads(data)

    def store(self, key: str, value: Any) -> None:
        self.write(key, [marshal.dumps(value, 4)])

    def usage(self) -> Usage:
        sizes = [status.st_size for _, status in self._files()]
        return Usage(len(sizes), sum(sizes))

    def prune(self, unused_days: float) -> Usage:
        """Remove the entries that were not used for so long, and say how much that was."""
        cutoff = time.time() - unused_days * _SECONDS_A_DAY
        old = [(path, status.st_size) for path, status in self._files() if status.st_mtime <= cutoff]
        for path, _ in old:
            path.unlink(missing_ok=True)
        return Usage(len(old), sum(size for _, size in old))

    def _path(self, key: str) -> Path:
        return self.directory / _LAYOUT / hashlib.sha256(key.encode()).hexdigest()

    def _files(self) -> Iterator[tuple[Path, os.stat_result]]:
        """Entries and the drafts that a kill left, and nothing else that the folder may hold."""
        for pattern in (_ENTRY_NAME, f".{_ENTRY_NAME}.*.tmp"):
            for path in (self.directory / _LAYOUT).glob(pattern):
                with suppress(FileNotFoundError):
                    yield path, path.stat()
