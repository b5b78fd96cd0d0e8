"""What apt's programs ask of repositories."""

from collections.abc import Container, Mapping, Sequence
from typing import Protocol

from imagegen.managers.apt.archive.update import SourceResult
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.sources import SourceEntry


class Repositories(Protocol):
    def update(
        self,
        entries: Sequence[SourceEntry],
        architectures: Sequence[str],
        keys: Mapping[str, bytes | None],
        apt_version: str | None,
        config: Config,
        installed: Container[str],
    ) -> Sequence[SourceResult]: ...

    def uses_tls(self, url: str) -> bool: ...
