import json
from importlib import resources
from pathlib import Path

import jsonschema
import pytest
import yaml

from imagegen.errors import InputError
from imagegen.matrix.file import KEYS, PRESET_KEYS, read_matrix_file
from imagegen.matrix.jobs import CI_KEYS, TEST_KEYS
from imagegen.yaml_text import parse_document
from tests.generate.workflow.project import imagegen

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads(resources.files("imagegen.matrix").joinpath("schema.json").read_text())
AXES = "matrix: {cuda: [12.4.1]}\n"
CLEAN = """\
image: ghcr.io/acme/cuda
matrix:
  cuda: ["12.4.1"]
  ubuntu: ["20.04", "22.04"]
  flavor: [devel]
  arch: [amd64]
  exclude:
    - ubuntu: "20.04"
packages: [git]
"""


def read(text):
    return read_matrix_file(parse_document(text, "m.yaml"), Path("m.yaml"))


@pytest.mark.parametrize("text", ["mirror: {a.io: b.io}", "mirror: [a.io=b.io]", "mirrors: a.io=b.io"])
def test_each_spelling_of_a_mirror(text):
    assert [mirror.text() for mirror in read(AXES + text).mirrors] == ["a.io=b.io"]


def test_a_test_and_its_defaults():
    text = "tests: [{name: a, run: x}, {name: b, run: y, gpus: 2, timeout: 90s, runs_on: gpu, optional: yes}]"
    found = [(t.gpus, t.timeout_seconds, t.runs_on, t.optional) for t in read(AXES + text).tests]
    assert found == [(None, 1800, (), False), ("2", 90, ("gpu",), True)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pakages: [git]", "unknown key 'pakages'; did you mean 'packages'"),
        ("include: [{cuda: 12.8}]", "it belongs under 'matrix'"),
        ("install: .", "it belongs under 'ci'"),
        ("requires: {urls: [a]}", "a plain list of URLs and image references"),
        ("tests: {a: {gpus: all}}", "a test needs a 'run'"),
        ("Image: x", "did you mean 'image'"),
        ("schema: 2", "has schema 2, and this imagegen reads 1"),
        ("base: nvida", "did you mean 'nvidia'"),
        ("image: ghcr.io/acme/cuda:latest", "a repository with no tag"),
        ("image: ../x", "a repository with no tag"),
        ("packages: ['git; rm -rf /']", "'git;' is not a package"),
        ("packages: [--force-yes]", "is not a package"),
        ("packages: [git]\ndockerfile: Dockerfile", "no effect with 'dockerfile'"),
        ("mirror: [nowhere]", "is not FROM=TO"),
        ("optional: [{}]", "would match every cell"),
        ("presets: {a: {onyl: []}}", "did you mean 'only'"),
        ("tests: [{name: a}]", "a test needs a 'run'"),
        ('tests: [{name: "a\\nb", run: x}]', "must be one line"),
        ("tests: [{name: a, run: x}, {name: a, run: y}]", "already on line 2"),
        ("tests: [{name: a, run: x, timeout: soon}]", "number of minutes"),
        ("tests: [{name: a, run: x, runs-on: gpu}]", "did you mean 'runs_on'"),
        ("ci: {install: imagegen}", "belongs to someone else"),
        ("ci: {install: /home/me/imagegen}", "must be a URL"),
        ("ci: {install: 'git+https://me:token@example.com/x'}", "holds a password"),
        ("ci: {branches: ['${{ x }}']}", "the name of a branch"),
        ("ci: {drift: weekly}", "cron schedule"),
    ],
)
def test_errors_name_file_line_and_cause(text, message):
    with pytest.raises(InputError, match=f"^m.yaml:2: .*{message}"):
        read(AXES + text)


def test_a_newline_in_a_value_is_refused():
    with pytest.raises(InputError, match=r"m\.yaml:2: 'x' must be one line"):
        read('matrix:\n  x: ["a\\nRUN evil"]')


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        "# größe 日本語\n---\n" + CLEAN + "...\n",
        CLEAN.replace('"', ""),
        CLEAN.replace('"22.04"', "jammy").replace('- ubuntu: "20.04"', "- ubuntu: focal"),
        CLEAN.replace('"22.04"', "Ubuntu22.04"),
        CLEAN.replace("amd64", "x86_64").replace("devel", "Devel"),
        CLEAN.replace('["12.4.1"]', "12.4.1").replace("[git]", "git"),
        CLEAN.replace(": [", ":\t["),
        CLEAN.replace("acme", "Acme"),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_gives_the_clean_result(saved, tmp_path):
    path = tmp_path / "m.yaml"
    path.write_text(CLEAN)
    clean = imagegen("matrix", path).stdout
    path.write_bytes(saved.encode())
    assert imagegen("matrix", path).stdout == clean
    assert [entry["ubuntu"] for entry in json.loads(clean)["include"]] == ["22.04"]


@pytest.mark.parametrize(
    "tests", ["[{name: a, run: ls}]", "{name: a, run: ls}", "{a: ls}", "{a: {run: ls, optional: false}}"]
)
def test_the_ways_to_name_a_test(tests):
    text = f"{AXES}tests: {tests}"
    (test,) = read_matrix_file(parse_document(text, "m.yaml"), Path("m.yaml")).tests
    assert (test.name, test.run, test.node.line) == ("a", "ls", 2)
    jsonschema.validate(yaml.safe_load(text), SCHEMA)


def test_the_schema_has_the_keys_that_are_read():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    keys = SCHEMA["properties"]
    assert set(keys) == set(KEYS)
    assert set(keys["ci"]["properties"]) == set(CI_KEYS)
    assert set(keys["presets"]["additionalProperties"]["properties"]) == set(PRESET_KEYS)
    assert set(SCHEMA["definitions"]["test"]["properties"]) == set(TEST_KEYS)
    assert json.loads(imagegen("matrix", "--schema").stdout) == SCHEMA


@pytest.mark.parametrize("path", sorted(ROOT.glob("matrices/*.yaml")), ids=lambda path: path.name)
def test_shipped_matrices_fit_the_schema(path):
    assert list(jsonschema.Draft7Validator(SCHEMA).iter_errors(yaml.safe_load(path.read_text()))) == []
