"""Making a lock: keeping the pins that still work, and finding the rest."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from imagegen import codes
from imagegen.check.model import CellResult, overall_verdict
from imagegen.findings import Finding, Kind, Verdict
from imagegen.generate.images.pins import LockedPins
from imagegen.lock.entries import entry_of, offers_of
from imagegen.lock.file import Lock
from imagegen.lock.pins import inputs_of, pins_of
from imagegen.managers.apt.diagnose.chains import pin_chain
from imagegen.managers.apt.formats.patterns import version_matches
from imagegen.matrix.plans import MatrixPlan

Check = Callable[[MatrixPlan, Mapping[str, LockedPins]], Sequence[CellResult]]
_Search = Generator[LockedPins, CellResult, None]
"""Yields pins to try, and is sent each result. The last that it yields are its choice."""


class Resolved(NamedTuple):
    results: list[CellResult]
    lock: Lock | None
    """None unless every cell is ok."""


def resolve_lock(plan: MatrixPlan, old: Lock | None, upgrade: bool, check: Check) -> Resolved:
    """Locks the chosen cells. The others keep what `old` has for them."""
    chosen = {cell.id for cell in plan.cells}
    others = {cell.id for cell in plan.plan.cells} - chosen
    before = old.cells if old else {}
    kept = {id: cell for id, cell in before.items() if id in others}
    pins = {id: pins_of(cell) for id, cell in kept.items()}
    searches = {
        cell.id: _search(pins_of(before[cell.id]) if cell.id in before and not upgrade else LockedPins())
        for cell in plan.cells
        if cell.is_rendered
    }
    pins |= {id: next(search) for id, search in searches.items()}
    while True:
        results = check(plan, pins)
        steps = {c.id: _step(searches, c.id, result) for c, result in zip(plan.cells, results, strict=True)}
        if not any(steps.values()):
            break
        pins |= {id: step for id, step in steps.items() if step}
    found = _lock_of(plan, results)
    if found.lock:
        # What is written must itself pass: pins can change what apt chooses.
        pins |= {id: pins_of(cell) for id, cell in found.lock.cells.items()}
        results = check(plan, pins)
        # One step may need another version than a later one leaves, and then no constraint fits both.
        if floating := {r.build.id for r in results if r.verdict is Verdict.FAIL and pins[r.build.id].python}:
            results = check(plan, pins | {id: replace(pins[id], python={}) for id in floating})
        found = _lock_of(plan, [replace(r, python={}) if r.build.id in floating else r for r in results])
    return found._replace(lock=found.lock and Lock({**kept, **found.lock.cells}))


def _step(searches: dict[str, _Search], id: str, result: CellResult) -> LockedPins | None:
    try:
        return searches[id].send(result) if id in searches else None
    except StopIteration:
        return None


def _lock_of(plan: MatrixPlan, results: Sequence[CellResult]) -> Resolved:
    checked = [result.extended(_gaps(result), result.evidence) for result in results]
    if overall_verdict(checked) is not Verdict.OK:
        return Resolved(checked, None)
    entries = {
        cell.id: entry_of(result, inputs_of(plan.file, cell), cell)
        for cell, result in zip(plan.cells, checked, strict=True)
    }
    return Resolved(checked, Lock(entries))


def _gaps(result: CellResult) -> list[Finding]:
    if result.verdict is not Verdict.OK:
        return []
    unknown = Finding(Kind.UNKNOWN, codes.LOCK_NEEDS_SERVERS, "", result.build.path)
    if result.evidence.source == "table":
        message = "the table has no digests or hashes to lock"
        return [replace(unknown, message=message, fix="run once without --offline")]
    return [
        replace(unknown, message=f"{name} is only in the local engine, so it has no digest", fix="push it")
        for name, digest in result.bases.items()
        if not digest
    ]


def _search(old: LockedPins) -> _Search:
    if not (yield from _search_apt(old)) and old.python:
        yield from _search_apt(replace(old, python={}))


def _search_apt(old: LockedPins) -> Generator[LockedPins, CellResult, bool]:
    """Gives up the old packages before the old bases, and either only when the cell fails with them."""
    pins = partial(LockedPins, python=old.python)
    for bases in (old.bases, {}) if old.bases else ({},):
        unpinned = result = yield pins(bases)
        packages = _still_wanted(old.packages, unpinned)
        while packages:
            result = yield pins(bases, packages)
            if result.verdict is not Verdict.FAIL:
                return True
            if (chains := _chains(result)).keys() - packages.keys():
                result = yield pins(bases, packages | chains)
                if result.verdict is not Verdict.FAIL:
                    return True
            blamed = {name for run in result.apt_runs for why in run.outcome.problems for name in why.names}
            packages = {
                name: packages[name] for name in packages.keys() - (blamed & packages.keys() or packages)
            }
        if result is not unpinned:
            result = yield pins(bases)
        while result.verdict is Verdict.FAIL and (chains := _chains(result)).keys() - packages.keys():
            packages = packages | chains
            result = yield pins(bases, packages)
        if result.verdict is not Verdict.FAIL:
            return True
    return False


def _asked(result: CellResult) -> dict[str, str]:
    """Each word of the cell's apt commands, with the version or glob after its `=`, if any."""
    return dict(word.partition("=")[::2] for run in result.apt_runs for word in run.argv[1:])


def _still_wanted(old: Mapping[str, str], unpinned: CellResult) -> dict[str, str]:
    """The old pins that are still listed, still fit what the matrix asks, and are still needed."""
    asked = _asked(unpinned)
    offers = {name: offers_of(unpinned, name).get(version) for name, version in old.items()}
    usable = {
        name: offer.package
        for name, offer in offers.items()
        if offer and version_matches(asked.get(name) or "*", old[name])
    }
    # Without its pins the cell may fail before it reaches a step, so the text counts too.
    wanted = {*asked, *unpinned.packages, *unpinned.build.dockerfile.split()}
    needed = [name for name in usable if name in wanted]
    for name in needed:
        fields = ("pre-depends", "depends")
        names = {each.name for field in fields for clause in usable[name].relations(field) for each in clause}
        needed += sorted(names.intersection(usable).difference(needed))
    return {name: old[name] for name in needed}


def _chains(result: CellResult) -> dict[str, str]:
    """For each pinned word of a failed command, the versions that it ties with `=`."""
    pins: dict[str, str] = {}
    for run in result.apt_runs:
        for word in run.argv[1:] if run.outcome.problems else ():
            name, _, pattern = word.partition("=")
            versions = (offer.package.version for offer in run.system.versions(name)) if pattern else ()
            if version := next((each for each in versions if version_matches(pattern, each)), None):
                pins |= pin_chain(run.system, name, version)
    return pins
