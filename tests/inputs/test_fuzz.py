"""A damaged file gives a result, or an error that the command turns into a message."""

import os
import random
import re
from collections import Counter

import pytest

from imagegen.errors import ImagegenError
from imagegen.generate.workflow.files import plan_workflows, workflow_files
from imagegen.inputs.subject import Subject
from imagegen.matrix.plans import plan_matrices
from imagegen.matrix.selection import Selection
from tests.generate.workflow.project import write

ROUNDS = int(os.environ.get("IMAGEGEN_FUZZ_ROUNDS", "300"))
PIECES = [
    *"[]{}:,-&*!|>'\"#%@`?.=() \t\n\0é²",
    "${{",
    "}}",
    "<<",
    "~",
    "[]",
    "{}",
    "[[a]]",
    "{a: {b: c}}",
    "&a ",
    "*a",
]
PIECES += [
    "1e999",
    "-1",
    "9" * 5000,
    "..",
    "true",
    "include",
    "fromJSON('[')",
    "toJSON(matrix)",
    "secrets",
    '"\\0"',
]
MATRIX = """\
image: ghcr.io/acme/cuda
matrix:
  cuda: [12.4.1, ">=12.8,<12.9"]
  ubuntu: [22.04]
  exclude: [{cuda: 12.4.1}]
  include: [{cuda: 12.6.3, ubuntu: 24.04}]
packages: [git]
gpu_archs: ["8.0"]
labels: {a: b}
mirror: {a.io: b.io}
presets: {smoke: {only: [{cuda: 12}], set: {arch: arm64}}}
optional: [arch=arm64]
tests: [{name: a, run: b, skip: {cuda: [12.6]}, timeout: 5m, gpus: 1, runs_on: [gpu]}]
ci: {install: ., branches: [main], runs_on: {amd64: big}, drift: false}
"""
WORKFLOW = """\
on: {workflow_dispatch: {inputs: {a: {type: boolean, default: true}}}}
env: {A: "${{ inputs.a && 1.5 }}"}
jobs:
  j:
    if: github.ref == 'x' || !cancelled()
    runs-on: ${{ matrix.b.c }}
    strategy: {matrix: {a: "${{ fromJSON('[1, 2]') }}", b: [{c: d}], exclude: [{a: 1}]}}
    steps:
      - {uses: actions/checkout@v4, with: {path: .}}
      - uses: docker/build-push-action@v6
        with:
          context: .
          platforms: linux/amd64
          build-args: A=${{ format('{0}', matrix['a']) }}${{ join(matrix.*.c, env.A) }}${{ secrets[0] }}
"""
COMMENT = "please\n/test smoke\n/only cuda=12.8, arch=arm64\n/skip ubuntu: 20.04\n/var flavor: devel\n"


def mutated(text, rng):
    tokens = re.findall(r"[\w.]+|\s+|.", text)
    for _ in range(rng.randint(1, 2)):
        start = rng.randrange(len(tokens))
        tokens[start : start + rng.choice([0, 1, 1, 1, 3])] = [rng.choice(rng.choice([PIECES, tokens]))]
    return "".join(tokens)


def read_matrix(text):
    workflow_files(plan_workflows([write("m.yaml", text)]))


def read_workflow(text):
    Subject(workflows=(write("w.yml", text),)).find(Selection())


def read_comment(text):
    plan_matrices([write("m.yaml", MATRIX)], Selection().with_directives(text, "comment"))


@pytest.mark.parametrize(
    ("read", "text"),
    [(read_matrix, MATRIX), (read_workflow, WORKFLOW), (read_comment, COMMENT)],
    ids=["matrix", "workflow", "comment"],
)
def test_no_input_ends_in_a_traceback(read, text):
    write("Dockerfile", "FROM scratch")
    read(text)
    rng, ends = random.Random(1), Counter()
    for _ in range(ROUNDS):
        try:
            read(mutated(text, rng))
            ends["read"] += 1
        except (ImagegenError, OSError):
            ends["refused"] += 1
    assert min(ends["read"], ends["refused"]) > ROUNDS / 50
