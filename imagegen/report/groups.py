"""Findings that are alike, gathered so that each is said once."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, islice

from imagegen import codes
from imagegen.check.model import CellResult
from imagegen.check.unread import Unread
from imagegen.findings import Finding, Kind
from imagegen.report.escape import counted
from imagegen.report.names import CellNames, labels_of

MAX_VARIANTS = 4
MAX_LINES = 18
"""Further variants of a finding are cut, so that it fits on one screen."""
MAX_OFFLINE_GROUPS = 3

_OFFLINE = (codes.NOT_CACHED, codes.PARTIAL_INDEX)
_OF_A_PARENT = (codes.PARENT_FAILED, codes.PARENT_UNKNOWN)

Members = list[tuple[int, Finding]]
"""Findings, each with the position of its cell."""


@dataclass(frozen=True)
class Group:
    """Findings of one code that differ only in versions, or in which rendered file they are in."""

    first: Finding
    place: str
    share: str
    body: Sequence[str]

    @property
    def label(self) -> str:
        return _label(self.first)

    @property
    def text(self) -> str:
        """For a format that has no heading to put the share in."""
        return "\n".join([*self.body, *filter(None, [self.share])])


def group_findings(results: Sequence[CellResult]) -> list[Group]:
    """By Dockerfile and cause, the widest errors first. A cell is named among those of its own Dockerfile."""
    # Rendered files are one family, since one template wrote them all.
    families = ["" if result.build.matrix else result.build.path for result in results]
    labels = [labels_of(result.build) for result in results]

    @cache
    def names_among(wanted: frozenset[str]) -> CellNames:
        return CellNames({index: labels[index] for index, family in enumerate(families) if family in wanted})

    alike = _alike(results, families)
    alike.sort(key=lambda members: -len(dict(members)) if members[0][1].kind is Kind.ERROR else 0)
    offline = _for_want_of_a_network(alike)
    groups = [
        _group(members, names_among(frozenset(families[index] for index, _ in members)))
        for members in alike
        if not any(members is each for each in offline)
    ]
    groups += [_offline_group(offline, len(results))] if offline else []
    return sorted(groups, key=lambda group: list(Kind).index(group.first.kind))


def _alike(results: Sequence[CellResult], families: Sequence[str]) -> list[Members]:
    by_place: dict[object, Members] = {}
    for index, result in enumerate(results):
        for finding in result.findings:
            # A parent may be named on several lines, and is one cause all the same.
            place = (
                finding.file,
                finding.message if finding.code in _OF_A_PARENT else finding.line or _shape(finding),
            )
            by_place.setdefault((finding.kind, finding.code, place), []).append((index, finding))
    alike: dict[object, Members] = {}
    repeats: Counter[object] = Counter()
    for members in by_place.values():
        index, first = members[0]
        kind = (first.kind, first.code, _shape(first), families[index])
        # The same finding joins up across rendered files, but two lines of one file stay two groups.
        repeats[kind, first.file] += 1
        alike.setdefault((kind, repeats[kind, first.file]), []).extend(members)
    return list(alike.values())


def _for_want_of_a_network(alike: Sequence[Members]) -> list[Members]:
    """What --offline leaves open, where that would be said over and over."""
    offline = [each for each in alike if each[0][1].kind is Kind.UNKNOWN and each[0][1].code in _OFFLINE]
    uncached = [each for each in offline if each[0][1].code == codes.NOT_CACHED]
    if len(offline) > MAX_OFFLINE_GROUPS:
        return offline
    return uncached if len({finding.message for each in uncached for _, finding in each}) > 1 else []


def _offline_group(offline: Sequence[Members], total: int) -> Group:
    members = [member for each in offline for member in each]
    uncached = [finding for _, finding in members if finding.code == codes.NOT_CACHED]
    subjects = {finding.uncached for finding in uncached} - {""}
    steps = {(finding.file, finding.line) for _, finding in members if finding.code != codes.NOT_CACHED}
    body = ["with --offline, only the cache and the bundled table can answer"]
    if missing := sorted(subjects, key=lambda subject: (len(subject), subject)):
        body.append(f"  the cache lacks {missing[0]}" + f" and {len(missing) - 1} more" * bool(missing[1:]))
    body += [f"  the table lacks packages for {counted(len(steps), 'line')}"] * bool(steps)
    first = replace((uncached or [members[0][1]])[0], file="", line=None)
    cells = len({index for index, _ in members})
    share = f"{cells} of {total} cells" if cells < total else f"all {total} cells" * (total > 1)
    return Group(first, "", share, [*body, "fix: run once without --offline"])


def _shape(finding: Finding) -> str:
    return re.sub(r"\d[\w.+:~-]*", "0", finding.message)


def _group(members: Members, names: CellNames) -> Group:
    first = members[0][1]
    place = _place(first)
    if others := len({finding.file for _, finding in members}) - 1:
        place += f" (and {counted(others, 'other file')})"
    cells = dict.fromkeys(index for index, _ in members)
    variants: dict[tuple[str, str | None], dict[int, None]] = {}
    for index, finding in members:
        variants.setdefault((finding.message, finding.fix), {})[index] = None
    body: list[str] = []
    # Every cell's own findings are shown; only the same one over again for further cells is cut.
    own = sum(index == members[0][0] for index, _ in members)
    heights = accumulate(1 + sum(len(line) // 100 + 1 for line in _body(*variant)) for variant in variants)
    shown = max(own, sum(height <= MAX_LINES for height in islice(heights, MAX_VARIANTS)))
    among = names.among(cells)
    ending: list[str] = []
    for (message, fix), variant_cells in list(variants.items())[:shown]:
        if len(variant_cells) == len(cells):
            # Findings that end in the same advice get it once, after the last.
            first_line, *rest = _body(message, fix)
            if rest and rest == ending == body[-len(rest) :]:
                del body[-len(rest) :]
            body += [first_line, *(ending := rest)]
        else:
            body += [f"{among.name(variant_cells)}:", *(f"  {line}" for line in _body(message, fix))]
    if len(variants) > shown:
        body.append(
            f"and {len(variants) - shown} more like these; see one with --only, or all with --format json"
        )
    return Group(first, place, names.share(cells), body)


def group_unread(unread: Iterable[Unread]) -> list[Group]:
    """Those of one place, as when each cell of a job has the same trouble."""
    by_place: dict[str, list[Finding]] = {}
    for entry in unread:
        by_place.setdefault(entry.source, []).append(entry.finding)
    return [
        Group(first, place, f"and {len(others)} more here" if others else "", _body(first.message, first.fix))
        for place, (first, *others) in by_place.items()
    ]


def lines_of(findings: Iterable[Finding]) -> Iterator[str]:
    """One cell's findings, each under its heading."""
    for finding in findings:
        yield f"{_place(finding)}  {_label(finding)}".lstrip()
        yield from (f"  {line}" for line in _body(finding.message, finding.fix))


def _place(finding: Finding) -> str:
    return f"{finding.file}:{finding.line}" if finding.file and finding.line else finding.file


def _label(finding: Finding) -> str:
    return f"{finding.kind.value}[{finding.code}]"


def _body(message: str, fix: str | None) -> list[str]:
    lines = message.split("\n")
    if fix:
        first, *rest = fix.split("\n")
        lines += [f"fix: {first}", *(f"     {line}" for line in rest)]
    return lines
