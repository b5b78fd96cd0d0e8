"""A change to an apt command, and how to say it."""

import re
import shlex
from dataclasses import dataclass
from enum import IntEnum

from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.diagnose.missing import listed
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.preferences import Pin


class Cost(IntEnum):
    """What a fix gives up of the command and of the image."""

    NONE = 0
    ALIAS = 1
    """It asks for the same thing by another name."""
    SAFEGUARD = 2
    """It gets what was asked for, by lifting a hold or another of apt's guards."""
    WORD = 3
    """It changes a name or a version."""
    PACKAGE = 4


@dataclass(frozen=True)
class Fix:
    argv: tuple[str, ...]
    cost: Cost = Cost.NONE
    install: tuple[str, ...] = ()
    """The words to name in the advice."""
    chosen: tuple[str, ...] = ()
    """Those of them that the user did not write."""
    flags: tuple[str, ...] = ()
    drop: tuple[Package, ...] = ()
    """The packages to leave out, each as the image has it already."""
    unhold: tuple[str, ...] = ()
    """Holds to lift first."""
    pin: Pin | None = None
    """A pin to write first."""
    removes: tuple[str, ...] = ()
    """The packages that the image loses by it."""
    updates: bool = False
    """`apt-get update` is to run first."""

    @property
    def is_safe(self) -> bool:
        return self.cost is Cost.NONE and not self.removes

    @property
    def only_answers(self) -> bool:
        """It lets apt do what it was about to do, and chooses nothing."""
        return self.cost is Cost.NONE and not self.install

    def then(self, other: "Fix") -> "Fix":
        return Fix(
            other.argv,
            max(self.cost, other.cost),
            tuple(word for word in dict.fromkeys(self.install + other.install) if word in other.argv),
            self.chosen + other.chosen,
            self.flags + other.flags,
            self.drop + other.drop,
            self.unhold + other.unhold,
            other.pin or self.pin,
        )

    @property
    def commands_before(self) -> list[str]:
        commands = ["apt-get update"] if self.updates else []
        if self.unhold:
            commands.append(f"apt-mark unhold {' '.join(self.unhold)}")
        if pin := self.pin:
            stanza = f"Package: *\\nPin: {pin.kind} {pin.value}\\nPin-Priority: {pin.priority}\\n"
            commands.append(f"printf {shlex.quote(stanza)} > /etc/apt/preferences.d/vendor")
        return commands

    @property
    def clauses(self) -> list[str]:
        before, flags = " && ".join(self.commands_before), " ".join(self.flags)
        clauses = (
            [f"pin that repository first: {before}" if self.pin else f"run `{before}` first"]
            if before
            else []
        )
        if self.install:
            clauses.append(
                f"install {' '.join(map(quoted, self.install))}" + (f" with {flags}" if flags else "")
            )
        elif flags:
            clauses.append(f"add {flags}")
        if self.drop:
            names = ", ".join(package.name for package in self.drop)
            clauses.append(f"drop {names}, as the image has {', '.join(map(str, self.drop))}")
        return clauses

    @property
    def text(self) -> str:
        return ", and ".join(self.clauses) + (
            f" (which removes {listed(self.removes)})" if self.removes else ""
        )


def verb_position(command: Command) -> int:
    """That of the program, for a verb that is spelled in another way or that follows `--`."""
    words = command.argv[: command.argv.index("--")] if "--" in command.argv else command.argv
    return words.index(command.verb) if command.verb in words else 0


def name_in(word: str) -> str:
    return re.split("[=/]", word)[0]


def quoted(word: str) -> str:
    return word if re.fullmatch(r"[\w-][\w.+:=~-]*", word) else shlex.quote(word)
