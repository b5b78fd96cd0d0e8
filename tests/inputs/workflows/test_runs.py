"""Events, jobs and steps, followed as GitHub runs them."""

import json

import pytest
import yaml

from imagegen.machine.marked import shown
from tests.generate.workflow.project import git, write
from tests.inputs.workflows.reading import arguments, read, read_script, read_steps


def with_argument(expression):
    return '{BUILD, with: {build-args: "A=${{ ' + expression + ' }}"}}'


def values(reading):
    return [each["A"] for each in arguments(reading)]


@pytest.mark.parametrize(
    ("on", "seen"),
    [
        ("push", ["push:branch"]),
        ("{push: {tags: ['v*']}}", ["push:tag"]),
        ("{push: {branches: [main], tags: ['v*']}}", ["push:branch", "push:tag"]),
        ("[pull_request, workflow_dispatch]", ["workflow_dispatch:branch", "pull_request:branch"]),
        ("{schedule: [{cron: '0 0 * * *'}], release: }", ["schedule:branch", "release:tag"]),
        ("workflow_call", []),
    ],
)
def test_each_way_that_a_workflow_starts(on, seen):
    step = with_argument("format('{0}:{1}', github.event_name, github.ref_type)")
    assert values(read_steps(f"[{step}]", on=on)) == seen


@pytest.mark.parametrize(
    ("on", "condition", "runs"),
    [
        ("push", "startsWith(github.ref, 'refs/tags/')", True),
        ("{push: {branches: [main]}}", "startsWith(github.ref, 'refs/tags/')", False),
        ("{push: {branches: [main, next]}}", "github.ref_name == 'next'", True),
        ("{push: {tags: ['v*']}}", "github.ref == 'refs/heads/main'", False),
        ("push", "github.event.pull_request.number", False),
        ("pull_request", "contains(github.event.pull_request.labels.*.name, 'gpu')", True),
        ("{workflow_dispatch: {inputs: {all: {type: boolean}}}}", "inputs.all", False),
    ],
)
def test_a_condition_is_judged_for_each_event(on, condition, runs):
    reading = read_steps(f'[{{BUILD}}, {{BUILD, if: "{condition}", with: {{context: app}}}}]', on=on)
    assert [build.path for build in reading.builds] == ["Dockerfile", "app/Dockerfile"][: 1 + runs]


def test_github_comes_from_git():
    git("init", "--quiet", "--initial-branch=trunk")
    git("commit", "--quiet", "--allow-empty", "--message=first")
    git("remote", "add", "origin", "git@github.com:Acme/images.git")
    git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk")
    git("tag", "v1.2.3")
    step = with_argument("format('{0} {1} {2}', github.repository, github.ref_name, github.sha)")
    commit = git("rev-parse", "HEAD").strip()
    on = "{push: {branches: [trunk], tags: ['v[0-9]+.*']}}"
    assert values(read_steps(f"[{step}]", on=on)) == [
        f"Acme/images trunk {commit}",
        f"Acme/images v1.2.3 {commit}",
    ]
    assert len(read_steps("[{BUILD}]", "if: github.repository_owner == 'upstream'").builds) == 1


def test_an_event_that_only_knows_less_adds_no_build():
    on = "{pull_request: , push: {branches: [main], tags: ['*']}}"
    assert values(read_steps(f"[{with_argument('github.ref_name')}]", on=on)) == ["main"]


def test_a_form_that_must_be_filled_in_adds_no_build_beside_its_callers():
    write("Dockerfile", "FROM ${A}")
    inputs = "{inputs: {base: {type: string}}}"
    steps = "[{uses: docker/build-push-action@v6, with: {build-args: 'A=${{ inputs.base }}'}}]"
    write(
        ".github/workflows/c.yml",
        f"on: {{workflow_call: {inputs}, workflow_dispatch: {inputs}}}\njobs: {{j: {{steps: {steps}}}}}",
    )
    assert values(read("on: push\njobs: {j: {uses: ./.github/workflows/c.yml, with: {base: cuda}}}")) == [
        "cuda"
    ]
    assert values(read("on: push\njobs: {}")) == ["<inputs.*>"]


