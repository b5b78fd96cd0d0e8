import json
import subprocess
from pathlib import Path

import pytest

from tests.inputs.listing import PLAIN, builds, listed, write_all

ENV = r"""
    # a comment
    SET=one
    EMPTY=
    export EXPORTED=two
    SPACED = "a b" # why
    SINGLE='${SET}'
    DOUBLE="${SET}-x"
    BARE=$SET-y # why
"""
# A test below holds these against the compose reader in buildx.
EXPANSIONS = {
    "$SET.${SET}": "one.one",
    "$$SET": "$SET",
    "${EMPTY:-a} ${EMPTY-a} ${NONE-a} ${SET:-a}": "a  a one",
    "${EMPTY:+a} ${EMPTY+a} ${NONE+a} ${SET:+a}": " a  a",
    "${NONE:-${EMPTY:-${SET}}}": "one",
    "${SET:?must be set}": "one",
    "$EXPORTED $SPACED $SINGLE $DOUBLE $BARE": "two a b ${SET} one-x one-y",
    "{a} $ 5$": "{a} $ 5$",
}
PROJECT = {
    ".env": ENV,
    "compose.yaml": """
        name: demo
        include: [parts/more.yaml]
        x-common: &common {context: app, args: {A: "1", SET: }}
        services:
          anchored: {build: {<<: *common, target: last}}
          short: {build: ./app, image: "acme/short:$SET", platform: linux/arm64}
          extended:
            extends: {file: shared/base.yaml, service: base}
            build: {args: [B=2, NONE]}
          child:
            build:
              context: .
              dockerfile: app/Dockerfile
              additional_contexts: {scripts: ./shared, base: "service:anchored"}
          runs: {image: "postgres:17"}
    """,
    "compose.override.yaml": "services: {anchored: {build: {args: {A: overridden}}}}",
    "shared/base.yaml": "services: {base: {build: {context: ../app, args: {B: 1, C: 3}}}}",
    "parts/more.yaml": "services: {included: {build: {context: ../app, args: [D=$OWN]}}}",
    "parts/.env": "OWN=4",
    "app/Dockerfile": "FROM scratch AS last",
}


def expansions():
    arguments = {f"V{n}": text for n, text in enumerate(EXPANSIONS)}
    services = {"services": {"a": {"build": {"context": ".", "args": arguments}}}}
    return {".env": ENV, "compose.yaml": json.dumps(services), "Dockerfile": PLAIN}


def test_variables():
    ((arguments,),) = builds(expansions(), "build_args").values()
    assert list(arguments.values()) == list(EXPANSIONS.values())


def test_overrides_extends_and_includes():
    assert builds(PROJECT, "context", "build_args", "tags", "needs") == {
        "included-amd64": ("app", {"D": "4"}, ["demo-included"], []),
        "anchored-amd64": ("app", {"A": "overridden", "SET": "one"}, ["demo-anchored"], []),
        "short-arm64": ("app", {}, ["acme/short:one"], []),
        "extended-amd64": ("app", {"B": "2", "C": "3"}, ["demo-extended"], []),
        "child-amd64": (".", {}, ["demo-child"], ["anchored-amd64"]),
    }


@pytest.mark.real
@pytest.mark.parametrize("files", [expansions(), PROJECT])
def test_buildx_reads_the_same_arguments(buildx, files):
    ours = {name.rpartition("-")[0]: found[0] for name, found in builds(files, "build_args").items()}
    named = [f"--file={name}" for name in files if name.startswith("compose")]
    printed = subprocess.run(
        [buildx, "bake", "--print", *named], env={}, capture_output=True, check=True
    ).stdout
    targets = json.loads(printed.replace(b"$${", b"${"))["target"]
    assert ours == {name: target.get("args", {}) for name, target in targets.items()}


def test_a_file_that_is_laid_over_the_main_one():
    files = {
        "compose.yaml": "services: {a: {build: {context: app, args: {X: 1}}}, b: {build: app}}",
        "compose.gpu.yaml": "services: {a: {build: {args: {GPU: 1}}}}",
        "app/Dockerfile": PLAIN,
    }
    assert list(builds(files, "build_args").values()) == [({"X": "1"},), ({},), ({"X": "1", "GPU": "1"},)]


def test_the_hosts_environment_stays_out(monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    arguments = "[A=$SECRET, 'B=${SECRET:-default}', SECRET]"
    files = {"compose.yaml": f"services: {{a: {{build: {{args: {arguments}}}}}}}", "Dockerfile": PLAIN}
    assert builds(files, "build_args") == {"a-amd64": ({"A": None, "B": "default"},)}


@pytest.mark.parametrize(
    "compose",
    [
        "include: [../outside.yaml]",
        "include: [link.yaml]",
        "services: {a: {extends: {file: ../outside.yaml, service: b}}}",
        "services: {a: {build: {context: .., dockerfile: Outside}}}",
        "services: {a: {build: {context: ., dockerfile: link}}}",
    ],
)
def test_no_file_outside_is_read(compose):
    outside = {
        "../outside.yaml": "services: {b: {build: {args: {A: hunter2}}}}",
        "../Outside": "FROM hunter2",
    }
    write_all(outside)
    Path("link.yaml").symlink_to("../outside.yaml")
    Path("link").symlink_to("../Outside")
    found = listed({"compose.yaml": compose})
    assert (found["builds"], len(found["unread"])) == ([], 1)
    assert "hunter2" not in json.dumps(found)


def test_an_env_file_or_a_context_outside_is_not_read():
    write_all({"../secrets": "SECRET=hunter2"})
    Path(".env").symlink_to("../secrets")
    build = "{context: .., dockerfile: project/Dockerfile, args: [A=$SECRET], additional_contexts: [up=/]}"
    files = {"compose.yaml": f"services: {{a: {{build: {build}}}}}", "Dockerfile": PLAIN}
    assert builds(files, "context", "contexts", "build_args") == {
        "a-amd64": (None, {"up": "file:///"}, {"A": None})
    }


@pytest.mark.parametrize(
    ("compose", "reason"),
    [
        ("include: [compose.yaml]", "past the limit"),
        ("services: {a: {extends: a}}", "past the limit"),
        ("services: {a: {build: '${A'}}", "cannot expand"),
        ("services: {a: {build: '" + "${A:-" * 50 + "'}}", "nested deeper"),
        ("services: {a: {build: [1]}}", "must be a mapping"),
        ("services: {a: {build: absent}}", "there is no absent/Dockerfile"),
        ("services: {a: {build: 'https://example.invalid/x.git'}}", "another repository"),
        ("services: {a: {build: {additional_contexts: ['x=service:a']}}}", "need each other"),
        ("services:\n\tbuild: 1", "tab"),
    ],
)
def test_what_cannot_be_read_is_named(compose, reason):
    (unread,) = listed({"compose.yaml": compose})["unread"]
    assert unread["source"].startswith("compose.yaml")
    assert reason in unread["reason"]
