"""What differs between two locks, as Markdown for a pull request."""

from collections import defaultdict
from pathlib import Path

from imagegen.lock.file import Lock, LockedCell
from imagegen.report.escape import counted, markdown, some

_CELLS_NAMED = 3


def describe_changes(path: Path, old: Lock | None, new: Lock) -> str:
    name = markdown(path.as_posix())
    if old is None:
        return f"Locked {counted(len(new.cells), 'cell')} in {name}."
    if old == new:
        return f"{name} is up to date."
    rows: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for id in sorted(old.cells.keys() | new.cells.keys()):
        for change in _changes(old.cells.get(id), new.cells.get(id)):
            rows[change].append(id)
    lines = [f"### {name}", "", "| What | From | To | Cells |", "| --- | --- | --- | --- |"]
    for change, ids in sorted(rows.items()):
        lines.append(f"| {' | '.join(map(markdown, (*change, some(ids, _CELLS_NAMED))))} |")
    return "\n".join(lines)


def _changes(old: LockedCell | None, new: LockedCell | None) -> list[tuple[str, str, str]]:
    before, after = _contents(old), _contents(new)
    changes = [
        (what, before.get(what, "none"), after.get(what, "none"))
        for what in (before | after)
        if before.get(what) != after.get(what)
    ]
    if old and new:
        changes += [
            (f"{name} {package.version} (SHA-256)", str(was.sha256), str(package.sha256))
            for name, package in new.packages.items()
            if (was := old.packages.get(name)) and was != package and was.version == package.version
        ]
    return changes or ([] if old == new else [("the matrix's values", "old", "new")])


def _contents(cell: LockedCell | None) -> dict[str, str]:
    if not cell:
        return {}
    python = {f"{name} in {place}": v for place, each in cell.python.items() for name, v in each.items()}
    return {**cell.bases, **{name: package.version for name, package in cell.packages.items()}, **python}
