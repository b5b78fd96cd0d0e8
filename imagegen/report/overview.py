"""The tables under the findings: each cell's verdict, or, where they are many, each Dockerfile's count."""

from collections import Counter
from collections.abc import Iterator, Sequence

from imagegen.check.model import CellResult
from imagegen.findings import Verdict
from imagegen.report.grid import Grid, grid_of
from imagegen.report.names import labels_of
from imagegen.report.summary import result_word

MAX_ROWS = 40
MAX_LABELS_WIDTH = 100


def grids(results: Sequence[CellResult]) -> Iterator[tuple[str, Grid]]:
    """One for each matrix file, since each has its own axes. They have titles when there are several."""
    by_matrix: dict[str, list[CellResult]] = {}
    for result in results:
        by_matrix.setdefault(result.build.matrix, []).append(result)
    for matrix, members in by_matrix.items():
        yield matrix if len(by_matrix) > 1 else "", _cells(members) if matrix else _of_dockerfiles(members)


def _cells(results: Sequence[CellResult]) -> Grid:
    return grid_of([labels_of(result.build) for result in results], list(map(result_word, results)))


def _of_dockerfiles(results: Sequence[CellResult]) -> Grid:
    by_path: dict[str, list[CellResult]] = {}
    for result in results:
        by_path.setdefault(result.build.path + " (defaults)" * result.build.by_default, []).append(result)
    if len(by_path) == 1 and not results[0].build.by_default:
        grid = _cells(results)
        widest = max(len("  ".join(row[: grid.label_columns])) for row in grid.rows)
        if len(grid.rows) <= MAX_ROWS and widest <= MAX_LABELS_WIDTH:
            return grid
    verdicts = [verdict for verdict in Verdict if any(result.verdict is verdict for result in results)]
    counts = {path: Counter(member.verdict for member in members) for path, members in by_path.items()}
    rows = [[path, *(str(count[verdict] or "-") for verdict in verdicts)] for path, count in counts.items()]
    return Grid(["dockerfile", *verdicts], rows, 1)
