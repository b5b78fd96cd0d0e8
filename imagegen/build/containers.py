"""Short-lived containers that are always removed, also on Ctrl-C."""

import io
import os
import tarfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, Self

from docker import DockerClient
from docker.errors import DockerException, NotFound

from imagegen.image.engine import engine_errors

LABEL = "imagegen.temporary"
_LIFETIME_SECONDS = 3600
"""After this a container ends and removes itself, should we be killed outright."""


class Ran(NamedTuple):
    status: int
    output: str


class Container:
    def __init__(self, handle: Any) -> None:
        self._handle = handle

    def start(self) -> None:
        self._handle.start()

    def run(self, argv: Sequence[str], environment: Mapping[str, str] | None = None) -> Ran:
        status, output = self._handle.exec_run(list(argv), environment={"LC_ALL": "C", **(environment or {})})
        return Ran(status, output.decode(errors="replace"))

    def read(self, path: str) -> str:
        """A text file, which is empty if there is none. The container need not run."""
        try:
            chunks, _ = self._handle.get_archive(path)
        except NotFound:
            return ""
        with tarfile.open(fileobj=io.BytesIO(b"".join(chunks))) as archive:
            member = archive.next()
            stream = archive.extractfile(member) if member and member.isreg() else None
            return stream.read().decode(errors="replace") if stream else ""

    def write(self, files: Mapping[str, bytes]) -> None:
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w") as archive:
            for path, content in files.items():
                member = tarfile.TarInfo(path.lstrip("/"))
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        self._handle.put_archive("/", buffer.getvalue())


class Containers:
    """Enter it in the main thread, which is the one that Ctrl-C reaches. Leaving it closes the client."""

    def __init__(self, client: DockerClient) -> None:
        self.client = client
        self._names: set[str] = set()
        self._creating = threading.Lock()
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._creating:
            self._is_closed = True
        for name in list(self._names):
            self._remove(name)
        self.client.close()

    @contextmanager
    def open(self, image: str, network: str) -> Iterator[Container]:
        """A container that idles as root once it is started. The SDK's errors become SourceError."""
        name = f"imagegen-{os.urandom(8).hex()}"
        try:
            with engine_errors(f"running {image}"):
                yield Container(self._create(name, image, network))
        finally:
            self._remove(name)

    def _create(self, name: str, image: str, network: str) -> Any:
        with self._creating:
            if self._is_closed:
                raise DockerException("interrupted")
            self._names.add(name)
            return self.client.containers.create(
                image,
                [str(_LIFETIME_SECONDS)],
                entrypoint=["sleep"],
                name=name,
                user="0",
                working_dir="/",
                network_mode=network,
                labels=[LABEL],
                auto_remove=True,
            )

    def _remove(self, name: str) -> None:
        with suppress(DockerException, OSError):
            self.client.api.remove_container(name, v=True, force=True)
        self._names.discard(name)
