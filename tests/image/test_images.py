"""Reading images from a registry: logins, platforms, the choice of layers, and faults."""

import base64
import json
import os
import random
from pathlib import Path

import pytest

from imagegen.findings import Kind, SourceError
from imagegen.image.images import Images
from imagegen.net.failures import Absent, Denied, NotCached
from imagegen.net.mirrors import Mirrors
from imagegen.net.network import Network
from tests.rig.images import STATUS, Image, Layer, minimal_root, system_image
from tests.rig.registry import Registry
from tests.rig.server import LOGIN_PAGE, Server, body, delivered, self_signed, status

AMD64 = "linux/amd64"
ROOT = minimal_root()
INSTALL = "RUN |1 TARGETARCH=amd64 /bin/sh -c apt-get update && apt-get install -y cuda=${V} # buildkit"


@pytest.fixture
def name(registry, impatient):
    registry.push("base:1", system_image(env={"CUDA_VERSION": "12.4.1"}))
    return f"{registry.host}/base:1"


def read(name, platform=AMD64, deep=False, **network):
    return Images(Network(**network), deep).read(name, platform)


def were_read(image):
    return [step.layer.contents is not None for step in image.history if step.layer]


def docker_config(**settings):
    folder = Path(os.environ["DOCKER_CONFIG"])
    folder.mkdir()
    (folder / "config.json").write_text(json.dumps(settings))


def test_config_and_history_are_read(registry):
    settings = {"Shell": ["/bin/bash", "-c"], "WorkingDir": "/app", "User": "me", "OnBuild": ["RUN true"]}
    layers = [ROOT, "ENV A=b=c", Layer({"/opt/x": None}, "RUN mkdir /opt/x", "zstd"), Layer({}, "", "")]
    digest = registry.push("base:1", Image(layers, {"A": "b=c"}, settings=settings))
    image = read(f"{registry.host}/base:1")
    assert (image.digest, image.env["A"], image.shell) == (digest, "b=c", ("/bin/bash", "-c"))
    assert (image.workdir, image.user, image.on_build) == ("/app", "me", ("RUN true",))
    assert [step.created_by for step in image.history[1:3]] == ["ENV A=b=c", "RUN mkdir /opt/x"]
    assert image.history[2].layer.contents.entries["/opt/x"].kind == "directory"


def test_a_minimal_registry_and_an_image_without_history_will_do(registry):
    registry.minimal = True
    digest = registry.push("base:1", Image([ROOT, Layer({"/a": ""})], has_history=False))
    for _ in ("cold", "warm"):
        image = read(f"{registry.host}/base:1")
        assert (image.digest, were_read(image)) == (digest, [True, True])
        with pytest.raises(Absent):
            read(f"{registry.host}/base:2")


def test_an_index_gives_each_platform_its_image(registry):
    images = [Image([ROOT], {"FOR": arch}, arch) for arch in ("amd64", "arm64")]
    digest = registry.push("base:1", *images)
    image = read(f"{registry.host}/base:1", "linux/arm64/v8")
    assert (image.env["FOR"], image.digest) == ("arm64", digest)
    assert Images(Network()).platforms(f"{registry.host}/base:1") == (AMD64, "linux/arm64")
    with pytest.raises(Absent, match="no image for linux/ppc64le, only for linux/amd64, linux/arm64"):
        read(f"{registry.host}/base:1", "linux/ppc64le")


def test_a_single_image_is_only_for_its_own_platform(name):
    with pytest.raises(Absent, match="only for linux/amd64"):
        read(name, "linux/arm64")


def test_a_missing_tag_names_near_ones_from_every_page(registry):
    registry.page_size = 2
    for tag in ("11.8.0-base", "12.0.0-base", "12.1.0-base", "12.4.0-cudnn9-devel"):
        registry.push(f"cuda:{tag}", Image([ROOT]))
    with pytest.raises(Absent, match=r"near tags: 12\.4\.0-cudnn9-devel"):
        read(f"{registry.host}/cuda:12.4.0-cudnn8-devel")


