"""Private repositories, whose logins are in apt's auth.conf."""

import os
import subprocess
from base64 import b64encode

import pytest

from imagegen.net.cache import Cache
from tests.check.project import Project
from tests.rig.images import system_image
from tests.rig.repository import Repository
from tests.rig.server import Reply, Server
from tests.rig.tools import require

PASSWORD = "s3c/r@t"
LOGIN = f"login me password {PASSWORD}\n"
INSTALL = "RUN apt-get update && apt-get install -y jq\n"
MAIN, PARTS = "/etc/apt/auth.conf", "/etc/apt/auth.conf.d"
CASES = {
    "host and port": (True, {MAIN: f"machine http://HOST {LOGIN}"}),
    "any port": (True, {MAIN: f"machine http://127.0.0.1 {LOGIN}"}),
    "another port": (False, {MAIN: f"machine http://127.0.0.1:1 {LOGIN}"}),
    "a host's start": (False, {MAIN: f"machine http://127.0.0 {LOGIN}"}),
    "no scheme": (False, {MAIN: f"machine HOST {LOGIN}"}),
    "path": (True, {MAIN: f"machine http://HOST/private/ {LOGIN}"}),
    "a path's start": (True, {MAIN: f"machine http://HOST/priv {LOGIN}"}),
    "a path without the port": (False, {MAIN: f"machine http://127.0.0.1/private {LOGIN}"}),
    "another path": (False, {MAIN: f"machine http://HOST/public {LOGIN}"}),
    "lines and CRLF": (True, {MAIN: f"machine http://HOST\r\n\tpassword {PASSWORD}\r\nlogin me\r\n"}),
    "the first counts": (
        False,
        {MAIN: f"machine http://HOST login a password b\nmachine http://HOST {LOGIN}"},
    ),
    "a part": (True, {f"{PARTS}/a.conf": f"# ours\nmachine http://HOST {LOGIN}"}),
    "a part without an extension": (True, {f"{PARTS}/a": f"machine http://HOST {LOGIN}"}),
    "a misnamed part": (False, {f"{PARTS}/a.txt": f"machine http://HOST {LOGIN}"}),
    "the main file first": (
        True,
        {MAIN: f"machine http://HOST {LOGIN}", f"{PARTS}/a.conf": "machine http://HOST login a password b\n"},
    ),
}


class Private(Server):
    def answer(self, request):
        expected = f"Basic {b64encode(f'me:{PASSWORD}'.encode()).decode()}"
        return super().answer(request) if request.headers["Authorization"] == expected else Reply(401)


@pytest.fixture
def private():
    with Private() as server:
        server.line = Repository(server, "private").publish(["jq 1.6-2"]).source_line()
        yield server


@pytest.fixture
def project(tmp_path, monkeypatch, world):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, world)


def files_of(name, server):
    return {path: text.replace("HOST", server.host) for path, text in CASES[name][1].items()}


@pytest.mark.parametrize("name", CASES)
def test_a_base_images_login_is_used_where_apt_uses_it(private, registry, project, name):
    registry.push("base:1", system_image(private.line, files=files_of(name, private)))
    for _ in ("cold", "warm"):
        cell = project.check(f"FROM {registry.host}/base:1\n{INSTALL}")
        assert cell["verdict"] == ("ok" if CASES[name][0] else "unknown")
        assert "s3c" not in str(cell)
    assert not any(b"s3c" in file.read_bytes() for file in Cache().directory.glob("*/*"))


@pytest.mark.real
@pytest.mark.parametrize("name", CASES)
def test_real_apt_still_does_it(private, tmp_path, name):
    for path, text in {"/etc/apt/sources.list": private.line, **files_of(name, private)}.items():
        (tmp_path / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path[1:]).write_text(text)
    (tmp_path / "var/lib/apt/lists/partial").mkdir(parents=True)
    (tmp_path / "conf").write_text(
        f'Dir "{tmp_path}"; Dir::State::status "/dev/null"; APT::Sandbox::User "root";'
    )
    environment = {"APT_CONFIG": str(tmp_path / "conf"), "PATH": os.environ["PATH"]}
    subprocess.run([require("apt-get"), "update"], env=environment, capture_output=True)
    assert (200 in {request.status for request in private.requests}) == CASES[name][0]


def test_a_login_that_a_step_writes_is_used_and_never_shown(private, registry, project):
    registry.push("base:1", system_image(private.line))
    login = f'RUN echo "machine {private.url} login me password $TOKEN" > {MAIN}\n'
    text = f"FROM {registry.host}/base:1\nARG TOKEN\n{login}{INSTALL}"
    assert project.check(text, f"--build-arg=TOKEN={PASSWORD}")["packages"] == {"jq": "1.6-2"}
    assert project.check(text, "--build-arg=TOKEN=wrong").codes[0] == "access-denied"
    missing = project.check(text.replace("jq", "yq"), f"--build-arg=TOKEN={PASSWORD}")
    assert (missing["verdict"], "s3c" in str(missing["findings"])) == ("fail", False)


def test_a_login_in_a_secret_cannot_be_known_but_a_mirror_can_have_it(private, registry, project):
    registry.push("base:1", system_image(private.line))
    mount = f"RUN --mount=type=secret,id=apt,target={PARTS}/a.conf"
    text = f"FROM {registry.host}/base:1\n{INSTALL.replace('RUN', mount)}"
    assert project.check(text).codes[0] == "access-denied"
    mirror = f"--mirror={private.url}=http://me:s3c%2Fr%40t@{private.host}"
    assert project.check(text, mirror)["verdict"] == "ok"
