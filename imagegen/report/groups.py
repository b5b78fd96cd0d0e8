"""Findings that are alike, gathered so that each is said once."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from imagegen.check.model import CellResult
from imagegen.findings import Finding, Kind
from imagegen.report.escape import counted
from imagegen.report.grid import Labels, labels_of, telling_keys

MAX_NAMES = 4
MAX_VARIANTS = 4


class CellNames:
    """Names some of the cells in as few words as are exact."""

    def __init__(self, cells: Sequence[Labels]) -> None:
        self._cells = cells
        self._keys = [key for key in telling_keys(cells) if key != "cell"]

    def share(self, members: Collection[int]) -> str:
        """Such as `2 of 7 cells: cuda=12.4.1`. Nothing when there is only one cell."""
        total = len(self._cells)
        if len(members) == total:
            return f"all {total} cells" if total > 1 else ""
        return f"{len(members)} of {total} cells: {self.name(members)}"

    def name(self, members: Collection[int]) -> str:
        wanted = {key: dict.fromkeys(self._cells[n].get(key, "-") for n in members) for key in self._keys}

        def is_exact(keys: Sequence[str]) -> bool:
            matching = sum(all(cell.get(key, "-") in wanted[key] for key in keys) for cell in self._cells)
            return matching == len(members)

        keys = self._keys
        if keys and is_exact(keys):
            for key in sorted(keys, key=lambda key: (-len(wanted[key]), -self._keys.index(key))):
                if len(keys) > 1 and is_exact(fewer := [other for other in keys if other != key]):
                    keys = fewer
            return " ".join(f"{key}={some(list(wanted[key]), ',')}" for key in keys)
        return some([self._cells[member]["cell"] for member in members], ", ")


def some(names: Sequence[str], separator: str) -> str:
    rest = f" and {len(names) - MAX_NAMES} more" if len(names) > MAX_NAMES else ""
    return separator.join(names[:MAX_NAMES]) + rest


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


def group_findings(results: Sequence[CellResult]) -> list[Group]:
    names = CellNames([labels_of(result.build) for result in results])
    by_place: dict[object, list[tuple[int, Finding]]] = {}
    for index, result in enumerate(results):
        for finding in result.findings:
            place = (finding.file, finding.line or _shape(finding))
            by_place.setdefault((finding.kind, finding.code, place), []).append((index, finding))
    alike: dict[object, list[tuple[int, Finding]]] = {}
    repeats: Counter[object] = Counter()
    for members in by_place.values():
        first = members[0][1]
        kind = (first.kind, first.code, _shape(first))
        # The same finding joins up across files, but two lines of one file stay two groups.
        repeats[kind, first.file] += 1
        alike.setdefault((kind, repeats[kind, first.file]), []).extend(members)
    groups = [_group(members, names) for members in alike.values()]
    return sorted(groups, key=lambda group: list(Kind).index(group.first.kind))


def _shape(finding: Finding) -> str:
    return re.sub(r"\d[\w.+:~-]*", "0", finding.message)


def _group(members: Sequence[tuple[int, Finding]], names: CellNames) -> Group:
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
    shown = max(MAX_VARIANTS, sum(index == members[0][0] for index, _ in members))
    ending: list[str] = []
    for (message, fix), variant_cells in list(variants.items())[:shown]:
        if len(variant_cells) == len(cells):
            # Findings that end in the same advice get it once, after the last.
            first_line, *rest = _body(message, fix)
            if rest and rest == ending == body[-len(rest) :]:
                del body[-len(rest) :]
            body += [first_line, *(ending := rest)]
        else:
            body += [f"{names.name(variant_cells)}:", *(f"  {line}" for line in _body(message, fix))]
    if len(variants) > shown:
        body.append(
            f"and {len(variants) - shown} more like these; see one with --only, or all with --format json"
        )
    return Group(first, place, names.share(cells), body)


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
