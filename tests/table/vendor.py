"""NVIDIA's and AMD's servers, reconstructed on loopback: real names and versions, empty packages."""

from collections.abc import Iterable

from tests.rig.images import Layer, system_image
from tests.rig.python_index import publish
from tests.rig.registry import Registry
from tests.rig.repository import Repository, SigningKey
from tests.rig.server import Server

NVIDIA = "https://developer.download.nvidia.com/compute/cuda/repos"


def nccl(version: str) -> list[str]:
    return [f"libnccl2 {version}", f"libnccl-dev {version} ; Depends: libnccl2 (= {version})"]


def cudnn(version: str, major: int = 12) -> list[str]:
    runtime, headers = f"libcudnn9-cuda-{major}", f"libcudnn9-headers-cuda-{major}"
    needs = [runtime, headers] if int(version.split(".")[1]) >= 10 else [runtime]
    depends = ", ".join(f"{name} (= {version})" for name in needs)
    return [
        *(f"{name} {version}" for name in needs),
        f"libcudnn9-dev-cuda-{major} {version} ; Depends: {depends}",
    ]


def tensorrt(version: str) -> list[str]:
    """With a package in the chain that the table does not name."""
    parts = ["libnvinfer10", "libnvinfer-plugin10", "libnvinfer-lean10"]
    depends = ", ".join(f"{name} (= {version})" for name in parts)
    return [*(f"{name} {version}" for name in parts), f"tensorrt {version} ; Depends: {depends}"]


def toolkit(release: str, cudart: str, cublas: str, cusparse: str, npp: str) -> list[str]:
    versions = {
        f"{release}-1": "cuda-libraries cuda-libraries-dev cuda-command-line-tools cuda-minimal-build",
        cudart: "cuda-cudart cuda-cudart-dev cuda-nvtx cuda-nvml-dev",
        cublas: "libcublas libcublas-dev",
        cusparse: "libcusparse libcusparse-dev",
        npp: "libnpp libnpp-dev",
    }
    suffix = "-".join(release.split(".")[:2])
    return [f"{name}-{suffix} {version}" for version, names in versions.items() for name in names.split()]


class Vendors:
    """`registry` stands in for Docker Hub. With a real `root`, Docker can build on its images."""

    def __init__(self, server: Server, registry: Registry, root: Layer | None = None) -> None:
        self.server, self.registry, self.root = server, registry, root
        self._key = SigningKey()
        distro = ["git 1:2.34.1-1", "rocminfo 5.0.0-1", "libfoo 1.0-1"]
        self.distro = Repository(server, "ubuntu", suite="jammy", origin="Ubuntu").publish(distro)
        self.mirrors = {
            "docker.io": registry.host,
            NVIDIA: f"{server.url}/nvidia",
            "https://repo.radeon.com": f"{server.url}/amd",
            "https://download.pytorch.org": f"{server.url}/pytorch",
        }

    @property
    def options(self) -> list[str]:
        mirrors = {"https://pypi.org": f"{self.server.url}/pypi"} | self.mirrors
        return [f"--mirror={origin}={mirror}" for origin, mirror in mirrors.items()]

    @property
    def matrix_key(self) -> str:
        return "mirrors:\n" + "".join(f"  {origin}: {mirror}\n" for origin, mirror in self.mirrors.items())

    def nvidia(self, packages: Iterable[str], folder: str = "ubuntu2204/x86_64") -> Repository:
        settings = {"origin": "NVIDIA", "label": "NVIDIA CUDA", "key": self._key}
        repository = Repository(self.server, f"nvidia/{folder}", **settings).publish(packages)
        self.server.files[f"/nvidia/{folder}/3bf863cc.pub"] = self._key.armoured
        return repository

    def amd(self, release: str, packages: Iterable[str], suite: str = "jammy") -> Repository:
        self.server.files["/amd/rocm/rocm.gpg.key"] = self._key.armoured
        settings = {"suite": suite, "origin": "repo.radeon.com", "label": "repo.radeon.com", "key": self._key}
        return Repository(self.server, f"amd/rocm/apt/{release}", **settings).publish(packages)

    def wheels(self, index: str, name: str, version: str, *tags: str) -> None:
        publish(self.server, f"pytorch/whl/{index}", (f"{name}-{version}+{index}-{tag}.whl" for tag in tags))

    def image(self, name: str, sources: str = "", installed=(), held=(), env=None, files=None) -> None:
        lines = self.distro.source_line() + sources
        self.registry.push(name, system_image(lines, list(installed), held, env, files, root=self.root))


def publish_new_release(vendors: Vendors) -> None:
    """CUDA 13.9.0, which the bundled table has never seen."""
    shipped = [*toolkit("13.9.0", "13.9.11-1", "13.9.0.7-1", "12.9.0.5-1", "13.2.0.3-1")]
    shipped += [*nccl("2.40.1-1+cuda13.9"), *cudnn("9.40.0.1-1", 13)]
    repository = vendors.nvidia([*shipped, *nccl("2.41.2-1+cuda13.9"), *nccl("2.7.8-1+cuda10.2")])
    env = {
        "CUDA_VERSION": "13.9.0",
        "NV_CUDA_CUDART_VERSION": "13.9.11-1",
        "NV_NVTX_VERSION": "13.9.11-1",
        "NV_NVML_DEV_VERSION": "13.9.11-1",
        "NV_LIBCUBLAS_VERSION": "13.9.0.7-1",
        "NV_LIBCUSPARSE_VERSION": "12.9.0.5-1",
        "NV_LIBNPP_PACKAGE": "libnpp-13-9=13.2.0.3-1",
        "NCCL_VERSION": "2.40.1-1",
        "NV_CUDNN_PACKAGE": "libcudnn9-cuda-13=9.40.0.1-1",
    }
    held = ["libnccl2", "libnccl-dev", "libcudnn9-cuda-13"]
    vendors.image("nvidia/cuda:13.9.0-cudnn-devel-ubuntu22.04", repository.source_line(), shipped, held, env)


def publish_wheels(
    server: Server, index: str, name: str, versions: dict[str, str], tag="py3-none-any"
) -> None:
    """`versions` maps each to its requirements, which are separated by ` and `."""
    releases = (
        " ; Requires-Dist: ".join(
            [f"{name.replace('-', '_')}-{version}-{tag}.whl", *filter(None, text.split(" and "))]
        )
        for version, text in versions.items()
    )
    publish(server, index.lstrip("/"), releases)
