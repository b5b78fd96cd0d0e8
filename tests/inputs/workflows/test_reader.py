"""The builds that `check --workflow` stands for."""

from pathlib import Path

import pytest

from imagegen.errors import InputError
from imagegen.inputs.subject import Subject
from imagegen.machine.marked import shown
from imagegen.matrix.selection import Selection
from tests.generate.workflow.project import write
from tests.inputs.workflows.reading import BUILD

CALLED = f"""
on:
  workflow_call:
    inputs:
      folder: {{type: string, required: true}}
      args: {{type: string}}
      platforms: {{type: string, default: "linux/amd64,linux/arm64"}}
jobs:
  image:
    steps:
      - {BUILD}
        with:
          context: ${{{{ inputs.folder }}}}
          platforms: ${{{{ inputs.platforms }}}}
          build-args: |
            TOKEN=${{{{ secrets.TOKEN }}}}
            ${{{{ inputs.args }}}}
"""


def read(text, **options):
    path = write(".github/workflows/w.yml", text.replace("BUILD", BUILD))
    return Subject(workflows=(path,), **options).find(Selection()).builds


def arguments(build):
    return {name: shown(value) for name, value in build.build_args.items()}


def read_steps(steps, job="", **options):
    return read(
        f"jobs:\n  j:\n    {job}\n    steps: {steps}\n  a: {{uses: a/b/.github/workflows/plan.yml@v1}}",
        **options,
    )


def findings(build):
    return [(finding.kind.value, finding.code) for finding in build.findings]


def test_matrix_env_inputs_and_conditions():
    builds = read("""
        on: {workflow_dispatch: {inputs: {os: {default: jammy}, build: {type: boolean}}}}
        env: {PREFIX: cuda}
        jobs:
          lint:
            strategy: {matrix: "${{ fromJSON(needs.x.outputs.y) }}"}
            steps: [{run: make lint}]
          image:
            if: inputs.build
            runs-on: ${{ matrix.runner || 'ubuntu-latest' }}
            strategy:
              matrix:
                cuda: [12.4.1, 12.8.0, 11.8.0]
                include: [{cuda: 12.8.0, runner: ubuntu-24.04-arm}]
            env: {TAG: "${{ format('{0}-{1}', matrix.cuda, inputs.os) }}"}
            steps:
              - BUILD
                if: matrix.cuda != '11.8.0'
                with:
                  file: app/Dockerfile
                  target: final
                  build-args: |
                    BASE=${{ env.PREFIX }}:${{ env.TAG }}
                    "LIST=a,b"
                    QUOTED="x"
    """)
    assert [(b.id, b.path, b.context, b.target, b.build_args["BASE"]) for b in builds] == [
        ("image-12.4.1-amd64", "app/Dockerfile", Path(), "final", "cuda:12.4.1-jammy"),
        ("image-12.8.0-ubuntu-24.04-arm-arm64", "app/Dockerfile", Path(), "final", "cuda:12.8.0-jammy"),
    ]
    assert (builds[0].build_args["LIST"], builds[0].build_args["QUOTED"]) == ("a,b", '"x"')
    assert (builds[0].values, builds[0].findings) == ({"cuda": "12.4.1"}, ())


def test_a_local_reusable_workflow_gets_its_inputs():
    write(".github/workflows/called.yml", CALLED)
    builds = read("""
        jobs:
          call:
            strategy: {matrix: {image: [{cuda: 12.4.1}]}}
            uses: ./.github/workflows/called.yml
            with: {folder: app, args: "A=${{ matrix.image.cuda }}\\nB=${{ github.sha }}"}
    """)
    assert [build.platform for build in builds] == ["linux/amd64", "linux/arm64"]
    assert (builds[0].dockerfile, arguments(builds[0])) == (
        "FROM app",
        {"TOKEN": "<secrets.TOKEN>", "A": "12.4.1", "B": "<github.sha>"},
    )
    assert "B is <github.sha>" in builds[0].findings[1].message


def test_a_local_composite_action_is_followed():
    steps = f"[{{{BUILD}, with: {{build-args: 'A=${{{{ inputs.a }}}}'}}}}]"
    write(".github/actions/b/action.yml", f"inputs: {{a: {{default: x}}}}\nruns: {{steps: {steps}}}")
    builds = read_steps("[{uses: ./.github/actions/b}, {uses: ./.github/actions/b, with: {a: y}}]")
    assert [build.build_args for build in builds] == [{"A": "x"}, {"A": "y"}]


@pytest.mark.parametrize(
    ("matrix", "given"),
    [
        ("'${{ fromJSON(needs.a.outputs.m) }}'", '{"v": ["3.10"]}'),
        ("{include: '${{ fromJSON(needs.a.outputs.m) }}'}", "include: [{v: 3.10}]"),
        ("{v: '${{ fromJSON(needs.a.outputs.m) }}', w: [1]}", "v: [3.10]"),
    ],
)
def test_a_computed_matrix_is_unknown_until_it_is_given(matrix, given):
    workflow = (
        "[{BUILD, with: {build-args: 'V=${{ matrix.v }}'}}]",
        f"strategy: {{matrix: {matrix}}}\n    needs: a",
    )
    (build,) = read_steps(*workflow)
    assert findings(build)[0] == ("unknown", "unevaluated-expression")
    assert (build.id, arguments(build)) == ("j-amd64", {"V": "<matrix.v>"})
    assert (build.findings[0].line, build.findings[0].fix) == (3, "give it with --matrix FILE")
    (build,) = read_steps(*workflow, matrix_path=write("m.yaml", given))
    assert (build.findings, build.build_args) == ((), {"V": "3.10"})


