"""What is asked of servers for a step's downloads, and the recipes that no loopback build can judge."""

import gzip
import hashlib
import random
import socket

import pytest

from tests.rig.images import Image, Layer, dpkg_status, minimal_root, system_image
from tests.rig.packages import build_deb
from tests.rig.repository import Repository, SigningKey
from tests.rig.server import status

INSTALL = "apt-get update && apt-get install -y"
CURL = {"/usr/bin/curl": b"#!"}


@pytest.fixture
def check(project, registry):
    def check(steps, *options, installed=("curl 1",), files=None, sources=None):
        sources = sources or project.world.repositories["distro"].source_line()
        registry.push("base:1", system_image(sources, installed, files=CURL | (files or {})))
        return project.check(f"FROM {registry.host}/base:1\n{steps}\n", *options)

    return check


def test_a_url_is_asked_for_and_not_downloaded(check, server):
    server.files["/model.bin"] = b"weights"
    cell = check(f"RUN curl -fsSLO {server.url}/model.bin\nADD {server.url}/model.bin /")
    assert (cell["verdict"], cell["unchecked"]) == ("ok", [])
    assert [request.method for request in server.requests] == ["HEAD"]


@pytest.mark.parametrize("steps", ["RUN curl -fsSLO {}", "ADD {} /"])
def test_a_url_that_cannot_be_asked_is_unchecked(check, server, steps):
    server.fail("private", status(403))
    for name, options in (("private", ()), ("never-asked", ("--offline",))):
        cell = check(steps.format(f"{server.url}/{name}"), *options)
        assert (cell["verdict"], [entry["line"] for entry in cell["unchecked"]]) == ("ok", [2])


@pytest.mark.parametrize(
    "steps",
    [
        "RUN curl -fsSL -H 'Authorization: token a' -O {}",
        "RUN echo 'default login a password b' > ~/.netrc && curl -fsSLO {}",
        "RUN curl -fsS -X POST {}",
    ],
)
def test_a_request_that_the_check_cannot_repeat_is_not_made(check, server, steps):
    assert check(steps.format(f"{server.url}/private"))["verdict"] == "ok"
    assert server.requests == []


@pytest.fixture
def any_name(monkeypatch):
    """Every name is that of the tests' own servers."""
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: resolve("127.0.0.1", *rest, **more))
    monkeypatch.setenv("no_proxy", "*")


@pytest.mark.parametrize(
    "steps",
    [
        "RUN curl -fsSL {}/install.sh | sh",
        "RUN curl -fsSL {}/file | sha256sum",
        "RUN wget -q {}/file",
        "ADD {}/file /",
    ],
)
def test_a_server_of_the_builds_own_is_not_looked_for_on_this_machine(check, server, any_name, steps):
    url = server.url.replace("127.0.0.1", "localhost")
    assert check(steps.format(url), files={"/usr/bin/wget": b"#!"})["verdict"] != "fail"
    assert server.requests == []


def test_a_repository_on_localhost_is_read_with_its_key(check, server, any_name):
    repository = Repository(server, "own", key=(key := SigningKey())).publish(["own 1"])
    server.files["/key.asc"] = key.armoured
    steps = f"""ADD --chmod=644 {server.url}/key.asc /etc/apt/trusted.gpg.d/
        RUN echo 'deb {repository.url} /' > /etc/apt/sources.list && {INSTALL} own"""
    assert check(steps.replace("127.0.0.1", "localhost"))["packages"] == {"own": "1"}


@pytest.fixture
def ruled_out(server, any_name, monkeypatch):
    """The test's own server, under a name that the guard is made to refuse."""
    monkeypatch.setattr("imagegen.net.http.is_link_local", "ruled-out.test".__eq__)
    return server.url.replace("127.0.0.1", "ruled-out.test")


@pytest.mark.parametrize(
    "steps",
    [
        "RUN curl -fsSL {}/install.sh | sh",
        "RUN curl -fsSL {}/file | sha256sum",
        "RUN curl -fsSLO {}/key.gpg",
        "ADD {}/tool.deb /\nRUN dpkg -i /tool.deb",
    ],
)
def test_an_address_that_is_ruled_out_is_not_downloaded_either(check, server, ruled_out, steps):
    assert check(steps.format(ruled_out))["verdict"] != "fail"
    assert server.requests == []


def test_a_large_file_is_not_downloaded_for_its_checksum(check, server):
    server.files["/large"] = bytes(5 * 2**20)
    cell = check(f"RUN curl -fO {server.url}/large && echo '{'0' * 64}  large' | sha256sum -c")
    assert (cell["verdict"], len(cell["unchecked"]), server.asked_for("large")) == ("ok", 1, [])


@pytest.mark.parametrize(
    ("option", "installed", "verdict"),
    [("", (), "fail"), ("-k", (), "ok"), ("", ("ca-certificates 1",), "ok")],
)
def test_https_needs_certificates(check, server, impatient, option, installed, verdict):
    cell = check(f"RUN curl {option} -fO https://{server.host}/a", installed=("curl 1", *installed))
    assert cell["verdict"] == verdict


@pytest.mark.parametrize(("depends", "verdict"), [("jq", "ok"), ("nope", "fail")])
def test_a_large_deb_is_decided_from_its_start(check, server, monkeypatch, depends, verdict):
    payload = random.Random(0).randbytes(17 * 2**20)
    monkeypatch.setattr(
        "tests.rig.packages.gzip.compress", lambda data, *_, **__: gzip.zlib.compress(data, 0, 31)
    )
    server.files["/large.deb"] = build_deb(f"large 1 ; Depends: {depends}", files={"/opt/data": payload})
    cell = check(f"RUN curl -fO {server.url}/large.deb && {INSTALL} ./large.deb")
    assert cell["verdict"] == verdict


