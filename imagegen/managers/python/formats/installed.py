"""The packages that an environment already has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from packaging.version import Version

from imagegen.machine.values import Place
from imagegen.managers.python.formats.metadata import Metadata


class Installed(NamedTuple):
    name: str
    version: Version | None
    """None after an install that could not be decided."""
    metadata: Metadata
    path: str = ""
    """Its `.dist-info` or `.egg-info`. Empty if only apt's database shows it."""
    place: Place | None = None
    """The step that installed it. None for the base image's and apt's."""
    is_doubted: bool = False
    """Something that was not followed may have replaced it."""


@dataclass(frozen=True)
class Inventory:
    packages: Mapping[str, Installed] = field(default_factory=dict)
    doubt: str | None = None
    """What may have installed any other package."""
    unlisted_from: tuple[str, ...] = ()
    """Indexes from which an earlier install may have taken more than is listed."""