def test_an_unquoted_version_is_checked_as_github_reads_it():
    builds = read_steps(
        "[{BUILD, with: {build-args: 'V=${{ matrix.v }}'}}]", "strategy: {matrix: {v: [3.10, 22.04]}}"
    )
    assert [(b.build_args["V"], findings(b)) for b in builds] == [
        ("3.1", [("warning", "unquoted-version")]),
        ("22.04", []),
    ]


def test_a_variable_that_a_script_sets_is_unknown_until_it_is_given():
    steps = """[{run: 'echo "V=$(date)" >> $GITHUB_ENV'}, {BUILD, with: {build-args: 'V=${{ env.V }}'}}]"""
    assert arguments(read_steps(steps, "env: {V: old}")[0]) == {"V": "<the output of `date`>"}
    assert read_steps(steps, build_args=["V=1"])[0].build_args == {"V": "1"}


@pytest.mark.parametrize(
    ("steps", "path"),
    [
        ("[{BUILD, with: {context: '{{defaultContext}}:app'}}]", "app/Dockerfile"),
        ("[{BUILD, with: {context: app, file: ./Dockerfile}}]", "Dockerfile"),
        ("[{BUILD, with: {context: '${{ github.workspace }}/app'}}]", "app/Dockerfile"),
        (
            "[{uses: actions/checkout@v4, with: {path: src}}, {BUILD, with: {context: src/app}}]",
            "app/Dockerfile",
        ),
    ],
)
def test_where_the_dockerfile_is(steps, path):
    assert [(build.path, build.findings) for build in read_steps(steps)] == [(path, ())]


@pytest.mark.parametrize(
    ("steps", "finding"),
    [
        ("[{BUILD, with: {file: '${{ vars.FILE }}'}}]", ("unknown", "unevaluated-expression")),
        (
            "[{BUILD, with: {build-args: '${{ vars.ALL }}'}}]",
            ("unknown", "unevaluated-expression"),
        ),
        ("[{BUILD, with: {file: absent}}]", ("error", "missing-dockerfile")),
        ("[{run: ./generate}, {BUILD, with: {file: absent}}]", ("unknown", "unread-build")),
        ("[{BUILD, with: {file: /etc/passwd}}]", ("unknown", "unread-build")),
        ("[{uses: docker/bake-action@v6}]", ("unknown", "unread-build")),
    ],
)
def test_what_cannot_be_read_is_said(steps, finding):
    assert [findings(build) for build in read_steps(steps)] == [[finding]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("jobs: {a: {steps: [{run: make}]}}", "has no docker/build-push-action step"),
        ("jobs: {a: {uses: ./.github/workflows/w.yml}}", "calls itself"),
        ("jobs:\n a:\n  steps: [{BUILD, with: {file: '${{ a b }}'}}]", "w.yml:3: "),
        ("name: x", "no GitHub Actions workflow"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_options_take_values_from_the_matrix_of_a_calling_job():
    write(".github/workflows/called.yml", CALLED)
    text = """
        jobs:
          call:
            strategy: {matrix: {image: [{cuda: 12.4.1, arch: arm64}]}}
            uses: ./.github/workflows/called.yml
            with: {folder: app}
    """
    (build,) = read(
        text, build_args=["TOKEN=v${{ matrix.image.cuda }}"], platforms=["${{ matrix.image.arch }}"]
    )
    assert (build.id, build.build_args) == ("call-12.4.1-arm64-image-arm64", {"TOKEN": "v12.4.1"})
    with pytest.raises(InputError, match=r"did you mean 'image\.cuda'"):
        read(text, build_args=["A=${{ matrix.image.cude }}"])


def test_the_actions_steps_keep_their_ids_beside_builds_that_were_not_read_before():
    builds = read("""
        on: [push, pull_request]
        jobs:
          j:
            steps:
              - run: docker build --build-arg A=script .
              - {BUILD, if: github.event_name == 'pull_request', with: {build-args: A=first}}
              - {BUILD, with: {build-args: "A=${{ github.event_name }}"}}
    """)
    ids = {build.build_args["A"]: build.id for build in builds}
    assert (ids["first"], ids["push"], len(ids)) == ("j-amd64", "j-amd64-2", 4)


def test_only_the_inputs_that_a_form_reaches_may_turn_a_job_on():
    steps = f"steps: [{{{BUILD}}}]"
    jobs = f"{{a: {{if: inputs.a, {steps}}}, b: {{if: inputs.b, {steps}}}}}"
    write(".github/workflows/c.yml", f"on: {{workflow_call: {{inputs: {{a: {{}}, b: {{}}}}}}}}\njobs: {jobs}")
    builds = read("""
        on: {workflow_dispatch: {inputs: {x: {type: boolean}}}}
        jobs: {j: {uses: ./.github/workflows/c.yml, with: {a: "${{ inputs.x }}"}}}
    """)
    assert [build.id for build in builds] == ["j-a-amd64"]


def test_two_steps_that_build_the_same_keep_their_cells():
    builds = read("jobs:\n j:\n  steps:\n   - BUILD\n   - BUILD")
    assert [build.id for build in builds] == ["j-amd64", "j-amd64-2"]
