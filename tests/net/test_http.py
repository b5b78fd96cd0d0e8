"""Faults between the check and a server: a passing one is retried, a lasting one is `unknown`."""

import gc
import gzip
import time
from contextlib import nullcontext
from email.utils import formatdate

import pytest

from imagegen.errors import InputError
from imagegen.findings import Kind, SourceError
from imagegen.net.failures import Absent, NotCached, TooLarge, Unreachable, redact
from imagegen.net.mirrors import Mirrors, parse_mirror
from imagegen.net.network import Network
from imagegen.net.parallel import parallel_map
from tests.rig.server import Reply, Server, delivered, self_signed, status

CONTENT = bytes(range(256)) * 4
FAULTS = {
    "500": (status(500), "HTTP 500"),
    "503": (status(503), "HTTP 503"),
    "429": (status(429, {"Retry-After": "0"}), "too many requests"),
    "reset": (delivered("reset"), "connection broke"),
    "truncated": (delivered("cut"), "connection broke"),
    "silent": (delivered("silent"), "timed out"),
    "stall": (delivered("stall"), "timed out"),
    "trickle": (delivered("trickle"), "too slowly|timed out"),
}


@pytest.fixture
def url(server, impatient):
    server.files["/file"] = CONTENT
    return f"{server.url}/file"


@pytest.fixture
def short_timeout(monkeypatch):
    monkeypatch.setattr("imagegen.net.network.DEFAULT_TIMEOUT", 0.6)


@pytest.mark.parametrize("name", FAULTS)
def test_a_passing_fault_is_retried(server, url, name, short_timeout):
    server.fail("file", FAULTS[name][0], times=1)
    assert Network().download(url)[0] == CONTENT


@pytest.mark.parametrize("name", FAULTS)
def test_a_lasting_fault_is_unknown_even_with_a_cached_copy(server, url, name, short_timeout):
    Network().download(url)
    server.files["/file"] = CONTENT[::-1]
    server.fail("file", FAULTS[name][0])
    with pytest.raises(Unreachable, match=FAULTS[name][1]) as caught:
        Network().download(url)
    assert caught.value.finding.kind is Kind.UNKNOWN
    assert "--offline" in str(caught.value)
    assert Network(offline=True).download(url)[0] == CONTENT


def test_a_short_retry_after_is_waited_for(server, url, monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    server.fail("file", status(429, {"Retry-After": "2"}), times=1)
    assert Network().download(url)[0] == CONTENT
    assert pauses == [2]


@pytest.mark.parametrize("wait", ["21600", formatdate(time.time() + 21600, usegmt=True)], ids=["s", "date"])
def test_an_hours_long_retry_after_ends_at_once(server, url, wait):
    server.fail("file", status(429, {"Retry-After": wait}))
    with pytest.raises(Unreachable, match=r"asks to wait 2\d{4} s"):
        Network().download(url)
    assert len(server.requests) == 1


def test_a_silent_host_is_not_waited_for_again_and_again(server, url, short_timeout):
    server.fail(".", delivered("silent"))
    network = Network()
    for number in range(20):
        with pytest.raises(Unreachable):
            network.download(f"{url}{number}")
    assert len(server.requests) == 2


def test_a_closed_port_is_unknown(impatient):
    with Server() as stopped:
        pass
    with pytest.raises(Unreachable, match="refused"):
        Network().download(f"{stopped.url}/file")


def test_credentials_follow_a_redirect_only_on_the_same_host(server, url):
    with Server() as other:
        other.files["/file"] = CONTENT
        server.fail("first", status(302, {"Location": "/second"}))
        server.fail("second", status(307, {"Location": f"{other.url}/file"}))
        assert Network().download(f"http://me:s%40cret@{server.host}/first")[0] == CONTENT
    assert [request.headers["Authorization"] for request in server.requests] == ["Basic bWU6c0BjcmV0"] * 2
    assert other.requests[0].headers["Authorization"] is None


@pytest.mark.parametrize("location", ["/file", "ftp://127.0.0.1/file", "http://[bad/"])
def test_a_redirect_that_leads_nowhere_is_unknown(server, url, location):
    server.fail("file", status(302, {"Location": location}))
    with pytest.raises(SourceError) as caught:
        Network().download(url)
    assert caught.value.finding.kind is Kind.UNKNOWN


@pytest.mark.parametrize("code", [401, 404, 500])
def test_no_credential_is_in_a_message_or_the_cache(server, url, code):
    server.fail("file", status(code))
    network = Network()
    with pytest.raises(SourceError) as caught:
        network.download(f"http://me:secret@{server.host}/file?token=secret")
    assert "secret" not in str(caught.value)
    assert not any(b"secret" in file.read_bytes() for file in network.cache.directory.glob("*/*"))


@pytest.mark.parametrize("manner", ["whole", "no-length"])
def test_a_download_has_a_limit(server, url, manner):
    server.fail("file", delivered(manner))
    with pytest.raises(TooLarge):
        Network().download(url, max_bytes=100)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("at http://me:p%40ss@a.test/x?sig=1 now", "at http://a.test/x now"),
        ("http://me:pa/ss@a.test/x", "http://a.test/x"),
        ("docker-image://a.test:5000/b:1@sha256:0", "docker-image://a.test:5000/b:1@sha256:0"),
    ],
)
def test_redact(text, expected):
    assert redact(text) == expected


