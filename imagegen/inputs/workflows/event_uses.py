"""What a workflow asks about its event. Starts that it cannot tell apart are followed once."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from imagegen.inputs.workflows.events import PULL_REQUESTS, Start

_COMMENT = re.compile(r"(?m)^\s*#.*")
_COMPARISON = re.compile(r"(?i)\bgithub\.event_name\s*[=!]=\s*'(\w+)'")
_ANY_OTHER_USE = re.compile(
    r"(?i)\bevent_name\b|\bgithub\s*\[|\bgithub\.event\b(?!\.(?:repository|number|pull_request)\b)"
)


@dataclass
class EventUses:
    """Of the files and scripts that the runs so far have reached."""

    singled_out: set[str] = field(default_factory=set)
    """The events that are treated in a way of their own."""
    is_read: bool = False
    """The event's name or payload is used in a way that may tell any two apart."""

    def note(self, document: str) -> None:
        compared, is_read = _uses_in(document)
        self.singled_out |= compared
        self.is_read |= is_read

    def are_alike(self, one: Start, other: Start) -> bool:
        events = {one.event, other.event}
        return (
            one.ref == other.ref
            and not self.is_read
            and events.isdisjoint({*self.singled_out, *PULL_REQUESTS})
        )


@lru_cache(maxsize=256)
def _uses_in(document: str) -> tuple[frozenset[str], bool]:
    text = _COMMENT.sub("", document)
    compared = frozenset(map(str.lower, _COMPARISON.findall(text)))
    return compared, bool(_ANY_OTHER_USE.search(_COMPARISON.sub("", text)))
