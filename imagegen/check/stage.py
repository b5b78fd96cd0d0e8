"""A stage part way through its instructions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from imagegen.findings import Finding
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.machine import Machine
from imagegen.machine.paths import normalised
from imagegen.machine.trace import Record
from imagegen.managers.apt.state import with_apt


@dataclass(frozen=True, eq=False)
class World:
    """One way that the build may have gone, given the conditions that cannot be known."""

    machine: Machine
    records: tuple[Record, ...] = ()
    caches: Mapping[str, tuple[FileSystem, str]] = field(default_factory=dict)
    """For each cache mount's id, the files and the path in which a step last left it."""

    def with_files(self, files: FileSystem) -> "World":
        return replace(self, machine=self.machine.with_files(files))


@dataclass
class StageState:
    worlds: list[World] = field(default_factory=list)
    """Empty once the stage has failed, or when its base could not be read."""
    env: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    """ENV and ARG together, as a step sees them. The later instruction wins."""
    set_at: dict[str, int] = field(default_factory=dict)
    """The line of each variable that the Dockerfile itself sets."""
    shell: tuple[str, ...] = ("/bin/sh", "-c")
    directory: str = "/"
    user: str = ""
    triggers: tuple[str, ...] = ()
    failures: list[Finding] = field(default_factory=list)
    """What ended some of the worlds, while others go on."""
    base: Machine | None = None
    """The image that it started from, through any stages between."""

    def path(self, name: str) -> str:
        return normalised(self.directory, name)

    def child(self) -> "StageState":
        """The start of a stage that is built FROM this one."""
        variables = self.variables | self.env
        return replace(self, env=dict(self.env), variables=variables, set_at=dict(self.set_at), failures=[])

    def as_image(self) -> "StageState":
        """The start of another build on this one's image, which keeps no ARG and no cache."""
        worlds = [World(with_apt(world.machine, holders={})) for world in self.worlds]
        base = worlds[0].machine if worlds else None
        env = self.env
        return replace(
            self, worlds=worlds, env=dict(env), variables=dict(env), set_at={}, failures=[], base=base
        )
