"""A project of several matrix files, and the reconstructed servers that it really builds on."""

import io
import json
import os
import re
import tarfile
import urllib.request
from pathlib import Path
from urllib.error import HTTPError

from tests.generate.workflow.project import commit_all, imagegen, write
from tests.generate.workflow.runner import Runner, stand_in_for_buildx
from tests.rig.images import Image, Layer, system_image
from tests.rig.packages import Symlink, build_deb, build_tar
from tests.rig.python_index import publish
from tests.rig.tools import debian_tar
from tests.table.vendor import Vendors

# No compiler is installed: this makes a program that prints the source's own greeting.
MPICC = """#!/bin/sh
greeting="$(sed -n 's/.*printf("\\([^\\\\]*\\).*/\\1/p' "$4")"
printf '#!/bin/sh\\necho "%s"\\n' "$greeting" > "$3" && chmod +x "$3"
"""
PACKAGES = ["build-essential 12.10", "libopenmpi-dev 4.1.6-7", "openmpi-bin 4.1.6-7"]
_SMALL = re.compile(r"/(bin/(cat|dash|od|sha256sum|sleep)|libc\.so\.6|ld-linux[^/]*)$")


def publish_world(vendors: Vendors, releases) -> None:
    files = {"/usr/bin/mpicc": MPICC}
    vendors.distro.debs = {"libopenmpi-dev": build_deb(PACKAGES[1], files=files)}
    vendors.distro.publish(PACKAGES)
    for release in releases:
        for flavor in ("runtime", "devel"):
            image = system_image(
                vendors.distro.source_line(), env={"CUDA_VERSION": release}, root=vendors.root
            )
            vendors.registry.push(f"nvidia/cuda:{release}-{flavor}-ubuntu24.04", image)
    for name, version in {"torch": "2.7.1", "torchvision": "0.22.1", "torchaudio": "2.7.1"}.items():
        vendors.wheels("cu128", name, version, "py3-none-any")
    vendors.mirrors["https://pypi.org"] = f"{vendors.server.url}/pypi"
    publish(
        vendors.server, "pypi/simple", [f"transformers-{v}-py3-none-any.whl" for v in ("4.46.0", "5.0.0")]
    )


def publish_small_world(vendors: Vendors, releases) -> None:
    """A shell and a few programs, which take no time to push or to save."""
    with tarfile.open(debian_tar()) as root:
        wanted = (member for member in root if member.isreg() and _SMALL.search(member.name))
        files = {f"/bin/{Path(each.name).name}": root.extractfile(each).read() for each in wanted}
    links = {"/bin/sh": Symlink("dash"), "/lib": Symlink("bin"), "/lib64": Symlink("bin")}
    image = Image([Layer(_executable(build_tar({**files, **links, "/tmp": None})), "ADD rootfs.tar /")])
    for release in releases:
        vendors.registry.push(f"nvidia/cuda:{release}-runtime-ubuntu24.04", image)


def _executable(tar: bytes) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=io.BytesIO(tar)) as old, tarfile.open(fileobj=buffer, mode="w") as new:
        for member in old:
            member.mode = 0o755
            new.addfile(member, old.extractfile(member) if member.isreg() else None)
    return buffer.getvalue()


class Family:
    def __init__(self, home: Path, registry: str) -> None:
        self.home, self.registry, self._owner = home, registry, f"team-{os.urandom(4).hex()}"
        self.images = f"{registry}/{self._owner}"
        stand_in_for_buildx(home)

    def commit(self, **files: str) -> None:
        for name, text in files.items():
            write(f"matrices/{name}.yaml", f"image: {self.images}/{name}\n{text}")
        for command in ("render", "workflow"):
            result = imagegen(command)
            assert result.exit_code == 0, result.output
        commit_all()

    def run(self, event, secrets=None, **inputs) -> Runner:
        (workflow,) = Path(".github/workflows").iterdir()
        return Runner(self.home).run(workflow, event, inputs, secrets)

    def tags(self, name: str) -> list[str]:
        """Without the staging tags."""
        try:
            with urllib.request.urlopen(f"http://{self.registry}/v2/{self._owner}/{name}/tags/list") as reply:
                return sorted(tag for tag in json.load(reply)["tags"] if not tag.startswith("ci-"))
        except HTTPError:
            return []
