"""What each cell is doing, on stderr: a live table on a terminal, and plain lines elsewhere."""

from typing import Self

import click
from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TaskID, TextColumn, TimeElapsedColumn

from imagegen.report.escape import one_line, shortened

_STEP_WIDTH = 70


class Status:
    def __init__(self) -> None:
        console = Console(stderr=True)
        columns = (SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
        self._progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._rows: dict[str, TaskID] = {}

    def __enter__(self) -> Self:
        if not self._progress.disable:
            self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._progress.live.stop()

    def show(self, cell: str, activity: str) -> None:
        line = f"{cell}: {shortened(one_line(activity), _STEP_WIDTH)}"
        if self._progress.disable:
            click.echo(line, err=True)
        elif cell in self._rows:
            self._progress.update(self._rows[cell], description=line)
        else:
            self._rows[cell] = self._progress.add_task(line)

    def finish(self, cell: str, outcome: str) -> None:
        if cell in self._rows:
            self._progress.remove_task(self._rows.pop(cell))
        self._progress.console.out(f"{cell}: {outcome}", highlight=False)
