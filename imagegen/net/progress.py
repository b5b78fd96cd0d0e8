"""Progress bars on stderr, when that is a terminal."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

_WORTH_A_BAR = 256 * 1024


class Progress:
    """Draws only inside a `with` block, and only while a large download runs."""

    def __init__(self) -> None:
        self._enabled = False
        self._lock = threading.Lock()
        self._display: rich.progress.Progress | None = None

    def __enter__(self) -> None:
        self._enabled = sys.stderr.isatty()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._enabled = False
            self._stop()

    @contextmanager
    def download(self, label: str, size: int | None) -> Iterator[Callable[[int], None]]:
        """Yields a function to call with each chunk's length."""
        with self._lock:
            wanted = self._enabled and (size is None or size >= _WORTH_A_BAR)
            display = self._start() if wanted else None
            task = display.add_task(label[-60:], total=size) if display else None
        if display is None or task is None:
            yield lambda length: None
            return
        try:
            yield lambda length: display.advance(task, length)
        finally:
            with self._lock:
                display.remove_task(task)
                if not display.tasks:
                    self._stop()

    def _start(self) -> "rich.progress.Progress":
        if self._display is None:
            from rich import console, progress

            self._display = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.DownloadColumn(),
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._display.start()
        return self._display

    def _stop(self) -> None:
        if self._display:
            self._display.stop()
            self._display = None