@pytest.mark.parametrize(
    ("script", "expression", "value"),
    [
        ("echo v=1 >> $GITHUB_OUTPUT", "steps.s.outputs.v", "1"),
        ("printf 'v<<E\\n[2]\\nE\\n' >> $GITHUB_OUTPUT", "fromJSON(steps.s.outputs.v)[0]", "2"),
        ("docker info; echo '::set-output name=v::a%25'", "steps.s.outputs.v", "a%"),
        ("echo V=é | tee -a $GITHUB_ENV", "env.V", "é"),
        ("true", "steps.s.outputs.v || env.V || 'unset'", "unset"),
        ("python3 x.py", "steps.s.outputs.v", "<the output of `python3 x.py`>"),
        ("echo v=x-$(date) >> $GITHUB_OUTPUT", "steps.s.outputs.v", "x-<the output of `date`>"),
        ("if ./new; then v=[1,2]; else v=[]; fi; echo v=$v >> $GITHUB_OUTPUT", "steps.s.outputs.v", "[1,2]"),
        (
            "if ./new; then v=a; else v=b; fi; echo v=$v >> $GITHUB_OUTPUT",
            "steps.s.outputs.v",
            "<v, which depends on whether `new` succeeds>",
        ),
    ],
)
def test_what_a_step_passes_on(script, expression, value):
    assert values(read_steps(f"[{{id: s, run: {json.dumps(script)}}}, {with_argument(expression)}]")) == [
        value
    ]


def test_which_variable_wins():
    steps = """[{run: 'echo A=step >> $GITHUB_ENV; echo B=step >> $GITHUB_ENV'},
        {run: docker build --build-arg A --build-arg B --build-arg C ., env: {B: own}}]"""
    assert arguments(read_steps(steps, "env: {A: job, C: job}")) == [{"A": "step", "B": "own", "C": "job"}]


def test_a_variable_that_an_unknown_action_may_set_is_not_taken_to_be_empty():
    steps = "[{uses: other/slug@v1}, {run: 'docker build --build-arg A=$SLUG-${KIND:-gpu} .'}]"
    assert values(read_steps(steps)) == ["<env.SLUG>-gpu"]


def test_scripts_of_the_repository_and_the_path():
    write("tools/image", '#!/usr/bin/env bash\n. "$(dirname "$0")/lib.sh"\nbuild "$1"').chmod(0o755)
    write("tools/lib.sh", 'build() { docker build --build-arg "A=$1" .; }')
    job = "defaults: {run: {working-directory: app}}"
    reading = read_script('echo "$GITHUB_WORKSPACE/tools" >> $GITHUB_PATH', "image 7", job=job)
    assert (values(reading), reading.builds[0].path) == (["7"], "app/Dockerfile")


def test_outputs_pass_through_actions_workflows_and_needs():
    write(
        ".github/actions/pick/action.yml",
        """
        outputs: {v: {value: "${{ steps.s.outputs.v }}"}}
        runs:
          using: composite
          steps: [{id: s, shell: bash, run: 'echo v=$(cat $GITHUB_ACTION_PATH/v) >> $GITHUB_OUTPUT'}]
        """,
    )
    write(".github/actions/pick/v", '["a","b"]')
    write(
        ".github/workflows/plan.yml",
        """
        on: {workflow_call: {outputs: {v: {value: "${{ jobs.p.outputs.v }}"}}}}
        jobs: {p: {outputs: {v: "${{ steps.p.outputs.v }}"}, steps: [{id: p, uses: ./.github/actions/pick}]}}
        """,
    )
    reading = read(f"""
        on: push
        jobs:
          build:
            needs: [plan, never]
            if: ${{{{ !cancelled() }}}}
            strategy: {{matrix: {{v: "${{{{ fromJSON(needs.plan.outputs.v) }}}}"}}}}
            steps: [{with_argument("matrix.v")}]
          plan: {{uses: ./.github/workflows/plan.yml}}
          never: {{if: false, steps: []}}
          skipped: {{needs: never, steps: [{{BUILD}}]}}
    """)
    assert values(reading) == ["a", "b"]


COMPUTED = """
    on: push
    jobs:
      plan:
        outputs: {m: "${{ steps.s.outputs.m }}"}
        steps: [{id: s, run: 'echo "m=$(node cells.js)" >> $GITHUB_OUTPUT'}]
      build:
        needs: plan
        strategy: {matrix: MATRIX}
        steps: [{BUILD, with: {build-args: "A=${{ matrix.os }}-${{ matrix.image.cuda }}"}}]
"""
FROM_PLAN = '"${{ fromJSON(needs.plan.outputs.m) }}"'


def test_a_matrix_that_a_program_computes_is_unread_until_its_fix_is_applied():
    reading = read(COMPUTED.replace("MATRIX", FROM_PLAN))
    (entry,) = reading.unread
    assert (reading.builds, entry.line, entry.dockerfiles) == ([], 8, ("Dockerfile",))
    assert entry.reason == "the matrix comes from the output of `node cells.js`"
    settings = yaml.safe_load(entry.fix.partition("\n")[2])
    write("imagegen.yaml", yaml.safe_dump(settings).replace("VALUE", "3.10"))
    reading = read(COMPUTED.replace("MATRIX", FROM_PLAN))
    assert (values(reading), reading.unread) == (["3.10-3.10"], [])


def test_a_computed_axis_leaves_the_others():
    reading = read(COMPUTED.replace("MATRIX", f"{{os: [a, b], image: {FROM_PLAN}}}"))
    assert ([value[:2] for value in values(reading)], len(reading.unread)) == (["a-", "b-"], 1)


