"""Base images whose large layers are not read, so that their history is replayed."""

import random

import pytest

from imagegen.dockerfile.history import recorded_instruction, recorded_run, recorded_settings
from tests.rig.images import STATUS, Image, Layer, dpkg_status, minimal_root

OLD = "libnccl2 2.21.5-1+cuda12.4"
INSTALL = "RUN apt-get update && apt-get install -y"


@pytest.fixture
def base(project, registry, monkeypatch):
    def push(command, size=200_000, **settings):
        """An image whose large layer installs and holds an old NCCL."""
        monkeypatch.setattr("imagegen.image.choice.LARGE_BYTES", min(size // 2, 100 * 10**6))
        root, repositories = minimal_root(), project.world.repositories
        sources = {
            "/etc/apt/sources.list": repositories["distro"].source_line() + repositories["cuda"].source_line()
        }
        files = {
            STATUS: root.status + dpkg_status([OLD], ["libnccl2"]),
            "/opt/big": random.Random(1).randbytes(size),
        }
        layers = [
            root,
            Layer(sources, "COPY . /"),
            "ENV NCCL=2.21.5-1+cuda12.4",
            Layer(files, command, ""),
            "ENV NCCL=later",
        ]
        registry.push("base:1", Image(layers, {"NCCL": "later"}, **settings))
        return f"FROM {registry.host}/base:1\n"

    return push


def holding(words):
    script = f"{INSTALL[4:]} {words} && apt-mark hold libnccl2 && rm -rf /var/lib/apt/lists/*"
    return f"RUN |1 TARGETARCH=amd64 /bin/sh -c {script} # buildkit"


@pytest.mark.slow
def test_a_hold_inside_a_200_mb_layer_is_seen_without_its_download(project, registry, base):
    cell = project.check(base(holding("libnccl2=${NCCL}"), size=200 * 10**6) + f"{INSTALL} libnccl-dev")
    assert "held at 2.21.5-1+cuda12.4 by the base image" in cell.finding("held-package")["message"]
    assert registry.bytes_sent < 20 * 10**6


def test_a_version_that_is_no_longer_listed_is_taken_from_the_words(project, base):
    start = base(holding("libnccl2=2.0.0-1 withdrawn"))
    assert project.check(start + f"{INSTALL} tini")["verdict"] == "ok"
    assert (
        "held at 2.0.0-1"
        in project.check(start + f"{INSTALL} libnccl-dev").finding("held-package")["message"]
    )


def test_an_unpinned_version_matters_only_where_the_answer_turns_on_it(project, base):
    start = base(holding("libnccl2"))
    assert project.check(start + f"{INSTALL} tini")["verdict"] == "ok"
    for words, truth in (("libnccl-dev", "fail"), ("libnccl-dev=2.21.5-1+cuda12.4", "ok")):
        assert project.check(start + f"{INSTALL} {words}").codes == ["unread-layer"]
        assert project.check(start + f"{INSTALL} {words}", "--deep")["verdict"] == truth


@pytest.mark.parametrize(
    "settings",
    [
        {"command": "", "has_history": False},
        {"command": holding("$(cat /x)")},
        {"command": "bash"},
        {"command": "COPY / / # buildkit"},
    ],
)
def test_a_layer_that_cannot_be_followed_asks_for_deep(project, base, settings):
    start = base(**settings)
    assert "--deep" in project.check(start + f"{INSTALL} libnccl-dev").finding("unread-layer")["fix"]
    assert project.check(start + "RUN make")["verdict"] == "ok"


@pytest.mark.parametrize("script", ["/dev/pipes/EOT", "sh /mounted/install.sh"])
def test_a_script_that_is_not_in_the_image_may_have_held_a_vendors_package(project, base, script):
    start = base(f"RUN /bin/sh -c {script} # buildkit")
    assert project.check(start + f"{INSTALL} tini")["verdict"] == "ok"
    assert "--deep" in project.check(start + f"{INSTALL} libnccl-dev").finding("unread-layer")["fix"]


def test_a_path_that_an_unread_layer_may_have_made_is_unknown(project, base):
    text = base("COPY big /opt/big # buildkit") + f"RUN [ -e /opt/big ] || {{ {INSTALL[4:]} nope; }}"
    assert project.check(text)["verdict"] == "unknown"
    assert project.check(text, "--deep")["verdict"] == "ok"


@pytest.mark.parametrize(
    ("created_by", "arguments", "argv"),
    [
        ("/bin/sh -c a && b", {}, ["/bin/sh", "-c", "a && b"]),
        ("|2 A=1 2 B= /bin/sh -c a", {"A": "1 2", "B": ""}, ["/bin/sh", "-c", "a"]),
        (
            "RUN /bin/bash -o pipefail -c sh -c x # buildkit",
            {},
            ["/bin/bash", "-o", "pipefail", "-c", "sh -c x"],
        ),
        ("/bin/bash -o nounset -c a b", {}, ["/bin/bash", "-o", "nounset", "-c", "a b"]),
        ("RUN a && b", {}, ["/bin/sh", "-c", "a && b"]),
        ("RUN |1 A=1 apt-mark hold a # buildkit", {"A": "1"}, ["apt-mark", "hold", "a"]),
        ("RUN /bin/sh -c <<EOF\na\nb\nEOF # buildkit", {}, ["/bin/sh", "-c", "a\nb"]),
    ],
)
def test_each_builders_spelling_of_run(created_by, arguments, argv):
    keyword, text = recorded_instruction(created_by)
    assert (keyword, *recorded_run(text)) == ("RUN", arguments, argv)


def test_env_is_recorded_without_quotes():
    keyword, text = recorded_instruction("/bin/sh -c #(nop)  ENV REQUIRE=cuda>=12 brand=tesla B=2")
    assert (keyword, recorded_settings(text, {"REQUIRE", "B"})) == (
        "ENV",
        {"REQUIRE": "cuda>=12 brand=tesla", "B": "2"},
    )
