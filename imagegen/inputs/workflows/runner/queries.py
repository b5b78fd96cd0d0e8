"""Asking the worker process, and carrying unknown values through what it computes."""

import atexit
import json
import os
import re
import selectors
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from imagegen.inputs.workflows.values import GAP, is_all_unknown
from imagegen.machine.values import why_unknown
from imagegen.shell.signals import Unmodelled

MAX_SECONDS = 10
# Of different length, case and punctuation, so that a program which looks into one gives two answers.
_STAND_INS = ("unknown{}x", "Zz-9.q_{}/Q")


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        atexit.register(self._stop)

    def ask(self, request: str) -> str:
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request.encode() + b"\n")
            process.stdin.flush()
            with selectors.DefaultSelector() as selector:
                selector.register(process.stdout, selectors.EVENT_READ)
                is_ready = selector.select(MAX_SECONDS)
            answer = process.stdout.readline() if is_ready else b""
        except OSError:
            answer = b""
        if not answer:
            self._stop()
        return answer.decode() or json.dumps({"error": f"it takes more than {MAX_SECONDS} s or 1 GiB"})

    def _start(self) -> "subprocess.Popen[bytes]":
        # Never the working folder, where a repository's own jq.py would be imported.
        libraries = [path for path in sys.path if path.endswith("-packages")]
        return subprocess.Popen(
            [sys.executable, "-I", str(Path(__file__).with_name("worker.py")), *libraries],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env={"HOME": os.devnull},  # Without one, libjq looks the home up, and reads its `.jq`.
        )

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()


_cached_answer = lru_cache(maxsize=4096)(_Worker().ask)


def ask(tool: str, **request: Any) -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(_cached_answer(json.dumps({"tool": tool, **request})))
    if "error" in answer:
        raise Unmodelled(f"the output of `{tool}`, which stops: {answer['error'][:200]}")
    return answer


class Outcome(NamedTuple):
    output: str
    status: int = 0
    written: Mapping[str, str] = {}


class StandIns:
    """Plain words in the place of marks."""

    def __init__(self, shape: str) -> None:
        self._shape = shape
        self.words: dict[str, str] = {}

    def put(self, text: str) -> str:
        return GAP.sub(lambda gap: self.words.setdefault(gap[0], self._shape.format(len(self.words))), text)

    def data(self, text: str) -> str:
        """A line that is all unknown may be any number of values."""
        if any(map(is_all_unknown, text.split("\n"))):
            raise Unmodelled(why_unknown(text))
        return self.put(text)

    def taken_back(self, text: str) -> str:
        for mark, word in self.words.items():
            text = text.replace(word, mark)
        return text


def despite_unknowns(run: Callable[[StandIns], Outcome], arguments: Iterable[str]) -> Outcome:
    """The outcome, if the program only passes its unknown values on.

    One that is among `arguments` and not in the output was probably compared with something.
    """
    outcomes = []
    for shape in _STAND_INS:
        stand_ins = StandIns(shape)
        try:
            output, status, written = run(stand_ins)
        except Unmodelled:
            if not stand_ins.words:
                raise
            raise Unmodelled(why_unknown(*stand_ins.words)) from None
        restored = {name: stand_ins.taken_back(text) for name, text in written.items()}
        outcomes.append(Outcome(stand_ins.taken_back(output), status, restored))
        if not stand_ins.words:
            return outcomes[0]
    everything = "".join([outcomes[0].output, *outcomes[0].written.values()])
    if outcomes[0] != outcomes[1] or any(mark not in everything for mark in GAP.findall("".join(arguments))):
        raise Unmodelled(why_unknown(*stand_ins.words))
    return outcomes[0]


def named_variables(environment: Mapping[str, str], program: str) -> dict[str, str]:
    """Those that the program names, so that an unknown one which it never reads spoils nothing."""
    if re.search(r"\bnow\b(?!\")", program):
        raise Unmodelled("the time of the run")
    words = set(re.findall(r"\w+", program)) if re.search(r"env|ENV", program) else set()
    return {name: environment[name] for name in sorted(words & environment.keys())}
