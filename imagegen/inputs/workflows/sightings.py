"""What the runs of the workflows start, and which of those builds say nothing new."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from imagegen.check.model import Build
from imagegen.check.unread import Unread
from imagegen.findings import Kind
from imagegen.image.reference import short_name
from imagegen.inputs.reading import Reading
from imagegen.inputs.workflows.values import gaps, is_all_unknown
from imagegen.machine.values import is_known


class Site(NamedTuple):
    """One step of one job of a matrix."""

    workflow: str
    words: tuple[str, ...]
    lines: tuple[tuple[int, int], ...]
    """Of the calls that lead to the step, and of the step, each with its identity: they may share a line."""


@dataclass(eq=False)
class Sighting:
    site: Site
    run: int
    build: Build
    by_action: bool
    """Only these were read by the first release, so they come first to the cell ids."""
    digests: Sequence[str] = ()
    """Its names by digest. They count as tags only if another build uses one."""


@dataclass
class Sightings:
    run: int = 0
    """Counts the starts of all workflows."""
    builds: list[Sighting] = field(default_factory=list)
    unread: list[tuple[Site, int, Unread]] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)

    @property
    def has_builds(self) -> bool:
        """In the present run."""
        return bool(self.builds) and self.builds[-1].run == self.run

    def add(
        self, site: Site, reading: Reading, *, by_action: bool = False, digests: Sequence[str] = ()
    ) -> None:
        self.builds += [
            Sighting(site, self.run, replace(build, workflow=site.workflow), by_action, digests)
            for build in reading.builds
        ]
        self.unread += [(site, self.run, entry) for entry in reading.unread]
        self.files |= reading.files

    def keep_only_new_places(self) -> None:
        """Of the present run, only what no earlier run of its workflow has reached."""
        seen = {each.site for each in self.builds if each.run != self.run}
        self.builds = [each for each in self.builds if each.run != self.run or each.site not in seen]

    def rename(self, sources: Iterable[str], names: Sequence[str], values: Mapping[str, Any]) -> bool:
        """As `docker tag` does. `values` are those of the job's matrix. False if no source was built."""
        is_built = False
        near = self.builds[bisect_left(self.builds, self.run, key=lambda each: each.run) :]
        for key, value in values.items():
            near = [each for each in near if each.build.values.get(key, value) == value]
        for source in sources:
            image = source.partition("@")[0] + "@"
            if "@" in source:
                found = [each for each in near if any(digest.startswith(image) for digest in each.digests)]
            else:
                found = [each for each in near if short_name(source) in map(short_name, each.build.tags)]
            if len({each.build.platform for each in found}) == len(found):
                for each in found:
                    each.build = _tagged(each.build, names)
            is_built |= bool(found)
        return is_built

    def reading(self, *, keeps_forms: bool) -> Reading:
        """With `keeps_forms`, a dispatch that needs inputs has its builds even beside those of a caller."""
        by_site = defaultdict(list)
        for each in self.builds:
            by_site[each.site].append(each)
        kept = [each for alike in by_site.values() for each in _distinct(alike)]
        firsts = {id(next(iter(alike))) for alike in _by_platform(kept)}
        kept = _without_vague_cells(kept if keeps_forms else _without_blank_forms(kept))
        order = {words: index for index, words in enumerate(dict.fromkeys(each.site[:2] for each in kept))}
        kept.sort(
            key=lambda each: (
                order[each.site[:2]],
                not (each.by_action and id(each) in firsts),
                [line for line, _ in each.site.lines],
            )
        )
        used = "\n".join(
            text or ""
            for each in kept
            for text in (*each.build.build_args.values(), *each.build.contexts.values())
        )
        builds = [_tagged(each.build, [name for name in each.digests if name in used]) for each in kept]
        return Reading(builds, self._unread(), self.files)

    def _unread(self) -> list[Unread]:
        """Not a place that another event, or a caller that gives the inputs, has made readable."""
        runs: dict[Site, set[int]] = defaultdict(set)
        for each in self.builds:
            for count in range(1, len(each.site.words) + 1):
                runs[Site(each.site.workflow, each.site.words[:count], ())].add(each.run)
            runs[each.site].add(each.run)
        runs_unread = defaultdict(set)
        for site, run, _ in self.unread:
            runs_unread[site].add(run)
        sources = {each.build.source for each in self.builds}
        entries: dict[object, Unread] = {}
        for site, _, entry in self.unread:
            if not runs[site] - runs_unread[site] and not (
                "inputs." in entry.reason and entry.source in sources
            ):
                entries.setdefault((site, entry.source, entry.dockerfiles), entry)
        return list(entries.values())


