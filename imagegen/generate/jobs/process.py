"""Running a job's command: with a timeout, and with its log both shown and remembered."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from imagegen.explain.causes import is_error_line
from imagegen.explain.lines import COLOUR
from imagegen.generate.jobs.records import Result, Status

MAX_ERROR_LINES = 12
MAX_LINE_BYTES = 16_384
MAX_LOG_BYTES = 128 * 1024
GRACE_SECONDS = 5

_BUILDKIT_PREFIX = re.compile(r"^#\d+ (\d+\.\d+ )?")


class Log:
    """The first real errors of a log of any size, and its end."""

    def __init__(self) -> None:
        self.errors: dict[str, None] = {}
        self._tail: deque[str] = deque()
        self._size = 0

    def add(self, line: str) -> None:
        line = COLOUR.sub("", line.rstrip("\r\n").rpartition("\r")[2])
        self._tail.append(line)
        self._size += len(line) + 1
        while self._size > MAX_LOG_BYTES:
            self._size -= len(self._tail.popleft()) + 1
        said = _BUILDKIT_PREFIX.sub("", line)[:500]
        if len(self.errors) < MAX_ERROR_LINES and is_error_line(said):
            self.errors[re.sub(r"^\d+\.\d+ ", "", said)] = None

    @property
    def tail(self) -> str:
        return "\n".join(self._tail)


def run_logged(argv: Sequence[str], timeout_seconds: int) -> Result:
    started = time.monotonic()
    try:
        process = subprocess.Popen(
            argv,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        return Result(Status.FAILED, cause=f"{argv[0]} cannot be started on this runner: {error.strerror}")
    log = Log()
    pump = threading.Thread(target=_pump, args=(process.stdout, log), daemon=True)
    pump.start()
    try:
        code = process.wait(timeout_seconds)
        status, cause = (Status.FAILED, _exit_cause(code)) if code else (Status.PASSED, "")
    except subprocess.TimeoutExpired:
        status, cause = Status.TIMED_OUT, f"timed out: it hit its timeout of {duration(timeout_seconds)}"
    except KeyboardInterrupt:
        status, cause = Status.CANCELLED, "the run was cancelled"
    _stop(process)
    pump.join(GRACE_SECONDS)
    seconds = round(time.monotonic() - started, 1)
    if status is Status.PASSED:
        return Result(status, seconds)
    return Result(status, seconds, cause, list(log.errors), log.tail)


def _pump(stream: IO[bytes], log: Log) -> None:
    with stream:
        while chunk := stream.readline(MAX_LINE_BYTES):
            log.add(line := chunk.decode(errors="replace"))
            sys.stdout.write(line)
            sys.stdout.flush()


def _stop(process: "subprocess.Popen[bytes]") -> None:
    for stop in (signal.SIGTERM, signal.SIGKILL):
        if process.poll() is None:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, stop)
                process.wait(GRACE_SECONDS)


def _exit_cause(code: int) -> str:
    return f"exit code {code}" + (": killed, most often for lack of memory" if code in (137, -9) else "")


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min" + (f" {rest} s" if rest else "") if minutes else f"{rest} s"
