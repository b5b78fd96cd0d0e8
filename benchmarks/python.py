"""python -m benchmarks.python --help"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path
from random import Random

import click

from benchmarks.bench import Cost, measure, typical
from tests.managers.python.differential.real import unpacked
from tests.rig.images import STATUS, Image, Layer, minimal_root
from tests.rig.python_index import Release, publish, release
from tests.rig.registry import Registry
from tests.rig.server import Reply, Request, Server

PACKAGES = 150
VERSIONS = 20
LARGE_WHEELS = 4
LARGE_BYTES = 500 * 10**6
MEMBERS_OF_A_LARGE_WHEEL = 10_000
MAX_DOWNLOAD_BYTES = 30 * 10**6
_MINOR = f"3.{sys.version_info.minor}"
_DEBS = {
    f"python{_MINOR}-minimal": f"{_MINOR}.2",
    "python3": f"{_MINOR}.2",
    "python3-venv": "3",
    "python3-pip-whl": "25.2",
}


class _IndexServer(Server):
    """The usual one hashes a file for each request, which would be most of the time measured."""

    def answer(self, request: Request) -> Reply:
        content = self.files.get(request.path)
        if content is None or not request.path.endswith(".whl"):
            return super().answer(request)
        if not (span := request.headers["Range"]):
            return Reply(200, content, {"Cache-Control": "max-age=31536000, immutable", "ETag": '"1"'})
        start, stop = map(int, span.removeprefix("bytes=").split("-"))
        part = content[start : stop + 1]
        return Reply(206, part, {"Content-Range": f"bytes {start}-{start + len(part) - 1}/{len(content)}"})


def _padded(small: Release, size: int, members: int, folder: Path) -> Release:
    path = folder / small.filename
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(members):
            archive.writestr(f"{small.name}/include/part_{number:06}.h", bytes(size // members))
        for name, text in small.members.items():
            archive.writestr(name, text)
    content = path.read_bytes()
    path.unlink()
    return Release(small.filename, content, small.metadata)


def releases(folder: Path) -> list[Release]:
    """Each package needs some later ones. The newest wheel of each is as large as real ones are."""
    rng, found = Random(1), []
    for number in range(PACKAGES):
        later = {number + 1, *rng.sample(range(number, PACKAGES + 3), 3)} - {number}
        needs = "".join(
            f" ; Requires-Dist: p{other}>=1.{rng.randrange(VERSIONS)}"
            for other in sorted(later)
            if other < PACKAGES
        )
        *older, newest = (
            release(f"p{number}-1.{minor}-py3-none-any.whl{needs}") for minor in range(VERSIONS)
        )
        size, members = (LARGE_BYTES, MEMBERS_OF_A_LARGE_WHEEL) if number < LARGE_WHEELS else (500_000, 100)
        found += [*older, _padded(newest, size, members, folder)]
    return found


def _push_base(registry: Registry) -> None:
    status = "".join(
        f"Package: {name}\nStatus: install ok installed\nVersion: {version}\nArchitecture: amd64\n\n"
        for name, version in _DEBS.items()
    )
    files = {STATUS: status, "/usr/bin/python3": "#!\n"}
    registry.push("py:1", Image([minimal_root(), Layer(files, "COPY python /")]))


def _row(label: str, cost: Cost, sent: int) -> None:
    click.echo(f"| {label} | {cost.wall:.2f} s | {cost.cpu:.2f} s | {sent / 10**6:.1f} MB |")


def _compare(server: Server, registry: Registry, index: str, folder: Path, label: str, runs: int) -> bool:
    (folder / "Dockerfile").write_text(
        f"FROM {registry.host}/py:1\nRUN python3 -m venv /v && /v/bin/pip install --index-url {index} p0\n"
    )
    shutil.rmtree(folder / "cache", ignore_errors=True)
    check = [sys.executable, "-m", "imagegen", "check", "-f", str(folder / "Dockerfile"), "--format=json"]
    ours = {"IMAGEGEN_CACHE_DIR": str(folder / "cache")}
    # pip keeps no cache for a plain-http index unless its host is trusted.
    pip = [str(folder / "venv/bin/python"), "-m", "pip", "install", "--dry-run", "-q", "-i", index, "p0"]
    theirs = {
        "PYTHONPATH": str(unpacked("pip-25.2")),
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_CACHE_DIR": str(folder / "cache/pip"),
        "PIP_TRUSTED_HOST": server.host,
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        **dict.fromkeys(("PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS", "PIP_CONSTRAINT"), ""),
    }
    costs, sent = {}, {}
    for name, command, variables in (("imagegen check", check, ours), ("pip install --dry-run", pip, theirs)):
        for state, repeats in (("cold", 1), ("warm", runs)):
            before = server.bytes_sent
            costs[name, state] = typical([measure(command, variables, (0,)) for _ in range(repeats)])
            sent[name, state] = (server.bytes_sent - before) // repeats
            _row(f"{name}, {state}, {label}", costs[name, state], sent[name, state])
    (cell,) = json.loads(subprocess.run(check, env=os.environ | ours, capture_output=True).stdout)["cells"]
    is_whole = len(cell["python"].get("/v", ())) == PACKAGES and not cell["unchecked"]
    is_faster = costs["imagegen check", "warm"].cpu < costs["pip install --dry-run", "warm"].cpu
    return is_whole and is_faster and sent["imagegen check", "cold"] < MAX_DOWNLOAD_BYTES


@click.command()
@click.option("--runs", default=3, help="How many warm runs to take the median of.")
def main(runs: int) -> None:
    """Check an install of 150 packages, four of them of 500 MB, beside pip. Exits 1 if a target is missed."""
    with tempfile.TemporaryDirectory() as name, _IndexServer() as server, Registry() as registry:
        folder = Path(name)
        venv.create(folder / "venv", symlinks=True)
        _push_base(registry)
        published = releases(folder)
        click.echo("| Run | Wall | CPU | Downloaded |\n| --- | --- | --- | --- |")
        holds = [
            _compare(
                server,
                registry,
                publish(server, path, published, has_metadata=has_metadata),
                folder,
                label,
                runs,
            )
            for path, has_metadata, label in (("a", True, "with PEP 658"), ("b", False, "without it"))
        ]
    sys.exit(0 if all(holds) else 1)


if __name__ == "__main__":
    main()
