"""The ways in which a server can fail to give what was asked for."""

import re
from dataclasses import replace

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


BROKEN = "the connection broke before the answer was whole"


class Absent(SourceError):
    """The server says that it has no such thing, so a build would not get it either."""

    def __init__(self, code: Code, message: str, evidence: Evidence = LIVE, fix: str | None = None) -> None:
        super().__init__(Kind.ERROR, code, redact(message), fix)
        self.evidence = evidence


class NotCached(SourceError):
    def __init__(self, subject: str) -> None:
        message = f"{redact(subject)} is not in the cache"
        super().__init__(Kind.UNKNOWN, codes.NOT_CACHED, message, "run once without --offline")
        self.finding = replace(self.finding, uncached=redact(subject))


class Unreachable(SourceError):
    def __init__(
        self, url: str, cause: str, status: int | None = None, timed_out: bool = False, fix: str | None = None
    ) -> None:
        advice = "try again with a longer --timeout" if timed_out else "try again"
        brief = f"cannot read {redact(url)}: {redact(cause)}; {advice}"
        message = f"{brief}, or pass --offline to use what is known"
        super().__init__(Kind.UNKNOWN, codes.UNREACHABLE, message, fix)
        self.brief = brief
        self.cause = cause
        self.status = status


class Untrusted(Unreachable):
    """The server's certificate."""

    def __init__(self, url: str, cause: str) -> None:
        super().__init__(url, f"{cause} (name your CA bundle in SSL_CERT_FILE)")


class LinkLocal(SourceError):
    def __init__(self, host: str) -> None:
        message = f"{host} is at a link-local address, which is never asked"
        super().__init__(Kind.UNKNOWN, codes.UNREACHABLE, message, "name another server for it with --mirror")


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

    def __init__(self, message: str) -> None:
        super().__init__(Kind.UNKNOWN, codes.BAD_ANSWER, redact(message))


class Garbled(BadAnswer):
    """A body that does not match its hash or its format. It is asked for once more."""
