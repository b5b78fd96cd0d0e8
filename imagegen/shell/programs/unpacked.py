"""What an archive may have unpacked to. Its list of names is read only when a program is missed."""

import io
import posixpath
from dataclasses import dataclass
from functools import lru_cache

from imagegen.findings import SourceError
from imagegen.machine.paths import Listable, Under
from imagegen.machine.values import from_text, is_known, to_bytes
from imagegen.shell.interface import Shell
from imagegen.shell.programs.downloads import fetched_if_small

MAX_LISTED_BYTES = 2 * 2**20
_MAX_UNPACKED_BYTES = 64 * 2**20


@dataclass(frozen=True)
class UnpackedFiles(Listable):
    places: Under
    archive: str
    """Its bytes, or a deferred download."""

    def __call__(self, path: str) -> bool:
        return self.places(path)

    def lacks(self, shell: Shell, path: str) -> bool:
        content = fetched_if_small(shell, self.archive, MAX_LISTED_BYTES)
        names = _names(content) if is_known(content) else None
        return names is not None and posixpath.basename(path) not in names


@lru_cache(maxsize=8)
def _names(content: str) -> frozenset[str] | None:
    """None if it cannot be listed, or has a link, through which any name may lead."""
    import zipfile

    from imagegen.image.layers import scan_tar

    try:
        if content.startswith("PK"):
            paths = zipfile.ZipFile(io.BytesIO(to_bytes(content))).namelist()
        else:
            entries = scan_tar([to_bytes(content)], "an archive", _MAX_UNPACKED_BYTES).entries
            paths = [] if any(entry.kind == "symlink" for entry in entries.values()) else list(entries)
    except (SourceError, zipfile.BadZipFile, NotImplementedError, ValueError):
        return None
    return frozenset(from_text(name) for path in paths for name in path.split("/")) or None
