"""Puts the same commands to the model and to real apt, and counts how they agree."""

import hashlib
import json
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path
from random import Random

from tests.managers.apt.differential.commands import Commands
from tests.managers.apt.differential.real import Apt, RealSystem
from tests.managers.apt.differential.scenario import Answer, Scenario


@dataclass(frozen=True)
class Trial:
    name: str
    scenario: Scenario
    argv: list[str]
    stdin: str | None
    apt_version: str
    real: Answer

    @cached_property
    def model(self) -> Answer:
        return self.scenario.predict(self.argv, self.stdin, self.apt_version)

    @property
    def result(self) -> str:
        if self.model.verdict == "unknown":
            return "unknown"
        if self.model.verdict != self.real.verdict:
            return f"wrong {self.model.verdict}"
        if self.real.verdict == "fail":
            return "both fail"
        return "same set" if self.model == self.real else "other set"

    def __str__(self) -> str:
        real, model = (
            {*a.installs.items(), *((key, "-") for key in a.removes)} for a in (self.real, self.model)
        )
        return (
            f"{self.result}: {self.name}: {' '.join(self.argv)} <<< {self.stdin!r}\n"
            f"  only apt: {sorted(real - model)[:8]} {self.real.said[-300:]!r}\n"
            f"  only the model: {sorted(model - real)[:8]} {self.model.said[:300]!r}"
        )


class Judge:
    """Keeps real apt's answers, so that a rerun costs only the model's side."""

    def __init__(self, apt: Apt, answers: Path | str = ":memory:") -> None:
        self._apt = apt
        self._answers = sqlite3.connect(answers, isolation_level=None, timeout=60)
        self._answers.executescript(
            "PRAGMA synchronous=OFF; CREATE TABLE IF NOT EXISTS answers (question PRIMARY KEY, answer)"
        )

    def trials(self, make: Callable[[Random], Scenario], seed: str, count: int, each: int) -> Iterator[Trial]:
        """`count` commands, `each` of them on one system."""
        for first in range(0, count, each):
            name = f"{seed}/{first // each}"
            scenario = make(Random(name))
            commands = Commands(scenario, Random(f"{name}/commands"))
            with self.asking(scenario) as ask:
                for _ in range(min(each, count - first)):
                    argv, stdin = commands.next()
                    argv[2:2] = self._apt.options
                    yield Trial(name, scenario, argv, stdin, self._apt.version, ask(argv, stdin))

    @contextmanager
    def asking(self, scenario: Scenario) -> Iterator[Callable[[list[str], str | None], Answer]]:
        """Real apt's files are written only if a question is new."""
        with tempfile.TemporaryDirectory() as folder:
            real = cache(lambda: RealSystem(self._apt, scenario, Path(folder)))

            def ask(argv: list[str], stdin: str | None) -> Answer:
                facts = repr((self._apt.version, scenario.digest, argv, stdin))
                question = hashlib.sha256(facts.encode()).digest()
                rows = self._answers.execute("SELECT answer FROM answers WHERE question = ?", [question])
                for (known,) in rows:
                    return Answer(**json.loads(known))
                answer = real().answer(argv, stdin)
                row = [question, json.dumps(asdict(answer))]
                self._answers.execute("INSERT OR REPLACE INTO answers VALUES (?, ?)", row)
                return answer

            yield ask


RESULTS = ("both fail", "same set", "other set", "unknown", "wrong ok", "wrong fail")


def table_row(label: str, counts: Counter[str]) -> str:
    return f"| {label} | {counts.total()} | " + " | ".join(str(counts[result]) for result in RESULTS) + " |"
