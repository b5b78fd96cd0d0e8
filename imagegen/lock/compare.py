"""--locked: would a build today get what the lock says?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.check.model import CellResult
from imagegen.findings import Finding, Kind, SourceError, Verdict
from imagegen.image.images import Images
from imagegen.lock.entries import locked_bases, locked_packages, offers_of, unpinned_hash
from imagegen.lock.file import Lock, LockedCell, LockedPackage, load_lock, lock_path
from imagegen.lock.pins import inputs_of
from imagegen.managers.apt.formats.version import compare_versions, version_key
from imagegen.matrix.cell import Cell
from imagegen.matrix.plans import MatrixPlan
from imagegen.net.failures import Absent
from imagegen.net.network import Network
from imagegen.net.parallel import parallel_map

_RELOCK = "run `imagegen lock`"
_UPGRADE = "`imagegen lock --upgrade` takes it"


def compare_with_lock(plan: MatrixPlan, results: Sequence[CellResult], network: Network) -> list[CellResult]:
    """`results` are those of the plan's chosen cells, checked with the lock's pins."""
    lock, images = load_lock(plan.file.path), Images(network)
    path = lock_path(plan.file.path).as_posix()
    dropped = sorted(lock.cells.keys() - {cell.id for cell in plan.plan.cells}) if lock else []

    def extended(pair: tuple[Cell, CellResult]) -> CellResult:
        cell, result = pair
        found = list(_differences(plan, lock, cell, result, images))
        if dropped:
            found.append(
                _stale(f"the lock has cells that the matrix no longer has: {', '.join(dropped[:5])}")
            )
        return result.extended((replace(finding, file=path) for finding in found), result.evidence)

    return parallel_map(extended, zip(plan.cells, results, strict=True))


def _stale(message: str) -> Finding:
    return Finding(Kind.ERROR, codes.LOCK_STALE, message, fix=_RELOCK)


def _differences(
    plan: MatrixPlan, lock: Lock | None, cell: Cell, result: CellResult, images: Images
) -> Iterator[Finding]:
    if lock is None:
        yield Finding(Kind.ERROR, codes.LOCK_MISSING, f"{plan.file.path} has no lock", fix=_RELOCK)
    elif (locked := lock.cells.get(cell.id)) is None:
        yield _stale("the lock no longer matches its matrix, which has a cell that is not locked")
    elif locked.inputs != inputs_of(plan.file, cell):
        keys = [
            key for key in {**locked.values, **cell.values} if locked.values.get(key) != cell.values.get(key)
        ]
        what = ", ".join(keys) or "packages, base, steps or build arguments"
        yield _stale(f"the lock no longer matches its matrix, whose {what} changed")
    elif result.evidence.source == "table":
        message = "the table cannot tell whether the servers still have what is locked"
        yield Finding(Kind.UNKNOWN, codes.LOCK_NEEDS_SERVERS, message, fix="run once without --offline")
    else:
        yield from _bases(locked, cell, result, images)
        yield from _packages(locked, cell, result)
        yield from _python(locked, result)


def _bases(locked: LockedCell, cell: Cell, result: CellResult, images: Images) -> Iterator[Finding]:
    def digest_of(reference: str) -> str | None:
        """None if it is gone, and empty if that cannot be told, which the check itself has reported."""
        try:
            return images.read_config(reference, cell.platform).digest
        except SourceError as error:
            return None if isinstance(error, Absent) else ""

    now = locked_bases(result, cell)
    for name, digest in locked.bases.items():
        if not cell.is_rendered:
            if now.get(name, digest) != digest:
                message = f"the tag {name} has moved: it is locked at {digest}, and is now {now[name]}"
                yield Finding(
                    Kind.ERROR, codes.LOCK_MOVED, message, fix=f"name the digest in FROM, or {_RELOCK}"
                )
        elif digest_of(f"{name}@{digest}") is None:
            message = f"the locked digest of {name} is gone from the registry: {digest}"
            yield Finding(Kind.ERROR, codes.LOCK_DIGEST_GONE, message, fix=_RELOCK)
        elif (newest := digest_of(name)) and newest != digest:
            message = f"the tag {name} has moved to {newest}; the build keeps the locked digest"
            yield Finding(Kind.NOTE, codes.LOCK_NEWER, message, fix=_UPGRADE)
    if result.verdict is Verdict.OK and now.keys() != locked.bases.keys():
        yield _stale(
            f"the base images are now {', '.join(now)}, and were locked as {', '.join(locked.bases)}"
        )


def _packages(locked: LockedCell, cell: Cell, result: CellResult) -> Iterator[Finding]:
    is_whole = result.verdict is Verdict.OK
    now = locked_packages(result)
    for name, package in locked.packages.items():
        offers, version = offers_of(result, name), result.packages.get(name)
        if version == package.version:
            yield from _same_version(name, package, result, list(offers))
        elif package.version not in offers and (is_whole or _is_blamed(name, result)):
            message = f"{name} {package.version} is locked, but was withdrawn from its repository"
            instead = f"; a build would get {version}" if version else ""
            yield Finding(Kind.ERROR, codes.LOCK_WITHDRAWN, message + instead, fix=_RELOCK)
        elif is_whole:
            message = f"{name} is locked at {package.version}, but now resolves to {version or 'nothing'}"
            fix = _RELOCK if cell.is_rendered else f"write {name}={package.version}, or {_RELOCK}"
            yield Finding(Kind.ERROR, codes.LOCK_MOVED, message, fix=fix)
    for name in sorted(now.keys() - locked.packages.keys()) if is_whole else ():
        message = f"a build would now also get {name} {now[name].version}, which is not locked"
        yield Finding(Kind.ERROR, codes.LOCK_MOVED, message, fix=_RELOCK)
    if is_whole and locked.unpinned and locked.unpinned != unpinned_hash(result):
        yield Finding(
            Kind.NOTE, codes.LOCK_NEWER, "packages that are not pinned have had updates, which a build takes"
        )


def _python(locked: LockedCell, result: CellResult) -> Iterator[Finding]:
    """A step that was left unchecked proves no package absent."""
    for place, packages in locked.python.items() if result.verdict is Verdict.OK else ():
        now = result.python.get(place, {})
        for name in sorted(packages.keys() & now.keys() if result.unchecked else {*packages, *now}):
            if (old := packages.get(name)) != (new := now.get(name)):
                was = f"is locked at {old}" if old else "is not locked"
                message = f"{name} in {place} {was}, but now resolves to {new or 'nothing'}"
                yield Finding(Kind.ERROR, codes.LOCK_MOVED, message, fix=_RELOCK)


def _is_blamed(name: str, result: CellResult) -> bool:
    problems = (problem for run in result.apt_runs for problem in run.outcome.problems)
    return any(problem.kind is Kind.ERROR and name in problem.names for problem in problems)


def _same_version(
    name: str, locked: LockedPackage, result: CellResult, listed: list[str]
) -> Iterator[Finding]:
    sha256 = artifact.sha256 if (artifact := result.artifacts.get(name)) else None
    if sha256 and locked.sha256 and sha256 != locked.sha256:
        message = f"{name} {locked.version} was replaced: its SHA-256 is now {sha256}, not {locked.sha256}"
        yield Finding(
            Kind.ERROR, codes.LOCK_HASH_CHANGED, message, fix=f"if you trust the new file, {_RELOCK}"
        )
    # A build for another CUDA is no upgrade.
    fitting = [each for each in listed if each.partition("+cuda")[2] == locked.version.partition("+cuda")[2]]
    newest = max(fitting, key=version_key, default=locked.version)
    if compare_versions(newest, locked.version) > 0:
        message = f"{name} is locked at {locked.version}, and the newer {newest} is published"
        yield Finding(
            Kind.NOTE, codes.LOCK_NEWER, message, fix=f"{_UPGRADE}, if the matrix allows that version"
        )
