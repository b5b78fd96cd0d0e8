"""apt's auth.conf: the logins of private repositories."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from imagegen.managers.apt.formats.paths import parts_in
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.net.mirrors import split_scheme


class Login(NamedTuple):
    machine: str
    user: str = ""
    password: str = ""

    def is_for(self, uri: str) -> bool:
        """A machine without a scheme is for https alone. One without a port or a path is for every port."""
        (scheme, address), (wanted_scheme, wanted) = split_scheme(uri), split_scheme(self.machine)
        (host, _, path), (wanted_host, _, wanted_path) = address.partition("/"), wanted.partition("/")
        is_same_host = wanted_host == host or wanted == host.rpartition(":")[0]
        return scheme == (wanted_scheme or "https") and is_same_host and f"{path}/".startswith(wanted_path)


def parse_logins(files: Mapping[str, str]) -> tuple[Login, ...]:
    """In the order in which apt tries them. The files are keyed by absolute path."""
    logins = []
    for path in ("/etc/apt/auth.conf", *parts_in(files, "/etc/apt/auth.conf.d", ("", "conf"))):
        entries: list[dict[str, str]] = []
        words = iter(files.get(path, "").split())
        for word in words:
            if word == "machine":
                entries.append({"machine": next(words, "")})
            elif word in ("login", "password") and entries:
                entries[-1]["user" if word == "login" else word] = next(words, "")
        logins += [Login(**entry) for entry in entries]
    return tuple(logins)


def logged_in(entry: SourceEntry, logins: Iterable[Login]) -> SourceEntry:
    """With the login in its address, unless it has one there already."""
    scheme, address = split_scheme(entry.uri)
    login = next((login for login in logins if login.is_for(entry.uri)), None)
    if not login or "@" in address.partition("/")[0]:
        return entry
    user, password = (quote(text, safe="", errors="surrogateescape") for text in login[1:])
    return replace(entry, uri=f"{scheme}://{user}:{password}@{address}")
