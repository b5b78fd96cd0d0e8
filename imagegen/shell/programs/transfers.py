"""curl and wget."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from urllib.parse import unquote

from imagegen import codes
from imagegen.findings import Finding, Kind, Repair
from imagegen.machine.values import PRESUMED, Origin, Status, derived_from, is_known, to_text, unknown
from imagegen.net.failures import redact
from imagegen.net.hosts import is_builds_own
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import downloads
from imagegen.shell.programs.arguments import Arguments, known_input
from imagegen.shell.programs.files import make_directory
from imagegen.shell.signals import Unmodelled
from imagegen.shell.state import Descriptor

_ERROR_PAGE = "<html>Not Found</html>\n"
_SETTINGS = (".netrc", ".curlrc", ".wgetrc")
_CURL_OPTIONS = (
    "fail:f fail-with-body:f fail-early silent show-error location location-trusted remote-name:O "
    "remote-name-all remote-time insecure:k output=:o output-dir= create-dirs url= retry= retry-delay= "
    "retry-max-time= retry-all-errors retry-connrefused connect-timeout= max-time= max-redirs= proto= "
    "proto-redir= tlsv1 tlsv1.2 tlsv1.3 http1.1 http2 ipv4 ipv6 progress-bar no-progress-meter compressed "
    "verbose globoff:g continue-at= speed-limit= speed-time= limit-rate= user-agent=:A cacert=:k "
    "header=:H user=:u netrc:u netrc-optional:u netrc-file=:u oauth2-bearer=:u cookie=:u "
    "request=:X head:I write-out=:w remote-header-name:J no-buffer ssl-reqd ssl-no-revoke referer=:e "
    "noproxy= capath=:k keepalive-time= no-keepalive tcp-nodelay path-as-is"
)
_WGET_OPTIONS = (
    "quiet:q verbose continue:c no-verbose no-clobber timestamping:N no-check-certificate show-progress "
    "progress= tries= timeout= read-timeout= connect-timeout= dns-timeout= wait= waitretry= limit-rate= "
    "retry-connrefused retry-on-host-error retry-on-http-error= no-hsts https-only secure-protocol= "
    "inet4-only no-cache no-cookies max-redirect= user-agent=:U output-document=:O output-file=:o "
    "directory-prefix=:P header= user=:header password=:header http-user=:header http-password=:header "
    "input-file=:i spider content-disposition trust-server-names:content-disposition server-response "
    "no-use-server-timestamps no-proxy no-config no-netrc no-dns-cache no-http-keep-alive no-iri debug "
    "no-directories no-host-directories no-parent no-if-modified-since random-wait prefer-family= referer= "
    "report-speed= compression= auth-no-challenge unlink ca-certificate=:no-check-certificate "
    "ca-directory=:no-check-certificate load-cookies=:header"
)
_WGET_SHORT_FORMS = {
    "-nv": "--no-verbose",
    "-nc": "--no-clobber",
    "-nd": "--no-directories",
    "-nH": "--no-host-directories",
    "-np": "--no-parent",
}


@dataclass(frozen=True)
class _Client:
    name: str
    http_error: int
    """Its status for a 404. With 0 it saves the server's error page, and what reads that fails instead."""
    network_error: int
    has_credentials: bool
    verifies: bool


def _urls(words: Iterable[str]) -> list[str]:
    urls = [word if "://" in word or not is_known(word) else f"http://{word}" for word in words]
    if not urls:
        raise Unmodelled
    return urls


def _has_settings(shell: Shell) -> bool:
    """They may hold a password, without which a private file looks like a missing one."""
    home = shell.process.home
    return any((file := shell.find(f"{home}/{name}")) and file.kind == "file" for name in _SETTINGS)


def _lacks_certificates(shell: Shell, client: _Client, url: str) -> bool:
    return (
        client.verifies
        and shell.machine.has_package(client.name)
        and not any(re.search("SSL_CERT|CA_BUNDLE", name) for name in shell.process.exported)
        and downloads.lacks_certificates(shell)
        and downloads.uses_tls(shell, url)
    )


def _obstacle(shell: Shell, client: _Client, url: str) -> Finding | None:
    if shell.machine.system.replaying or not url.startswith(("http://", "https://")):
        return None
    shown = redact(to_text(url))
    if not shell.outside.has_network and not is_builds_own(url):
        message = f"{client.name} cannot get {shown}: this step has `--network=none`"
        return Finding(Kind.ERROR, codes.NO_NETWORK, message, unproven=Kind.UNCHECKED)
    if not _has_settings(shell) and _lacks_certificates(shell, client, url):
        message = f"{client.name} cannot get {shown}: https needs the package ca-certificates"
        fix, repairs = "install ca-certificates before this line", (Repair(packages=("ca-certificates",)),)
        return Finding(
            Kind.ERROR, codes.NO_CA_CERTIFICATES, message, fix=fix, repairs=repairs, unproven=Kind.UNCHECKED
        )
    return None


