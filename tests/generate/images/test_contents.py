"""The keys that say what an image holds. tests/build/test_family.py puts the result to real Docker."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from imagegen.document import Node
from imagegen.errors import InputError
from imagegen.generate.images.pins import LockedPins
from imagegen.matrix.filling import filled_script
from tests.generate.workflow.project import HOSTILE, imagegen, write
from tests.table.plans import dockerfile, plan

CELL = "cuda: 12.8.1, ubuntu: 24.04, cudnn: none, flavor: runtime"
BUILDER = "builder: {packages: [make], run: [make], copy: [/opt/made]}\n"


def rendered(name):
    result = imagegen("render")
    assert result.exit_code == 0, result.output
    return [path.read_text() for path in sorted(Path("images").glob(f"{name}-*/Dockerfile"))]


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_slow_and_stable_layers_come_first():
    more = "copy: {from: a, to: /a}\nrun: ./a\nuser: app\npip: [numpy]\nenv: {A: b}\npackages: [git]\n"
    final = dockerfile(f"{CELL}, torch: 2.7", more + BUILDER).rpartition("\nFROM ")[2]
    steps = (" git ", "torch==", "ENV A=", "numpy", "COPY --from=builder", "COPY a /a", "RUN ./a", "USER app")
    assert in_order(final, *steps)


def test_the_builder_has_the_cells_libraries_on_the_devel_flavor_and_none_of_its_other_packages():
    builder, final = dockerfile(f"{CELL}, nccl: 2.26", "packages: [vim]\n" + BUILDER).split("\nFROM ")[1:]
    assert builder.startswith("nvidia/cuda:12.8.1-devel-ubuntu24.04 AS builder\n")
    assert ("libnccl-dev=2.26" in builder, "vim" in builder) == (True, False)
    assert ("libnccl2=2.26" in final, "libnccl-dev" in final, "make" in final) == (True, False, False)


@pytest.mark.parametrize(
    ("flavors", "start"),
    [
        ("[devel]", "FROM ${BASE_IMAGE} AS builder"),
        ("[runtime, devel]", "ARG BUILDER_IMAGE=core:12.8.1-devel-ubuntu24.04-torch2.7.1"),
        ("[runtime]", "FROM nvidia/cuda:12.8.1-devel-ubuntu24.04 AS builder"),
    ],
)
def test_a_childs_builder_runs_on_its_parents_devel_cell_where_there_is_one(flavors, start):
    write("matrices/root.yaml", f"matrix: {{cuda: 12.8.1, ubuntu: 24.04, cudnn: none, flavor: {flavors}}}")
    write("matrices/core.yaml", "from: root\nmatrix: {torch: [2.7]}")
    write("matrices/app.yaml", "from: core\n" + BUILDER)
    text = rendered("app")[-1]
    assert start in text
    assert text.count("torch==") == (flavors == "[runtime]")


def test_a_child_repeats_nothing_and_gives_the_user_back():
    write("matrices/core.yaml", f"matrix: {{{CELL}, torch: 2.7, gcc: 12}}\nuser: {{name: app, uid: 1001}}")
    write("matrices/app.yaml", "from: core\npackages: [git, python3]\npip: [numpy]")
    (text,) = rendered("app")
    assert in_order(text, "USER root", " git ", "/opt/venv/bin/pip", "USER 1001")
    assert not re.search("useradd|-m venv|torch==|gcc-12|python3 ", text.partition("LABEL")[0])


def test_a_child_lifts_a_hold_of_its_parents():
    write("matrices/core.yaml", f"matrix: {{{CELL}}}")
    write("matrices/app.yaml", "from: core\npackages: [libnccl2=2.26.2-1+cuda12.8]")
    assert in_order(
        rendered("app")[0], "apt-mark unhold libnccl2", "libnccl2=2.26.2", "apt-mark hold libnccl2"
    )


def test_entries_use_a_cells_values_and_are_limited_to_some_cells():
    write(
        "matrices/m.yaml",
        """
        matrix: {cuda: [12.8.1], ubuntu: [22.04], arch: [amd64, arm64]}
        repositories: {url: "https://apt.example.com/{{ codename }}", suite: stable, key: key.asc}
        packages: ["cuda-nvcc-{{ cuda | minor('-') }}", {value: [gdb, strace], skip: arch=arm64}]
        pip:
          - -r requirements.txt
          - numpy
          - {value: flash-attn, options: --no-build-isolation, only: {arch: amd64}}
        env: {JOBS: [8, {value: 2, only: {arch: arm64}}]}
        cmd: [serve, "--arch={{ arch }}"]
        """,
    )
    amd64, arm64 = rendered("m")
    for text in (amd64, arm64):
        assert "https://apt.example.com/jammy stable main" in text
        assert in_order(text, "cuda-nvcc-12-8", "COPY requirements.txt", "-r /opt/requirements/", "numpy")
    for part in (" gdb ", "--no-build-isolation \\\n      flash-attn", 'JOBS="8"', '"--arch=amd64"]'):
        assert (part in amd64, part in arm64) == (True, False)
    assert 'JOBS="2"' in arm64
    assert {target["context"] for target in bake()["target"].values()} == {"."}


def bake():
    return json.loads(Path("images/docker-bake.json").read_text())


@pytest.mark.parametrize(
    "script",
    [
        "printf %s {{ v }}",
        'printf %s "{{ v }}"',
        "printf %s '{{ v }}'",
        "printf %s {{ v | shell }}",
        'printf %s "$(printf %s "{{ v }}")"',
        "# it's {{ v }}\nx=${#PATH}; printf %s \"$(printf %s '{{ v }}')\"",
        "printf '%.0s%s' \"it's\" {{ v }}",
        "printf '%.0s%s' \\\" {{ v }}",
    ],
)
def test_a_value_stays_text_in_a_command(script):
    command = filled_script(Node(script), {"v": HOSTILE + " \\"})
    assert subprocess.run(["sh", "-ec", command], capture_output=True, text=True).stdout == HOSTILE + " \\"
    assert not Path("pwned").exists()


def test_a_variable_is_expanded_only_where_the_file_itself_sets_it():
    env = "env: {ROOT: /w, HF: '${ROOT}/hf', PATH: '$ROOT/bin:$PATH', A: '$HOME {{ v }}'}"
    text = dockerfile(f"{CELL}, v: $ROOT", env)
    assert 'ENV HF="${ROOT}/hf"\nENV PATH="${ROOT}/bin:${PATH}"\nENV A="\\$HOME \\$ROOT"\n' in text
    assert "in A, $HOME stays text" in plan(f"matrix: {{{CELL}, v: x}}\n{env}").notes[0]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("pip: [transformers>=4.46,<5]", "'<5' is not a requirement; quote a range"),
        ("pip: [--pre torch]", "write options as"),
        ("pip: {value: x, option: y}", "did you mean 'options'"),
        ("pip: [-r ../r.txt]", "outside the build context"),
        ("copy: [app.py]", "a mapping with 'from' and 'to'"),
        ("copy: {from: a}", "has no 'to'"),
        ("copy: {from: a, to: b}", "an absolute path"),
        ("copy: {from: $HOME, to: /b}", "no backslash, quote or $"),
        ("user: 1000", "with a number under 'uid'"),
        ("user: {name: 'a; b'}", "a name such as app"),
        ("env: {A B: c}", "cannot be a variable's name"),
        ('env: {A: "a\\nRUN b"}', "one line of text"),
        ("env: {A: \"{{ 'a\\\\nRUN b' }}\"}", "one line of text"),
        ("env: [A=b]", "a mapping"),
        ("run: ['echo {{ cdua }}']", "did you mean 'cuda'"),
        ("run: [echo a: b]", "in quotes if it holds a colon"),
        ("run: ['echo `echo {{ \"a b\" }}`']", "cannot be quoted safely"),
        ("run: {value: a, only: {cdua: 1}}", "did you mean 'cuda'"),
        ("builder: {run: make}", "has no 'copy'"),
        ("secrets: [a-b]", "the name of a secret"),
        ("repositories: {url: 'https://a:hunter2@b', key: k}", "URL with no password"),
        ('entrypoint: "it\'s"', "no closing quotation"),
    ],
)
def test_refusals_name_the_line(more, message):
    result = imagegen("render", write("matrices/m.yaml", f"matrix: {{{CELL}}}\n{more}"))
    assert (result.exit_code, result.stderr.startswith("error: matrices/m.yaml:2: ")) == (2, True)
    assert message in result.stderr
    assert "hunter2" not in result.stderr


def test_a_template_that_drops_a_key_is_refused():
    write("own.j2", "FROM {{ base }}\n")
    with pytest.raises(InputError, match="the template leaves 'pip' out"):
        dockerfile(CELL, "template: own.j2\npip: [numpy]")


@pytest.mark.parametrize(
    ("block", "label"),
    [
        ("FROM nvcr.io/nvidia/pytorch:25.01-py3", "nvcr.io/nvidia/pytorch:25.01-py3"),
        (
            "ARG TAG=24.04\nFROM ubuntu:${TAG} AS one\nFROM {{ base }}\nFROM one",
            "docker.io/library/ubuntu:24.04",
        ),
        ("FROM ubuntu AS one\nFROM {{ base }} AS two", "docker.io/nvidia/cuda:12.8.1-runtime-ubuntu24.04"),
        ("ARG GIVEN\nFROM ${GIVEN}", None),
        ("ARG TAG\nFROM ubuntu:${TAG:-22.04}", "docker.io/library/ubuntu:22.04"),
        ("FROM acme/base:${TARGETARCH}", None),
        ("FROM scratch", None),
    ],
)
def test_the_label_names_the_base_that_a_template_puts_in(block, label):
    write(
        "own.j2",
        f'{{% extends "imagegen/cuda.Dockerfile.j2" %}}{{% block base %}}\n{block}\n{{% endblock %}}',
    )
    assert re.findall(r'base\.name="(.*)"', dockerfile(CELL, "template: own.j2")) == [label] * bool(label)


@pytest.mark.parametrize(("ubuntu", "upgrades"), [("20.04", True), ("22.04", False)])
def test_pip_is_upgraded_where_it_cannot_see_todays_wheels(ubuntu, upgrades):
    text = dockerfile(f"cuda: 12.6.3, ubuntu: {ubuntu}, python: 3.9, torch: 2.7")
    assert ("'pip>=20.3'" in text.partition("torch==")[0]) is upgrades


def test_a_python_that_ubuntu_lacks():
    values = f"{CELL}, python: 3.13, python_source: "
    assert in_order(dockerfile(values + "deadsnakes"), "deadsnakes/ppa/ubuntu noble main", "python3.13-venv")
    assert in_order(dockerfile(values + "uv"), "python3-venv", "uv venv --no-cache --seed --python 3.13")
    assert "deadsnakes" not in dockerfile(f"{CELL}, python: 3.12, python_source: deadsnakes")


@pytest.mark.parametrize(("more", "step"), [("", "torch=="), ("pip: [einops]", "einops")])
def test_locked_python_packages_constrain_the_last_step_that_installs_any(more, step):
    text = dockerfile(f"{CELL}, torch: 2.7", more, LockedPins(python={"numpy": "2.1.0"}))
    (constrained,) = (each for each in text.split("\nRUN ") if "--constraint" in each)
    assert (
        step in constrained,
        "numpy==2.1.0" in shlex.split(text.partition("LABEL")[0], comments=True),
    ) == (True, True)


def test_render_says_when_a_tag_changes_or_goes():
    def render(matrix):
        write(
            "matrices/m.yaml", f"matrix: {{ubuntu: 24.04, cudnn: none, {matrix}}}\nrun: echo {{{{ hpcx }}}}"
        )
        return [line for line in imagegen("render").stderr.splitlines() if line.startswith("warning")]

    tag, said = "m:12.8.1-devel-ubuntu24.04", "warning: matrices/m.yaml: the tag {} is no longer published"
    assert render("cuda: [12.8.1], hpcx: [2.26]") == []
    assert render("cuda: [12.8.1], hpcx: [2.26, 2.27]") == [
        f"{said.format(tag)}; it becomes {tag}-hpcx2.26 or {tag}-hpcx2.27"
    ]
    assert render("cuda: [12.8.1, 12.9.1], hpcx: [2.26, 2.27]") == []
    assert render("cuda: [12.9.1], hpcx: [2.26, 2.27]") == [said.format(f"{tag}-hpcx2.{n}") for n in (26, 27)]


def test_a_tag_is_not_lost_when_its_architectures_get_a_file_each():
    matrix = f"matrix: {{{CELL}, arch: [amd64, arm64]}}\n"
    imagegen("render", write("matrices/m.yaml", matrix))
    assert imagegen("render", write("matrices/m.yaml", matrix + "run: echo {{ arch }}")).stderr == ""
