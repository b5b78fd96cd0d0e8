"""What a matrix file puts into one cell's image, with the cell's values filled in."""

from dataclasses import dataclass
from typing import NamedTuple


class Repository(NamedTuple):
    name: str
    url: str
    suite: str
    """With its components, as a sources line has it."""
    key: str
    """A URL, or a file in the build context."""
    is_binary: bool = False
    """The key is not in ASCII armour."""


class Variable(NamedTuple):
    name: str
    pieces: tuple[str, ...]
    """Text, and at every odd place the name of a variable whose value goes there."""


class PipInstall(NamedTuple):
    requirements: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


class Copy(NamedTuple):
    source: str
    destination: str
    owner: str = ""
    mode: str = ""


class User(NamedTuple):
    name: str
    uid: str = ""
    gid: str = ""


@dataclass(frozen=True)
class ImageContents:
    repositories: tuple[Repository, ...] = ()
    packages: tuple[str, ...] = ()
    env: tuple[Variable, ...] = ()
    pip: tuple[PipInstall, ...] = ()
    builder: "ImageContents | None" = None
    built: tuple[Copy, ...] = ()
    """What is copied out of the builder."""
    mounted: tuple[str, ...] = ()
    """The builder's paths that the `run` steps can read, and that no layer keeps."""
    copy: tuple[Copy, ...] = ()
    run: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    user: User | None = None
    workdir: str | None = None
    entrypoint: tuple[str, ...] | None = None
    cmd: tuple[str, ...] | None = None

    @property
    def sources(self) -> list[str]:
        """The paths that are read from the build context."""
        return [
            *(each.key for each in self.repositories if "://" not in each.key),
            *(path for install in self.pip for path in install.files),
            *(each.source for each in self.copy),
            *(self.builder.sources if self.builder else ()),
        ]
