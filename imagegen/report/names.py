"""Naming a cell by the few values that tell it from its siblings."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from imagegen.check.labels import selector_values
from imagegen.check.model import Build
from imagegen.matrix.values import flatten

MAX_NAMES = 4
MAX_KEYS = 3
MAX_VALUE_WIDTH = 40

Labels = Mapping[str, str]


def labels_of(build: Build) -> Labels:
    """What may tell one cell from another, the most telling first."""
    if build.matrix:
        return {"matrix": build.matrix, **flatten(build.values), "platform": build.platform, "cell": build.id}
    return {**selector_values(build), "cell": build.id}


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


def _fewest_keys(cells: Sequence[Labels]) -> list[str]:
    """Where many keys each tell a little, a later one that tells it all takes their place."""
    keys = [key for key in telling_keys(cells) if key != "cell"]

    def kinds(names: Sequence[str]) -> int:
        return len({tuple(cell.get(name) for name in names) for cell in cells})

    if len(keys) > MAX_KEYS:
        wanted = kinds(keys)
        for key in sorted(keys, key=lambda key: -max(len(cell.get(key, "")) for cell in cells)):
            if kinds(fewer := [other for other in keys if other != key]) == wanted:
                keys = fewer
    return keys


def distinctions(builds: Sequence[Build]) -> list[str]:
    """For each build, what tells it from the others."""
    cells = [labels_of(build) for build in builds]
    keys = _fewest_keys(cells)
    names = [" ".join(f"{key}={_short(cell[key])}" for key in keys if cell.get(key)) for cell in cells]
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name} id={build.id}".lstrip()
        for name, build in zip(names, builds, strict=True)
    ]


def _short(value: str) -> str:
    """An image's name differs at its end."""
    return value if len(value) <= MAX_VALUE_WIDTH else f"…{value[-MAX_VALUE_WIDTH + 1 :]}"


class CellNames:
    """Names some of the cells in as few words as are exact."""

    def __init__(self, cells: Mapping[int, Labels]) -> None:
        self._cells = cells
        self._keys = _fewest_keys(list(cells.values()))
        self._all_keys = list(dict.fromkeys(key for cell in cells.values() for key in cell if key != "cell"))

    def share(self, members: Collection[int]) -> str:
        """Such as `2 of 7 cells: cuda=12.4.1`. Nothing when there is only one cell."""
        total = len(self._cells)
        if len(members) == total:
            return f"all {total} cells" if total > 1 else ""
        return f"{len(members)} of {total} cells: {self.name(members)}"

    def name(self, members: Collection[int]) -> str:
        wanted = {key: dict.fromkeys(self._cells[n].get(key, "-") for n in members) for key in self._all_keys}

        def is_exact(keys: Sequence[str]) -> bool:
            cells = self._cells.values()
            return sum(all(cell.get(key, "-") in wanted[key] for key in keys) for cell in cells) == len(
                members
            )

        def spelled(keys: Sequence[str]) -> str:
            return " ".join(
                f"{key}={some([_short(each) or '-' for each in wanted[key]], ',')}" for key in keys
            )

        keys, names = self._keys, []
        if keys and is_exact(keys):
            for key in sorted(keys, key=lambda key: (-len(wanted[key]), -self._keys.index(key))):
                if len(keys) > 1 and is_exact(fewer := [other for other in keys if other != key]):
                    keys = fewer
            names.append(keys)
        # One value of a key that follows from others, such as cudnn=9, says more than a list of theirs.
        names += [[key] for key in self._all_keys if len(wanted[key]) == 1 and is_exact([key])]
        if names:
            return spelled(min(names, key=lambda keys: sum(len(wanted[key]) for key in keys)))
        own = [self._own_name(self._cells[member]) for member in members]
        return some(own, ", ")

    def _own_name(self, cell: Labels) -> str:
        """Its id, or its telling values where those are shorter."""
        values = "/".join(_short(cell[key]) for key in self._keys if cell.get(key))
        return values if values and len(values) < len(cell["cell"]) else cell["cell"]


def some(names: Sequence[str], separator: str) -> str:
    rest = f" and {len(names) - MAX_NAMES} more" if len(names) > MAX_NAMES else ""
    return separator.join(names[:MAX_NAMES]) + rest
