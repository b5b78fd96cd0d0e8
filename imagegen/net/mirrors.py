"""Redirecting a repository's URL prefix or a registry's host."""

import re
from collections.abc import Iterable

from imagegen.errors import InputError
from imagegen.net.failures import redact
from imagegen.net.hosts import is_loopback

DOCKER_HUB = "docker.io"
_HUB_ALIASES = re.compile(r"^(index|registry-1|registry\.hub)\.docker\.(io|com)(?=/|$)")
_ADDRESS = re.compile(r"(https?://)?([^/\s@]+@)?([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/\S*)?", re.IGNORECASE)


def parse_mirror(text: str) -> tuple[str, str]:
    source, _, target = text.partition("=")
    if not (_ADDRESS.fullmatch(source) and _ADDRESS.fullmatch(target)):
        raise InputError(
            f"the mirror {redact(text)!r} is not FROM=TO, with a host or an http(s) URL on each side"
        )
    return source, target


def canonical_host(address: str) -> str:
    """The address with Docker Hub under the one name that references use."""
    return _HUB_ALIASES.sub(DOCKER_HUB, address)


def split_scheme(address: str) -> tuple[str, str]:
    """The scheme, which is empty where there is none, and the rest."""
    scheme, separator, rest = address.partition("://")
    return (scheme.lower(), rest) if separator else ("", address)


class Mirrors:
    """The longest FROM that ends at a `/` wins, whatever its scheme; among equals, the last given."""

    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self.pairs = tuple(pairs)
        targets = {canonical_host(split_scheme(old)[1]).rstrip("/"): new for old, new in self.pairs}
        self._targets = sorted(targets.items(), key=lambda pair: -len(pair[0]))

    def redirect(self, address: str) -> tuple[str, str]:
        """Where `host/path` is served: the scheme if the mirror names one, and the new `host/path`."""
        for prefix, target in self._targets:
            if address == prefix or address.startswith(f"{prefix}/"):
                return split_scheme(target.rstrip("/") + address.removeprefix(prefix))
        return "", address

    def url(self, url: str) -> str:
        scheme, address = split_scheme(url)
        # The origin's password is not the mirror's to see.
        public = re.sub(r"^[^/]*@", "", address)
        new_scheme, new_address = self.redirect(public)
        if not scheme or (new_scheme, new_address) == ("", public):
            return url
        return (
            f"{new_scheme or ('http' if is_loopback(new_address.split('/')[0]) else scheme)}://{new_address}"
        )
