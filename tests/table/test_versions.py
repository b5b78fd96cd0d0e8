import pytest

from imagegen.table.load import load_table
from imagegen.table.targets import cmake_targets
from imagegen.table.versions import nearest_first, parse_condition, satisfies


@pytest.mark.parametrize(
    ("value", "condition", "expected"),
    [
        ("12.8.1", "12.8", True),
        ("12.80.1", "12.8", False),
        ("3.10", "3.1", False),
        ("13.1.0", ">=13.0,<13.2", True),
        ("13.2.1", ">= 13.0, < 13.2", False),
        ("13.2", "<=13", True),
        ("525", ">=525.60.13", True),
        ("525.59", ">=525.60.13", False),
        ("0.10b", ">=0.7b", True),
        ("0.7.1b", "0.7b 0.8b", True),
        ("0.9b", "0.9.2b", False),
        ("12.5.1", ">=12.4,!=12.5", False),
        ("auto", ">=1", False),
    ],
)
def test_conditions(value, condition, expected):
    assert satisfies(value, condition) is expected


@pytest.mark.parametrize("text", [">=", ">=new", "12.4,,13", "~=12.4", "$(x)"])
def test_malformed_conditions(text):
    with pytest.raises(ValueError, match="is not a version"):
        parse_condition(text)


def test_nearest_is_the_closest_release_of_the_closest_series():
    assert nearest_first("13.0.2", ["12.4.0", "12.9.0", "12.9.1", "11.8.0"])[:2] == ["12.9.1", "12.9.0"]


@pytest.mark.parametrize(
    ("axis", "typed", "usual"),
    [
        ("ubuntu", "Ubuntu22.04", "22.04"),
        ("ubuntu", "jammy", "22.04"),
        ("ubuntu", "ubuntu-24.04", "24.04"),
        ("arch", "x86_64", "amd64"),
        ("arch", "linux/arm64/v8", "arm64"),
        ("flavor", "Devel", "devel"),
        ("cuda", "v12.4.x", "12.4"),
        ("cudnn", "cudnn8", "8"),
        ("driver", "R550", "550"),
        ("gpu_archs", "sm_80, 90a 10.0+ptx", "8.0;9.0a;10.0+PTX"),
        ("gpu_archs", "100-real;120", "10.0;12.0"),
        ("colour", "Red", "Red"),
    ],
)
def test_usual_spelling(axis, typed, usual):
    assert load_table().normalise(axis, typed) == usual


def test_cmake_embeds_ptx_only_where_asked():
    assert cmake_targets("8.0;9.0a;12.0+PTX") == "80-real;90a-real;120"
