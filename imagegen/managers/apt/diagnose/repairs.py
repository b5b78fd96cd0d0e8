"""From a fix of an apt command to the edits that make it in the user's file."""

from collections.abc import Callable, Iterator

from imagegen.findings import Edit, Repair
from imagegen.machine.values import Place
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.diagnose.fix import Fix, name_in, quoted, verb_position

Locate = Callable[[int], Place]
"""Where the word at a position of the command is written."""


def repair_of(fix: Fix, command: Command, at_fault: int | None, locate: Locate) -> Repair:
    return Repair(tuple(_edits(fix, command, at_fault, locate)), is_safe=fix.is_safe)


def _edits(fix: Fix, command: Command, at_fault: int | None, locate: Locate) -> Iterator[Edit]:
    written, verb = command.argv, verb_position(command)
    for first in fix.commands_before:
        yield Edit(*locate(verb), written[verb], first, "first")
    if fix.flags:
        yield Edit(*locate(verb), written[verb], " ".join(fix.flags), "after")
    added = [word for word in fix.argv if word not in written and word not in fix.flags]
    gone = [word for word in command.operands if word.text not in fix.argv]
    successors = {word: new for word in gone for new in added if name_in(new) == name_in(word.text)}
    added = [word for word in added if word not in successors.values()]
    dropped = {package.name for package in fix.drop}
    for word in gone:
        if word not in successors and added and name_in(word.text) not in dropped:
            successors[word] = added.pop(0)
        text = quoted(successors[word]) if word in successors else ""
        yield Edit(*locate(word.position), word.text, text)
    if added:
        kept = [word.position for word in command.operands if word not in gone or word in successors]
        at = at_fault if at_fault is not None and at_fault in kept else max(kept, default=verb)
        yield Edit(*locate(at), written[at], " ".join(map(quoted, added)), "after")