def test_a_warm_run_costs_one_head_and_still_sees_a_moved_tag_or_a_deleted_digest(registry, name):
    digest = read(name).digest
    registry.requests.clear()
    assert read(name).evidence.source == "live"
    assert [request.method for request in registry.requests] == ["HEAD"]
    assert read(f"{name}@{digest}").digest == digest
    assert registry.push("base:1", Image([ROOT])) == read(name).digest != digest
    del registry.manifests[digest]
    with pytest.raises(Absent, match="the digest is gone"):
        read(f"{name}@{digest}")


def test_offline_reads_the_cache(registry, name):
    with pytest.raises(NotCached):
        read(name, offline=True)
    live = read(name)
    registry.requests.clear()
    cached = read(name, offline=True)
    assert (cached.evidence.source, registry.requests) == ("cache", [])
    assert cached.history[0].layer.contents.entries == live.history[0].layer.contents.entries


@pytest.mark.parametrize("source", ["docker.io", "https://registry-1.docker.io"])
def test_a_mirror_stands_for_docker_hub(registry, source):
    digest = registry.push("hub/library/ubuntu:22.04", Image([ROOT]))
    network = Network(mirrors=Mirrors([(source, f"{registry.host}/hub")]))
    assert Images(network).read_config("ubuntu:22.04", AMD64).digest == digest
    assert not registry.asked_for(ROOT.digest)


def test_only_layers_that_can_tell_something_are_downloaded(registry, monkeypatch):
    monkeypatch.setattr("imagegen.image.choice.SMALL_BYTES", 1000)
    monkeypatch.setattr("imagegen.image.choice.LARGE_BYTES", 10_000)

    def layer(size, command, files):
        return Layer({"/data": random.Random(command + str(size)).randbytes(size), **files}, command)

    dpkg = {STATUS: ""}
    layers = [
        layer(20_000, "ADD root /", dpkg),
        layer(5000, f"{INSTALL[:-11]} && echo deb > /etc/apt/sources.list.d/cuda.list", dpkg),
        layer(5001, INSTALL, dpkg),
        layer(20_001, INSTALL, dpkg),
        layer(10, "RUN /bin/sh -c apt-mark hold cuda", dpkg),
        layer(5002, "RUN /bin/sh -c ./install.sh", {}),
        layer(20_002, INSTALL, dpkg),
    ]
    registry.push("cuda:held", Image(layers))
    registry.push("cuda:base", Image(layers[:3]))
    assert were_read(read(f"{registry.host}/cuda:held")) == [True, True, False, False, True, True, False]
    assert not any(registry.asked_for(layers[position].digest) for position in (2, 3, 6))
    assert were_read(read(f"{registry.host}/cuda:base")) == [True, True, True]
    assert all(were_read(read(f"{registry.host}/cuda:held", deep=True)))


@pytest.mark.parametrize("auth", ["token", "basic"])
def test_a_private_image_needs_dockers_login(registry, name, auth):
    registry.auth, registry.login = auth, ("me", "secret")
    with pytest.raises(Denied, match="missing or private") as caught:
        read(name)
    assert caught.value.finding.kind is Kind.UNKNOWN
    docker_config(auths={registry.host: {"auth": base64.b64encode(b"me:secret").decode()}})
    assert read(name).env["CUDA_VERSION"] == "12.4.1"


@pytest.mark.parametrize("user", ["me", "<token>"])
def test_a_credential_helper_is_asked(registry, name, tmp_path, monkeypatch, user):
    registry.auth, registry.login, registry.refresh_token = "token", ("me", "secret"), "secret"
    helper = tmp_path / "docker-credential-tests"
    helper.write_text(f"#!/bin/sh\necho '{json.dumps({'Username': user, 'Secret': 'secret'})}'\n")
    helper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    docker_config(credHelpers={registry.host: "tests"})
    assert read(name).digest


@pytest.mark.filterwarnings("ignore:docker-credential")
def test_a_missing_helper_does_not_keep_a_public_image_from_being_read(registry, name):
    registry.auth = "token"
    docker_config(credsStore="not-installed")
    assert read(name).digest


