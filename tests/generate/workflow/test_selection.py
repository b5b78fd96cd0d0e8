"""Choosing cells, seen through `imagegen matrix`."""

import json

import pytest

from tests.generate.workflow.project import HOSTILE, commit_all, imagegen, write

MATRIX = """
image: ghcr.io/acme/cuda
matrix:
  cuda: [12.6.3, 12.8.1]
  ubuntu: [22.04]
  flavor: [devel]
  arch: [amd64, arm64]
presets:
  smoke: {only: [{cuda: "12.8"}], skip: [{arch: aarch64}]}
  old: {only: [{cuda: 12.6, arch: [arm64]}]}
  next: {set: {cuda: 13.0.2}}
optional: [{arch: arm64}]
"""
HAND_WRITTEN = "dockerfile: app/Dockerfile\nmatrix:\n  n: %s"


def entries(*options):
    result = imagegen("matrix", "m.yaml", *options)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["include"]


def cells(*options):
    return [f"{entry['cuda']} {entry['arch']}" for entry in entries(*options)]


@pytest.fixture(autouse=True)
def project(in_empty_folder):
    write("m.yaml", MATRIX)
    write("app/Dockerfile", "FROM scratch\nARG EXTRA\n")


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ("--only cuda=12.8", ["12.8.1 amd64", "12.8.1 arm64"]),
        ("--only cuda=12.8 --only arch=x86_64", ["12.8.1 amd64"]),
        ("--only cuda=12.8 --only cuda=12.6 --skip arch=amd64", ["12.6.3 arm64", "12.8.1 arm64"]),
        ("--skip cuda=12.8 --skip arch=amd64", ["12.6.3 arm64"]),
        ("--skip cuda=12.8,arch=amd64 --only ubuntu=jammy", ["12.6.3 amd64", "12.6.3 arm64", "12.8.1 arm64"]),
        ("--only cuda=12.6,12.8,arch=amd64", ["12.6.3 amd64", "12.8.1 amd64"]),
        ("--only cuda=>=12.7,<13 --only cudnn=auto", ["12.8.1 amd64", "12.8.1 arm64"]),
        ("--set cuda=latest --only cuda=latest --only arch=amd64", ["13.1.0 amd64"]),
        ("--only id=*12.6*amd64", ["12.6.3 amd64"]),
        ("--preset smoke", ["12.8.1 amd64"]),
        ("--preset smoke --preset old", ["12.6.3 arm64", "12.8.1 amd64"]),
        ("--preset next --only arch=amd64", ["13.0.2 amd64"]),
        ("--preset next --set cuda=12.4.1 --set arch=amd64", ["12.4.1 amd64"]),
    ],
)
def test_options(options, chosen):
    assert cells(*options.split()) == chosen


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--only cdua=12.8", "--only: no cell has the key 'cdua'; did you mean 'cuda'?"),
        ("--skip acrh=arm64", "did you mean 'arch'?"),
        ("--set cdua=12.8", "did you mean 'cuda'?"),
        ("--preset smok", "did you mean 'smoke'?"),
        ("--only cuda", "expected KEY=VALUE"),
        ("--only cuda=12.", "cuda is one of: 12.6.3, 12.8.1"),
        ("--preset smoke --only arch=arm64", "matches no cell"),
        ("--shard 2", "there is no shard 2"),
        ("--changed-since main", "not a git repository"),
    ],
)
def test_a_slip_is_exit_2(options, message):
    result = imagegen("matrix", "m.yaml", *options.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_mistyped_key_in_the_file_is_exit_2():
    write("m.yaml", MATRIX.replace("optional: [{arch", "optional: [{acrh"))
    assert "m.yaml:11: no cell has the key 'acrh'" in imagegen("matrix", "m.yaml").stderr


def test_entries_say_runner_and_optional():
    found = [(entry["runner"], entry["optional"]) for entry in entries("--only", "cuda=12.8")]
    assert found == [("ubuntu-24.04", False), ("ubuntu-24.04-arm", True)]


def test_directives_leave_prose_quotes_and_code_alone():
    comment = "Try /test old\r\n> /test old\r\n```\r\n/test old\r\n```\r\n"
    comment += "/test smoke\r\n/var ubuntu: 24.04\r\n/lgtm"
    found = entries("--directives", write("comment", comment))
    assert [(entry["cuda"], entry["ubuntu"], entry["arch"]) for entry in found] == [
        ("12.8.1", "24.04", "amd64")
    ]
    assert cells("--directives", write("comment", "/only cuda=12.6\n/skip arch: arm64")) == ["12.6.3 amd64"]


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("hi\n/tset smoke", "comment:2: unknown directive '/tset'"),
        ("/test $(id)", "comment:1: no preset is named"),
    ],
)
def test_a_bad_directive_names_its_line(comment, message):
    result = imagegen("matrix", "m.yaml", "--directives", write("comment", comment))
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_comments_value_stays_text():
    write("m.yaml", HAND_WRITTEN % "[1]")
    (entry,) = entries("--directives", write("comment", f"/var EXTRA: {HOSTILE}"))
    assert f"EXTRA={HOSTILE}" in entry["build_args"]
    assert not set(entry["id"] + entry["tags"][0]) & set("`$'\" ")


