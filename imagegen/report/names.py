"""Naming a cell by the few values that tell it from its siblings."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from imagegen.check.labels import naming_values
from imagegen.check.model import Build
from imagegen.matrix.selector import ABSENT
from imagegen.matrix.values import flatten
from imagegen.report.escape import MAX_NAMES, shortened, some

MAX_VALUES = 8
MAX_VALUE_WIDTH = 40

Labels = Mapping[str, str]


def labels_of(build: Build) -> Labels:
    """What may tell one cell from another, the most telling first."""
    if build.matrix:
        name = Path(build.matrix).stem
        return {"matrix": name, **flatten(build.values), "platform": build.platform, "cell": build.id}
    return {**naming_values(build), "cell": build.id}


def telling_keys(cells: Sequence[Labels]) -> list[str]:
    """The keys that tell the cells apart. One that follows from the keys before it is left out."""
    keys = list(dict.fromkeys(key for cell in cells for key in cell))
    chosen: list[str] = []
    classes = [0] * len(cells)
    for key in sorted(keys, key=lambda key: key == "cell"):
        numbers: dict[tuple[int, str | None], int] = {}
        finer = [
            numbers.setdefault((n, c.get(key)), len(numbers)) for n, c in zip(classes, cells, strict=True)
        ]
        if len(numbers) > len(set(classes)):
            chosen.append(key)
            classes = finer
    return chosen


def distinctions(builds: Sequence[Build]) -> list[str]:
    """For each build, what tells it from the others: the same keys for all, where all have them."""
    cells = list(map(labels_of, builds))
    keys = telling_keys(cells)
    if "cell" not in keys and len(keys) <= MAX_VALUES and all(c.get(key) for c in cells for key in keys):
        return [" ".join(f"{key}={_short(cell[key])}" for key in keys) for cell in cells]
    names = CellNames(dict(enumerate(cells)))
    return [names.name([position]) for position in range(len(builds))]


def _short(value: str) -> str:
    """Of a long name of an image, the start of its tag."""
    if len(value) > MAX_VALUE_WIDTH and (cut := max(value.rfind(":"), value.rfind("/"))) > 0:
        value = f"…{value[cut:]}"
    return shortened(value, MAX_VALUE_WIDTH)


class CellNames:
    """Names some of the cells in as few words as are exact."""

    def __init__(self, cells: Mapping[int, Labels]) -> None:
        self._cells = cells
        keys = dict.fromkeys(key for cell in cells.values() for key in cell if key != "cell")
        self._having: dict[str, dict[str, set[int]]] = {key: {} for key in keys}
        for position, cell in cells.items():
            for key in keys:
                self._having[key].setdefault(cell.get(key) or ABSENT, set()).add(position)

    def among(self, members: Collection[int]) -> "CellNames":
        return CellNames({member: self._cells[member] for member in members})

    def share(self, members: Collection[int]) -> str:
        """Such as `2 of 7 cells: cuda=12.4.1`. Nothing when there is only one cell."""
        total = len(self._cells)
        if len(members) == total:
            return f"all {total} cells" if total > 1 else ""
        return f"{len(members)} of {total} cells: {self.name(members)}"

    def name(self, members: Collection[int]) -> str:
        if selector := self._selector(members):
            return selector
        listed = list(members)
        names = [self._own_name(member) for member in listed[:MAX_NAMES]]
        return some([*names, *[""] * len(listed[MAX_NAMES:])])

    def _own_name(self, member: int) -> str:
        """Its id, or its telling values where those are shorter."""
        return min(filter(None, (self._cells[member]["cell"], self._selector([member]))), key=len)

    def _selector(self, members: Collection[int]) -> str:
        """As for --only. Nothing where it would take too many values, or let other cells in."""
        wanted = {
            key: dict.fromkeys(self._cells[n].get(key) or ABSENT for n in members) for key in self._having
        }

        def cost(key: str) -> tuple[bool, bool, int]:
            return ABSENT in wanted[key], max(map(len, wanted[key])) > MAX_VALUE_WIDTH, len(wanted[key])

        matching: dict[str, set[int]] = {}
        left = set(self._cells)
        for key in sorted((key for key in wanted if len(wanted[key]) <= MAX_NAMES), key=cost):
            having = set().union(*(self._having[key][value] for value in wanted[key]))
            if len(left) > len(members) and not left <= having:
                matching[key], left = having, left & having
        if len(left) > len(members):
            return ""
        for key in reversed(list(matching)):
            others = [having for other, having in matching.items() if other != key]
            if others and len(set.intersection(*others)) == len(members):
                del matching[key]
        count = sum(len(wanted[key]) for key in matching)
        for key in (key for key in wanted if len(wanted[key]) < count and cost(key)[:2] == (False, False)):
            if sum(len(self._having[key][value]) for value in wanted[key]) == len(members):
                matching, count = {key: left}, len(wanted[key])
        if count > MAX_VALUES:
            return ""
        return " ".join(f"{key}={','.join(map(_short, wanted[key]))}" for key in wanted if key in matching)
