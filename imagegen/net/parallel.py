"""Doing slow things side by side, and each of them once."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, cast

from imagegen.call_stack import with_room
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

    count = min(workers, len(waiting))
    threads = [threading.Thread(target=with_room, args=(work,), daemon=True) for _ in range(count)]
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


def race(
    attempts: Iterable[Callable[[], Result]],
    stagger: float,
    limit: float,
    discard: Callable[[Result], None],
    tick: Callable[[float], None] = lambda waited: None,
) -> Result:
    """The first result of attempts that start `stagger` seconds apart, or sooner when one fails.

    Raises the last attempt's error if all fail, and TimeoutError after `limit`. `discard` gets late results,
    and `tick` the time so far, about once a second.
    """
    waiting, running, began, next_start = deque(attempts), 0, time.monotonic(), 0.0
    outcomes: SimpleQueue[tuple[Result] | Exception] = SimpleQueue()
    winner = threading.Lock()

    def run(attempt: Callable[[], Result]) -> None:
        try:
            result = attempt()
        except Exception as error:
            outcomes.put(error)
        else:
            if winner.acquire(blocking=False):
                outcomes.put((result,))
            else:
                discard(result)

    while (waited := time.monotonic() - began) < limit or not winner.acquire(blocking=False):
        if waiting and waited >= next_start:
            threading.Thread(target=run, args=(waiting.popleft(),), daemon=True).start()
            running, next_start = running + 1, waited + stagger
        until = min(limit, waited + 1, next_start if waiting else limit)
        try:
            outcome = outcomes.get(timeout=max(0.001, until - waited))
        except Empty:
            tick(time.monotonic() - began)
            continue
        if not isinstance(outcome, Exception):
            return outcome[0]
        running, next_start = running - 1, 0.0
        if not running and not waiting:
            raise outcome
    raise TimeoutError


class Once:
    """Remembers each key's value or SourceError. A second thread waits for the first."""

    def __init__(self) -> None:
        self._locks: dict[Hashable, threading.Lock] = {}
        self._outcomes: dict[Hashable, tuple[Any, SourceError | None]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._outcomes

    def values(self) -> list[Any]:
        return [value for value, error in list(self._outcomes.values()) if not error]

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
