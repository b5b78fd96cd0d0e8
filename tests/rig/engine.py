"""A real Docker engine and a real registry, each in a folder of its own."""

import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.rig.registry import Registry
from tests.rig.tools import require, require_root, search_path


class Built(NamedTuple):
    ok: bool
    log: str
    image: str | None


class Engine:
    def __init__(self, folder: Path, hub: Registry | None = None) -> None:
        self.folder, self.hub = folder, hub
        """Stands in for Docker Hub: push `nvidia/cuda:…` or `library/ubuntu:…` to it."""
        self.environment = {
            "DOCKER_HOST": f"unix://{folder}/docker.sock",
            "BUILDX_CONFIG": str(folder / "buildx"),
            "PATH": search_path(),
        }

    def docker(self, *arguments: str, check: bool = True) -> subprocess.CompletedProcess:
        result = self._run([require("docker"), *arguments])
        assert result.returncode == 0 or not check, result.stderr
        return result

    def build(
        self,
        dockerfile: str,
        build_args: Mapping[str, str] | None = None,
        context: Path | None = None,
        cached: bool = False,
    ) -> Built:
        with tempfile.TemporaryDirectory() as scratch:
            file, id_file = Path(scratch, "Dockerfile"), Path(scratch, "id")
            file.write_text(dockerfile)
            command = [require("docker-buildx"), "build", "--network=host", "--progress=plain", "--load"]
            command += [f"--build-arg={name}={value}" for name, value in (build_args or {}).items()]
            command += [] if cached else ["--no-cache"]
            result = self._run([*command, "--iidfile", id_file, "--file", file, context or scratch])
            ok = result.returncode == 0
            return Built(ok, result.stderr, id_file.read_text() if ok else None)

    def packages(self, image: str) -> dict[str, str]:
        query = ["--show", "--showformat=${db:Status-Status} ${Package} ${Version}\n"]
        listed = self.docker("run", "--rm", "--network=none", "--entrypoint=dpkg-query", image, *query).stdout
        rows = map(str.split, listed.splitlines())
        return {row[1]: row[2] for row in rows if row[0] == "installed"}

    def _run(self, command: list) -> subprocess.CompletedProcess:
        environment = os.environ | self.environment
        return subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")


@contextmanager
def _daemon(command: list, log: Path, is_up: Callable[[], bool], env: dict | None = None) -> Iterator[None]:
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=env)
    try:
        deadline = time.monotonic() + 120
        while not is_up():
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        process.wait()


@contextmanager
def _closed_port() -> Iterator[int]:
    """A port that is ours and refuses every connection."""
    with socket.socket() as placeholder:
        placeholder.bind(("127.0.0.1", 0))
        yield placeholder.getsockname()[1]


@contextmanager
def running_engine() -> Iterator[Engine]:
    require_root()
    dockerd = require("dockerd")
    # The folder is short because a socket's path has to be.
    with tempfile.TemporaryDirectory(prefix="ig-") as name, Registry() as hub, _closed_port() as dead_end:
        folder = Path(name)
        engine = Engine(folder, hub)
        (folder / "daemon.json").write_text("{}")
        command = [dockerd, "--bridge=none", "--iptables=false", "--ip6tables=false", "--ip-forward=false"]
        command += [
            "--userland-proxy=false",
            f"--config-file={folder}/daemon.json",
            f"--pidfile={folder}/pid",
        ]
        command += [
            f"--data-root={folder}/data",
            f"--exec-root={folder}/exec",
            f"--registry-mirror={hub.url}",
        ]
        command += [f"--host={engine.environment['DOCKER_HOST']}"]
        # Docker sends all but loopback through its proxy, so it cannot reach a real registry.
        proxies = dict.fromkeys(["HTTP_PROXY", "HTTPS_PROXY"], f"http://127.0.0.1:{dead_end}")

        def is_up() -> bool:
            return engine.docker("version", check=False).returncode == 0

        with _daemon(command, folder / "log", is_up, {"PATH": search_path(), **proxies}):
            yield engine
        # Using the host's network leaves a mount behind, which would keep the folder from going.
        subprocess.run(["umount", folder / "exec/netns/default"], capture_output=True)


@contextmanager
def running_registry() -> Iterator[str]:
    """Yields `host:port` of Debian's docker-registry, which takes pushes and deletions."""
    program = require("docker-registry")
    with _closed_port() as port:
        host = f"127.0.0.1:{port}"

    def is_up() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory() as name:
        config = Path(name, "config.yml")
        storage = f"{{filesystem: {{rootdirectory: {name}/data}}, delete: {{enabled: true}}}}"
        config.write_text(f"version: 0.1\nstorage: {storage}\nhttp: {{addr: '{host}'}}\n")
        with _daemon([program, "serve", config], Path(name, "log"), is_up):
            yield host
