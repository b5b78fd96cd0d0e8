"""What of a checked cell goes into its lock."""

import re

from imagegen.check.model import CellResult
from imagegen.lock.file import LockedCell, LockedPackage, hash_of
from imagegen.managers.apt.cache.policy import Offer
from imagegen.managers.apt.files.installed import is_distribution
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.matrix.cell import Cell

_GPU_VENDOR = re.compile(r"nvidia|radeon|\bamd\b", re.IGNORECASE)
_GPU_NAME = re.compile(
    r"(lib)?(cuda|cudnn|nccl|cublas|cufft|cufile|curand|cusolver|cusparse|cutensor|npp|tensorrt|nsight|nvidia"
    r"|nv(infer|jitlink|jpeg|fatbin|onnx|shmem|comp)|rocm|rocblas|rccl|hip(blas|fft|sparse|cc|-)|miopen|amdgpu)"
)


def offers_of(result: CellResult, name: str) -> dict[str, Offer]:
    """The versions of a package that the cell's repositories list, newest first for each apt command."""
    found = (offer for run in result.apt_runs for offer in run.system.versions(name) if offer.lists)
    return {offer.package.version: offer for offer in found}


def sources_of(result: CellResult) -> dict[str, PackageList | None]:
    """Where each installed package came from. None is a local .deb."""
    return {change.key: change.source for run in result.apt_runs for change in run.outcome.installed}


def is_gpu_package(name: str, source: PackageList | None) -> bool:
    """A distribution's own build of a GPU library is not one: its old versions are deleted like any other."""
    if is_distribution(source):
        return False
    return bool(_GPU_NAME.match(name) or (source and _GPU_VENDOR.search(f"{source.origin} {source.label}")))


def locked_packages(result: CellResult) -> dict[str, LockedPackage]:
    """The GPU packages that the final image gains, and those that a command names with a version."""
    sources = sources_of(result)
    return {
        name: LockedPackage(version, artifact.sha256 if (artifact := result.artifacts.get(name)) else None)
        for name, version in result.packages.items()
        if name in result.pinned or (sources.get(name) and is_gpu_package(name, sources[name]))
    }


def unpinned_hash(result: CellResult) -> str | None:
    locked = locked_packages(result)
    others = {name: version for name, version in result.packages.items() if name not in locked}
    return hash_of(others) if others else None


def locked_bases(result: CellResult, cell: Cell) -> dict[str, str | None]:
    """The digest in a rendered FROM line is the lock's own, and no part of the name. A parent has its own."""
    parents = {result.build.build_args.get(argument) for argument in cell.parents}
    return {
        name.partition("@")[0] if cell.is_rendered else name: digest
        for name, digest in result.bases.items()
        if name not in parents
    }


def entry_of(result: CellResult, inputs: str, cell: Cell) -> LockedCell:
    bases = {name: digest for name, digest in locked_bases(result, cell).items() if digest}
    python = {place: dict(added) for place, added in result.python.items() if added and cell.is_rendered}
    return LockedCell(
        inputs, dict(result.build.values), bases, locked_packages(result), unpinned_hash(result), python
    )
