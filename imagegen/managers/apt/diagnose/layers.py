"""Telling which unknowns a large layer of the base image could settle."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.image.base import UNREAD
from imagegen.machine.machine import Machine
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.programs.doubts import READ_EVERY_LAYER
from imagegen.managers.apt.programs.view import AptView


def suggesting_deep(findings: list[Finding], bases: Iterable[Machine]) -> list[Finding]:
    undecided = [finding for finding in findings if finding.kind in (Kind.UNKNOWN, Kind.UNCHECKED)]
    clues = {clue for base in bases if _has_unread_layer(base) for clue in _clues(base)} if undecided else ()
    return [
        replace(finding, fix=READ_EVERY_LAYER)
        if finding in undecided and any(clue == finding.code or clue in finding.message for clue in clues)
        else finding
        for finding in findings
    ]


def _has_unread_layer(base: Machine) -> bool:
    history = base.system.base.history if base.system.base else ()
    return any(entry.layer and not entry.layer.contents for entry in history)


def _clues(base: Machine) -> Iterator[str]:
    """The words or the code of a finding about something that was in doubt before the first step."""
    yield UNREAD
    yield from (doubt.cause for doubt in base.doubts.latest.values())
    view = AptView(base)
    with suppress(AptError):
        if None in view.keys.values():
            yield codes.KEY_UNKNOWN
    yield from view.unreadable
