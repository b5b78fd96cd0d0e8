"""A matrix laid out as rows and columns, with one word for each cell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from imagegen.report.escape import markdown, one_line
from imagegen.report.names import Labels, telling_keys

MAX_COLUMNS = 8
MAX_TITLES_WIDTH = 80


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    label_columns: int = 0

    def as_text(self, paint: Callable[[str], str] = str) -> list[str]:
        table = [[one_line(word) for word in row] for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]

        def padded(word: str, column: int, is_result: bool) -> str:
            return (paint(word) if is_result else word) + " " * (widths[column] - len(word))

        return [
            "  ".join(
                padded(word, n, row > 0 and n >= self.label_columns) for n, word in enumerate(words)
            ).rstrip()
            for row, words in enumerate(table)
        ]

    def as_markdown(self) -> list[str]:
        lines = ["| " + " | ".join(map(markdown, row)) + " |" for row in (self.header, *self.rows)]
        return [lines[0], "|" + " --- |" * len(self.header), *lines[1:]]


def grid_of(cells: Sequence[Labels], words: Sequence[str]) -> Grid:
    keys = telling_keys(cells)
    if not keys or "cell" in keys:
        return Grid(["cell", "result"], [[c["cell"], word] for c, word in zip(cells, words, strict=True)], 1)

    def distinct(names: Sequence[str]) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(_picked(cell, names) for cell in cells))

    split = len(keys)
    while split > 1:
        across, down = distinct(keys[split - 1 :]), distinct(keys[: split - 1])
        if len(across) > MAX_COLUMNS or len(across) * len(down) > 2 * len(cells):
            break
        if len("  ".join(_title(keys[split - 1 :], column) for column in across)) > MAX_TITLES_WIDTH:
            break
        split -= 1
    columns = distinct(keys[split:])
    placed = {_picked(cell, keys): word for cell, word in zip(cells, words, strict=True)}
    titles = [_title(keys[split:], column) for column in columns]
    rows = [[*row, *(placed.get(row + column, "-") for column in columns)] for row in distinct(keys[:split])]
    return Grid([*keys[:split], *titles], rows, split)


def _picked(cell: Labels, keys: Sequence[str]) -> tuple[str, ...]:
    return tuple(cell.get(key) or "-" for key in keys)


def _title(keys: Sequence[str], values: Sequence[str]) -> str:
    """`devel` and `arm64` speak for themselves; a number does not."""
    words = [
        value if value[0].isalpha() and value not in ("none", "true", "false") else f"{key}={value}"
        for key, value in zip(keys, values, strict=True)
    ]
    return "/".join(words) or "result"
