"""What is at one path."""

from typing import Literal, NamedTuple, Protocol

from imagegen.machine import modes
from imagegen.machine.doubts import Doubt
from imagegen.machine.values import Origin, Place, unknown


class File(NamedTuple):
    """A mode, a user or a group of None is not known."""

    kind: Literal["file", "directory", "symlink", "unknown"]
    content: str = ""
    """The bytes, a link's target, or for an unknown path the reason."""
    origin: Place | None = None
    """Where in the user's own files the content starts."""
    written_at: Place | None = None
    mode: int | None = None
    uid: int | None = None
    gid: int | None = None
    doubts: tuple[Doubt, ...] = ()
    """What may have changed it since. For an unknown path, all that may have made it, where that is known."""

    @property
    def noun(self) -> str:
        return {"directory": "folder", "symlink": "link"}.get(self.kind, "file")

    @property
    def is_certain(self) -> bool:
        return self.kind != "unknown" and not self.doubts


DIRECTORY = File("directory")
ROOTS_DIRECTORY = File("directory", mode=modes.NEW_DIRECTORY, uid=0, gid=0)


def unknown_file(reason: str, origin: Origin | None = None) -> File:
    return File("unknown", unknown(reason, origin=origin))


class Tree(Protocol):
    def entry(self, path: str) -> File | None:
        """What is at a normalised path, with no link followed."""

    def names(self, directory: str) -> set[str]:
        """The names known in a directory. Some may since have been removed."""
