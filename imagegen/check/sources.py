"""Where the check learns things: the servers or their cache, and the table where neither can answer."""

from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.findings import LIVE, Evidence, Kind, SourceError, weakest
from imagegen.image.base import BaseImage
from imagegen.image.images import Images
from imagegen.managers.apt.archive.contents import Contents
from imagegen.managers.apt.archive.deb import Deb
from imagegen.managers.apt.archive.keys import PPA_HOST, trusted_keys
from imagegen.managers.apt.archive.update import Archive, SourceResult
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.net.failures import NotCached, redact
from imagegen.net.network import Network

if TYPE_CHECKING:
    from imagegen.table.standin import StandIn


class Sources:
    def __init__(self, network: Network, deep: bool) -> None:
        self._network = network
        self._images = Images(network, deep)
        self._archive = Archive(network, self._is_key_of)
        self.contents = Contents(network, self._archive.releases)

    @property
    def _table(self) -> "StandIn":
        from imagegen.table.standin import stand_in

        return stand_in(self._network.mirrors)

    @property
    def _table_evidence(self) -> Evidence:
        from imagegen.table.load import load_table

        return load_table().evidence

    def under(self, evidence: Iterable[Evidence]) -> Evidence:
        """What a verdict rests on. Offline, one that found nothing to read has asked the table last."""
        found = weakest(evidence)
        return self._table_evidence if self._network.offline and found.source == "live" else found

    def image(self, reference: str, platform: str, with_layers: bool = True) -> BaseImage:
        try:
            return (self._images.read if with_layers else self._images.read_config)(reference, platform)
        except NotCached:
            if (image := self._table.image(reference, platform)) is None:
                raise
            return image

    def download(self, url: str) -> tuple[bytes | Deb, Evidence]:
        try:
            return self._network.download(url)
        except NotCached:
            if (content := self._table.download(url)) is None:
                raise
            return content, self._table_evidence

    def download_small(self, url: str, max_bytes: int) -> bytes | None:
        with suppress(SourceError):
            if self._network.offline or (self._network.probe(url) or max_bytes + 1) <= max_bytes:
                return self._network.download(url, max_bytes)[0]
        return None

    def probe(self, url: str) -> Evidence:
        """Raises SourceError unless the URL is there."""
        if self._network.offline:
            return self.download(url)[1]
        self._network.probe(url)
        return LIVE

    def uses_tls(self, url: str) -> bool:
        return self._network.mirrors.url(url).startswith("https:")

    def update(
        self,
        entries: Sequence[SourceEntry],
        architectures: Sequence[str],
        keys: Mapping[str, bytes | None],
        apt_version: str | None,
        config: Config,
        installed: Container[str],
    ) -> Sequence[SourceResult]:
        results = self._archive.update(entries, architectures, keys, apt_version, config, installed)
        return [self._or_from_table(result, architectures, keys, apt_version) for result in results]

    def _or_from_table(
        self,
        result: SourceResult,
        architectures: Sequence[str],
        keys: Mapping[str, bytes | None],
        apt_version: str | None,
    ) -> SourceResult:
        if not isinstance(result.error, NotCached):
            return result
        known = [self._table.package_list(entry, architectures[0]) for entry in result.entries]
        found = [pair for pair in known if pair]
        if len(found) < len(known):
            return result
        entry, error = result.entries[-1], None
        if not entry.trusted and found[0][1] not in trusted_keys(entry, keys, apt_version).keys:
            message = f"the table cannot tell whether the image has the key of {redact(entry.uri)}"
            error = SourceError(Kind.UNKNOWN, codes.NOT_CACHED, message, "run once without --offline")
        return SourceResult(result.entries, tuple(listed for listed, _ in found), self._table_evidence, error)

    def _is_key_of(self, key: bytes, entry: SourceEntry) -> bool:
        if key.endswith(PPA_HOST.encode()):
            return PPA_HOST in entry.uri
        known = (self._table.package_list(entry, architecture) for architecture in ("amd64", "arm64"))
        return any(pair and pair[1] == key for pair in known)
