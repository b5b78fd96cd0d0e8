"""The ways in which a Dockerfile adds a signed repository."""

import pytest

from imagegen.net.network import MAX_DOWNLOAD_BYTES
from tests.rig.images import system_image
from tests.rig.packages import build_deb
from tests.rig.repository import Repository, SigningKey

INSTALL = "RUN apt-get update && apt-get install -y libnccl2"
KEYRING = "/usr/share/keyrings/cuda.gpg"
PLAIN = 'RUN echo "deb $URL /" > /etc/apt/sources.list.d/cuda.list'
SIGNED = f'RUN echo "deb [signed-by={KEYRING}] $URL /" > /etc/apt/sources.list.d/cuda.list'
KEYRING_DEB = "RUN wget -q $URL/cuda-keyring_1.1-1_all.deb && dpkg -i cuda-keyring*.deb"


@pytest.fixture
def check(project, server, registry):
    key = SigningKey()
    repository = Repository(server, "cuda", key=key).publish(["libnccl2 1"])
    contents = {
        KEYRING: key.binary,
        "/etc/apt/sources.list.d/cuda-ubuntu2204-x86_64.list": repository.source_line(f"signed-by={KEYRING}"),
    }
    server.files |= {
        "/cuda/new.pub": key.armoured,
        "/cuda/old.pub": SigningKey().armoured,
        "/cuda/export": key.armoured,
        "/cuda/cuda-keyring_1.1-1_all.deb": build_deb("cuda-keyring 1.1-1", "all", contents),
    }
    Repository(server, "ppa/team/tools/ubuntu", suite="jammy", key=SigningKey()).publish(["libnccl2 2"])
    tools = ["curl 1", "wget 1", "gnupg 1", "gpg 1", "software-properties-common 1"]
    release = {"/usr/lib/os-release": "ID=ubuntu\nVERSION_CODENAME=jammy\n"}
    registry.push("tools:1", system_image(installed=tools, files=release))

    def run(*steps):
        text = "\n".join(
            [
                f"FROM {registry.host}/tools:1",
                f"ARG URL={repository.url} ID={key.fingerprint[-8:]}",
                *steps,
                INSTALL,
            ]
        )
        return project.check(
            text,
            "--mirror",
            f"https://ppa.launchpadcontent.net={server.url}/ppa",
            files={"key.asc": key.armoured},
        )

    return run


@pytest.mark.parametrize(
    "steps",
    [
        ("RUN curl -fsSL $URL/new.pub | apt-key add -", PLAIN),
        ("RUN wget -qO- $URL/export | apt-key add - && apt-key del 7fa2af80", PLAIN),
        ("RUN apt-key adv --fetch-keys $URL/new.pub", PLAIN),
        (f"RUN curl -fsSL $URL/new.pub | gpg --dearmor -o {KEYRING}", SIGNED),
        (f"RUN wget -O - $URL/export | gpg --dearmor | tee {KEYRING} >/dev/null", SIGNED),
        ("COPY key.asc /etc/apt/trusted.gpg.d/", PLAIN),
        ("ADD --chmod=644 $URL/new.pub /etc/apt/trusted.gpg.d/cuda.asc", PLAIN),
        (KEYRING_DEB,),
    ],
)
def test_the_right_key_passes(check, steps):
    cell = check(*steps)
    assert (cell["verdict"], cell["packages"]["libnccl2"]) == ("ok", "1"), cell["findings"]


@pytest.mark.parametrize(
    ("steps", "verdict", "code"),
    [
        ((PLAIN,), "fail", "key-missing"),
        (("RUN apt-key adv --fetch-keys $URL/old.pub", PLAIN), "fail", "key-missing"),
        (("RUN apt-key adv --fetch-keys $URL/new.pub && apt-key del $ID", PLAIN), "fail", "key-missing"),
        ((f"RUN curl -fsSL $URL/new.pub -o {KEYRING}", SIGNED), "fail", "key-missing"),
        (("ADD $URL/new.pub /etc/apt/trusted.gpg.d/cuda.asc", PLAIN), "fail", "key-missing"),
        (("RUN curl -sL $URL/gone.pub | apt-key add -", PLAIN), "fail", "download-failed"),
        ((PLAIN, KEYRING_DEB), "fail", "source-conflict"),
        (("RUN apt-key adv --keyserver keys.invalid --recv-keys $ID", PLAIN), "unknown", None),
    ],
)
def test_a_wrong_or_unknown_key_does_not(check, steps, verdict, code):
    cell = check(*steps)
    assert cell["verdict"] == verdict
    assert code is None or cell.codes == [code], cell["findings"]


def test_a_ppa_brings_its_source_and_its_key(check):
    assert check("RUN add-apt-repository -y ppa:team/tools")["packages"] == {"libnccl2": "2"}
    assert check("RUN add-apt-repository -y ppa:team/gone").codes[-1] == "repository-not-found"


def test_gpg_overwrites_a_key_only_with_yes(check):
    dearmor = f"RUN curl -fsSL $URL/new.pub | gpg --dearmor -o {KEYRING}"
    assert "--yes" in check(dearmor, dearmor, SIGNED).finding("step-fails")["message"]
    assert check(dearmor, f"{dearmor} --yes", SIGNED)["verdict"] == "ok"


@pytest.mark.parametrize(
    ("limit", "steps"),
    [
        (
            "imagegen.managers.apt.archive.release.MAX_RELEASE_BYTES",
            ("RUN apt-key adv --fetch-keys $URL/new.pub", PLAIN),
        ),
        ("imagegen.managers.apt.archive.deb.MAX_UNPACKED_BYTES", (KEYRING_DEB,)),
    ],
)
def test_a_release_file_or_a_deb_past_its_limit_is_unknown(check, monkeypatch, limit, steps):
    monkeypatch.setattr(limit, 100)
    cell = check(*steps)
    assert (cell["verdict"], cell.codes[0]) == ("unknown", "too-large")


def test_a_keyring_past_the_limit_of_a_download_is_unknown(check, server):
    server.files["/cuda/cuda-keyring_1.1-1_all.deb"] += bytes(MAX_DOWNLOAD_BYTES)
    cell = check(KEYRING_DEB)
    assert (cell["verdict"], cell.codes[0]) == ("unknown", "opaque-step")
