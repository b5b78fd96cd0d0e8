"""Warnings for a build that passes, and gives the wrong GPU stack."""

import re
from collections.abc import Mapping

from imagegen import codes
from imagegen.findings import Finding, Kind, Verdict
from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.result import Change
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.run import AptRun

_BUILT_FOR = re.compile(r"\+cuda(\d+\.\d+)")
_NAMED_FOR = re.compile(r"^libcudnn\d+-cuda-(\d+)$")


def cuda_of(variables: Mapping[str, str], dpkg: DpkgState) -> str | None:
    """The image's CUDA, as major.minor: the one runtime that is installed, or else what its ENV says."""
    runtimes = [
        name for name in dpkg.installed if name.startswith("cuda-cudart-") and name[12:13].isdecimal()
    ]
    text = runtimes[0][12:].replace("-", ".") if len(runtimes) == 1 else variables.get("CUDA_VERSION", "")
    match = re.match(r"\d+\.\d+", text)
    return match[0] if match else None


def _built_for(package: Package) -> str | None:
    match = _BUILT_FOR.search(package.version) or _NAMED_FOR.match(package.name)
    return match[1] if match else None


def is_built_for(package: Package, cuda: str | None) -> bool:
    return cuda is not None and _built_for(package) in (cuda, cuda.partition(".")[0])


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
    if theirs.partition(".")[0] == cuda.partition(".")[0] and (change.pinned or not fitting):
        return None
    message = (
        f"{change.key} {change.package.version} is built for CUDA {theirs}, and the image has CUDA {cuda}"
    )
    return Finding(
        Kind.WARNING, codes.CUDA_MISMATCH, message, fix=_pins_that_pass(run, fitting[0]) if fitting else None
    )


def _pins_that_pass(run: AptRun, package: Package) -> str | None:
    family = [
        c.key
        for c in run.outcome.installed
        if any(o.package.version == package.version for o in run.system.versions(c.key))
    ]
    pins = [f"{name}={package.version}" for name in family]
    if run.command is None or run.command.verb != "install":
        return None
    others = [word for word in run.command.argv if word.partition("=")[0] not in family]
    outcome = simulate(
        run.system, parse_command([*others, *pins], run.system.config), run.answer, run.local_debs
    )
    return f"install {' '.join(pins)}" if outcome.verdict is Verdict.OK else None
