"""On stderr: which server is being waited for and, on a terminal, progress bars."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

_WORTH_A_BAR = 256 * 1024
WORTH_A_WORD_SECONDS = 4.0
WORTH_A_COUNT_SECONDS = 1.0
_SECONDS_BETWEEN_COUNTS = 15.0


class Progress:
    """Writes only once it is started, and only about a large download, a slow server or a long run."""

    def __init__(self) -> None:
        self._enabled = False
        self._named_hosts: set[str] = set()
        self._lock = threading.Lock()
        self._display: rich.progress.Progress | None = None

    def start(self) -> None:
        self._enabled = True

    def stop(self) -> None:
        with self._lock:
            self._enabled = False
            self._clear()

    def waiting(self, host: str, message: str, seconds: float) -> None:
        """Prints the message when the wait has become long, once for each host."""
        with self._lock:
            if self._enabled and seconds >= WORTH_A_WORD_SECONDS and host not in self._named_hosts:
                self._named_hosts.add(host)
                print(message, file=sys.stderr, flush=True)

    @contextmanager
    def download(self, label: str, size: int | None) -> Iterator[Callable[[int], None]]:
        """Yields a function to call with each chunk's length."""
        with self._lock:
            wanted = self._enabled and sys.stderr.isatty() and (size is None or size >= _WORTH_A_BAR)
            display = self._bars() if wanted else None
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
                    self._clear()

    @contextmanager
    def counting(self, label: str, total: int) -> Iterator[Callable[[], None]]:
        """Yields a function to call after each item. A terminal gets a bar, and a log a line now and then."""
        is_terminal, done, task = sys.stderr.isatty(), 0, None
        due = time.monotonic() + (WORTH_A_COUNT_SECONDS if is_terminal else _SECONDS_BETWEEN_COUNTS)

        def advance() -> None:
            nonlocal done, due, task
            with self._lock:
                done += 1
                if not self._enabled or done == total or time.monotonic() < due:
                    return
                if is_terminal:
                    task = self._bars().add_task(label, total=total, counts=True) if task is None else task
                    self._bars().update(task, completed=done)
                else:
                    print(f"{label}: {done} of {total}", file=sys.stderr, flush=True)
                    due = time.monotonic() + _SECONDS_BETWEEN_COUNTS

        try:
            yield advance
        finally:
            with self._lock:
                self._clear()

    def _bars(self) -> "rich.progress.Progress":
        if self._display is None:
            from rich import console, progress, text

            class Amount(progress.DownloadColumn):
                def render(self, task: progress.Task) -> text.Text:
                    return (
                        text.Text(f"{task.completed} of {task.total}")
                        if task.fields
                        else super().render(task)
                    )

            self._display = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                Amount(),
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._display.start()
        return self._display

    def _clear(self) -> None:
        if self._display:
            self._display.stop()
            self._display = None