def test_more_than_256_cells_need_shards():
    write("m.yaml", HAND_WRITTEN % list(range(300)))
    result = imagegen("matrix", "m.yaml")
    assert result.exit_code == 2
    assert "--shard N, from 1 to 2" in result.stderr
    assert [entry["n"] for shard in (1, 2) for entry in entries("--shard", shard)] == list(
        map(str, range(300))
    )


def test_changed_since_follows_rendered_files():
    imagegen("render", "m.yaml")
    commit_all()
    write("README.md", "other")
    assert cells("--changed-since", "HEAD") == []
    write(entries("--only", "cuda=12.8")[0]["dockerfile"], "FROM scratch")
    assert "12.8.1 amd64" in cells("--changed-since", "HEAD")
    assert not any("12.6" in cell for cell in cells("--changed-since", "HEAD"))


@pytest.mark.parametrize(
    ("path", "text", "changed"),
    [
        ("app/scripts/new.sh", "true", ["1", "2"]),
        ("m.lock", "new", ["1", "2"]),
        ("m.yaml", HAND_WRITTEN % "[1, 2, 3]", ["3"]),
        ("m.yaml", HAND_WRITTEN % "[1, 2]  # a comment", []),
        ("m.yaml", HAND_WRITTEN % "[1, 2]\ntests: [{name: a, run: b}]", ["1", "2"]),
    ],
)
def test_changed_since_follows_context_lock_and_matrix(path, text, changed):
    write("m.yaml", HAND_WRITTEN % "[1, 2]")
    commit_all()
    write(path, text)
    commit_all()
    assert [entry["n"] for entry in entries("--changed-since", "HEAD^")] == changed
    assert "no revision" in imagegen("matrix", "m.yaml", "--changed-since=--output=x").stderr


def test_a_change_to_the_lock_builds_only_its_cells():
    write("m.yaml", HAND_WRITTEN % "[1, 2]")
    first, second = (entry["id"] for entry in entries())
    write("m.lock", json.dumps({"cells": {first: {"bases": "old"}, second: {"bases": "old"}}}))
    commit_all()
    write("m.lock", json.dumps({"cells": {first: {"bases": "old"}, second: {"bases": "new"}}}))
    assert [entry["id"] for entry in entries("--changed-since", "HEAD")] == [second]


def test_set_drops_the_values_that_no_longer_fit():
    write("m.yaml", MATRIX.replace("12.6.3", "12.4.1"))
    assert cells("--set", "ubuntu=24.04", "--only", "arch=amd64") == ["12.8.1 amd64"]


def test_a_value_set_for_a_build_argument_is_no_template():
    write("m.yaml", HAND_WRITTEN % "[1]\nbuild_args: {EXTRA: x}")
    assert f"EXTRA={HOSTILE}" in entries("--set", f"EXTRA={HOSTILE}")[0]["build_args"]


def test_auto_in_a_selector_is_the_version_that_auto_gave():
    write("m.yaml", "matrix: {cuda: 12.4.1, cudnn: [auto, 9.3, none]}\noptional: [{cudnn: auto}]")
    assert [entry["cudnn"] for entry in entries() if entry["optional"]] == ["9.1.0.70"]


@pytest.mark.parametrize(
    ("lines", "name", "exit_code"),
    [
        ("ARG A=1 \\\r\n  # a remark\r\n  EXTRA", "EXTRA", 0),
        ('ARG A="one two"', "two", 2),
        ("RUN <<END\nARG EXTRA\nEND", "EXTRA", 2),
        ("INCLUDE+ of/another/frontend\nARG EXTRA", "EXTRA", 0),
    ],
)
def test_set_takes_the_arguments_that_docker_would_find(lines, name, exit_code):
    write("m.yaml", HAND_WRITTEN % "[1]")
    write("app/Dockerfile", f"FROM scratch\n{lines}\n")
    assert imagegen("matrix", "m.yaml", "--set", f"{name}=1").exit_code == exit_code
