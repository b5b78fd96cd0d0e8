"""The two ways in which a pip or uv command ends early."""

from imagegen.findings import Code, Finding, Kind, Repair
from imagegen.machine.values import Place


class Refused(Exception):
    """The real command would fail."""

    def __init__(
        self,
        code: Code,
        message: str,
        place: Place | None = None,
        fix: str | None = None,
        repairs: tuple[Repair, ...] = (),
    ) -> None:
        super().__init__(message)
        file, line = place or ("", None)
        self.finding = Finding(Kind.ERROR, code, message, file, line, fix, repairs)


class Undecided(Exception):
    """What the real command would do cannot be told."""

    def __init__(self, reason: str, fix: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fix = fix
