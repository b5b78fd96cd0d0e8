"""All that one check has to say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from imagegen.check.model import CellResult, overall_verdict
from imagegen.check.unread import Unread
from imagegen.findings import Verdict


@dataclass
class Report:
    results: list[CellResult] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    dropped: list[tuple[Mapping[str, Any], str]] = field(default_factory=list)
    """The values of each combination that was left out, with the reason."""

    @property
    def verdict(self) -> Verdict:
        """Builds that were not read are not known to pass."""
        verdict = overall_verdict(self.results)
        return Verdict.UNKNOWN if verdict is Verdict.OK and self.unread else verdict
