"""What a step downloads. Only what apt will read is fetched: of the rest, it is asked if it is there."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Protocol

from imagegen import codes
from imagegen.findings import Evidence, Finding, Kind, SourceError
from imagegen.image.base import Entry
from imagegen.machine.doubts import Topic
from imagegen.machine.files import File
from imagegen.machine.machine import Machine
from imagegen.machine.values import (
    PRESUMED,
    Origin,
    derived_from,
    first_unknown,
    from_bytes,
    is_known,
    origin_of,
    to_text,
    unknown,
    why_unknown,
)
from imagegen.net.failures import redact
from imagegen.net.hosts import is_builds_own
from imagegen.shell.interface import Shell

_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
_FOR_APT = re.compile(r"(\.(deb|pub|gpg|pgp|asc|key|list|sources|pin|pref)|/gpg|/gpgkey)$", re.IGNORECASE)


class Unpacked(Protocol):
    """A package that the table knows by its files, and not by its bytes."""

    @property
    def entries(self) -> Mapping[str, Entry]: ...


class Downloads(Protocol):
    def download(self, url: str) -> tuple[bytes | Unpacked, Evidence]:
        """Raises SourceError."""

    def download_small(self, url: str, max_bytes: int) -> bytes | None:
        """None if it is larger, or cannot be had."""

    def probe(self, url: str) -> Evidence:
        """Raises SourceError unless it is there."""

    def uses_tls(self, url: str) -> bool: ...


def fetch(shell: Shell, url: str) -> bytes | Unpacked | Finding:
    """The content, or why it is not to be had."""
    if Downloads not in shell.outside.services:
        return Finding(Kind.UNKNOWN, codes.NOT_CACHED, f"{redact(url)} is not downloaded here")
    shell.route.commit()
    try:
        content, evidence = shell.service(Downloads).download(url)
    except SourceError as error:
        return error.finding
    shell.rest_on(evidence)
    return content


def deferred(url: str) -> str:
    """An unknown value that can be fetched later, should apt come to read it."""
    if not is_known(url):
        return derived_from(url)
    return unknown(f"the download of {redact(to_text(url))}", to_text(url), Origin("download", to_text(url)))


def source_of(content: str) -> str:
    """The URL from which unknown content comes, or nothing."""
    return origin.name if (origin := origin_of(content)) and origin.kind == "download" else ""


def _deferred_url(content: str) -> str | None:
    return what.url if len(content) == 1 and (what := first_unknown(content)) else None


def fetched(shell: Shell, content: str) -> str:
    """The content, fetched now if it is a deferred download."""
    result = fetch(shell, url) if (url := _deferred_url(content)) else None
    return from_bytes(result) if isinstance(result, bytes) else content


def fetched_if_small(shell: Shell, content: str, max_bytes: int) -> str:
    if not ((url := _deferred_url(content)) and Downloads in shell.outside.services):
        return content
    data = shell.service(Downloads).download_small(url, max_bytes) if may_be_asked(url) else None
    return content if data is None else from_bytes(data)


def content_of(shell: Shell, url: str) -> str | None:
    """Fetched now. None, with the reason reported, where a build's download would fail."""
    result = fetch(shell, to_text(url)) if is_known(url) else None
    if isinstance(result, Finding) and result.kind is Kind.ERROR and not shell.machine.system.replaying:
        shell.report(replace(result, code=codes.DOWNLOAD_FAILED))
        return None
    return (
        from_bytes(result)
        if isinstance(result, bytes) and not result.startswith(b"!<arch>")
        else deferred(url)
    )


def is_for_apt(url: str, path: str, machine: Machine) -> bool:
    return bool(_FOR_APT.search(url)) or machine.guards(path)


def may_be_asked(url: str, is_for_apt: bool = False) -> bool:
    """A repository on this machine is read under any name, and so are its keys and packages."""
    return bool(re.match(r"https?://", url)) and (is_for_apt or not is_builds_own(url))


def saved(shell: Shell, url: str, target: str, may_be_private: bool = False) -> tuple[str | None, int]:
    """What a download to this file gives, and its status if it does. None, reported, where it fails."""
    if is_for_apt(url, shell.path(target), shell.machine):
        content = content_of(shell, url)
        return content, 0 if content is None or is_known(content) else PRESUMED
    found = None if may_be_private else _is_there(shell, url)
    return None if found is False else deferred(url), 0 if found else PRESUMED


def lacks_certificates(shell: Shell) -> bool:
    """Whether the image is proven to have no certificate authorities."""
    machine, bundle = shell.machine, shell.find(_CERTIFICATES)
    return (
        machine.system.whole
        and not machine.has_package("ca-certificates")
        and not machine.doubts.about(Topic.ALL_PACKAGES, Topic.MORE_PACKAGES, Topic.SOURCES)
        and (bundle is None or _only_packages_could_make(bundle))
    )


def _only_packages_could_make(file: File) -> bool:
    return file.kind == "unknown" and bool(file.doubts) and not any(doubt.changes for doubt in file.doubts)


def uses_tls(shell: Shell, url: str) -> bool:
    return Downloads in shell.outside.services and shell.service(Downloads).uses_tls(to_text(url))


def leave_unchecked(shell: Shell, finding: Finding) -> None:
    """Branches that report cannot be joined, and this is not worth a route of its own."""
    if not shell.route.on_trial and not shell.machine.system.replaying:
        shell.report(replace(finding, kind=Kind.UNCHECKED))


def _is_there(shell: Shell, url: str) -> bool | None:
    """Asks without downloading, and reports a URL that is 404. None if it cannot be told."""
    if shell.machine.system.replaying or Downloads not in shell.outside.services or is_builds_own(url):
        return None
    if not is_known(url):
        message = f"a download is not checked: its URL depends on {why_unknown(url)}"
        leave_unchecked(shell, Finding(Kind.UNCHECKED, codes.UNKNOWN_WORD, message))
        return None
    if not may_be_asked(url):
        return None
    try:
        shell.service(Downloads).probe(to_text(url))
    except SourceError as error:
        if error.finding.kind is not Kind.ERROR:
            leave_unchecked(shell, error.finding)
            return None
        shell.report(replace(error.finding, code=codes.DOWNLOAD_FAILED, unproven=Kind.UNCHECKED))
        return False
    return True
