"""What a step leaves in `$GITHUB_OUTPUT` and `$GITHUB_ENV`, or prints as a workflow command."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from imagegen.inputs.workflows.values import GAP, gaps
from imagegen.machine.values import unknown, why_unknown

_ENTRY = re.compile(r"(.*?)(=|<<)(.*)")
_ESCAPES = {"%0D": "\r", "%0A": "\n", "%25": "%"}
_SWITCHES = ("true", "false", "yes", "no", "0", "1")


@dataclass
class Entries:
    values: dict[str, str] = field(default_factory=dict)
    doubt: str = ""
    """Why there may be more."""


def read_entries(text: str, printed: str = "") -> Entries:
    """`printed` may hold `::set-output`, the old way to set the same."""
    entries = Entries()
    for name, value in re.findall(
        rf"(?m)(?:^|{GAP.pattern[1:-1]})\s*::set-output name=([^:\n]+)::(.*)", printed
    ):
        entries.values[name] = re.sub("%0D|%0A|%25", lambda escape: _ESCAPES[escape[0]], value)
    lines = iter(text.split("\n"))
    for line in lines:
        entry = _ENTRY.fullmatch(line)
        if gaps(entry[1] if entry else line):
            entries.doubt = why_unknown(line)
        if entry and entry[2] == "<<":
            body = []
            for each in lines:
                # A program with no model prints an unknown stretch, which ends its line.
                if each == entry[3] or (
                    each.endswith(entry[3]) and GAP.fullmatch(each.removesuffix(entry[3]))
                ):
                    body += [each.removesuffix(entry[3])] if each != entry[3] else []
                    break
                body.append(each)
            entries.values[GAP.split(entry[1])[-1]] = "\n".join(body)
        elif entry:
            entries.values[GAP.split(entry[1])[-1]] = entry[3]
    return entries


def joined_entries(routes: Sequence[Entries], reason: str) -> Entries:
    names = dict.fromkeys(name for entries in routes for name in entries.values)
    return Entries(
        {name: _one_of([entries.values.get(name) for entries in routes], name, reason) for name in names},
        next((entries.doubt for entries in routes if entries.doubt), ""),
    )


def _one_of(values: Sequence[str | None], name: str, reason: str) -> str:
    """One value for all routes. Of matrices it is the longest, as some run builds that one."""
    given = list(dict.fromkeys(value for value in values if value is not None))
    if len(given) == 1 and (None not in values or given[0].lower() not in _SWITCHES):
        return given[0]
    if (matrices := [value for value in given if _is_collection(value)]) and all(
        value in matrices or not GAP.sub("", value) for value in given
    ):
        longest = max(matrices, key=len)
        if not gaps(given) or (re.search(r"\[\s*[^\s\]]", longest) and not gaps(longest)):
            return longest
    return unknown(f"{name}, which depends on {reason}")


def _is_collection(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list)
    except (ValueError, RecursionError):
        return False
