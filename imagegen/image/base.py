"""A base image as far as it was read: its config, and the layers that can tell something."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from imagegen.findings import LIVE, Evidence

DPKG_STATUS = "/var/lib/dpkg/status"
EXTENDED_STATES = "/var/lib/apt/extended_states"
UNREAD = "a layer that was not read"
DEFAULT_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


class Entry(NamedTuple):
    kind: Literal["file", "directory", "symlink"]
    content: bytes | None = None
    """A file's bytes where they were kept, or a symlink's target."""
    mode: int | None = None
    uid: int | None = None
    gid: int | None = None


@dataclass(frozen=True, eq=False)
class LayerContents:
    entries: Mapping[str, Entry]
    """Every path of the layer, absolute and normalised."""
    removed: frozenset[str] = frozenset()
    """Paths whose lower copies are whited out."""
    emptied: frozenset[str] = frozenset()
    """Opaque directories, which hide all that lower layers put in them."""


@dataclass(frozen=True, eq=False)
class Layer:
    digest: str
    size: int
    contents: LayerContents | None
    """None when the layer was not downloaded."""


@dataclass(frozen=True, eq=False)
class HistoryEntry:
    created_by: str
    layer: Layer | None
    """None for an instruction that only changes the config, such as ENV."""


@dataclass(frozen=True, eq=False)
class BaseImage:
    reference: str
    digest: str | None
    """What `reference@digest` pins: the index's digest where the tag has one. None for a stand-in."""
    history: tuple[HistoryEntry, ...]
    """Oldest first. Every layer is here once, with an empty `created_by` where the config has no history."""
    env: Mapping[str, str] = field(default_factory=dict)
    shell: tuple[str, ...] = ("/bin/sh", "-c")
    workdir: str = "/"
    user: str = ""
    on_build: tuple[str, ...] = ()
    evidence: Evidence = LIVE
    partial: bool = False
    """A stand-in from the table: a file or a package that it does not list may still be there."""
    lacks: frozenset[str] = frozenset()
    """Programs that a stand-in is known not to have."""
