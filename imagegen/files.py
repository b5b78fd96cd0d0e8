"""Reading the user's files, and writing so that a kill loses nothing."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from imagegen.errors import InputError

MAX_FILE_BYTES = 2 * 1024 * 1024


def read_text(path: Path, max_bytes: int = MAX_FILE_BYTES) -> str:
    """The file as UTF-8 text, without a BOM and with LF line ends."""
    return read_as_saved(path, max_bytes).replace("\r\n", "\n")


def read_as_saved(path: Path, max_bytes: int = MAX_FILE_BYTES) -> str:
    """With its own line ends. Docker keeps a CR inside a heredoc, so a Dockerfile is read this way."""
    try:
        with path.open("rb") as stream:
            data = stream.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from error
    if len(data) > max_bytes:
        raise InputError(f"is larger than the limit of {max_bytes // 2**20} MiB", path)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8 text; save it as UTF-8", path, line) from error


def write_atomically(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """Leave the old file or the new one, whole, whatever happens meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content.encode() if isinstance(content, str) else content
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.writelines([data] if isinstance(data, bytes) else data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.is_file():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
