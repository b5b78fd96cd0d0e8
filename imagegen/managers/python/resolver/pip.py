"""pip's rules for candidates, and its two resolvers."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import Any

import resolvelib
from resolvelib.structs import RequirementInformation

from imagegen import codes
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.archives import normal_name, python_range, version_of
from imagegen.managers.python.formats.metadata import Metadata, strict_requirement
from imagegen.managers.python.formats.target import Target
from imagegen.managers.python.resolver.finder import IMPOSSIBLE, MAX_TRIES, Finder
from imagegen.managers.python.resolver.model import NO_EXTRAS, Candidate, Conflict, Key, Need, Node
from imagegen.managers.python.resolver.versions import (
    is_prerelease,
    is_yanked,
    names_prerelease,
    one_of_each_version,
)

Cause = RequirementInformation[Need, Node]
_INCLUSIVE = ("==", "===", ">=", "<=", "~=")


@lru_cache(maxsize=1024)
def _fits(target: Target, requires_python: str) -> bool:
    return target.is_in(python_range(requires_python))


class PipFinder(Finder):
    def fits_python(self, requires_python: str) -> bool:
        return self.request.ignore_requires_python or _fits(self.target, requires_python)

    def obstacle(self, candidate: Candidate, metadata: Metadata) -> str | None:
        if not candidate.archive or metadata.doubt or self.request.is_legacy:
            return None
        if normal_name(metadata.name) != candidate.name or version_of(metadata.version) != candidate.version:
            return f"calls itself {metadata.name} {metadata.version} in its metadata"
        is_strict = self.request.tool.is_before("23.2") and not self.request.tool.is_before("22.3")
        if (
            is_strict
            and candidate.archive.link.has_old_metadata
            and metadata.name not in self.shelf.spellings
        ):
            return f"spells its name {metadata.name}, which pip 22.3 to 23.1 take for another package's"
        if self.request.tool.version and not self.request.tool.is_before("24.1"):
            # The cheap test spares parsing every line of every candidate.
            suspects = (
                text for text in metadata.requires if "*" in text or "+" in text or "extra" not in text
            )
            if malformed := next((text for text in suspects if not strict_requirement(text)), None):
                return f"has the malformed requirement {malformed!r}, which pip refuses from 24.1"
        return None

    def provided(self, extras: frozenset[str], metadata: Metadata) -> frozenset[str]:
        return extras & metadata.extras

    def expanded(self, need: Need) -> list[Need]:
        if need.extras and need.specifier and not self.request.tool.is_before("23.3"):
            return [replace(need, extras=NO_EXTRAS), need]
        return [need]

    def allowed(self, name: str, needs: Sequence[Need]) -> Iterator[Candidate]:
        request, tool = self.request, self.request.tool
        offers = [offer for offer in self.offers(name) if all(need.admits(offer) for need in needs)]
        operators = _INCLUSIVE if tool.is_before("25.1") else (*_INCLUSIVE, "<", ">")
        if request.prereleases != "allow" and not names_prerelease(needs, operators):
            finals = [offer for offer in offers if not is_prerelease(offer)]
            falls_back = not tool.is_before("26") or not any(need.specifier for need in needs)
            offers = offers if falls_back and not finals else finals
        if hashes := {digest for need in needs if need.wanted for digest in need.wanted.hashes}:
            offers.sort(
                key=lambda offer: not (offer.archive and f"sha256:{offer.archive.link.sha256}" in hashes)
            )
        if request.prefer_binary:
            offers.sort(key=lambda offer: offer.is_built_here)
        takes_yanked = tool.is_before("22") or any(need.pin for need in needs)
        current = [offer for offer in offers if not is_yanked(offer)]
        return one_of_each_version(current or (offers if takes_yanked else ()))


class _Provider(resolvelib.AbstractProvider[Need, Node, Key]):
    """Names are taken up in the order that pip's manual gives, which changed with 25.1."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._is_old = finder.request.tool.is_before("25.1")
        self._written_order = {
            need.key: position for position, need in reversed(list(enumerate(finder.roots)))
        }
        self._depths: dict[Key, float] = {}

    def identify(self, requirement_or_candidate: Need | Node) -> Key:
        return requirement_or_candidate.key

    def narrow_requirement_selection(  # type: ignore[override]
        self, identifiers: Sequence[Key], backtrack_causes: Sequence[Cause], **_: object
    ) -> Sequence[Key]:
        blamed = set() if self._is_old else _blamed(backtrack_causes)
        return [key for key in identifiers if key in blamed] or identifiers

    def get_preference(  # type: ignore[override]
        self,
        identifier: Key,
        information: Mapping[Key, Iterator[Cause]],
        backtrack_causes: Sequence[Cause],
        **_: object,
    ) -> Any:
        needs = [cause.requirement for cause in information[identifier]]
        clauses = [clause for need in needs for clause in need.specifier]
        is_named = any(need.exactly for need in needs)
        position = self._written_order.get(identifier, inf)
        last = (position, not clauses, identifier[0], sorted(identifier[1]))
        if not self._is_old:
            is_capped = any(
                c.operator in ("<", "<=", "~=") or (c.operator == "==" and "*" in c.version) for c in clauses
            )
            return not is_named, not any(need.pin for need in needs), not is_capped, *last
        above = (self._depths.get(need.parent.key, inf) if need.parent else 0 for need in needs)
        self._depths[identifier] = depth = 1 if position < inf else min(above, default=inf) + 1
        is_pinned = any(clause.operator[:2] == "==" for clause in clauses)
        return not is_pinned, identifier not in _blamed(backtrack_causes), depth, *last

    def find_matches(
        self,
        identifier: Key,
        requirements: Mapping[Key, Iterator[Need]],
        incompatibilities: Mapping[Key, Iterator[Node]],
    ) -> Callable[[], Iterator[Node]]:
        name, extras = identifier
        needs, refused = list(requirements[identifier]), set(incompatibilities.get(identifier, ()))
        if extras:
            plain = requirements.get((name, NO_EXTRAS), ())
            is_merged = not self._finder.request.tool.is_before("23.3")
            needs += [need for need in plain if (need.exactly.location if need.exactly else is_merged)]
        return lambda: (
            node for each in self._finder.matches(name, needs) if (node := Node(each, extras)) not in refused
        )

    def is_satisfied_by(self, requirement: Need, candidate: Node) -> bool:
        return requirement.admits(candidate.candidate)

    def get_dependencies(self, candidate: Node) -> list[Need]:
        return self._finder.needs_of(candidate)


