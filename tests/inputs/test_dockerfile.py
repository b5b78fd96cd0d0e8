from pathlib import Path

import pytest

from imagegen.errors import InputError
from imagegen.inputs.subject import Subject
from imagegen.matrix.selection import Selection
from tests.generate.workflow.project import write


def builds(matrix=None, **options):
    dockerfiles = (write("docker/Dockerfile", "FROM scratch"),)
    subject = Subject(dockerfiles=dockerfiles, matrix_path=matrix and write("m.yaml", matrix), **options)
    return subject.find(Selection()).builds


def test_defaults():
    (build,) = builds()
    assert (build.platform, build.context, build.build_args) == ("linux/amd64", Path("docker"), {})


def test_scalars_become_build_arguments_and_nested_values_are_named():
    matrix = """
        include:
        - {PY: 3.10, base: {tag: 12.4.1}, slim: false}
        - {PY: 3.9, base: {tag: 12.8.0}, slim: true}
    """
    arguments = ["BASE=cuda:${{ matrix.base.tag }}", "KIND=${{ matrix.slim && 'runtime' || 'devel' }}"]
    assert [build.build_args for build in builds(matrix, build_args=arguments)] == [
        {"PY": "3.10", "slim": "false", "BASE": "cuda:12.4.1", "KIND": "devel"},
        {"PY": "3.9", "slim": "true", "BASE": "cuda:12.8.0", "KIND": "runtime"},
    ]


def test_each_platform_is_a_cell_with_an_id_of_its_own():
    found = builds("matrix: {a: [x/y, x y]}", platforms=["linux/amd64,aarch64"])
    assert [build.id for build in found] == ["x-y-amd64", "x-y-arm64", "x-y-amd64-2", "x-y-arm64-2"]


def test_a_name_alone_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("SET", "1")
    assert builds(build_args=["SET", "NOT_SET_ANYWHERE", "EMPTY="])[0].build_args == {"SET": "1", "EMPTY": ""}


@pytest.mark.parametrize(
    ("matrix", "options", "message"),
    [
        ("cuda: [1]", {"build_args": ["A=${{ matrix.cdua }}"]}, "did you mean 'cuda'"),
        (None, {"build_args": ["A=${{ matrix.cuda }}"]}, "--matrix FILE"),
        ("a: [{b: 1}]", {"build_args": ["A=${{ matrix.a }}"]}, "whole mapping"),
        ("a: [1]", {"build_args": ["A=${{ secrets.X }}"]}, "'secrets' is no context here"),
        ("a: [1]\nexclude: [{a: 1}]", {}, "leaves no combination"),
        (None, {"platforms": ["linux/amd46"]}, "no Linux platform"),
        (None, {"context": Path("absent")}, "not a folder"),
    ],
)
def test_refusals(matrix, options, message):
    with pytest.raises(InputError, match=message):
        builds(matrix, **options)


def test_a_list_of_jobs_is_a_matrix():
    assert [build.build_args for build in builds("[{A: 1, B: x}, {A: 2}]")] == [
        {"A": "1", "B": "x"},
        {"A": "2"},
    ]


def test_a_second_list_of_jobs_is_no_axis():
    matrix = """
        include: [{A: 1, B: x}, {A: 2, B: y}]
        includeDarwin: [{A: 3, B: x}, {A: 4, B: y}, {A: 5, B: z}]
    """
    found = builds(matrix)
    assert [build.build_args["A"] for build in found] == ["1", "2"]
    assert [(finding.code, finding.file) for finding in found[0].findings] == [("not-an-axis", "m.yaml")]
