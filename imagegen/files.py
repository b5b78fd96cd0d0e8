"""Reading the user's files, and writing so that a kill loses nothing."""

import fcntl
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from imagegen.errors import InputError

SETTINGS_FILE = "imagegen.yaml"
MATRICES = Path("matrices")
OVERLAY = MATRICES / "table"
TEMPLATES = Path("dockerfiles")
YAML_SUFFIXES = (".yaml", ".yml")
MAX_FILE_BYTES = 2 * 1024 * 1024
_DRAFT_BYTES = 6


def yaml_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix in YAML_SUFFIXES)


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


def write_atomically(path: Path, content: str | bytes | Iterable[bytes], tidy: bool = True) -> None:
    """Leave the old file or the new one, whole, whatever happens meanwhile.

    `tidy` also removes the drafts that a killed run left in the folder.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    if tidy:
        remove_drafts(path.parent)
    data = content.encode() if isinstance(content, str) else content
    draft = path.with_name(f".{path.name}.{os.urandom(_DRAFT_BYTES).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            with suppress(OSError):
                fcntl.flock(stream, fcntl.LOCK_EX)
            # A script that `--fix` rewrites has to stay executable.
            with suppress(FileNotFoundError):
                os.fchmod(stream.fileno(), stat.S_IMODE(path.stat().st_mode))
            stream.writelines([data] if isinstance(data, bytes) else data)
            stream.flush()
            os.fsync(stream.fileno())
            draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(folder: Path) -> None:
    """Those that nobody is writing any more: a writer holds a lock on its draft."""
    for draft in folder.glob(f".*.{'[0-9a-f]' * 2 * _DRAFT_BYTES}.tmp"):
        with suppress(OSError), draft.open("rb") as stream:
            fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
            draft.unlink()