BUILT = """\
RUN perl /src/package.pl
FROM {base}
COPY --from=0 /out/{source} /tmp/debs/
{comment}
RUN {install}
"""


@pytest.mark.parametrize("source", ["", "*.deb", "tool_1_amd64.deb"])
@pytest.mark.parametrize("install", ["dpkg -i /tmp/debs/*.deb", f"{INSTALL} /tmp/debs/*.deb tini"])
def test_a_deb_from_an_earlier_stage_spoils_only_what_depends_on_it(
    project, check, registry, source, install
):
    def built(later="", comment=""):
        steps = BUILT.format(base=f"{registry.host}/base:1", source=source, install=install, comment=comment)
        return check(steps + later, files={"/usr/bin/perl": b"#!"})

    cell = built()
    assert (cell["verdict"], cell.codes) == ("unknown", ["unknown-deb"])
    assert "`# imagegen: ignore[unknown-deb]`" in cell.finding("unknown-deb")["fix"]
    accepted = built(f"RUN {INSTALL} jq", "# imagegen: ignore[unknown-deb]")
    assert (accepted["verdict"], accepted["packages"]["jq"]) == ("ok", "1.6-2")
    assert built(f"RUN {INSTALL} nope")["verdict"] == "fail"


@pytest.mark.parametrize(("agent", "verdict"), [((), "fail"), (("gpg-agent 2",), "ok")])
def test_a_ppa_needs_gpg_agent_on_22_04(check, agent, verdict):
    release = 'ID=ubuntu\nVERSION_ID="22.04"\nVERSION_CODENAME=jammy\n'
    files = {"/usr/lib/os-release": release, "/usr/bin/add-apt-repository": b"#!"}
    cell = check("RUN add-apt-repository -yn ppa:deadsnakes/ppa", installed=agent, files=files)
    assert cell["verdict"] == verdict


def test_a_component_is_not_added_to_a_flat_source(project):
    files = {"/usr/lib/os-release": "ID=ubuntu\n", "/usr/bin/add-apt-repository": b"#!"}
    project.world.add_image("flat:1", ["distro"], files=files)
    assert (
        project.check_steps(f"RUN add-apt-repository -y universe && {INSTALL} jq", base="flat:1")["verdict"]
        == "ok"
    )


@pytest.mark.parametrize(
    ("name", "packages"), [("tool", {"build-essential", "make", "libx-dev"}), ("old", None)]
)
def test_build_dep_installs_what_the_source_package_needs(check, server, name, packages):
    binaries = [
        "tool 1-1 ; Source: tools",
        "old 1",
        "build-essential 1",
        "make 4 ; Recommends: old",
        "libx-dev 2",
    ]
    repository = Repository(server, "src", "stable").publish(binaries)
    sources = (
        b"Package: tools\nVersion: 1-1\n"
        b"Build-Depends: make:native, libx-dev (>= 2) [linux-any] <!nocheck>,\n"
        b" hurd-dev [hurd-any], doc <docs>\n\n"
        b"Package: old\nVersion: 1\nBuild-Depends: libx-dev (<< 2)\n"
    )
    server.files["/src/dists/stable/main/source/Sources"] = sources
    listed = f" {hashlib.sha256(sources).hexdigest()} {len(sources)} main/source/Sources\n"
    server.files["/src/dists/stable/Release"] += listed.encode()
    line = repository.source_line()
    cell = check(
        f"RUN apt-get update && apt-get build-dep -y {name}", sources=line + line.replace("deb", "deb-src", 1)
    )
    assert (cell["verdict"], set(cell["packages"]) or None) == ("ok" if packages else "fail", packages)


def test_a_guess_at_a_bases_history_leaves_no_conflict(project, registry, server, monkeypatch):
    monkeypatch.setattr("imagegen.image.choice.LARGE_BYTES", 2000)
    repository = Repository(server, "today").publish(["chrony 4 ; Provides: time-daemon", "curl 8", "tini 1"])
    clock = "timesyncd 1 ; Provides: time-daemon ; Conflicts: time-daemon"
    status_file = minimal_root().status + dpkg_status([clock, "desktop 1 ; Depends: timesyncd | chrony"])
    setup = {"/etc/apt/sources.list": repository.source_line(), "/var/lib/dpkg/status": status_file}
    unread = Layer(
        {"/large": random.Random(0).randbytes(9000)}, f"RUN /bin/sh -c {INSTALL} chrony curl=7 # buildkit"
    )
    registry.push("base:1", Image([minimal_root(), Layer(setup, "COPY system /"), unread]))
    cell = project.check(f"FROM {registry.host}/base:1\nRUN {INSTALL} tini\n")
    assert (cell["verdict"], cell["packages"]) == ("ok", {"tini": "1"})


def test_an_apt_source_at_an_address_that_is_ruled_out_is_not_asked(check, server, ruled_out):
    source = f"deb [trusted=yes] {ruled_out} /"
    assert check(f"RUN echo '{source}' > /etc/apt/sources.list && apt-get update")["verdict"] == "unknown"
    assert server.requests == []


@pytest.mark.parametrize(("copy", "is_warned"), [("", True), ("COPY --from=ca /etc/ssl /etc/ssl\n", False)])
def test_apt_lacks_certificates_only_if_none_may_have_been_copied(check, server, impatient, copy, is_warned):
    context = f"--build-context=ca={server.url}/ca.git"
    cell = check(f"{copy}RUN apt-get update", context, sources=f"deb https://{server.host}/r stable main")
    assert ("no-ca-certificates" in cell.codes) == is_warned