@pytest.mark.parametrize(
    ("on", "given", "tags"),
    [
        ("push", {}, ["a/b:main"]),
        ("pull_request", {}, ["a/b:pr-<github.event.number>"]),
        (
            "push",
            {"tags": "type=sha,suffix=-x\ntype=raw,value=l,enable={{is_default_branch}}"},
            ["a/b:l", "a/b:sha-<github.sha>-x"],
        ),
        (
            "push",
            {"tags": "type=semver,pattern={{major}}.{{minor}},value=v1.2.3", "flavor": "prefix=p-"},
            ["a/b:p-1.2", "a/b:latest"],
        ),
        (
            "push",
            {"tags": "type=schedule\nplain\ntype=ref,event=tag", "flavor": "latest=false"},
            ["a/b:plain"],
        ),
    ],
)
def test_tags_of_the_metadata_action(on, given, tags):
    meta = json.dumps({"id": "m", "uses": "docker/metadata-action@v5", "with": {"images": "A/b", **given}})
    (build,) = read_steps(
        f"[{meta}, {{BUILD, with: {{tags: '${{{{ steps.m.outputs.tags }}}}'}}}}]", on=on
    ).builds
    assert list(map(shown, build.tags)) == tags


def test_an_image_that_is_used_by_digest_has_that_name():
    parent, child = read_steps(
        "[{BUILD, id: p, with: {tags: 'a/b:1'}},"
        " {BUILD, with: {build-args: 'A=a/b@${{ steps.p.outputs.digest }}'}}]"
    ).builds
    assert parent.tags == ("a/b:1", child.build_args["A"])


@pytest.mark.parametrize(
    "step",
    [
        "{uses: depot/build-push-action@v1, with: {context: app, build-args: A=1}}",
        "{uses: redhat-actions/buildah-build@v2, with: {containerfiles: app/Dockerfile, build-args: A=1}}",
        "{uses: nick-fields/retry@v3, with: {command: docker build --build-arg A=1 app}}",
        "{uses: Wandalen/wretry.action@v3, with: {action: docker/build-push-action@v6,"
        " with: '{context: app, build-args: A=1}'}}",
    ],
)
def test_other_actions_that_build(step):
    assert [(b.path, b.build_args) for b in read_steps(f"[{step}]").builds] == [
        ("app/Dockerfile", {"A": "1"})
    ]


def test_a_broken_workflow_leaves_the_others():
    write(".github/workflows/broken.yml", "jobs: {a: docker build .\n")
    write(".github/workflows/lint.yml", "jobs: {a: [\n")
    reading = read_steps("[{BUILD}]")
    assert (len(reading.builds), [entry.file for entry in reading.unread]) == (
        1,
        [".github/workflows/broken.yml"],
    )


def test_an_argument_that_is_given_only_if_it_is_set_keeps_its_name():
    step = """{BUILD, with: {build-args: "${{ vars.V && format('A={0}', vars.V) || '' }}"}}"""
    reading = read_steps(f"[{step}]")
    assert (values(reading), reading.builds[0].findings) == (["<vars.V>"], ())


def test_a_command_that_a_called_workflow_is_given():
    write(
        ".github/workflows/c.yml",
        "on: {workflow_call: {inputs: {script: {}}}}\njobs: {j: {steps: [{run: '${{ inputs.script }}'}]}}",
    )
    caller = "on: push\njobs: {j: {uses: ./.github/workflows/c.yml, with: {script: docker build app}}}"
    assert [build.path for build in read(caller).builds] == ["app/Dockerfile"]


def test_images_pushed_by_digest_get_the_tag_of_the_job_that_merges_them():
    reading = read("""
        on: push
        jobs:
          build:
            strategy: {matrix: {v: [1, 2], arch: [amd64, arm64]}}
            steps: [{BUILD, with: {platforms: "${{ matrix.arch }}", outputs: "type=image,name=a/b"}}]
          merge:
            needs: build
            strategy: {matrix: {v: [1, 2]}}
            steps: [{run: "docker buildx imagetools create -t a/b:${{ matrix.v }} a/b@sha256:$(cat *)"}]
    """)
    assert [build.tags for build in reading.builds] == [("a/b:1",), ("a/b:1",), ("a/b:2",), ("a/b:2",)]


def test_a_workflow_saved_on_windows_is_read_alike():
    text = (
        "on: push\njobs:\n j:\n  steps:\n   - run: |\n      A=1\n      docker build --build-arg A=$A \\\n .\n"
    )
    write(".github/workflows/saved.yml", "\ufeff" + text.replace("\n .", "\n        .").replace("\n", "\r\n"))
    assert values(read("on: push\njobs: {}")) == ["1"]
