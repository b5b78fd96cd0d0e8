"""From what a matrix asks for to a stack's release, and to the row that describes it."""

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.table.facts import Facts
from imagegen.table.model import Release, Stack
from imagegen.table.rules import Refusal
from imagegen.table.table import Table
from imagegen.table.versions import (
    dotted,
    in_full,
    is_range,
    minor_of,
    nearest_first,
    newest_of_each_minor,
    numbers,
    satisfies,
)

LATEST = "latest"
UPDATE_HINT = "`imagegen table update` learns what was published since"


def pick_releases(table: Table, stack: Stack, asked: str, on_vendor: bool) -> tuple[list[str], list[str]]:
    """The releases that an axis value stands for, and the newer ones that were passed over."""
    rows = table.versions(stack)
    matching = [version for version in rows if asked == LATEST or satisfies(version, asked)]
    if not matching:
        return [_beyond_the_table(table, stack, asked)], []

    def standing(version: str) -> tuple[bool, bool]:
        usable = [row for row in rows[version] if set(row.images) - set(row.gone) or not on_vendor]
        return bool(usable), any(row.complete for row in usable)

    best = max(map(standing, matching))
    picked = newest_of_each_minor(version for version in matching if standing(version) == best)
    picked = picked if is_range(asked) else picked[-1:]
    newest = {minor_of(version): numbers(version) for version in picked}
    passed = [
        v
        for v in matching
        if numbers(v) > newest.get(minor_of(v), () if is_range(asked) else numbers(picked[0]))
    ]
    return picked, passed


def _is_firm(stack: Stack, row: Release) -> bool:
    """Whether the row says enough to install the release on plain Ubuntu."""
    return row.complete or (row.evidence != "weak" and not stack.learn)


def _beyond_the_table(table: Table, stack: Stack, asked: str) -> str:
    """A release without rows, for a live check to decide."""
    rows, wanted = table.versions(stack), numbers(asked)
    near = nearest_first(asked.lstrip("<>=! "), rows)[:1]
    hint = f"; did you mean {near[0]}?" if near else "."
    if wanted and len(wanted) <= 3:
        released = [version for version in table.on_pypi(stack.pypi) if satisfies(version, asked)]
        previous = rows.get(dotted((*wanted[:2], wanted[-1] - 1)), []) if len(wanted) == 3 else []
        is_next = all(wanted > numbers(v) for v in rows) or (
            previous and not any(r.complete for r in previous)
        )
        source = None if is_next else table.pypi_rules_out(stack.pypi, asked)
        if source:
            cause = (
                f"the table has no {stack.title} {asked}{hint} There is no such release (source: {source})"
            )
            raise Refusal(cause, stack.name)
        if released or is_next or len(wanted) == 3:
            return in_full(max(released, key=numbers, default=asked))
    advice = f"An exact version goes to the live check, and {UPDATE_HINT}"
    raise Refusal(f"the table has no {stack.title} {asked}{hint} {advice}", stack.name)


def releases_like(table: Table, stack: Stack, version: str) -> list[list[Release]]:
    """The rows of each release, the nearest first: a guide to one in a gap, but none to a newer one."""
    rows = table.versions(stack)
    if version in rows or all(numbers(version) > numbers(other) for other in rows):
        return [rows.get(version, [])]
    return [rows[other] for other in nearest_first(version, rows)]


def find_row(table: Table, stack: Stack, version: str, ubuntu: str, arch: str) -> Release | None:
    """None where the table cannot tell whether the release is there for this Ubuntu."""
    if arch not in stack.architectures:
        raise Refusal(f"{stack.title} is for {' and '.join(stack.architectures)} only, not {arch}", "arch")
    if row := table.releases.get((stack.name, version, ubuntu, arch)):
        return row
    rows = table.versions(stack).get(version, [])
    if not (firm := [row for row in rows if _is_firm(stack, row)]):
        if ubuntu in table.ubuntu or numbers(ubuntu) > max(map(numbers, table.ubuntu)):
            return None
        near = nearest_first(ubuntu, table.ubuntu)[0]
        raise Refusal(f"the table has no Ubuntu {ubuntu}; did you mean {near}?", "ubuntu")
    name, source = f"{stack.title} {version}", f"(source: {firm[0].source})"
    if any(row.ubuntu == ubuntu for row in rows):
        raise Refusal(
            f"{stack.vendor} has no {name} for {arch} on Ubuntu {ubuntu} {source}", "arch", "ubuntu"
        )
    others = ", ".join(dict.fromkeys(row.ubuntu for row in rows))
    raise Refusal(
        f"{stack.vendor} has no {name} for Ubuntu {ubuntu}, only for {others} {source}", "ubuntu", stack.name
    )


def why_gone(stack: Stack, version: str, row: Release | None, variant: str) -> str | None:
    """The source by which the image has been deleted from its registry."""
    if row is None:
        return stack.withdrawn.get(version)
    return row.source if variant in row.gone else None


def require_image(stack: Stack, row: Release | None, facts: Facts, reference: str) -> None:
    variant = facts["variant"]
    if source := why_gone(stack, facts["version"], row, variant):
        cause = f"{reference} is gone from its registry ({source}); `base: ubuntu` does not need it"
        raise Refusal(cause, stack.name)
    if row and row.complete and variant not in row.images:
        raise Refusal(
            f"{stack.vendor} does not publish {reference} (source: {row.source})", stack.name, "flavor"
        )


def doubts(
    table: Table, stack: Stack, version: str, ubuntu: str, row: Release | None, on_vendor: bool
) -> list[Finding]:
    if row and (row.complete or (not on_vendor and _is_firm(stack, row))):
        return []
    knowledge = f"has only part of the facts ({row.source}) on" if row else "does not have"
    if version not in table.versions(stack) and any(satisfies(v, version) for v in table.on_pypi(stack.pypi)):
        knowledge = "has only a wheel, and no image or .deb, of"
    message = f"the table {knowledge} {stack.title} {version} for Ubuntu {ubuntu}, so a live check decides"
    return [Finding(Kind.NOTE, codes.BEYOND_TABLE, message, fix=UPDATE_HINT)]