def _tagged(build: Build, names: Sequence[str]) -> Build:
    return replace(build, tags=tuple(dict.fromkeys((*build.tags, *names)))) if names else build


def _by_platform(sightings: Iterable[Sighting]) -> Iterable[list[Sighting]]:
    groups = defaultdict(list)
    for each in sightings:
        groups[each.site, each.build.platform].append(each)
    return groups.values()


def _kind(build: Build) -> tuple[object, ...]:
    return build.source, build.path, build.dockerfile, build.context, build.platform, build.target


def _given(build: Build) -> dict[str, str]:
    contexts = {f"context {name}": value for name, value in build.contexts.items()}
    return {name: value or "" for name, value in build.build_args.items()} | contexts


def _vagueness(sighting: Sighting) -> tuple[int, int]:
    doubts = sum(finding.kind is Kind.UNKNOWN for finding in sighting.build.findings)
    return doubts, sum(not is_known(text) for text in _given(sighting.build).values())


def _distinct(sightings: Sequence[Sighting]) -> list[Sighting]:
    """A step's build under one event stands for that under another, where the other only knows less."""
    kept: dict[object, list[tuple[Sighting, dict[str, str]]]] = defaultdict(list)
    for each in sorted(sightings, key=_vagueness):
        given, alike = _given(each.build), kept[_kind(each.build)]
        same = [other for other, theirs in alike if theirs == given]
        better = (other for other, theirs in alike if _only_knows_less(given, theirs, other.run == each.run))
        if other := next(iter(same), None) or next(better, None):
            other.build = _tagged(other.build, each.build.tags if same else ())
            other.digests = [*other.digests, *each.digests] if same else other.digests
            if other.run == each.run:
                other.build = _with_doubts_of(other.build, each.build)
        else:
            alike.append((each, given))
    survivors = {id(each) for alike in kept.values() for each, _ in alike}
    return [each for each in sightings if id(each) in survivors]


def _with_doubts_of(build: Build, vaguer: Build) -> Build:
    """Both are ways of one run, so what the vaguer one is given may be what really happens."""
    more = {name for name, value in vaguer.build_args.items() if value != build.build_args.get(name, "")}
    doubts = (each for each in vaguer.findings if each.kind is Kind.UNKNOWN)
    findings = tuple(dict.fromkeys((*build.findings, *doubts)))
    return replace(build, findings=findings, perhaps_given=build.perhaps_given | more)


def _only_knows_less(given: Mapping[str, str], theirs: Mapping[str, str], is_same_run: bool) -> bool:
    """Within one run, values that are known in part may come from a loop, and be different builds."""
    differing = [given.get(name, "") for name in {*given, *theirs} if given.get(name) != theirs.get(name)]
    return all(is_all_unknown(text) if is_same_run else not is_known(text) for text in differing)


def _without_vague_cells(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Not the job of a matrix with an unknown value, where another event knows that value."""

    def is_vague(each: Sighting) -> bool:
        return any(re.search("<.+>", word) for word in each.site.words)

    known = defaultdict(list)
    for each in sightings:
        if not is_vague(each):
            known[each.site.lines, _kind(each.build)].append(each)

    def is_covered(each: Sighting) -> bool:
        others = (other for other in known[each.site.lines, _kind(each.build)] if other.run != each.run)
        return any(_only_knows_less(_given(each.build), _given(other.build), False) for other in others)

    return [each for each in sightings if not (is_vague(each) and is_covered(each))]


def _without_blank_forms(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Not the builds of a dispatch that needs inputs, where another run starts the same step with values."""

    def needs_inputs(text: str) -> bool:
        return any(re.match(r"inputs\.", gap) for gap in gaps(text))

    filled = defaultdict(list)
    for each in sightings:
        if not any(map(needs_inputs, (given := _given(each.build)).values())):
            filled[_kind(each.build)].append(given)

    def is_covered(build: Build) -> bool:
        known = {name: text for name, text in _given(build).items() if is_known(text)}
        is_blank = any(map(needs_inputs, _given(build).values()))
        return is_blank and any(known.items() <= theirs.items() for theirs in filled[_kind(build)])

    return [each for each in sightings if not is_covered(each.build)]
