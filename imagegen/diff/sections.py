"""A difference in few words: what many builds share is said once, and the bulk of a base is folded."""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from imagegen.check.model import CellResult
from imagegen.diff.changes import Aspect, Change, Difference, tags_of, verdict_with_cause
from imagegen.findings import Verdict
from imagegen.report.escape import counted, some
from imagegen.report.names import CellNames, labels_of

MAX_ROWS = 10
_GPU_STACK = re.compile(
    r"(?:lib)?(?:nccl2?|cudnn\d*(?:-cuda-\d+)?|rccl|miopen-hip|nvinfer\d*)|tensorrt|cuda-cudart-[\d-]+|rocm-core"
    r"|torch|triton|nvidia-(?:nccl|cudnn)-cu\d+"
)


class Row(NamedTuple):
    aspect: str
    text: str


class Section(NamedTuple):
    title: str
    rows: list[Row]
    folded: list[Row]
    """What one of the rows stands for."""


def headline(difference: Difference) -> str:
    counts = {
        "changed": len(difference.changed),
        "added": len(difference.added),
        "removed": len(difference.removed),
        "unchanged": len(difference.pairs) - len(difference.changed),
    }
    told = ", ".join(f"{count} {word}" for word, count in counts.items() if count) or "none"
    return f"Builds since {difference.ref} ({difference.commit[:7]}): {told}"


def sections_of(difference: Difference) -> list[Section]:
    sections = [*_listed("added", difference.added), *_listed("removed", difference.removed)]
    pairs = difference.changed
    examples: dict[Hashable, dict[Change, None]] = {}
    holders: dict[Hashable, dict[int, None]] = {}
    for position, pair in enumerate(pairs):
        for change in filter(_is_telling, pair.changes):
            examples.setdefault(_likeness(change), {})[change] = None
            holders.setdefault(_likeness(change), {})[position] = None
    shared: dict[tuple[int, ...], list[list[Change]]] = {}
    for likeness, members in holders.items():
        shared.setdefault(tuple(members), []).append(list(examples[likeness]))
    names = CellNames({position: labels_of(pair.new.build) for position, pair in enumerate(pairs)})

    def urgency(members: tuple[int, ...]) -> tuple[bool, int]:
        return all(alike[0].aspect is not Aspect.VERDICT for alike in shared[members]), -len(members)

    for positions in sorted(shared, key=urgency):
        title = f"{counted(len(positions), 'build')}: {names.name(positions)}"
        if len(positions) == len(pairs):
            title = f"all {len(pairs)} changed builds" if len(pairs) > 1 else pairs[0].new.build.id
        sections.append(_section(title, shared[positions]))
    bulk = sorted({change for pair in pairs for change in pair.changes if not _is_telling(change)}, key=repr)
    if names_moved := list(dict.fromkeys(change.name for change in bulk)):
        title = f"{counted(len(names_moved), 'other package')} of the base images"
        sections.append(Section(title, [Row(Aspect.APT, some(names_moved))], [_row([each]) for each in bulk]))
    return sections


def _is_telling(change: Change) -> bool:
    return change.is_asked_for or bool(_GPU_STACK.fullmatch(change.name))


def _listed(word: str, results: Sequence[CellResult]) -> Iterator[Section]:
    rows = [
        Row(verdict_with_cause(each), "  ".join([each.build.id, *tags_of(each.build)[:1]]))
        for each in sorted(results, key=lambda each: each.verdict is Verdict.OK)
    ]
    if rows:
        yield Section(f"{counted(len(rows), 'build')} {word}", *_shortened(rows))


def _shortened(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows to show, and those that the last of them stands for."""
    if len(rows) <= MAX_ROWS + 1:
        return rows, []
    return [*rows[:MAX_ROWS], Row("", f"and {len(rows) - MAX_ROWS} more")], rows[MAX_ROWS:]


def _likeness(change: Change) -> Hashable:
    """Names of images change alike if the same parts of them do."""
    if change.aspect not in (Aspect.BASE, Aspect.TAG, Aspect.ARGUMENT) or not (change.old and change.new):
        return change
    old, new = (re.split(r"[-_:/@]", name) for name in (change.old, change.new))
    return (
        change.aspect,
        change.name,
        *(tuple(p for p in a if p not in b) for a, b in ((old, new), (new, old))),
    )


def _section(title: str, changes: list[list[Change]]) -> Section:
    section = Section(title, [], [])
    changes = sorted(changes, key=lambda alike: not _GPU_STACK.fullmatch(alike[0].name))
    for aspect in Aspect:
        rows, folded = _shortened([_row(alike) for alike in changes if alike[0].aspect is aspect])
        section.rows.extend(rows)
        section.folded.extend(folded)
    return section


def _row(alike: list[Change]) -> Row:
    aspect, name, old, new, old_name, _ = alike[0]
    if aspect is Aspect.STEPS:
        return Row(aspect, f"changed in {name}, with the same bases, tags and packages")
    if old is None or new is None:
        words = ["+", name, new] if old is None else ["-", name, old]
    else:
        words = [old_name or name, old or "?" * bool(new), "→", old_name and name, new or "?" * bool(old)]
    others = f"(and {len(alike) - 1} alike)" if len(alike) > 1 else ""
    return Row(aspect, " ".join(filter(None, [*words, others])))
