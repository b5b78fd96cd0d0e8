"""Paths, and sets of them."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

SYSTEM_FOLDERS = ("/usr/sbin", "/usr/bin", "/sbin", "/bin")
"""Where the distribution keeps its programs."""

Paths = Callable[[str], bool]
"""A set of normalised paths. Equal sets should compare equal, so that machines can be joined."""


def is_under(path: str, directory: str) -> bool:
    return path == directory or path.startswith(directory.rstrip("/") + "/")


@lru_cache(maxsize=8192)
def _normalised(directory: str, path: str) -> str:
    return "/" + posixpath.normpath(posixpath.join(directory, path)).lstrip("/")


def normalised(directory: str, path: str) -> str:
    """Every command asks this of each folder on PATH. A long text is not worth keeping."""
    return (_normalised if len(path) < 256 else _normalised.__wrapped__)(directory, path)


def parent_of(path: str) -> str:
    return path.rpartition("/")[0] or "/"


@dataclass(frozen=True)
class Under:
    """All that is at or under some folders, apart from what is under others."""

    folders: tuple[str, ...]
    but: tuple[str, ...] = ()

    def __call__(self, path: str) -> bool:
        folders, but = self._prefixes
        path += "/"
        return path.startswith(folders) and not path.startswith(but)

    @cached_property
    def _prefixes(self) -> list[tuple[str, ...]]:
        return [tuple(f"{folder.rstrip('/')}/" for folder in each) for each in (self.folders, self.but)]


class Listable:
    """A set of paths that a closer look can narrow, such as by fetching a package's list of files."""


EVERYWHERE = Under(("/",))
