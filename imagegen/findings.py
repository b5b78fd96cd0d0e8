"""What a check says: findings, verdicts, and the evidence under them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Verdict(StrEnum):
    OK = "ok"
    UNKNOWN = "unknown"
    FAIL = "fail"


class Kind(StrEnum):
    """How a finding bears on the verdict."""

    ERROR = "error"
    UNKNOWN = "unknown"
    WARNING = "warning"
    NOTE = "note"
    UNCHECKED = "unchecked"
    """A step that could not be decided, and that leaves the verdict alone."""


class Code(str):
    """The published name of a kind of finding. Each is defined once, under `imagegen.codes`."""

    usual_kind: Kind
    meaning: str
    settle: str
    """For one that is unknown, what would decide it."""

    def __new__(cls, name: str, usual_kind: Kind, meaning: str, settle: str = "") -> "Code":
        code = super().__new__(cls, name)
        code.usual_kind, code.meaning, code.settle = usual_kind, meaning, settle
        return code

    def __reduce__(self) -> tuple[type["Code"], tuple[str, Kind, str, str]]:
        return Code, (str(self), self.usual_kind, self.meaning, self.settle)


@dataclass(frozen=True, slots=True)
class Edit:
    """A change to one of the user's files. `imagegen.fix` finds the bytes that it stands for."""

    file: str
    line: int
    word: str
    """The word at fault, as its program receives it. The file may quote it, or spell it with variables."""
    text: str
    """What to write, quoted as that file needs it. To replace a word with nothing drops it."""
    action: Literal["replace", "before", "after", "first", "above", "below"] = "replace"
    """`first` adds a command before the word's own. `above` and `below` take no word: they add a line
    around the whole instruction at `line`."""


@dataclass(frozen=True, slots=True)
class Repair:
    """A fix in the form that `check --fix` can make."""

    edits: tuple[Edit, ...] = ()
    packages: tuple[str, ...] = ()
    """apt packages to install before the finding's line, wherever that is best done."""
    is_safe: bool = True
    """False if it changes a name or a version that the user wrote, lifts a hold or drops a package."""


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    code: Code
    message: str
    file: str = ""
    line: int | None = None
    fix: str | None = None
    repairs: tuple[Repair, ...] = ()
    """Ways to make the fix, the best first."""
    unproven: Kind = Kind.UNKNOWN
    """What an error becomes where it may not be reached. UNCHECKED leaves the verdict alone."""
    uncached: str = ""
    """The address or the image that the cache lacks, where that is the cause."""
    topic: str = ""
    """The name under which `--require` asks for this step to be decided."""

    @property
    def severity(self) -> str:
        """The published severities have no `unknown`; the cell's verdict carries that."""
        return Kind.WARNING.value if self.kind is Kind.UNKNOWN else self.kind.value


@dataclass(frozen=True, slots=True)
class Evidence:
    source: Literal["live", "cache", "table"] = "live"
    as_of: float | None = None
    """When a cache entry was read or the table was compiled, in seconds since the epoch."""


LIVE = Evidence()
_STRENGTH = {"table": 0, "cache": 1, "live": 2}


def weakest(evidence: Iterable[Evidence]) -> Evidence:
    return min(evidence, key=lambda item: (_STRENGTH[item.source], item.as_of or 0), default=LIVE)


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    kinds = {finding.kind for finding in findings}
    if Kind.ERROR in kinds:
        return Verdict.FAIL
    return Verdict.UNKNOWN if Kind.UNKNOWN in kinds else Verdict.OK


class SourceError(Exception):
    """A registry, repository or download that did not give what was asked for.

    `kind` is ERROR when a real build would fail for the same reason, and UNKNOWN when that cannot be told.
    """

    def __init__(self, kind: Kind, code: Code, message: str, fix: str | None = None) -> None:
        super().__init__(message)
        self.finding = Finding(kind, code, message, fix=fix)
        self.brief = message
        """For a command that has no --offline: the message without advice about that option."""