def test_a_loopback_registry_may_speak_tls(tmp_path, monkeypatch, impatient):
    context, certificate, _ = self_signed(tmp_path)
    with Registry(context) as registry:
        digest = registry.push("base:1", Image([ROOT]))
        with pytest.raises(SourceError, match="SSL_CERT_FILE"):
            read(f"{registry.host}/base:1")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert read(f"{registry.host}/base:1").digest == read(f"{registry.host}/base:1").digest == digest


def test_an_expired_token_is_renewed(registry, name):
    registry.auth = "token"
    registry.fail("manifests/1", lambda reply: (registry.tokens.clear(), reply)[1], times=2)
    assert all(were_read(read(name)))
    assert len(registry.asked_for("/token")) == 2


def test_a_blob_on_another_host_is_fetched_without_the_token(registry, name):
    registry.auth = "token"
    with Server() as store:
        store.files["/blob"] = ROOT.blob
        registry.fail(ROOT.digest, status(307, {"Location": f"{store.url}/blob?signature=1"}))
        assert all(were_read(read(name)))
    assert [request.headers["Authorization"] for request in store.requests] == [None]


@pytest.mark.parametrize(
    ("path", "fault", "cause"),
    [
        (ROOT.digest, body(Layer({STATUS: "forged"}).blob), "does not match its sha256"),
        (ROOT.digest, lambda reply: body(reply.body[:-9] + bytes(9))(reply), "does not match its sha256"),
        (ROOT.digest, lambda reply: body(reply.body + b"more")(reply), "does not match its sha256"),
        (ROOT.digest, delivered("cut"), "connection broke"),
        ("blobs", LOGIN_PAGE, "does not match its sha256"),
        ("manifests", LOGIN_PAGE, "login page"),
        ("manifests", delivered("reset"), "connection broke"),
        ("manifests", status(503), "HTTP 503"),
        ("manifests", status(429), "too many requests"),
    ],
)
def test_a_fault_passes_or_is_unknown(registry, name, path, fault, cause):
    registry.fail(path, fault)
    with pytest.raises(SourceError, match=cause) as caught:
        read(name)
    assert caught.value.finding.kind is Kind.UNKNOWN
    registry.mend()
    registry.fail(path, fault, times=1)
    assert b"Package: apt" in read(name).history[0].layer.contents.entries[STATUS].content


@pytest.mark.parametrize("path", ["token", "manifests"])
@pytest.mark.parametrize(
    "content",
    [b"<html>", b"[]", b"null", b"[" * 10**5, b'{"manifests": [{"digest": "../../x"}], "token": "a\\nb"}'],
    ids=["html", "list", "null", "deep", "escape"],
)
def test_a_document_of_the_wrong_shape_is_unknown(registry, name, path, content):
    registry.auth = "token"
    registry.fail(path, body(content))
    with pytest.raises(SourceError) as caught:
        read(name)
    assert caught.value.finding.code == "bad-answer"


@pytest.mark.parametrize(
    "limit",
    [
        "images.MAX_ROOT_BYTES",
        "layers.MAX_ENTRIES",
        "layers.MAX_KEPT_BYTES",
        "manifests.MAX_LAYERS",
        "registry.MAX_DOCUMENT_BYTES",
    ],
)
def test_an_image_past_a_limit_is_unknown(name, monkeypatch, limit):
    monkeypatch.setattr(f"imagegen.image.{limit}", 1)
    with pytest.raises(SourceError) as caught:
        read(name)
    assert (caught.value.finding.kind, caught.value.finding.code) == (Kind.UNKNOWN, "too-large")


def test_a_tag_list_that_never_ends_is_cut_off(registry, name):
    registry.fail("tags", lambda reply: type(reply)(200, reply.body, {"Link": '<?last=>; rel="next"'}))
    with pytest.raises(SourceError, match="200 pages"):
        Images(Network()).tags(name)