def test_one_run_fetches_once_and_the_next_revalidates(server, url):
    assert len(set(parallel_map(Network().download, [url] * 20))) == 1
    content, evidence = Network().download(url)
    assert (content, evidence.source) == (CONTENT, "live")
    assert [request.status for request in server.requests] == [200, 304]


def test_offline_gives_the_last_answer_with_its_age(server, url):
    Network().download(url)
    with pytest.raises(Absent):
        Network().download(f"{url}-gone")
    server.requests.clear()
    offline = Network(offline=True)
    assert offline.download(url)[1].source == "cache"
    with pytest.raises(Absent) as caught:
        offline.download(f"{url}-gone")
    assert caught.value.evidence.as_of == pytest.approx(time.time(), abs=60)
    with pytest.raises(NotCached):
        offline.download(f"{url}-never")
    assert server.requests == []


def test_a_page_is_unpacked_and_knows_where_it_came_from(server, url):
    server.fail("moved", status(301, {"Location": "/file?token=secret"}))
    server.fail("file", lambda reply: Reply(200, gzip.compress(CONTENT), {"Content-Encoding": "gzip"}))
    for network in (Network(), Network(offline=True)):
        page = network.page(f"http://me:secret@{server.host}/moved", 2000, "text/x")
        assert (page.body, page.url) == (CONTENT, f"http://me:secret@{server.host}/file")
    assert server.requests[1].headers["Accept"] == "text/x"
    assert not any(b"secret" in file.read_bytes() for file in network.cache.directory.glob("*/*"))
    with pytest.raises(TooLarge):
        Network().page(url, 1000)


def test_probe_gives_the_size_where_head_is_refused(server, url):
    server.fail("file", status(405), times=1)
    assert Network().probe(url) == len(CONTENT)
    with pytest.raises(Absent):
        Network().probe(f"{url}-gone")


def test_a_proxy_is_used_unless_no_proxy_names_the_host(server, url, monkeypatch):
    with Server() as proxy:
        proxy.files["/file"] = b"by proxy"
        monkeypatch.setenv("http_proxy", f"http://me:secret@{proxy.host}")
        assert Network().download(url)[0] == CONTENT
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.delenv("NO_PROXY", raising=False)
        assert Network().download(url)[0] == b"by proxy"
    assert proxy.requests[0].target == url
    assert proxy.requests[0].headers["Proxy-Authorization"] == "Basic bWU6c2VjcmV0"


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_a_private_ca_is_trusted_once_it_is_named(tmp_path, monkeypatch, variable):
    context, certificate, key = self_signed(tmp_path)
    with Server(context) as server:
        server.files["/file"] = CONTENT
        with pytest.raises(Unreachable, match="SSL_CERT_FILE"):
            Network().download(f"{server.url}/file")
        monkeypatch.setenv(variable, str(certificate))
        assert Network().download(f"{server.url}/file")[0] == CONTENT
        monkeypatch.setenv(variable, str(key))
        with pytest.raises(InputError, match=r"key\.pem: is not a CA bundle"):
            Network().download(f"{server.url}/file")


def test_a_date_revalidates_where_there_is_no_etag(server, url):
    yesterday = formatdate(time.time() - 86400, usegmt=True)
    server.fail("file", lambda reply: Reply(200, CONTENT, {"Last-Modified": yesterday}))
    for _ in range(2):
        Network().download(url)
    assert server.requests[1].headers["If-Modified-Since"] == yesterday


@pytest.mark.parametrize(
    ("rules", "url", "expected"),
    [
        (["http://a.test/x=http://b.test/y/"], "http://a.test/x/z", "http://b.test/y/z"),
        (["http://a.test/x=http://b.test"], "http://a.test/xy/z", "http://a.test/xy/z"),
        (["a.test=b.test"], "https://a.test/z", "https://b.test/z"),
        (["a.test=127.0.0.1:81"], "https://a.test/z", "http://127.0.0.1:81/z"),
        (["a.test/x=c.test", "a.test=b.test"], "https://a.test/x/z", "https://c.test/z"),
        (["a.test=b.test", "a.test=c.test"], "https://a.test/z", "https://c.test/z"),
        (["a.test=b.test"], "https://me:secret@a.test/z", "https://b.test/z"),
    ],
)
def test_mirrors(rules, url, expected):
    assert Mirrors(map(parse_mirror, rules)).url(url) == expected


@pytest.mark.parametrize("rule", ["a.test", "=b.test", "a.test=", "a.test=file:///etc", "a b=c"])
def test_a_malformed_mirror_is_refused(rule):
    with pytest.raises(InputError, match="FROM=TO"):
        parse_mirror(rule)


@pytest.mark.parametrize("ending", ["left", "dropped"])
def test_a_network_closes_its_connections(server, url, ending):
    network = Network()
    with network if ending == "left" else nullcontext():
        network.afresh().download(url)
        assert len(server.handlers) == 1
    if ending == "dropped":
        del network
    deadline = time.monotonic() + 30
    while server.handlers and time.monotonic() < deadline:
        gc.collect()
        time.sleep(0.01)
    assert not server.handlers
