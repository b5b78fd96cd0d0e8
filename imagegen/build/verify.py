"""Comparing a built image with the prediction and the lock, and a smoke test that needs no GPU."""

import re
from collections.abc import Iterator, Mapping

from imagegen import codes
from imagegen.build.containers import Container, Containers
from imagegen.check.model import CellResult
from imagegen.findings import Finding, Kind, Verdict
from imagegen.image.base import DPKG_STATUS
from imagegen.lock.entries import is_gpu_package, locked_packages, sources_of
from imagegen.lock.file import LockedCell
from imagegen.lock.pins import VENV
from imagegen.managers.apt.files.installed import is_distribution
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.state import apt_of, doubt_about_packages
from imagegen.report.escape import some

_NAMED = 10
# Each check prints only what is wrong. The driver's own libraries come from the host at run time.
_SMOKE_TEST = r"""
dpkg-query --show --showformat='${Package} is ${db:Status-Status}\n' | grep -E ' is (unpacked|half-)'
apt-get check >/tmp/said 2>&1 || tail -n 5 /tmp/said
for compiler in nvcc hipcc; do
    command -v $compiler >/dev/null || continue
    $compiler --version >/dev/null 2>&1 || echo "$compiler does not start"
done
ldconfig -p | sed -nE 's/.*lib(cudart|cublas|cudnn|nccl|amdhip64|rccl)\.so.* => //p' |
while read -r library; do
    ldd "$library" 2>&1 | grep 'not found' | grep -vE 'libcuda\.so|libnvidia-' | sed "s|^\s*|$library: |"
done
if python3 -c 'import importlib.metadata as m; m.version("torch")' 2>/dev/null; then
    python3 -c 'import torch' >/tmp/said 2>&1 || tail -n 1 /tmp/said
fi
true
"""


def verify_image(
    containers: Containers, image: str, result: CellResult, locked: LockedCell | None
) -> list[Finding]:
    """What is wrong with the image."""
    with containers.open(image, network="none") as container:
        actual = DpkgState.parse(container.read(DPKG_STATUS))
        found = list(_differences(actual, result, locked))
        if "dpkg" not in actual.installed or "apt" not in actual.installed:
            return [*found, Finding(Kind.NOTE, codes.SMOKE_TEST, "not run: the image has no apt")]
        container.start()
        found += _python_differences(container, locked)
        if complaints := container.run(["sh", "-c", _SMOKE_TEST]).output.strip():
            found.append(Finding(Kind.ERROR, codes.SMOKE_TEST, f"the smoke test fails:\n{complaints}"))
    return found


def _differences(actual: DpkgState, result: CellResult, locked: LockedCell | None) -> Iterator[Finding]:
    versions = {name: package.version for name, package in actual.installed.items()}
    promised = {name: package.version for name, package in locked.packages.items()} if locked else {}
    for name, version in promised.items():
        if versions.get(name) != version:
            yield _differs(Kind.ERROR, name, versions.get(name), f"the lock has {version}")
    if result.verdict is not Verdict.OK:
        return  # The prediction has gaps.
    exact = locked_packages(result)
    sources = sources_of(result)
    for name, version in result.packages.items():
        if versions.get(name) != version and name not in promised:
            # A distribution may have published an update since the check, or since a cached layer.
            may_move = name in versions and name not in exact and is_distribution(sources.get(name))
            kind = Kind.WARNING if may_move else Kind.ERROR
            yield _differs(kind, name, versions.get(name), f"the check predicted {version}")
    yield from _surprises(versions, result)


def _python_differences(container: Container, locked: LockedCell | None) -> Iterator[Finding]:
    if not (promised := locked.python.get(VENV) if locked else None):
        return
    from packaging.utils import canonicalize_name, canonicalize_version

    listed = container.run(["sh", "-c", f"ls {VENV}/lib/python*/site-packages"]).output
    pairs = re.findall(r"(?m)^([^-\n]+)-([^-\n]+)(?:-.*)?\.(?:dist|egg)-info$", listed)
    versions: dict[str, str] = {canonicalize_name(name): version for name, version in pairs}
    for name, version in promised.items():
        if canonicalize_version(versions.get(name, "")) != canonicalize_version(version):
            yield _differs(Kind.ERROR, name, versions.get(name), f"the lock has {version}")


def _surprises(versions: Mapping[str, str], result: CellResult) -> Iterator[Finding]:
    """Changes to packages that no apt command of the Dockerfile was to touch."""
    expected = (
        {name: package.version for name, package in result.dpkg.installed.items()} if result.dpkg else {}
    )
    machine = result.apt_runs[-1].machine if result.apt_runs else None
    others = []
    for name in sorted((versions.keys() | expected.keys()) - result.packages.keys()):
        if versions.get(name) == expected.get(name):
            continue
        is_sure = machine and not doubt_about_packages(machine) and name not in apt_of(machine).approximate
        if name in result.removed or (is_sure and is_gpu_package(name, None)):
            yield _differs(
                Kind.ERROR, name, versions.get(name), f"the check predicted {expected.get(name, 'none')}"
            )
        else:
            others.append(f"{name} {versions.get(name, 'removed')}")
    if others:
        message = f"the image has changes that the check did not predict: {some(others, _NAMED)}"
        yield Finding(Kind.WARNING, codes.IMAGE_DIFFERS, message)


def _differs(kind: Kind, name: str, version: str | None, expectation: str) -> Finding:
    has = f"{name} {version}" if version else f"no {name}"
    fix = "if an old layer came from the cache, build with --no-cache" if version else None
    return Finding(kind, codes.IMAGE_DIFFERS, f"the image has {has}, and {expectation}", fix=fix)
