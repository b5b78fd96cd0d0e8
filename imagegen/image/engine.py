"""The local Docker engine: connecting to it, and reading the images that it has."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from imagegen.errors import CannotKnowError
from imagegen.image.auth import docker_folder
from imagegen.image.base import LayerContents
from imagegen.image.layers import scan_tar, unpacked_limit
from imagegen.image.manifests import Config, config_from
from imagegen.net.failures import BadAnswer
from imagegen.net.mirrors import split_scheme
from imagegen.net.streams import CHUNK_BYTES, Unpacked, as_file

if TYPE_CHECKING:
    from docker import DockerClient

_DEFAULT_HOST = "unix:///var/run/docker.sock"
_GREETING_SECONDS = 5
_WORK_SECONDS = 900


def _may_have_engine() -> bool:
    """Told without the SDK, which is slow to import."""
    chosen = os.environ.get("DOCKER_HOST")
    if not chosen and (docker_folder() / "contexts").exists():
        return True
    scheme, path = split_scheme(chosen or _DEFAULT_HOST)
    return scheme != "unix" or Path(path).exists()


def connect() -> "DockerClient":
    """The engine that the docker command would use."""
    absent = CannotKnowError("no Docker engine is running: start one, or set DOCKER_HOST")
    if not _may_have_engine():
        raise absent
    import docker

    try:
        client = docker.from_env(timeout=_GREETING_SECONDS)
    except docker.errors.DockerException:
        raise absent from None
    client.api.timeout = _WORK_SECONDS
    return client


@contextmanager
def engine_errors(doing: str) -> Iterator[None]:
    """Turns whatever the SDK raises into a finding that says `unknown`."""
    from docker.errors import DockerException
    from urllib3.exceptions import HTTPError

    try:
        yield
    except (DockerException, HTTPError, OSError) as error:
        cause = getattr(error, "explanation", None) or error
        raise BadAnswer(f"the Docker engine failed while {doing}: {cause}") from None


class LocalImage(NamedTuple):
    client: "DockerClient"
    id: str
    size: int
    repo_digests: tuple[str, ...]
    """`name@digest` for each registry that it was pulled from or pushed to."""
    config: Config

    def layers(self) -> dict[str, LayerContents]:
        """Every layer, by its diff ID: the digest of its unpacked tar."""
        import tarfile

        found: dict[str, LayerContents] = {}
        with (
            engine_errors(f"saving {self.id}"),
            suppress(tarfile.TarError),
            tarfile.open(fileobj=as_file(self.client.api.get_image(self.id)), mode="r|") as saved,
        ):
            for member in saved:
                if member.isreg() and (stream := saved.extractfile(member)):
                    with suppress(BadAnswer):  # the JSON files beside the layers
                        diff_id, contents = _scan(iter(partial(stream.read, CHUNK_BYTES), b""), member.size)
                        found[diff_id] = contents
        return found


def _scan(packed: Iterable[bytes], size: int) -> tuple[str, LayerContents]:
    subject, limit, running = "a layer in the Docker engine", unpacked_limit(size), hashlib.sha256()

    def hashed() -> Iterator[bytes]:
        for chunk in iter(Unpacked(packed, subject, limit).read, b""):
            running.update(chunk)
            yield chunk

    chunks = hashed()
    contents = scan_tar(chunks, subject, limit)
    all(chunks)
    return f"sha256:{running.hexdigest()}", contents


@contextmanager
def local_image(*names: str) -> Iterator[LocalImage | None]:
    """The engine's image of the first of these names or IDs that it has, if there is an engine."""
    try:
        client = connect()
    except CannotKnowError:
        yield None
        return
    with closing(client):
        yield next(filter(None, (_find(client, name) for name in names)), None)


def _find(client: "DockerClient", name: str) -> LocalImage | None:
    with suppress(BadAnswer):
        with engine_errors(f"looking for {name}"):
            facts: dict[str, Any] = client.images.get(name).attrs
        document = {key.lower(): value for key, value in facts.items()}
        config = config_from(document | {"rootfs": {"diff_ids": facts["RootFS"].get("Layers")}})
        return LocalImage(client, facts["Id"], facts["Size"], tuple(facts.get("RepoDigests") or ()), config)
    return None
