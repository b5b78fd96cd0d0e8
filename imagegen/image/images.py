"""Reading a base image without pulling it."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from typing import NamedTuple

from imagegen import codes
from imagegen.findings import Evidence, SourceError
from imagegen.image.base import DPKG_STATUS, BaseImage, Layer, LayerContents
from imagegen.image.choice import MAX_ROOT_BYTES, Worth, worth_reading
from imagegen.image.engine import LocalImage, local_image
from imagegen.image.layers import cache_layer, cached_layer, lacks_logins, scan_tar, unpacked_limit
from imagegen.image.manifests import Blob, Config, parse_config
from imagegen.image.reference import Reference, normal_platform, parse_reference
from imagegen.image.registry import Remote
from imagegen.image.tags import NoSuchTag
from imagegen.net.failures import Absent, BadAnswer, Denied, TooLarge
from imagegen.net.network import Network
from imagegen.net.parallel import Once, parallel_map

_LOCAL_COPY_BYTES = 2**30
"""The engine hands an image over only whole, so above this size the registry's small layers are quicker."""


class _Found(NamedTuple):
    digest: str
    evidence: Evidence
    config_digest: str
    config: Config
    blobs: tuple[Blob, ...]


class Images:
    """Thread-safe. The same reference and platform give the same object."""

    def __init__(self, network: Network, deep: bool = False) -> None:
        self._network = network
        self._deep = deep
        self._once = Once()

    def read(self, reference: str, platform: str) -> BaseImage:
        return self._once.get((reference, platform), lambda: self._read(reference, platform))

    def read_config(self, reference: str, platform: str) -> BaseImage:
        """The registry's image with no layer read. Raises Absent if there is none for this platform."""
        found = self._find(parse_reference(reference), platform)
        return _image(reference, found, [None] * len(found.blobs))

    def platforms(self, reference: str) -> tuple[str, ...]:
        parsed = parse_reference(reference)
        remote = self._remote(parsed)
        manifest = remote.manifest(self._resolve(parsed)[0])
        if manifest.config is None:
            return tuple(filter(None, manifest.platforms))
        return (parse_config(remote.config(manifest.config), reference).platform or "linux/amd64",)

    def tags(self, repository: str) -> list[str]:
        return self._remote(parse_reference(repository)).tags()

    def _read(self, reference: str, platform: str) -> BaseImage:
        parsed = parse_reference(reference)
        try:
            found = self._find(parsed, platform)
        except SourceError as error:
            with self._local(reference) as local:
                if not local or local.config.platform != normal_platform(platform):
                    raise
                # A copy of what the registry once had must not hide that a fresh machine cannot pull it.
                was_pulled = any(name.startswith(f"{parsed.name}@") for name in local.repo_digests)
                if was_pulled and not isinstance(error, Denied):
                    raise
                return self._read_local(reference, local)
        return _image(reference, found, self._read_layers(self._remote(parsed), found))

    def _remote(self, reference: Reference) -> Remote:
        scheme, location = reference.mirrored(self._network.mirrors)
        key = ("remote", scheme, location.registry, location.repository)
        return self._network.once.get(key, lambda: Remote(self._network, scheme, location))

    def _resolve(self, reference: Reference) -> tuple[str, Evidence]:
        digest, evidence = self._remote(reference).resolve(reference.version)
        if digest:
            return digest, evidence
        if reference.digest:
            raise Absent(
                codes.IMAGE_NOT_FOUND, f"the registry has no {reference}: the digest is gone", evidence
            )
        import difflib

        tags = self._tags(reference)
        near = difflib.get_close_matches(reference.version, tags, cutoff=0.4)
        hint = f"; near tags: {', '.join(near)}" if near else ""
        message = f"the registry has no {reference.name}:{reference.version}{hint}"
        raise NoSuchTag(message, evidence, reference.version, tags)

    def _tags(self, reference: Reference) -> list[str]:
        with suppress(SourceError):
            return list(self._remote(reference).tags())
        return []

    def _find(self, reference: Reference, platform: str) -> _Found:
        remote, wanted = self._remote(reference), normal_platform(platform)
        digest, evidence = self._resolve(reference)

        def only_for(platforms: Iterable[str]) -> Absent:
            message = f"{reference} has no image for {platform}, only for {', '.join(platforms) or 'nothing'}"
            return Absent(codes.PLATFORM_NOT_FOUND, message, evidence)

        manifest = remote.manifest(digest)
        is_chosen_by_index = manifest.config is None and not manifest.platforms.keys() <= {""}
        if manifest.config is None:
            # A variant of a processor also runs what is built for the processor as such.
            fitting = (wanted, "/".join(wanted.split("/")[:2]), "")
            if not (child := next(filter(None, map(manifest.platforms.get, fitting)), None)):
                raise only_for(manifest.platforms)
            manifest = remote.manifest(child)
        if manifest.config is None:
            raise BadAnswer(f"{reference} is an index of indexes, which is not read")
        config = parse_config(remote.config(manifest.config), str(reference))
        built_for = config.platform or wanted
        if not is_chosen_by_index and built_for.split("/")[:2] != wanted.split("/")[:2]:
            raise only_for([built_for])
        return _Found(digest, evidence, manifest.config.digest, config, manifest.layers)

    def _read_layers(self, remote: Remote, found: _Found) -> list[LayerContents | None]:
        worths = worth_reading(found.blobs, found.config.layer_commands(len(found.blobs)))
        if self._deep:
            worths = [Worth.ALWAYS] * len(worths)

        def read(position: int) -> LayerContents:
            blob = found.blobs[position]
            return self._network.once.get(
                ("layer", blob.digest), lambda: self._layer(remote, found, position), keep_errors=False
            )

        chosen = [position for position, worth in enumerate(worths) if worth is Worth.ALWAYS]
        layers = dict(zip(chosen, parallel_map(read, chosen), strict=True))
        for position in reversed(range(len(worths))):
            if worths[position] is Worth.FOR_ITS_STATUS:
                layers[position] = read(position)
            if position in layers and DPKG_STATUS in layers[position].entries:
                break
        return [layers.get(position) for position in range(len(worths))]

    def _layer(self, remote: Remote, found: _Found, position: int) -> LayerContents:
        blob = found.blobs[position]
        if contents := self._cached(blob.digest):
            return contents
        diff_ids = dict(enumerate(found.config.diff_ids))
        copy = self._once.get(found.config_digest, lambda: self._local_copy(found))
        if not (contents := copy.get(diff_ids.get(position, ""))):
            if blob.size > MAX_ROOT_BYTES and not self._deep:
                raise TooLarge("the image's first layer", MAX_ROOT_BYTES, "pass --deep to read it")
            limit = unpacked_limit(blob.size)
            contents = remote.stream(blob, lambda chunks, subject: scan_tar(chunks, subject, limit))
        cache_layer(self._network.cache, blob.digest, contents)
        return contents

    def _cached(self, digest: str) -> LayerContents | None:
        contents = cached_layer(self._network.cache, digest)
        return None if contents and not self._network.offline and lacks_logins(contents) else contents

    def _local(self, *names: str) -> AbstractContextManager[LocalImage | None]:
        return nullcontext() if self._network.offline else local_image(*names)

    def _local_copy(self, found: _Found) -> dict[str, LayerContents]:
        """The engine's copy has the config's digest for its ID, or in containerd's store the tag's."""
        with self._local(found.config_digest, found.digest) as local, suppress(SourceError):
            if local and (self._deep or local.size <= _LOCAL_COPY_BYTES):
                return local.layers()
        return {}

    def _read_local(self, reference: str, local: LocalImage) -> BaseImage:
        cache, diff_ids = self._network.cache, local.config.diff_ids
        known = {diff_id: contents for diff_id in diff_ids if (contents := self._cached(diff_id))}
        if len(known) < len(set(diff_ids)):
            known = local.layers()
            if not known.keys() >= set(diff_ids):
                raise BadAnswer(f"the Docker engine did not hand over every layer of {reference}")
            for diff_id in diff_ids:
                cache_layer(cache, diff_id, known[diff_id])
        history = local.config.history([Layer(diff_id, 0, known[diff_id]) for diff_id in diff_ids])
        return replace(local.config.settings, reference=reference, history=history)


def _image(reference: str, found: _Found, contents: list[LayerContents | None]) -> BaseImage:
    layers = [Layer(*blob, read) for blob, read in zip(found.blobs, contents, strict=True)]
    return replace(
        found.config.settings,
        reference=reference,
        digest=found.digest,
        history=found.config.history(layers),
        evidence=found.evidence,
    )
