"""Which hosts are never asked. No test here can open a connection to one."""

import socket

import pytest

from imagegen.net.connections import open_socket
from imagegen.net.failures import LinkLocal
from imagegen.net.hosts import is_builds_own, is_link_local
from imagegen.net.network import Network


@pytest.mark.parametrize(
    "host",
    [
        "169.254.0.1",
        "2851995649",
        "0xa9fe0001",
        "::ffff:169.254.0.1",
        "FE80::1%eth0",
        "metadata.google.internal.",
    ],
)
def test_each_spelling_of_a_link_local_host(host):
    assert is_link_local(host)


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "::1", "10.0.0.1", "192.168.1.1", "169.254.example.org", "a\0"]
)
def test_loopback_and_private_networks_are_asked(host):
    assert not is_link_local(host)


def test_the_builds_own_server_is_told_by_its_name():
    own = ["http://localhost", "http://me@LOCALHOST:81/a", "http://api.localhost/", "http://0.0.0.0:81"]
    others = ["http://localhost.example.org/", "http://example.org/localhost", "http://127.0.0.1/"]
    assert list(filter(is_builds_own, own + others)) == own


@pytest.fixture
def resolving(monkeypatch):
    """Makes every name resolve to the given addresses. Connections are only noted."""
    tried = []
    monkeypatch.setattr(socket.socket, "connect", lambda self, address: tried.append(address[0]))
    monkeypatch.setenv("no_proxy", "*")

    def to(*addresses):
        found = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, 80)) for address in addresses]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
        return tried

    return to


def test_a_name_that_resolves_to_a_link_local_address_is_not_asked(resolving):
    tried = resolving("169.254.0.1")
    with pytest.raises(LinkLocal, match=r"a\.test is at a link-local address"):
        Network().download("http://a.test/key")
    assert tried == []


@pytest.mark.parametrize(("is_proxy", "chosen"), [(False, "192.0.2.1"), (True, "169.254.0.1")])
def test_only_the_users_proxy_may_have_such_an_address(resolving, is_proxy, chosen):
    tried = resolving("169.254.0.1", "192.0.2.1")
    open_socket("a.test", 80, 5, is_proxy).close()
    assert tried[0] == chosen
