"""The ways in which a server can fail to give what was asked for."""

import re

from imagegen import codes
from imagegen.findings import LIVE, Code, Evidence, Kind, SourceError

_USER_INFO = re.compile(r"(?<=://)([^/\s]*|[^/\s:\[]+:(?!\d+/)\S*?)@")
_QUERY = re.compile(r"(://[^\s?]*)\?[^\s'\"]+")


def redact(text: str) -> str:
    """The text without the passwords and query strings of its URLs, where tokens travel."""
    return _QUERY.sub(r"\1", _USER_INFO.sub("", text))


def in_units(size: int) -> str:
    if size < 2**20:
        return f"{size / 2**10:.0f} KiB"
    return f"{size / 2**20:.0f} MiB" if size < 2**30 else f"{size / 2**30:.1f} GiB"


OFFLINE_ADVICE = ", or pass --offline to use what is known"
"""Ends the message of Unreachable. A command that has no such option cuts it off."""
BROKEN = "the connection broke before the answer was whole"


class Absent(SourceError):
    """The server says that it has no such thing, so a build would not get it either."""

    def __init__(self, code: Code, message: str, evidence: Evidence = LIVE, fix: str | None = None) -> None:
        super().__init__(Kind.ERROR, code, redact(message), fix)
        self.evidence = evidence


class NotCached(SourceError):
    def __init__(self, subject: str) -> None:
        message = redact(f"{subject} is not in the cache")
        super().__init__(Kind.UNKNOWN, codes.NOT_CACHED, message, "run once without --offline")


class Unreachable(SourceError):
    def __init__(
        self, url: str, cause: str, status: int | None = None, timed_out: bool = False, fix: str | None = None
    ) -> None:
        advice = "try again with a longer --timeout" if timed_out else "try again"
        message = f"cannot read {redact(url)}: {redact(cause)}; {advice}{OFFLINE_ADVICE}"
        super().__init__(Kind.UNKNOWN, codes.UNREACHABLE, message, fix)
        self.cause = cause
        self.status = status


class Denied(SourceError):
    """A build may have credentials that the check has not."""

    def __init__(self, message: str, fix: str | None = None, evidence: Evidence = LIVE) -> None:
        super().__init__(Kind.UNKNOWN, codes.ACCESS_DENIED, redact(message), fix)
        self.evidence = evidence


class TooLarge(SourceError):
    def __init__(self, subject: str, limit: int | str, fix: str | None = None) -> None:
        amount = in_units(limit) if isinstance(limit, int) else limit
        super().__init__(
            Kind.UNKNOWN, codes.TOO_LARGE, redact(f"{subject} is over the limit of {amount}"), fix
        )


class BadAnswer(SourceError):
    """An answer that is not what it should be: a login page or a broken archive."""

    def __init__(self, message: str, fix: str | None = None) -> None:
        super().__init__(Kind.UNKNOWN, codes.BAD_ANSWER, redact(message), fix)


class Garbled(BadAnswer):
    """A body that does not match its hash or its format. It is asked for once more."""
