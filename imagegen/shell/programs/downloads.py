"""curl and wget. Only what apt will read is fetched: keys, source lists, pin files and small packages."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from imagegen import codes
from imagegen.findings import Evidence, Finding, Kind, SourceError
from imagegen.image.base import Entry
from imagegen.machine.machine import Machine
from imagegen.machine.values import (
    PRESUMED,
    Status,
    derived_from,
    first_unknown,
    from_bytes,
    is_known,
    to_text,
    unknown,
)
from imagegen.net.failures import redact
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments
from imagegen.shell.signals import Unmodelled

_HTTP_ERROR = 22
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
    return (
        unknown(f"the download of {redact(to_text(url))}", to_text(url))
        if is_known(url)
        else derived_from(url)
    )


def fetched(shell: Shell, content: str) -> str:
    """The content, fetched now if it is a deferred download."""
    what = first_unknown(content)
    result = fetch(shell, what.url) if what and what.url and len(content) == 1 else None
    return from_bytes(result) if isinstance(result, bytes) else content


def fetched_if_small(shell: Shell, content: str, max_bytes: int) -> str:
    what = first_unknown(content)
    if not (what and what.url and len(content) == 1 and Downloads in shell.outside.services):
        return content
    data = shell.service(Downloads).download_small(what.url, max_bytes)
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


def _save(shell: Shell, url: str, target: str, fails_on_error: bool, authenticated: bool) -> Status:
    if authenticated:
        content: str | None = derived_from(deferred(url))
    else:
        content = (
            content_of(shell, url) if is_for_apt(url, shell.path(target), shell.machine) else deferred(url)
        )
    # Without --fail, curl saves the error page, and what reads it fails instead.
    error_page = "" if fails_on_error else "<html>Not Found</html>\n"
    output = shell.open_for_writing("/dev/stdout" if target == "-" else target)
    shell.write_to(output, error_page if content is None else content)
    shell.doubt = f"whether {redact(to_text(url))} can be downloaded"
    if content is None:
        return _HTTP_ERROR if fails_on_error else 0
    return 0 if is_known(content) else PRESUMED


def _only_url(arguments: Arguments) -> str:
    urls = [*arguments.operands, *arguments.all("url")]
    if len(urls) != 1:
        raise Unmodelled
    return urls[0] if "://" in urls[0] or not is_known(urls[0]) else "http://" + urls[0]


def _curl(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(
        argv,
        "fsSLOkvq#46go:m:A:H:u:C:",
        "fail:f fail-with-body:f silent show-error location remote-name:O insecure "
        "output=:o output-dir= url= "
        "retry= retry-delay= retry-max-time= retry-all-errors retry-connrefused connect-timeout= max-time= "
        "proto= tlsv1.2 tlsv1.3 progress-bar no-progress-meter compressed header=:H user=:u",
    )
    url = _only_url(arguments)
    target = posixpath.basename(url.partition("?")[0]) if "O" in arguments else arguments.get("o", "-")
    target = target if target == "-" else posixpath.join(arguments.get("output-dir"), target)
    return _save(shell, url, target, "f" in arguments, "H" in arguments or "u" in arguments)


def _wget(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(
        [word for word in argv if word not in ("-nv", "-nc")],
        "qcvN4O:P:t:T:",
        "quiet continue no-verbose no-check-certificate show-progress progress= tries= timeout= waitretry= "
        "retry-connrefused no-hsts https-only output-document=:O directory-prefix=:P header=",
    )
    url = _only_url(arguments)
    folder = shell.path(arguments.get("P", "."))
    if "P" in arguments and is_known(folder) and not shell.files.is_directory(folder):
        shell.files = shell.files.with_directory(folder, shell.new_directory())
    target = arguments.get("O") or posixpath.join(folder, posixpath.basename(url) or "index.html")
    return _save(shell, url, target, fails_on_error=True, authenticated="header" in arguments)


PROGRAMS: dict[str, Program] = {"curl": _curl, "wget": _wget}
