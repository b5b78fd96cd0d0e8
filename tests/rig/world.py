"""A description in the form of cases/world.yaml, served on loopback."""

from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Self

import yaml

from tests.rig.images import Layer, system_image
from tests.rig.registry import Registry
from tests.rig.repository import Repository
from tests.rig.server import Server

_CASES = Path(__file__).parents[1] / "cases"


@cache
def _load(name: str):
    return yaml.safe_load((_CASES / name).read_text())


def cases_of(name: str) -> list[dict]:
    return _load(f"{name}.yaml")


class World:
    """With a real `root`, Docker can build on these images. Without one, they serve only to be checked."""

    def __init__(
        self, description: dict | None = None, root: Layer | None = None, server: Server | None = None
    ) -> None:
        description = description or _load("world.yaml")
        self.server, self.registry, self.root = server or Server(), Registry(), root
        self.build_args = {"REGISTRY": self.registry.host, "REPO": self.server.url}
        self.repositories = {
            name: Repository(self.server, name, **settings).publish()
            for name, settings in description["repositories"].items()
        }
        self.digests = {name: self.add_image(name, **image) for name, image in description["images"].items()}
        self._running = ExitStack()

    def add_image(self, name, sources=(), installed=(), held=(), env=None, directories=(), files=None) -> str:
        """`installed` holds `name=version` words, whose stanzas come from the repositories."""
        offered = {
            "=".join(line.split()[:2]): line
            for repository in self.repositories.values()
            for line in repository.packages
        }
        image = system_image(
            "".join(self.repositories[source].source_line() for source in sources),
            [offered[word] for word in installed],
            held,
            env,
            dict.fromkeys(directories) | (files or {}),
            root=self.root,
        )
        return self.registry.push(name, image)

    def __enter__(self) -> Self:
        self._running.enter_context(self.server)
        self._running.enter_context(self.registry)
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()
