"""Which releases go with some axis values, and why the others do not."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from imagegen.document import Node
from imagegen.errors import did_you_mean
from imagegen.findings import Finding, Kind, Verdict
from imagegen.table.asked import require_shape
from imagegen.table.model import AUTO, NONE, Release, Stack
from imagegen.table.nearest import nearest
from imagegen.table.recipe import resolve
from imagegen.table.releases import LATEST, pick_releases
from imagegen.table.rules import Refusal
from imagegen.table.table import Table
from imagegen.table.versions import minor_of, satisfies


@dataclass
class Answer:
    rows: list[Release] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    """For the minor releases that have no row left."""
    nearest: str | None = None
    in_doubt: bool = False
    """Whether some release is left out only because the table knows too little."""

    @property
    def verdict(self) -> Verdict:
        return Verdict.OK if self.rows else Verdict.UNKNOWN if self.in_doubt else Verdict.FAIL


class _Doubt(Refusal):
    """Nothing rules the combination out, and nothing vouches for it."""


def parse_question(table: Table, nodes: Iterable[Node]) -> dict[str, str]:
    asked = {}
    for node in nodes:
        if node.key not in table.axis_names:
            hint = did_you_mean(node.key, table.axis_names) or f"; the axes are {', '.join(table.titles)}"
            raise node.error(f"the table has no axis {node.key!r}{hint}")
        if node.key in asked:
            raise node.error(f"{node.key!r} is given twice; a range such as >=12.4,<13 names several")
        asked[node.key] = table.normalise(node.key, node.text())
        try:
            require_shape(table, node.key, asked[node.key])
        except ValueError as error:
            raise node.error(str(error)) from error
    # On this axis they mean "whichever works", which narrows nothing.
    return {key: value for key, value in asked.items() if key != "ubuntu" or value not in (AUTO, LATEST)}


def answer(table: Table, asked: Mapping[str, str]) -> Answer:
    """`asked` is normalised. A combination that the table has doubts about is no answer."""
    result = Answer()
    for stack in _stacks_in_question(table, asked):
        try:
            _add_stack(table, stack, asked, result)
        except Refusal as refusal:
            result.reasons.append(refusal.reason)
    return result


def _stacks_in_question(table: Table, asked: Mapping[str, str]) -> list[Stack]:
    """Those that are named, or else those whose libraries or rules the question is about."""
    stacks = list(table.stacks.values())
    judged = {key for rule in table.rules if asked.keys() & rule.require.keys() for key in rule.when}
    return (
        [stack for stack in stacks if stack.name in asked]
        or [stack for stack in stacks if stack.name in judged or asked.keys() & stack.libraries.keys()]
        or stacks
    )


def _add_stack(table: Table, stack: Stack, asked: Mapping[str, str], result: Answer) -> None:
    known, wanted = table.versions(stack), asked.get(stack.name, "*")
    versions = [version for version in known if wanted != LATEST and satisfies(version, wanted)]
    versions = versions or pick_releases(table, stack, wanted, on_vendor=True)[0]
    refused: dict[str, tuple[dict[str, str], Refusal]] = {}
    for version in versions:
        rows = known.get(version, [])
        here = [row for row in rows if all(asked.get(key, own) == own for key, own in _place(row).items())]
        candidates: Sequence[Release | None] = here or (None,)
        for row in candidates:
            values = {**asked, stack.name: version, **(_place(row) if row else {})}
            try:
                result.rows.append(_passing(table, stack, values, row))
            except Refusal as refusal:
                refused[minor_of(version)] = values, refusal
                result.in_doubt |= isinstance(refusal, _Doubt)
    passed = {minor_of(row.version) for row in result.rows if row.stack == stack.name}
    failures = [failure for minor, failure in refused.items() if minor not in passed]
    reasons = _grouped(stack, ((values[stack.name], cause.reason) for values, cause in failures))
    result.reasons += [reason for reason in reasons if reason not in result.reasons]
    if len(failures) == 1 and not passed:
        values, cause = failures[0]
        values = {key: value for key, value in values.items() if key in asked or key == stack.name}
        result.nearest = nearest(table, stack, values, cause, lambda other: _findings(table, stack, other))


def _grouped(stack: Stack, reasons: Iterable[tuple[str, str]]) -> list[str]:
    """Reasons that differ only in the release become one, which lists the releases."""
    groups: dict[tuple[str, str], list[str]] = {}
    for version, reason in reasons:
        names = (name for name in (version, minor_of(version)) if f"{stack.title} {name}" in reason)
        name = next(names, "")
        before, _, after = reason.partition(f"{stack.title} {name}") if name else (reason, "", "")
        groups.setdefault((before, after), []).append(name)
    return [
        f"{before}{stack.title} {' / '.join(names)}{after}" if names[0] else before
        for (before, after), names in groups.items()
    ]


def _place(row: Release) -> dict[str, str]:
    return {"ubuntu": row.ubuntu, "arch": row.arch}


def _findings(table: Table, stack: Stack, values: Mapping[str, str]) -> list[Finding]:
    return resolve(table, stack, values, on_vendor=False).findings


def _passing(table: Table, stack: Stack, values: Mapping[str, str], row: Release | None) -> Release:
    # A library that the question does not name is no reason against a release.
    recipe = resolve(table, stack, {**dict.fromkeys(stack.libraries, NONE), **values}, on_vendor=False)
    findings = recipe.findings
    if recipe.unlisted:
        raise _Doubt("; ".join(recipe.unlisted.values()))
    is_plain_listing = values.keys() <= {stack.name, "ubuntu", "arch"}
    if not is_plain_listing and (doubt := next((f for f in findings if f.kind is Kind.WARNING), None)):
        raise _Doubt(doubt.message)
    if row is None:
        raise _Doubt(findings[-1].message)
    return row
