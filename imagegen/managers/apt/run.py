"""The record that an apt or dpkg command leaves in a route's log."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from imagegen.findings import Finding, Verdict
from imagegen.machine.machine import Machine
from imagegen.machine.values import Place
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.result import CommandResult
from imagegen.managers.apt.formats.package import Package


@dataclass(frozen=True, eq=False)
class AptRun:
    """An `update`, or an apt or dpkg command that changes packages, and what came of it."""

    place: Place
    argv: tuple[str, ...]
    machine: Machine
    """As it was before the command."""
    system: AptSystem
    outcome: CommandResult
    command: Command | None = None
    """None for dpkg."""
    answer: str | None = None
    local_debs: Mapping[str, Package] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    """apt's sources, preferences, settings and keys."""
    doubt: Finding | None = None
    """Why the outcome may not be the real one."""
    stale_sources: tuple[str, ...] = ()
    """The sources of which no `apt-get update` left a list."""
    has_unknown_words: bool = False
    """The command has more words than `argv`, which cannot be known."""

    @property
    def fails(self) -> bool:
        return self.outcome.verdict is Verdict.FAIL and self.doubt is None
