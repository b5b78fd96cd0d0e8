"""A project of several matrix files, and the reconstructed servers that it really builds on."""

import json
import os
import urllib.request
from pathlib import Path
from urllib.error import HTTPError

from tests.generate.workflow.project import commit_all, imagegen, write
from tests.generate.workflow.runner import Runner, stand_in_for_buildx
from tests.rig.images import system_image
from tests.rig.packages import build_deb
from tests.table.vendor import Vendors, wheel

# No compiler is installed: this makes a program that prints the source's own greeting.
MPICC = """#!/bin/sh
greeting="$(sed -n 's/.*printf("\\([^\\\\]*\\).*/\\1/p' "$4")"
printf '#!/bin/sh\\necho "%s"\\n' "$greeting" > "$3" && chmod +x "$3"
"""
PACKAGES = ["build-essential 12.10", "libopenmpi-dev 4.1.6-7", "openmpi-bin 4.1.6-7", "jq 1.7.1-3"]


def publish_world(vendors: Vendors, releases) -> str:
    """Returns the `mirrors` key for a matrix file."""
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
    vendors.mirrors["https://pypi.org"] = f"{vendors.server.url}/pytorch/pypi"
    publish_on_pypi(vendors, "transformers", "4.46.0", "5.0.0")
    return vendors.matrix_key


def publish_on_pypi(vendors: Vendors, name: str, *versions: str) -> None:
    files = dict(wheel(name, version, "py3-none-any") for version in versions)
    page = "".join(f'<a href="../../{file}">{file}</a>\n' for file in files)
    vendors.server.files |= {f"/pytorch/pypi/{file}": data for file, data in files.items()}
    vendors.serve_page(f"/pytorch/pypi/simple/{name}/", page)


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
