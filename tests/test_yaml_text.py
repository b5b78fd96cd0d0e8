import subprocess
import sys

import pytest

from imagegen.errors import InputError
from imagegen.yaml_text import parse_document, read_document

ALIAS_BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
DEEP_ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 60))
LONG_TEXT_BOMB = f"a: &a {'x' * 100_000}\nb: [{', '.join(['*a'] * 200)}]"


def test_scalars_stay_as_typed():
    document = parse_document("a: [3.10, 22.04, 012, 1e3, on, 2024-01-01, '', ~]", "m.yaml")
    assert document.data() == {"a": ["3.10", "22.04", "012", "1e3", "on", "2024-01-01", "", None]}


def test_values_and_keys_know_their_lines():
    node = parse_document("# é\na:\n  - x\n  - y\n", "m.yaml").mapping()["a"]
    assert (node.key_line, [item.line for item in node.items()]) == (2, [3, 4])


def test_own_keys_beat_merged_ones():
    document = parse_document("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}", "m.yaml")
    assert document.data()["c"] == {"x": "3", "y": "1", "z": "2"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "m.yaml:3: duplicate key 'a'; it is already on line 1"),
        ("a:\n\tb: 1", "m.yaml:2: is indented with a tab"),
        ("a:\xa01\nb: 2", "m.yaml:1: has a no-break space"),
        ("a: 1\nb: [>=12.4]", "m.yaml:2: is not valid YAML: .* needs quotes"),
        ("a: [1\nb: 2", "m.yaml:2: .*starts on line 1"),
        ("a: {{ cuda }}", "m.yaml:1: a key must be text"),
        ("a: 1\n---\nb: 2", "m.yaml:3: a second YAML document"),
        ("a: 1\nb: \x07", "m.yaml:2: holds a control character"),
        ("a: &a [*a]", r"alias \*a has no complete anchor"),
        (ALIAS_BOMB, "with its aliases written out, the file is past the limit"),
        (LONG_TEXT_BOMB, "with its aliases written out, the file is past the limit"),
        (DEEP_ALIASES, "nested deeper than the limit of 32"),
        ("[" * 40 + "]" * 40, "nested deeper than the limit of 32"),
        ("[" * 100_000, "nest"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_document(text, "m.yaml")


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "m.yaml").write_text("#" * 3_000_000)
    with pytest.raises(InputError, match="larger than the limit of 2 MiB"):
        read_document(tmp_path / "m.yaml")


def test_the_check_of_one_dockerfile_loads_no_yaml_library(tmp_path):
    (tmp_path / "Dockerfile").write_text("FROM scratch")
    command = [sys.executable, "-X", "importtime", "-m", "imagegen", "check", "-f", "Dockerfile"]
    imported = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=True
    ).stderr.split()
    assert ("click" in imported, "yaml" in imported) == (True, False)