def _may_be_logins(headers: Sequence[str]) -> bool:
    return not all(header.lower().startswith(("accept", "user-agent", "cache-control")) for header in headers)


def _opened(shell: Shell, target: str) -> Descriptor:
    return shell.open_for_writing("/dev/stdout" if target == "-" else target)


def _save(shell: Shell, client: _Client, url: str, target: str) -> int:
    shell.doubt = f"whether {redact(to_text(url))} can be downloaded"
    if obstacle := _obstacle(shell, client, url):
        shell.report(obstacle)
        return client.network_error
    content: str | None
    status: int
    if client.has_credentials:
        content, status = derived_from(downloads.deferred(url)), PRESUMED
    else:
        content, status = downloads.saved(shell, url, target, may_be_private=_has_settings(shell))
    if content is None and client.http_error:
        return client.http_error
    shell.write_to(_opened(shell, target), _ERROR_PAGE if content is None else content)
    return 0 if content is None else status


def _curl(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "fsSLORNIJkvq#46go:m:A:H:u:C:X:w:e:", _CURL_OPTIONS)
    urls = _urls([*arguments.operands, *arguments.all("url")])
    if "g" not in arguments and any(re.search(r"[{\[]", url) for url in urls):
        raise Unmodelled
    if arguments.get("X", "GET") != "GET":
        raise Unmodelled
    is_private = "u" in arguments or _may_be_logins(arguments.all("H"))
    client = _Client("curl", 22 if "f" in arguments else 0, 7, is_private, "k" not in arguments)
    outputs = [
        value if option == "o" else None for option, value in arguments.options if option in ("o", "O")
    ]
    outputs += [None if "remote-name-all" in arguments else "-"] * len(urls)
    status = 0
    for url, output in zip(urls, outputs, strict=False):
        target = posixpath.basename(re.split("[?#]", url)[0]) if output is None else output
        if not target:
            raise Unmodelled
        if target != "-" and (folder := arguments.get("output-dir")):
            target = f"{folder}/{target}"
        if "create-dirs" in arguments and target != "-":
            make_directory(shell, shell.path(posixpath.dirname(target) or "."), "`curl`")
        status = _save(shell, client, url, "/dev/null" if "I" in arguments else target)
        if "I" in arguments:
            shell.write_to(_opened(shell, target), unknown("the headers that curl shows"))
        if "J" in arguments:
            shell.doubt_files("`curl`", [posixpath.dirname(target) or "."], origin=Origin("download"))
    shell.write(unknown("what `curl -w` prints") * ("w" in arguments))
    return status


def _name_for_wget(shell: Shell, arguments: Arguments, url: str) -> str:
    address, mark, query = url.partition("#")[0].partition("://")[2].partition("?")
    name = posixpath.basename(address) if "/" in address else ""
    name = (
        unquote(name, "latin-1") + mark + query.replace("/", "%2F")
        if is_known(url)
        else posixpath.basename(url)
    )
    path = posixpath.join(arguments.get("P"), name or "index.html")
    if any(option in arguments for option in ("c", "N", "no-clobber")):
        return path
    names = (f"{path}.{number}" if number else path for number in count())
    return next(each for each in names if not ((file := shell.find(each)) and file.is_certain))


def _wget(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(
        [_WGET_SHORT_FORMS.get(word, word) for word in argv], "qcvdNS4O:o:P:t:T:U:w:i:", _WGET_OPTIONS
    )
    if "://" in arguments.get("i"):
        raise Unmodelled
    listed = known_input(shell, [arguments.get("i")]).split() if "i" in arguments else []
    urls = _urls([*arguments.operands, *listed])
    if len(urls) > 1 and "O" in arguments:
        raise Unmodelled
    client = _Client(
        "wget", 8, 4, _may_be_logins(arguments.all("header")), "no-check-certificate" not in arguments
    )
    if (log := arguments.get("o", "-")) != "-":
        text = "" if "q" in arguments else "--" + unknown("the log of wget, which `-o` asks for")
        shell.write_to(shell.open_for_writing(log), text)
    if "P" in arguments and "O" not in arguments:
        make_directory(shell, shell.path(arguments.get("P")), "`wget`")
    if (output := "/dev/null" if "spider" in arguments else arguments.get("O")) not in ("", "-"):
        shell.open_for_writing(output)
    statuses = [_save(shell, client, url, output or _name_for_wget(shell, arguments, url)) for url in urls]
    if "content-disposition" in arguments and not output:
        shell.doubt_files("`wget`", [arguments.get("P", ".")], origin=Origin("download"))
    return max(statuses) or (PRESUMED if any(status is PRESUMED for status in statuses) else 0)


PROGRAMS: dict[str, Program] = {"curl": _curl, "wget": _wget}
