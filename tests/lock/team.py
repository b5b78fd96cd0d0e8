"""A project with one CUDA matrix, and a vendor whose servers can move on."""

import json
from pathlib import Path

from tests.check.project import Project
from tests.table.vendor import Vendors, cudnn, nccl, tensorrt, toolkit

BASE = "nvidia/cuda:12.4.1-devel-ubuntu22.04"
CUDA = "matrix: {cuda: 12.4.1, ubuntu: 22.04, flavor: devel, cudnn: none}\n"
LOCK = Path("matrices/m.lock")
SHIPPED = [
    *toolkit("12.4.1", "12.4.127-1", "12.4.5.8-1", "12.3.1.170-1", "12.2.5.30-1"),
    *nccl("2.21.5-1+cuda12.4"),
]


class Team(Project):
    def __init__(self, folder: Path, vendors: Vendors) -> None:
        super().__init__(folder, None)
        self.vendors = vendors
        self.base = f"{vendors.registry.host}/{BASE}"
        self.nvidia = vendors.nvidia([*SHIPPED, *cudnn("9.1.0.70-1"), *tensorrt("10.13.2.6-1+cuda12.9")])
        self.push_base()

    def push_base(self, files=None) -> str:
        self.vendors.image(BASE, self.nvidia.source_line(), SHIPPED, ["libnccl2", "libnccl-dev"], files=files)
        repository, _, tag = BASE.partition(":")
        return self.vendors.registry.tags[repository][tag]

    def publish(self, packages) -> None:
        self.nvidia.publish([*self.nvidia.packages, *packages])

    def withdraw(self, version: str) -> None:
        self.nvidia.publish([line for line in self.nvidia.packages if version not in line])

    def rendered(self, packages: str, more: str = CUDA) -> None:
        self.write({"matrices/m.yaml": f"{more}packages: [{packages}]\n{self.vendors.matrix_key}"})

    def hand_written(self, steps: str, more: str = "matrix: {name: [one]}\n") -> None:
        dockerfile = f"FROM {self.base}\n{steps}\n"
        self.write({"Dockerfile": dockerfile, "matrices/m.yaml": f"dockerfile: Dockerfile\n{more}"})

    def succeed(self, *arguments: str) -> str:
        result = self.run(*arguments)
        assert result.exit_code == 0, result.output
        return result.stdout

    def locked(self) -> dict[str, str]:
        """The one cell's versions and digests."""
        (cell,) = json.loads(LOCK.read_text())["cells"].values()
        return cell["bases"] | {name: package["version"] for name, package in cell["packages"].items()}
