"""What a stranger's repository names outside of itself is not opened."""

from pathlib import Path

import pytest

from tests.generate.workflow.project import imagegen, write
from tests.inputs.listing import listed, write_all

MATRIX = "image: own\nmatrix:\n  kind: [a]\n"


@pytest.fixture
def secret(tmp_path_factory):
    path = tmp_path_factory.mktemp("outside") / "secret"
    path.write_text("SECRET[ word\n")
    return path


@pytest.mark.parametrize("name", [".dockerignore", "Dockerfile.dockerignore"])
def test_an_ignore_file_that_links_outside_leaves_its_build_unread(secret, name):
    write("Dockerfile", "FROM scratch\nCOPY a /\n")
    Path(name).symlink_to(secret)
    result = imagegen("check", ".", "--offline")
    assert result.exit_code == 3
    assert "leads out of the repository" in result.output
    assert "SECRET" not in result.output


def test_an_ignore_file_may_link_inside():
    write_all({"app/Dockerfile": "FROM scratch\n", ".dockerignore": "*.log\n"})
    Path("app/.dockerignore").symlink_to("../.dockerignore")
    found = listed()
    assert (len(found["builds"]), found["unread"]) == (1, [])


@pytest.mark.parametrize("keys", ["dockerfile: {0}", "dockerfile: Dockerfile\ncontext: {0.parent}"])
def test_a_matrix_file_that_was_only_found_stays_inside(secret, keys):
    write_all({"Dockerfile": "FROM scratch\n", "matrices/own.yaml": MATRIX + keys.format(secret)})
    result = imagegen("check", ".", "--offline")
    assert result.exit_code == 2
    assert "is outside the repository" in result.output
    assert "SECRET" not in result.output


def test_a_matrix_file_that_is_named_may_reach_outside(secret):
    secret.write_text("FROM scratch\n")
    write("matrices/own.yaml", f"{MATRIX}dockerfile: {secret}\n")
    assert imagegen("check", "matrices/own.yaml", "--offline").exit_code == 0


@pytest.mark.parametrize(
    ("link", "keys"),
    [
        ("matrices/parent.yaml", "from: parent"),
        ("matrices/table/ours.yaml", "matrix: {cuda: 12.8}"),
        ("Dockerfile", "from: core\ndockerfile: Dockerfile"),
    ],
)
def test_a_link_outside_is_refused_before_it_is_read(secret, link, keys):
    write_all({"matrices/core.yaml": "matrix: {cuda: 12.6}", "matrices/own.yaml": keys})
    Path("matrices/table").mkdir()
    Path(link).symlink_to(secret)
    for command in (["check", ".", "--offline"], ["list"]):
        result = imagegen(*command)
        assert (result.exit_code, "is outside the repository" in result.output) == (2, True), result.output
        assert "SECRET" not in result.output


def test_a_folder_of_templates_that_links_outside_is_refused(secret):
    write("matrices/own.yaml", "matrix: {cuda: 12.8}\ntemplate: secret")
    Path("dockerfiles").symlink_to(secret.parent)
    assert "dockerfiles is outside the repository" in imagegen("check", ".", "--offline").output


@pytest.mark.parametrize("named", [[], ["matrices/own.yaml"]])
def test_your_own_matrix_files_may_link_to_a_parent_and_an_overlay_outside(secret, named):
    write("matrices/own.yaml", "from: parent")
    Path("matrices/parent.yaml").symlink_to(write(secret, "matrix: {cuda: 12.8}"))
    Path("matrices/table").symlink_to(write(secret.with_name("ours.yaml"), "format: 1").parent)
    assert imagegen("check", "--offline", *named).exit_code == 0
