"""What an apt or dpkg command comes to."""

from dataclasses import dataclass

from imagegen.findings import Code, Kind, Verdict
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.status import DpkgState


@dataclass(frozen=True)
class Problem:
    kind: Kind
    code: Code
    lines: tuple[str, ...]
    """The chain of causes. Lines after the first carry their own indent."""
    index: int | None = None
    """The position in argv of the word at fault."""
    names: tuple[str, ...] = ()
    """The packages involved, from the one asked for down to the cause."""
    held: tuple[str, ...] = ()
    """The held ones among them. The last lines are their `held_line`s, one for each and in this order."""
    is_unlisted: bool = False
    """All that it says is that a partial list has no version of its one name."""

    @property
    def message(self) -> str:
        return "\n".join(self.lines)


def held_line(dpkg: DpkgState, key: str, conjunction: str = "but") -> str:
    current = dpkg.installed.get(key)
    return f"{conjunction} {key} is held at {current.version if current else 'not installed'}"


@dataclass(frozen=True, slots=True)
class Change:
    """A package that the command installs, upgrades or downgrades."""

    key: str
    package: Package
    source: PackageList | None
    """None for a local .deb."""
    previous: Package | None = None
    pinned: bool = False
    """Whether the command names it with a version."""


@dataclass(frozen=True)
class CommandResult:
    dpkg: DpkgState
    """The state afterwards. With an `unknown` verdict it is the best guess."""
    installed: tuple[Change, ...] = ()
    removed: tuple[Package, ...] = ()
    problems: tuple[Problem, ...] = ()
    """Each of kind ERROR or UNKNOWN."""
    warnings: tuple[Problem, ...] = ()

    @property
    def verdict(self) -> Verdict:
        if any(problem.kind is Kind.ERROR for problem in self.problems):
            return Verdict.FAIL
        return Verdict.UNKNOWN if self.problems else Verdict.OK
