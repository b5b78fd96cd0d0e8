"""One use of an action that is not composite."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass

from imagegen.inputs.workflows.expressions import evaluate
from imagegen.inputs.workflows.runner.builder import Builder
from imagegen.inputs.workflows.runner.machine import Runner
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.values import Partial, as_text

Outputs = Mapping[str, str] | Partial


@dataclass(frozen=True)
class Call:
    uses: str
    name: str
    """Of its outputs, such as `steps.meta.outputs`."""
    inputs: Mapping[str, str]
    """By their names in lower case."""
    scope: Scope
    runner: Runner
    builder: Builder

    @property
    def action(self) -> str:
        return self.uses.partition("@")[0].lower()

    @property
    def unknown_outputs(self) -> Partial:
        return Partial(self.name)

    def text(self, *names: str) -> str:
        """The first of these inputs that is given."""
        return next(filter(None, map(self.inputs.get, names)), "")

    def lines(self, *names: str) -> list[str]:
        return [line for line in map(str.strip, self.text(*names).split("\n")) if line]

    def entries(self, *names: str) -> list[str]:
        """Docker's actions read a list as CSV, so quotes around a whole entry go and all others stay."""
        try:
            rows = list(csv.reader(io.StringIO(self.text(*names), newline="")))
        except csv.Error as error:
            raise self.builder.step.error(f"`{names[0]}` cannot be read: {error}") from error
        return [entry for row in rows if (entry := ",".join(row).strip()) and entry[0] != "#"]

    def items(self, *names: str) -> list[str]:
        """A list of words, parted by commas or blanks."""
        return re.findall(r"[^\s,]+", "\n".join(self.entries(*names)))

    def github(self, key: str) -> str:
        return as_text(evaluate(f"github.{key}", self.scope.contexts))