def _blamed(causes: Sequence[Cause]) -> set[Key]:
    return {each.key for cause in causes for each in cause if each is not None}


def backtrack(finder: Finder) -> list[Node]:
    resolver = resolvelib.Resolver(_Provider(finder), resolvelib.BaseReporter[Need, Node, Key]())
    try:
        return list(resolver.resolve(finder.roots, max_rounds=10 * MAX_TRIES).mapping.values())
    except resolvelib.ResolutionImpossible as error:
        raise Conflict([cause.requirement for cause in error.causes]) from None
    except RecursionError:  # resolvelib can lose itself in a circle of packages, and so can pip.
        raise Undecided(
            "its packages require each other in a circle that the resolver cannot leave"
        ) from None


def first_come(finder: Finder) -> list[Node]:
    """Before 20.3, the first requirement on a name decides, and later ones add only their extras."""
    first: dict[str, Need] = {}
    for need in finder.roots:
        other = first.setdefault(need.name, need)
        if other.extras == need.extras and other.specifier != need.specifier and need.wanted:
            message = f"{finder.request.tool} refuses {need}, because {other} is asked for too"
            raise Refused(codes.PYTHON_CONFLICT, message, need.wanted.place, "keep one of the two")
    chosen: dict[str, Candidate] = {}
    nodes: dict[Node, None] = {}
    waiting = deque(finder.roots)
    while waiting:
        need = waiting.popleft()
        if need.name not in chosen:
            # A constraint takes the place of the requirement.
            deciding = [] if need.name in finder.constraints and not need.exactly else [need]
            if (candidate := next(finder.matches(need.name, deciding), None)) is None:
                raise Conflict([need])
            chosen[need.name] = candidate
        if (node := Node(chosen[need.name], need.extras)) not in nodes:
            nodes[node] = None
            needs = finder.needs_of(node)
            waiting.extendleft(each for each in needs if each.name == IMPOSSIBLE)
            waiting.extend(needs)
    return list(nodes)
