"""From a request to a solution, a proven conflict, or the reason why neither can be given."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.managers.python.command.request import Request
from imagegen.managers.python.errors import Refused
from imagegen.managers.python.formats.installed import Inventory
from imagegen.managers.python.formats.target import Target
from imagegen.managers.python.resolver.finder import Finder
from imagegen.managers.python.resolver.model import Candidate, Conflict, Solution
from imagegen.managers.python.resolver.pip import PipFinder, backtrack, first_come
from imagegen.managers.python.resolver.shelf import Shelf
from imagegen.managers.python.resolver.uv import UvFinder, search
from imagegen.net.failures import redact


@dataclass(frozen=True)
class Problem:
    request: Request
    target: Target
    inventory: Inventory
    shelf: Shelf

    def finder(self, is_hopeful: bool = False) -> Finder:
        kind = UvFinder if self.request.tool.name == "uv" else PipFinder
        return kind(self.request, self.target, self.inventory, self.shelf, is_hopeful)


@dataclass(frozen=True)
class Failure:
    finder: Finder
    conflict: Conflict
    unless: str | None = None
    """What may let the real command pass after all. None if the failure is proven."""


def _choose(finder: Finder) -> dict[str, Candidate]:
    solver = (
        search if finder.request.tool.name == "uv" else first_come if finder.request.is_legacy else backtrack
    )
    return {node.candidate.name: node.candidate for node in solver(finder)}


def resolve(problem: Problem, is_trial: bool = False) -> Solution | Failure:
    """Raises Refused or Undecided. A trial only has to tell whether there is a solution."""
    finder = problem.finder()
    if not is_trial and not problem.shelf.indexes.network.offline:
        finder.fetch_ahead()
    try:
        chosen = _choose(finder)
    except Conflict as conflict:
        return Failure(finder, conflict) if is_trial else _proven(problem, Failure(finder, conflict))
    solution = Solution(chosen, tuple(_doubts(finder, chosen)))
    _check_hashes(finder, solution)
    return solution


def _proven(problem: Problem, failure: Failure) -> Failure:
    hopeful = problem.finder(is_hopeful=True)
    try:
        chosen = _choose(hopeful)
    except Conflict as conflict:
        return Failure(hopeful, conflict)
    supposed = sorted(chosen.values(), key=lambda candidate: not candidate.is_supposed)
    doubted = next((each for each in supposed if each.metadata and each.metadata.doubt), None)
    if doubted and doubted.metadata:
        return replace(failure, unless=doubted.metadata.doubt if doubted.is_supposed else _unread(doubted))
    return replace(failure, unless="an earlier install may have brought packages that are not listed")


def _unread(candidate: Candidate) -> str:
    return redact(
        f"what {candidate} requires is not known: {candidate.metadata and candidate.metadata.doubt}"
    )


def _doubts(finder: Finder, chosen: dict[str, Candidate]) -> Iterator[Finding]:
    def unchecked(message: str) -> Finding:
        return Finding(Kind.UNCHECKED, codes.PYTHON_UNCHECKED, message)

    for name, candidate in chosen.items():
        errors = [source.page.error for source in finder.consulted.get(name, ()) if source.page.error]
        if errors and not candidate.is_from_table:
            yield replace(errors[0].finding, kind=Kind.UNCHECKED)
        elif candidate.metadata and candidate.metadata.doubt and not candidate.installed:
            if candidate.is_supposed or candidate.is_from_table:
                yield unchecked(candidate.metadata.doubt)
            elif not finder.request.no_deps:
                yield unchecked(_unread(candidate))
        elif candidate.installed and candidate.version is None and finder.first_need[name].specifier:
            yield unchecked(f"an earlier step installed {name}, in a version that is not known")
    yield from map(unchecked, dict.fromkeys(finder.request.doubts))


def _check_hashes(finder: Finder, solution: Solution) -> None:
    request = finder.request
    for candidate in () if request.doubts else solution.new:
        need = finder.first_need[candidate.name]
        written = [
            each for each in (*finder.roots, *finder.constraints.get(need.name, ())) if each.name == need.name
        ]
        hashes = {digest for each in written if each.wanted for digest in each.wanted.hashes}
        place = (root := finder.chain(need)[0].wanted) and root.place
        link = candidate.archive.link if candidate.archive else None
        if candidate.location or candidate.is_supposed or not (request.require_hashes or hashes):
            continue
        is_sure = not need.parent or not (above := need.parent.candidate.metadata) or not above.doubt
        if not is_sure or (not written and finder.inventory.doubt):
            continue
        asked = f"{need}, which {need.parent.candidate} requires," if need.parent else str(need)
        if request.require_hashes and not any(each.pin for each in written):
            fix = f"add {candidate.name}=={candidate.version} with its --hash"
            raise Refused(
                codes.HASH_MISMATCH, f"hashes are required, and {asked} is not pinned with ==", place, fix
            )
        known = f"sha256:{link.sha256}" if link and link.sha256 else None
        fix_hash = known and f"add --hash={known}"
        if not hashes:
            raise Refused(codes.HASH_MISMATCH, f"hashes are required, and {asked} has none", place, fix_hash)
        others = (offer.archive for offer in finder.offers(need.name) if offer.version == candidate.version)
        digests = {f"sha256:{archive.link.sha256}" for archive in others if archive}
        is_comparable = "sha256:" not in digests and all(digest.startswith("sha256:") for digest in hashes)
        if link and is_comparable and not digests & {digest.lower() for digest in hashes}:
            message = (
                f"{link.filename}, the file for {finder.target}, has none of the hashes given for {need}"
            )
            raise Refused(codes.HASH_MISMATCH, message, place, fix_hash)
