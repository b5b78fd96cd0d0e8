"""Warnings for a build that passes, and gives the wrong GPU stack."""

import re
from collections.abc import Mapping
from functools import lru_cache

from imagegen import codes
from imagegen.findings import Finding, Kind, Verdict
from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.result import Change
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.diagnose.fix import Cost, Fix, name_in
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.run import AptRun

_BUILT_FOR = re.compile(r"\+cuda(\d+\.\d+)")
_NAMED_FOR = re.compile(r"^libcudnn\d+-cuda-(\d+)$")


def cuda_of(variables: Mapping[str, str], dpkg: DpkgState) -> str | None:
    """The image's CUDA, as major.minor: the one runtime that is installed, or else what its ENV says."""
    runtimes = _runtimes(dpkg)
    text = runtimes[0][12:].replace("-", ".") if len(runtimes) == 1 else variables.get("CUDA_VERSION", "")
    match = re.match(r"\d+\.\d+", text)
    return match[0] if match else None


@lru_cache(maxsize=16)
def _runtimes(dpkg: DpkgState) -> list[str]:
    return [name for name in dpkg.installed if name.startswith("cuda-cudart-") and name[12:13].isdecimal()]


def _built_for(package: Package) -> str | None:
    match = _BUILT_FOR.search(package.version) or _NAMED_FOR.match(package.name)
    return match[1] if match else None


def is_built_for(package: Package, cuda: str | None) -> bool:
    return cuda is not None and _built_for(package) in (cuda, cuda.partition(".")[0])


def is_for_another_major(package: Package, cuda: str | None) -> bool:
    theirs = _built_for(package)
    return bool(theirs and cuda and theirs.partition(".")[0] != cuda.partition(".")[0])


def built_for_another_cuda(run: AptRun, change: Change, cuda: str | None) -> Finding | None:
    if "cuda" not in change.package.version and "-cuda-" not in change.key:
        return None
    theirs = _built_for(change.package)
    if not theirs or not cuda or is_built_for(change.package, cuda) or change.key.endswith("-dev"):
        return None
    fitting = [
        offer.package for offer in run.system.versions(change.key) if is_built_for(offer.package, cuda)
    ]
    # Within a major, another minor works, and is worth a word only when it came by accident.
    if not is_for_another_major(change.package, cuda) and (change.pinned or not fitting):
        return None
    message = (
        f"{change.key} {change.package.version} is built for CUDA {theirs}, and the image has CUDA {cuda}"
    )
    return Finding(Kind.WARNING, codes.CUDA_MISMATCH, message)


def pins_for_cuda(run: AptRun, key: str, cuda: str | None) -> Fix | None:
    """For a package and those that are released with it, the newest build for this CUDA."""
    fitting = [offer.package for offer in run.system.versions(key) if is_built_for(offer.package, cuda)]
    if not fitting or run.command is None or run.command.verb != "install":
        return None
    version = fitting[0].version
    family = [
        change.key
        for change in run.outcome.installed
        if any(offer.package.version == version for offer in run.system.versions(change.key))
    ]
    pins = tuple(f"{name}={version}" for name in family)
    argv = (*(word for word in run.command.argv if name_in(word) not in family), *pins)
    outcome = simulate(run.system, parse_command(argv, run.system.config), run.answer, run.local_debs)
    return Fix(argv, Cost.WORD, pins, pins) if outcome.verdict is Verdict.OK else None
