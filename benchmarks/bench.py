"""One archive on loopback servers, and the three ways to ask whether a cell installs from it."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from email.utils import formatdate
from functools import cached_property
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.managers.apt.differential.archives import Archive
from tests.managers.apt.differential.scenario import Scenario
from tests.rig.engine import Engine
from tests.rig.images import STATUS, Image, Layer, minimal_root
from tests.rig.registry import Registry
from tests.rig.repository import SigningKey
from tests.rig.server import Server
from tests.rig.tools import debian_tar, require

COMMON_PACKAGES = ["build-essential", "git", "python3"]
_KEY = "/etc/apt/trusted.gpg.d/archive.gpg"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def mean(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(fmean, zip(*costs, strict=True)))


def random_cells(archive: Archive, count: int) -> list[list[str]]:
    """Three -dev packages for each cell, and always the same ones."""
    names = sorted(n for n in Scenario(archive.repositories).system().names() if n.endswith("-dev"))
    rng = Random(1)
    return [rng.sample(names, 3) for _ in range(count)]


def measure(command: list, environment: dict[str, str], accepted: tuple[int, ...]) -> Cost:
    argv = [sys.executable, "-S", Path(__file__).with_name("measure.py"), *command]
    result = subprocess.run(argv, env=os.environ | environment, capture_output=True, text=True, check=True)
    code, *figures = result.stdout.split()
    if int(code) not in accepted or "Traceback" in result.stderr:
        raise RuntimeError(f"{command} exited with {code}: {result.stderr}")
    return Cost(*map(float, figures))


class Bench:
    def __init__(self, archive: Archive, folder: Path, server: Server, registry: Registry) -> None:
        self.server = server
        self._folder = folder
        self._registry = registry
        key = SigningKey()
        sources = ""
        for repository in archive.repositories:
            index, data = "main/binary-amd64/Packages", repository.packages
            release = (
                f"Suite: {repository.suite}\nDate: {formatdate(time.time(), usegmt=True)}\nComponents: main\n"
                f"Architectures: amd64\nSHA256:\n {hashlib.sha256(data).hexdigest()} {len(data)} {index}\n"
            )
            server.files[f"/dists/{repository.suite}/InRelease"] = key.sign(release.encode(), detached=False)
            server.files[f"/dists/{repository.suite}/{index}"] = data
            sources += f"deb {server.url} {repository.suite} main\n"
        self._files = {"/etc/apt/sources.list": sources, _KEY: key.binary, STATUS: archive.status}
        registry.push("base:1", Image([minimal_root(), Layer(self._files, "COPY system /")]))
        (folder / "Dockerfile").write_text(
            f"FROM {registry.host}/base:1\nARG PACKAGES\nENV DEBIAN_FRONTEND=noninteractive\n"
            f"RUN apt-get update && apt-get install -y {' '.join(COMMON_PACKAGES)} $PACKAGES\n"
        )

    def long_dockerfile(self, packages: list[str], steps: int) -> Cost:
        """One build, in which every fifth step installs a package and every fifth is not modelled."""
        lines = [f"FROM {self._registry.host}/base:1", "ENV DEBIAN_FRONTEND=noninteractive"]
        for n, package in zip(range(steps // 5), cycle(packages)):
            lines += [
                f"RUN apt-get update && apt-get install -y --no-install-recommends {package} || true",
                f"ENV TOOL{n}=/opt/tool{n}",
                f'RUN mkdir -p $TOOL{n}/bin && echo "$PATH" > $TOOL{n}/settings && chmod -R a+rX $TOOL{n}',
                f"WORKDIR $TOOL{n}",
                f"RUN ./configure && make && ln -s $TOOL{n}/settings /etc/tool{n} || true",
            ]
        (self._folder / "long.Dockerfile").write_text("\n".join(lines))
        return self._check(["-f", self._folder / "long.Dockerfile"])

    def imagegen(self, cells: list[list[str]], *, cold: bool = False) -> Cost:
        """One process for all the cells. Results are never cached; `cold` also empties the download cache."""
        folder = self._folder
        if cold:
            shutil.rmtree(folder / "cache", ignore_errors=True)
        (folder / "matrix.yaml").write_text(json.dumps({"PACKAGES": [" ".join(cell) for cell in cells]}))
        return self._check(["-f", folder / "Dockerfile", "--matrix", folder / "matrix.yaml"])

    def _check(self, arguments: list) -> Cost:
        folder = self._folder
        environment = {
            "IMAGEGEN_CACHE_DIR": str(folder / "cache"),
            "DOCKER_CONFIG": str(folder / "docker"),
            "DOCKER_HOST": f"unix://{folder}/no-engine",
            "no_proxy": "127.0.0.1",
            # An installed package has its bytecode compiled, whatever this shell says.
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        }
        return measure([sys.executable, "-m", "imagegen", "check", *arguments], environment, accepted=(0, 1))

    def host_apt(self, cells: list[list[str]]) -> list[Cost]:
        """`apt-get -s install` once for each cell."""
        install = [require("apt-get"), "-s", "install", *COMMON_PACKAGES]
        return [measure([*install, *cell], self._apt_environment, (0, 100)) for cell in cells]

    @cached_property
    def _apt_environment(self) -> dict[str, str]:
        """For an apt with its lists fetched and its binary cache built."""
        root = self._folder / "root"
        for name in ("var/lib/apt/lists/partial", "var/cache/apt", "etc/apt/preferences.d"):
            (root / name).mkdir(parents=True)
        settings = f'Dir "{root}"; Dir::State::status "{root}{STATUS}"; APT::Sandbox::User "root";\n'
        for path, content in (self._files | {"/apt.conf": settings}).items():
            file = root / path.lstrip("/")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        apt, environment = require("apt-get"), {"APT_CONFIG": str(root / "apt.conf"), "no_proxy": "127.0.0.1"}
        measure([apt, "update"], environment, (0,))
        measure([apt, "-s", "install", *COMMON_PACKAGES], environment, (0,))
        return environment

    def containers(self, engine: Engine, cells: list[list[str]]) -> list[Cost]:
        """`docker run` of an update and a dry run, once for each cell, with the image already local."""
        layers = [Layer(debian_tar().read_bytes(), "ADD rootfs.tar /"), Layer(self._files, "COPY system /")]
        self._registry.push("real:1", Image(layers))
        image = f"{self._registry.host}/real:1"
        engine.docker("pull", image)
        run = [require("docker"), "run", "--rm", "--network=host", image, "sh", "-c"]
        script = f"apt-get update || exit 1; apt-get -s install {' '.join(COMMON_PACKAGES)}"
        return [measure([*run, f"{script} {' '.join(cell)}"], engine.environment, (0, 100)) for cell in cells]


@contextmanager
def serving(archive: Archive) -> Iterator[Bench]:
    with TemporaryDirectory() as folder, Server() as server, Registry() as registry:
        yield Bench(archive, Path(folder), server, registry)
