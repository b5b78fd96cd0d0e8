import pytest

from imagegen.document import Node
from imagegen.errors import InputError
from imagegen.matrix.expand import read_matrix
from imagegen.matrix.values import safe_name, unique_names
from imagegen.yaml_text import parse_document


def expand(text, **overrides):
    matrix = read_matrix(parse_document(text, "m.yaml"))
    rows = matrix.with_values({key: Node(value) for key, value in overrides.items()}).expand()
    return [" ".join(f"{key}={value}" for key, value in sorted(row.values.items())) for row in rows]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("{a: [1, 2], b: x}", ["a=1 b=x", "a=2 b=x"]),
        ("{include: [{a: 1}, {b: 2}]}", ["a=1", "b=2"]),
        ("{a: [1, 2], b: [x, y], exclude: [{a: 1}, {a: 2, b: y}]}", ["a=2 b=x"]),
        # An entry may overwrite what an earlier one added, but never an axis.
        ("{a: [1, 2], include: [{c: p}, {a: 2, c: q}]}", ["a=1 c=p", "a=2 c=q"]),
        # A job that an entry made is not extended by later ones.
        ("{a: [1], include: [{a: 3}, {a: 3, c: p}, {d: q}]}", ["a=1 d=q", "a=3", "a=3 c=p"]),
        # `exclude` runs first, so `include` can bring a combination back, with only its own values.
        ("{a: [1, 2], b: [x], exclude: [{a: 2}], include: [{a: 2}]}", ["a=1 b=x", "a=2"]),
        ("{a: [{p: 1, q: 1}, {p: 2, q: 1}], exclude: [{a: {p: 1}}]}", ["a={'p': '2', 'q': '1'}"]),
        ("{a: [3.1, 3.10], exclude: [{a: 3.1}]}", ["a=3.10"]),
    ],
)
def test_githubs_rules(text, cells):
    assert expand(text) == cells


def test_set_replaces_an_axis_and_leaves_entries_about_other_values():
    text = "{a: [1, 2], b: [x], include: [{a: 1, c: p}, {a: 2, c: q}]}"
    assert expand(text, a="2") == ["a=2 b=x c=q"]
    assert expand(text, c="r") == ["a=1 b=x c=r", "a=2 b=x c=r"]
    assert expand("{include: [{a: 1, b: x}, {a: 2, b: x}, {a: 2, b: y}]}", a="3") == ["a=3 b=x", "a=3 b=y"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cuda: [1]\nexclude:\n- cdua: 1", "m.yaml:3: `exclude` names 'cdua', .*did you mean 'cuda'"),
        ("a: [1]\nb: []", "m.yaml:2: the axis 'b' has no values"),
        ("a: [1]\nexcludes: [{a: 1}]", "m.yaml:2: .*did you mean 'exclude'"),
        ("a: [1]\ninclude: [x]", "m.yaml:2: 'include' must be a mapping"),
        ("{}", "no axis and no `include`"),
        ("".join(f"a{n}: [1, 2]\n" for n in range(50)), "limit of 10,000 cells"),
        ("".join(f"a{n}: 1\n" for n in range(200)), "limit of 100 keys"),
        (f"a: {list(range(5000))}\ninclude: [b: {'x' * 5000}]", "limit of 16 MiB"),
        (f"include: {[{'a': n} for n in range(10_001)]}", "limit of 10,000 cells"),
        (f"a: {list(range(5000))}\nexclude: {[{'a': n} for n in range(2000)]}", "limit of 5,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        expand(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [("../../etc/passwd", "etc-passwd"), ("..", "cell"), ("a/../b", "a-.-b"), ("-rf x", "rf-x")],
)
def test_a_name_cannot_leave_its_folder(text, name):
    assert safe_name(text) == name


def test_names_stay_distinct_and_short():
    names = unique_names(["a b", "a/b", "A-B", "x" * 500 + "1", "x" * 500 + "2"])
    assert names[:3] == ["a-b", "a-b-2", "A-B-3"]
    assert len(set(names)) == 5
    assert max(map(len, names)) == 100
