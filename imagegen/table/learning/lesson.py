"""What one run of `table update` works with, and what it has learned so far."""

from dataclasses import dataclass, field, replace

from imagegen.net.failures import redact
from imagegen.net.network import Network
from imagegen.table.model import Build, Complete, OnPypi, Release, Wheel
from imagegen.table.table import Table
from imagegen.table.versions import numbers


@dataclass
class Lesson:
    """The rows are those that are new or have changed. The table keeps what it had on all that is unread."""

    before: Table
    network: Network
    today: str
    releases: list[Release] = field(default_factory=list)
    builds: list[Build] = field(default_factory=list)
    wheels: list[Wheel] = field(default_factory=list)
    pypi: list[OnPypi] = field(default_factory=list)
    complete: list[Complete] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What could not be read of a stack's images and their apt indexes."""
    remarks: list[str] = field(default_factory=list)
    """The same for the other sources. They leave the exit code alone: a firewall may well bar them."""

    @property
    def table(self) -> Table:
        """With the releases that were learned, which say where else to look."""
        return replace(
            self.before,
            releases={**self.before.releases, **{row[:4]: row for row in self.releases}},
            pypi={**self.before.pypi, **{row[:2]: row for row in self.pypi}},
        )

    def index_source(self, url: str) -> str:
        return f"index of {redact(self.network.mirrors.url(url))} on {self.today}"

    def mark_complete(self, row: Complete) -> None:
        known = self.before.complete.get(row[:2])
        if not known or numbers(known.through) < numbers(row.through):
            self.complete.append(row)
