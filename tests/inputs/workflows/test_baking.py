"""Workflows that build with bake."""

import pytest

from tests.generate.workflow.project import write
from tests.inputs.workflows.reading import arguments, read, read_steps

pytestmark = pytest.mark.real


@pytest.fixture(autouse=True)
def bake_file(buildx):
    write(
        "docker-bake.hcl",
        """
        variable "V" { default = "0" }
        group "default" { targets = ["a", "b"] }
        target "a" { args = { A = "a${V}" } }
        target "b" { args = { A = "b${V}" } }
        """,
    )


@pytest.mark.parametrize(
    ("step", "values"),
    [
        ("{uses: docker/bake-action@v6, env: {V: 1}}", ["a1", "b1"]),
        ("{uses: docker/bake-action@v6, with: {source: ., targets: b, set: b.args.A=set}}", ["set"]),
        ("{run: 'V=-$(date) docker buildx bake -f docker-bake.hcl --push a'}", ["a-<the output of `date`>"]),
    ],
)
def test_targets_variables_and_overrides(step, values):
    assert [each["A"] for each in arguments(read_steps(f"[{step}]"))] == values


@pytest.mark.parametrize(
    "step",
    [
        "uses: docker/bake-action/subaction/list-targets@v6",
        """run: echo "targets=$(docker buildx bake --print | jq -c '.target | keys')" >> $GITHUB_OUTPUT""",
    ],
)
def test_a_job_for_each_target(step):
    reading = read(f"""
        on: push
        jobs:
          plan:
            outputs: {{targets: "${{{{ steps.s.outputs.targets }}}}"}}
            steps:
              - id: s
                {step}
          build:
            needs: plan
            strategy: {{matrix: {{name: "${{{{ fromJSON(needs.plan.outputs.targets) }}}}"}}}}
            steps: [{{run: "docker buildx bake ${{{{ matrix.name }}}}"}}]
    """)
    assert (arguments(reading), reading.unread) == ([{"A": "a0"}, {"A": "b0"}], [])


def test_the_metadata_actions_file_gives_the_tags():
    write("docker-bake.hcl", 'target "default" { inherits = ["docker-metadata-action"] }')
    files = "docker-bake.hcl,cwd://${{ steps.m.outputs.bake-file }}"
    meta = "{id: m, uses: docker/metadata-action@v5, with: {images: a/b}}"
    (build,) = read_steps(f"[{meta}, {{uses: docker/bake-action@v6, with: {{files: '{files}'}}}}]").builds
    assert build.tags == ("a/b:main",)
