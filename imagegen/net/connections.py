"""Getting a connection: proxies, CA bundles, and one time limit for a host's name and all its addresses."""

import os
import socket
import ssl
import time
from collections.abc import Callable
from functools import partial
from itertools import chain, zip_longest
from typing import Any
from urllib.parse import SplitResult, unquote_to_bytes, urljoin, urlsplit

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection

from imagegen.errors import InputError
from imagegen.net.failures import BadAnswer, LinkLocal
from imagegen.net.hosts import is_link_local
from imagegen.net.parallel import WORKERS, Once, race

CA_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
_NEXT_ADDRESS_SECONDS = 0.25


class NoConnectionError(Exception):
    """Is no OSError, so that urllib3 passes it on as it is."""

    def __init__(self, cause: str, timed_out: bool = False) -> None:
        self.cause = cause
        self.timed_out = timed_out


def split_url(url: str, base: str = "") -> SplitResult:
    try:
        parts = urlsplit(urljoin(base, url))
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise BadAnswer(f"{url} is not an http or https address")


def host_of(parts: SplitResult) -> str:
    """With its port, and without a login."""
    return parts.netloc.rpartition("@")[2]


def login_of(parts: SplitResult) -> str | None:
    pair = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return pair.decode("latin-1") if parts.username else None  # urllib3 encodes it back so.


def proxy_for(parts: SplitResult) -> SplitResult | None:
    names = (f"{parts.scheme}_proxy", f"{parts.scheme.upper()}_PROXY", "all_proxy", "ALL_PROXY")
    if not (proxy := next(filter(None, map(os.environ.get, names)), None)):
        return None
    from urllib.request import proxy_bypass

    if proxy_bypass(host_of(parts)):
        return None
    return split_url(proxy if "://" in proxy else f"http://{proxy}")


class Pools:
    """`connect_limit` gives the seconds that the next connection may take."""

    def __init__(self, connect_limit: Callable[[], float]) -> None:
        self._managers = Once()

        # urllib3's own limit is for each address in turn, of which Docker Hub has many, and not for DNS.
        def new_socket(connection: HTTPConnection) -> socket.socket:
            opened = open_socket(connection.host, connection.port, connect_limit(), bool(connection.proxy))
            opened.settimeout(connection.timeout if isinstance(connection.timeout, float) else None)
            return opened

        class Plain(urllib3.HTTPConnectionPool):
            class ConnectionCls(HTTPConnection):
                _new_conn = new_socket

        class Secure(urllib3.HTTPSConnectionPool):
            class ConnectionCls(HTTPSConnection):
                _new_conn = new_socket

        self._pool_classes = {"http": Plain, "https": Secure}

    def get(self, scheme: str, proxy: SplitResult | None) -> urllib3.PoolManager:
        secure = "https" in (scheme, proxy and proxy.scheme)
        return self._managers.get((proxy, secure), partial(self._new_manager, proxy, secure))

    def close(self) -> None:
        for manager in self._managers.values():
            for key in manager.pools.keys():  # noqa: SIM118
                manager.pools[key].close()
            manager.clear()

    def _new_manager(self, proxy: SplitResult | None, secure: bool) -> urllib3.PoolManager:
        context = _tls_context() if secure else None
        if proxy is None:
            manager = urllib3.PoolManager(maxsize=WORKERS, ssl_context=context)
        else:
            manager = urllib3.ProxyManager(
                f"{proxy.scheme}://{host_of(proxy)}",
                proxy_headers=urllib3.make_headers(proxy_basic_auth=login_of(proxy)),
                maxsize=WORKERS,
                ssl_context=context,
            )
        manager.pool_classes_by_scheme = self._pool_classes
        return manager


def open_socket(host: str, port: int, limit: float, is_proxy: bool) -> socket.socket:
    """The addresses are tried side by side, IPv6 and IPv4 in turn, so a broken route costs a moment."""
    deadline = time.monotonic() + limit
    try:
        lookup = partial(socket.getaddrinfo, host, port, type=socket.SOCK_STREAM)
        found = race([lookup], limit, limit, lambda late: None)
    except TimeoutError:
        raise NoConnectionError(f"the host's name did not resolve within {limit:g} s", True) from None
    except (OSError, UnicodeError):
        raise NoConnectionError("the host's name does not resolve") from None
    # The proxy is the user's own choice, and a container may reach its host at a link-local address.
    if not (found := [each for each in found if is_proxy or not is_link_local(str(each[4][0]))]):
        raise LinkLocal(host)

    def connect(family: int, address: Any) -> socket.socket:
        opened = socket.socket(family)
        try:
            opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            opened.settimeout(limit)
            opened.connect(address)
        except OSError:
            opened.close()
            raise
        return opened

    by_family: dict[int, list[Callable[[], socket.socket]]] = {}
    for family, *_, address in found:
        by_family.setdefault(family, []).append(partial(connect, family, address))
    attempts = filter(None, chain(*zip_longest(*by_family.values())))
    try:
        return race(attempts, _NEXT_ADDRESS_SECONDS, deadline - time.monotonic(), socket.socket.close)
    except TimeoutError:
        raise NoConnectionError(f"no connection within {limit:g} s", True) from None
    except OSError as error:
        raise NoConnectionError(f"cannot connect ({error.strerror})") from None


def _tls_context() -> ssl.SSLContext:
    import certifi

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_default_verify_paths()
    for bundle in set(filter(None, map(os.environ.get, CA_VARIABLES))) or {certifi.where()}:
        try:
            context.load_verify_locations(bundle)
        except OSError as error:
            raise InputError(f"is not a CA bundle that can be read: {error.strerror}", bundle) from error
    return context
