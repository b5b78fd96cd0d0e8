"""Slow servers, dead hosts and broken downloads."""

import socket
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from random import Random

import pytest

from imagegen.net.failures import Unreachable
from imagegen.net.network import Network
from tests.generate.workflow.project import imagegen, write
from tests.rig.images import system_image
from tests.rig.repository import Repository
from tests.rig.server import after, delivered, status

CONTENT = Random(1).randbytes(2**16)


@pytest.fixture
def url(server, impatient):
    server.files["/file"] = CONTENT
    return f"{server.url}/file"


@pytest.fixture
def check(server, registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    registry.push("base:1", system_image(Repository(server, "repo").publish(["jq 1.6-2"]).source_line()))
    write("Dockerfile", f"FROM {registry.host}/base:1\nRUN apt-get update && apt-get install -y jq\n")
    return lambda *options: imagegen("check", "-f", "Dockerfile", *options)


@contextmanager
def black_hole():
    """A loopback address that never takes a connection: its queue is full, so the kernel drops new ones."""
    if sys.platform != "linux":
        pytest.skip("other kernels may refuse the connection instead")
    with ExitStack() as stack:
        address = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=1)).getsockname()
        for _ in range(8):
            filler = stack.enter_context(socket.socket())
            filler.setblocking(False)
            filler.connect_ex(address)
        yield address


@pytest.fixture
def waits(monkeypatch):
    """The limit of each attempt to connect, which fails at once as if that time had passed."""
    limits = []

    def timed_out(attempts, stagger, limit, discard):
        limits.append(limit)
        raise TimeoutError

    monkeypatch.setattr("imagegen.net.connections.race", timed_out)
    return limits


@pytest.mark.slow
def test_a_server_that_takes_12_seconds_is_waited_for_and_named(server, check):
    server.fail("Packages", after(12), times=1)
    result = check()
    assert result.exit_code == 0
    assert f"waiting for {server.url}/repo/" in result.stderr
    assert len(server.asked_for("Packages")) == 1


def test_timeout_shortens_the_wait_and_the_message_names_it(server, check):
    server.fail(".", delivered("silent"))
    result = check("--timeout", "0.5")
    assert result.exit_code == 3
    assert "after 0.5 s of silence; try again with a longer --timeout" in " ".join(result.stdout.split())


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_timeout_that_makes_no_sense_is_a_usage_error(check, seconds):
    assert check(f"--timeout={seconds}").exit_code == 2


def test_the_command_lines_timeout_beats_a_files():
    assert (Network().with_timeout(9).timeout, Network(timeout=2).with_timeout(9).timeout) == (9, 2)


def test_a_host_that_takes_no_connection_is_waited_for_once(monkeypatch):
    monkeypatch.setattr("imagegen.net.http.CONNECT_SECONDS", 0.3)
    opened, connect = [], socket.socket.connect
    monkeypatch.setattr(socket.socket, "connect", lambda self, to: opened.append(to) or connect(self, to))
    network = Network(timeout=1.8)
    with black_hole() as (host, port):
        for number in range(10):
            with pytest.raises(Unreachable, match=r"no connection within 0\.3 s"):
                network.download(f"http://{host}:{port}/{number}")
    assert len(opened) == 1


def test_five_dead_hosts_in_turn_cost_under_15_seconds(waits):
    network = Network()
    for port in [1, 2, 3, 4, 5] * 3:
        with pytest.raises(Unreachable):
            network.probe(f"http://127.0.0.1:{port}/{len(waits)}")
    assert waits == [5, 2, 2, 2, 2]


def test_a_dead_proxy_is_waited_for_once_for_all_hosts(waits, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://me:secret@127.0.0.1:1")
    network = Network()
    for host in ("a.test", "b.test"):
        with pytest.raises(Unreachable, match=r": the proxy 127\.0\.0\.1:1: "):
            network.download(f"http://{host}/")
    assert len(waits) == 1


def test_a_dead_address_does_not_hide_a_hosts_other_one(server, url, monkeypatch):
    with black_hole() as dead:
        addresses = [dead, dead, ("127.0.0.1", int(server.host.partition(":")[2]))]
        found = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", address) for address in addresses]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
        assert Network().download(url)[0] == CONTENT


def test_a_name_that_takes_for_ever_has_the_same_limit(url, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: time.sleep(3))
    with pytest.raises(Unreachable, match="did not resolve within"):
        Network(timeout=1).download(url)


@pytest.mark.parametrize("manner", ["cut", "stall"])
def test_a_broken_download_goes_on_where_it_stopped(server, url, manner):
    server.takes_ranges = True
    server.fail("file", delivered(manner), times=6 if manner == "cut" else 1)
    assert Network(timeout=0.5).download(url)[0] == CONTENT
    ranges = [request.headers["Range"] for request in server.requests]
    assert ranges[:2] == [None, "bytes=32768-"]
    assert None not in ranges[1:]


def test_halves_of_two_versions_of_a_file_are_not_joined(server, url):
    def cut_and_change(reply):
        server.files["/file"] = CONTENT[::-1]
        return replace(reply, manner="cut")

    server.takes_ranges = True
    server.fail("file", cut_and_change, times=1)
    assert Network().download(url)[0] == CONTENT[::-1]


def test_a_server_that_ignores_range_sends_it_all_again(server, url):
    server.fail("file", delivered("cut"), times=1)
    assert Network().download(url)[0] == CONTENT


def test_a_broken_index_is_resumed_and_still_verified(server, check):
    server.takes_ranges = True
    server.fail("Packages", lambda reply: replace(reply, manner="cut") if reply.status == 200 else reply)
    assert check().exit_code == 0
    assert [request.status for request in server.asked_for("Packages")] == [200, 206]


def test_a_host_whose_downloads_all_stall_is_given_up(server, url):
    server.fail("file", delivered("stall"))
    network = Network(timeout=0.2)
    for number in range(8):
        with pytest.raises(Unreachable):
            network.download(f"{url}?{number}")
    assert {request.target for request in server.requests} <= {f"/file?{number}" for number in range(3)}


def test_a_registrys_limit_suggests_a_login(registry, check):
    registry.fail("manifests", status(429, {"Retry-After": "21600"}))
    result = check()
    assert (result.exit_code, f"docker login {registry.host}" in result.stdout) == (3, True)
