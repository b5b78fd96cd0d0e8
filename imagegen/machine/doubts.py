"""What the check did not follow, and what that could have changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Flag, auto

from imagegen.machine.paths import Paths
from imagegen.machine.values import Origin


class Topic(Flag):
    """What a doubt can be about, other than files."""

    NONE = 0
    SOURCES = auto()
    """Packages may be on offer, or installed, from sources that were not seen."""
    MORE_PACKAGES = auto()
    """More may be installed than is listed."""
    HOLDS = auto()
    """A vendor's packages may be installed and held."""
    LIFTED_HOLDS = auto()
    """A package that is listed as held may not be."""
    ALL_PACKAGES = auto()
    """What is installed and held cannot be relied on at all."""
    SYSTEM_ACCOUNTS = auto()
    """There may be more users and groups, with ids under 1000."""


@dataclass(frozen=True)
class Doubt:
    """A failure is proven only if no doubt covers what it rests on."""

    cause: str
    """A noun phrase, such as "`make`"."""
    paths: Paths | None = None
    topics: Topic = Topic.NONE
    adds: bool = True
    """It may have made files at those paths."""
    changes: bool = True
    """It may have rewritten or removed the files that were there, or changed their owners and modes."""
    origin: Origin | None = None


@dataclass(frozen=True)
class Doubts:
    """The latest doubt on each topic. Those about files lie in the file system, where their order counts."""

    latest: Mapping[Topic, Doubt] = field(default_factory=dict)

    def about(self, *topics: Topic) -> str | None:
        """The cause of doubt on the first of these topics that has one."""
        return next((self.latest[topic].cause for topic in topics if topic in self.latest), None)

    def added(self, doubt: Doubt) -> "Doubts":
        return Doubts({**self.latest, **dict.fromkeys(doubt.topics, doubt)}) if doubt.topics else self

    def settled(self, topics: Topic) -> "Doubts":
        return Doubts({topic: doubt for topic, doubt in self.latest.items() if topic not in topics})

    def joined(self, other: "Doubts", _: object) -> "Doubts":
        return Doubts({**other.latest, **self.latest})
