"""A place that builds images, where it cannot be told which."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from imagegen import codes
from imagegen.check.model import Build
from imagegen.findings import Code, Finding, Kind


@dataclass(frozen=True)
class Unread:
    file: str
    line: int | None
    reason: str
    fix: str | None = None
    code: Code = codes.UNREAD_BUILD
    id: str = field(default="", compare=False)
    """With `values` and `platform`, the cell that `check --workflow` shows in its place."""
    values: Mapping[str, Any] = field(default_factory=dict, compare=False)
    platform: str = field(default="linux/amd64", compare=False)
    dockerfiles: tuple[str, ...] = field(default=(), compare=False)
    """Those that it is known to build, which are therefore not checked with their defaults."""

    @property
    def source(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    @property
    def finding(self) -> Finding:
        return Finding(Kind.UNKNOWN, self.code, self.reason, self.file, self.line, self.fix)

    def as_build(self) -> Build:
        """A cell with no Dockerfile to check. It builds nothing, and its finding gives the verdict."""
        return Build(
            self.id or self.file,
            "FROM scratch\n",
            self.file,
            self.platform,
            self.values,
            findings=(self.finding,),
            source=self.source,
        )
