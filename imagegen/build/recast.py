"""Changing how findings count, once real apt or a real build has had its say."""

from dataclasses import replace

from imagegen.check.model import CellResult
from imagegen.findings import Kind


def recast(result: CellResult, old: Kind, new: Kind, code: str | None = None) -> CellResult:
    """With the findings of one kind, and of `code` if it is given, as another kind."""
    findings = (
        replace(finding, kind=new) if finding.kind is old and code in (None, finding.code) else finding
        for finding in result.findings
    )
    return replace(result, findings=tuple(findings))
