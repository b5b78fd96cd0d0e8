"""A build on the image of another, and named build contexts."""

import json

import pytest

from tests.rig.server import status

INSTALL = "apt-get update && apt-get install -y"
COMPOSE = """
services:
  child: {build: {dockerfile: Child}}
  parent: {build: {dockerfile: Parent}, image: acme/parent}
"""


def family(project, parent, child, *options, base="plain:1"):
    project.write({"compose.yaml": COMPOSE, "Parent": project.on(base, parent), "Child": child})
    report = json.loads(project.run("check", "--format=json", *options).stdout)
    return {cell["dockerfile"]: cell for cell in report["cells"]}


def codes(cell):
    return [finding["code"] for finding in cell["findings"]]


def test_a_child_starts_from_its_parents_machine(project):
    parent = f"ARG GONE=1\nENV WANTED=jq\nWORKDIR /app\nRUN {INSTALL} libjq1 && touch made"
    child = 'FROM acme/parent\nRUN test -f made && test -z "$GONE" && apt-get install -y $WANTED'
    cells = family(project, parent, child)
    assert cells["Parent"]["packages"] == {"libjq1": "1.6-2"}
    assert [cells["Child"][key] for key in ("verdict", "packages", "needs")] == [
        "ok",
        {"jq": "1.6-2"},
        ["parent-amd64"],
    ]


def test_a_parents_hold_fails_its_child(project):
    parent = f"RUN {INSTALL} libnccl2=2.19.3-1+cuda12.2 && apt-mark hold libnccl2"
    cells = family(project, parent, f"FROM acme/parent\nRUN {INSTALL} libnccl-dev", base="cuda:12.4.1-base")
    (finding,) = cells["Child"]["findings"]
    assert (finding["code"], finding["file"]) == ("held-package", "Child")
    assert "held at 2.19.3-1+cuda12.2 by the base image" in finding["message"]


@pytest.mark.parametrize("child", ["FROM acme/parent", "FROM scratch\nCOPY --from=acme/parent /etc /etc"])
def test_a_failed_parent_blocks_its_child_with_one_line(project, child):
    cells = family(project, f"RUN {INSTALL} nope", child)
    assert (cells["Child"]["verdict"], codes(cells["Child"])) == ("unknown", ["parent-failed"])
    assert cells["Child"]["findings"][0]["message"] == "this image comes from Parent, whose build fails"


def test_a_parent_that_is_not_chosen_is_still_followed(project):
    cells = family(project, f"RUN {INSTALL} nope", "FROM acme/parent", "--only=service=child")
    assert {name: codes(cell) for name, cell in cells.items()} == {"Child": ["parent-failed"]}


def test_the_child_of_an_undecided_parent_is_checked_and_is_never_ok(project):
    parent = f"RUN {INSTALL} $(uname -r)"
    assert codes(family(project, parent, "FROM acme/parent")["Child"]) == ["parent-unknown"]
    assert family(project, parent, "FROM acme/parent\nRUN exit 1")["Child"]["verdict"] == "fail"


def test_a_parents_onbuild_runs_in_its_child(project):
    cells = family(project, f"ONBUILD RUN {INSTALL} nope", "FROM acme/parent")
    assert (cells["Parent"]["verdict"], codes(cells["Child"])) == ("ok", ["package-not-found"])


@pytest.mark.parametrize(
    "steps",
    [
        "COPY --from=scripts setup.sh /s/\nRUN sh /s/setup.sh",
        "RUN --mount=from=scripts,target=/s sh /s/setup.sh",
    ],
)
def test_a_folder_as_a_named_context(project, steps):
    files = {"ci/setup.sh": f"{INSTALL} tini", ".dockerignore": "*"}
    cell = project.check_steps(steps, "--build-context=scripts=ci", files=files)
    assert (cell["verdict"], list(cell["packages"])) == ("ok", ["tini"])


@pytest.mark.parametrize(
    "start", ["FROM base", "FROM docker.io/library/base:latest", "FROM No AS base\nRUN exit 1\nFROM base"]
)
def test_an_image_as_a_named_context(project, start):
    context = f"--build-context=base=docker-image://{project.world.registry.host}/plain:1"
    assert project.check(f"{start}\nRUN {INSTALL} tini", context)["packages"] == {"tini": "0.19.0-1"}


def test_a_named_context_that_is_not_at_hand(project):
    context = f"--build-context=source={project.world.server.url}/x.git"
    assert project.check_steps("COPY --from=source a /", context)["verdict"] == "ok"
    assert project.check("FROM source", context)["verdict"] == "unknown"


def test_a_dockerfile_that_cannot_be_read_loses_no_other_build(project):
    cells = family(project, "RUN true", "FROM acme/parent\nRNU true")
    assert (cells["Parent"]["verdict"], cells["Child"]["verdict"]) == ("ok", "fail")
    assert (codes(cells["Child"]), cells["Child"]["findings"][0]["line"]) == (["invalid-instruction"], 2)


def test_the_steps_after_an_error_that_the_settings_ignore_are_checked(project):
    files = {"imagegen.yaml": "ignore: [package-not-found]"}
    assert project.check_steps(f"RUN {INSTALL} nope\nRUN {INSTALL} jq=0", files=files).codes == [
        "version-not-found"
    ]


def test_a_source_of_the_parents_that_cannot_be_read_is_said_once(project, server):
    server.fail("", status(403))
    parent = f"RUN echo 'deb [trusted=yes] {server.url} /' > /etc/apt/sources.list.d/x.list && apt-get update"
    cells = family(project, parent, "FROM acme/parent\nRUN apt-get update")
    assert (codes(cells["Parent"]), codes(cells["Child"])) == (["access-denied"], ["parent-unknown"])


@pytest.mark.parametrize(("ignored", "verdict"), [(b"# caf\xe9\n", "unknown"), (b"[\n", "fail")])
def test_only_what_docker_refuses_too_fails_a_build_that_was_found(project, ignored, verdict):
    project.write({"Dockerfile": project.on("plain:1", "RUN true"), ".dockerignore": ignored})
    project.write({"compose.yaml": "services: {app: {build: .}}"})
    assert project.cell("check")["verdict"] == verdict
