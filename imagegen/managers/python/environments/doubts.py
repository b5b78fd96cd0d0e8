"""Which of a machine's doubts bear on Python, and the narrow ones that an install leaves behind."""

import posixpath
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Blur, Edits
from imagegen.machine.paths import SYSTEM_FOLDERS, Listable, is_under, parent_of
from imagegen.machine.values import to_text, why_unknown

if TYPE_CHECKING:
    from imagegen.managers.python.formats.archives import Link

TOOLS = re.compile(r"python[\d.]*|pip[\d.]*|uv|virtualenv")
_DATA_FOLDERS = ("share", "etc", "include", "lib", "man")
_TEMPORARY = re.compile(r"/tmp/(pip-|uv-|\*|\0)")
_IN_A_SITE = re.compile(r"/(site|dist)-packages(/|$)")


def doubt_of(file: File | None, subject: str) -> str | None:
    """What may have made or changed a file, as a clause.

    A doubt that only adds files stands for packages, whose Pythons and settings are known by other means.
    """
    if file is None:
        return None
    if file.kind == "unknown" and not file.doubts:
        return f"{to_text(subject)} is {why_unknown(file.content)}"
    cause = next((doubt.cause for doubt in reversed(file.doubts) if doubt.changes), None)
    return cause and f"{cause} may have {'made' if file.kind == 'unknown' else 'changed'} {to_text(subject)}"


def doubt_at(files: FileSystem, path: str) -> str | None:
    return doubt_of(files.find(path), path)


def may_be_removed(files: FileSystem, path: str) -> str | None:
    """For a file that only a package's name vouches for: a pattern misses it, and it keeps no doubt."""
    for frame in files.frames():
        if isinstance(frame, Blur) and frame.doubt.changes and frame.doubt.paths and frame.doubt.paths(path):
            return f"{frame.doubt.cause} may have removed {to_text(path)}"
        if isinstance(frame, Edits) and any(fnmatchcase(path, each) for each in frame.removed):
            return f"a step has removed what may be {to_text(path)}"
    return None


@dataclass(frozen=True)
class PackageFiles(Listable):
    """What some Python packages may hold. Their scripts are looked up only if a command is not found."""

    site: str
    scripts: str
    wheels: tuple[tuple[str, "Link"], ...] | None
    """Each `.dist-info` with its wheel. None if one of the packages is no wheel that can be read."""

    def __call__(self, path: str) -> bool:
        if parent_of(path) == self.scripts:
            return not TOOLS.fullmatch(posixpath.basename(path))
        if is_under(path, self.site):
            return parent_of(path) != self.site or not path.endswith("-info")
        return any(is_under(path, f"{parent_of(self.scripts)}/{folder}") for folder in _DATA_FOLDERS)


@dataclass(frozen=True)
class Leftovers:
    """A tool's caches and temporary files, which steps often remove by name."""

    folders: tuple[str, ...]

    def __call__(self, path: str) -> bool:
        return bool(_TEMPORARY.match(path)) or any(is_under(path, folder) for folder in self.folders)


def in_any_environment(path: str) -> bool:
    """Where a pip of an unknown Python may write."""
    folder = parent_of(path)
    return bool(_IN_A_SITE.search(path)) or (folder.endswith("/bin") and folder not in SYSTEM_FOLDERS)
