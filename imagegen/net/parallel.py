"""Doing slow things side by side, and each of them once."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar, cast

from imagegen.findings import SourceError

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKERS = 8


def parallel_map(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int = WORKERS
) -> list[Result]:
    """Results in the items' order. The threads are daemons, so Ctrl-C does not wait for a download."""
    waiting = deque(enumerate(items))
    if len(waiting) < 2:
        return [function(item) for _, item in waiting]
    results: dict[int, Result] = {}
    errors: dict[int, Exception] = {}

    def work() -> None:
        while not errors:
            try:
                position, item = waiting.popleft()
            except IndexError:
                return
            try:
                results[position] = function(item)
            except Exception as error:
                errors[position] = error

    threads = [threading.Thread(target=work, daemon=True) for _ in range(min(workers, len(waiting)))]
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        waiting.clear()
    if errors:
        raise errors[min(errors)]
    return [results[position] for position in sorted(results)]


class Once:
    """Remembers each key's value or SourceError. A second thread waits for the first."""

    def __init__(self) -> None:
        self._locks: dict[Hashable, threading.Lock] = {}
        self._outcomes: dict[Hashable, tuple[Any, SourceError | None]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._outcomes

    def get(self, key: Hashable, compute: Callable[[], Result], keep_errors: bool = True) -> Result:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._outcomes:
                try:
                    self._outcomes[key] = (compute(), None)
                except SourceError as failure:
                    if not keep_errors:
                        raise
                    self._outcomes[key] = (None, failure)
        value, error = self._outcomes[key]
        if error:
            raise error.with_traceback(None)
        return cast(Result, value)
