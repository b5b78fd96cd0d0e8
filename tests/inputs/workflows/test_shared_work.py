"""Work that is done once for the jobs of a matrix, or left out, changes no build."""

import pytest

from imagegen.inputs.given import Given
from imagegen.inputs.workflows import reader
from imagegen.inputs.workflows.runner.machine import Runner
from tests.generate.workflow.project import write
from tests.inputs.workflows.reading import arguments, read_script, read_steps

MATRIX = "strategy: {matrix: {n: [a, b, c]}}"


def counted(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **named: calls.append(1) or original(*given, **named))
    return calls


def test_a_shared_script_leaves_its_files_and_variables_to_each_job(monkeypatch):
    calls = counted(monkeypatch, Runner, "_follow")
    reading = read_script(
        "echo one > file; echo TWO=two >> $GITHUB_ENV",
        "echo ${{ matrix.n }} >> file",
        "echo ALL=$(cat file) >> $GITHUB_ENV",
        'docker build --build-arg "X=$ALL $TWO" .',
        job=MATRIX,
        on="workflow_dispatch",
    )
    assert arguments(reading) == [{"X": f"one {name} two"} for name in "abc"]
    assert len(calls) == 1 + 3 * 3


def test_a_script_that_builds_runs_for_each_job():
    assert len(read_script("docker build .", job=MATRIX, on="workflow_dispatch").builds) == 3


@pytest.mark.parametrize(
    ("step", "runs", "builds"),
    [
        ("{BUILD, if: \"github.event_name == 'pull_request'\"}", 1, 1),
        ("{BUILD, if: inputs.more}", 2, 2),
        ("{BUILD, if: \"github.event_name == 'pull_request' || inputs.more\"}", 2, 2),
        ("{if: inputs.more, run: docker build .}", 2, 2),
    ],
)
def test_a_named_workflow_is_read_again_only_if_that_may_find_more(monkeypatch, step, runs, builds):
    calls = counted(monkeypatch, reader, "_run")
    on = "{workflow_dispatch: {inputs: {more: {type: boolean, default: false}}}}"
    reading = read_steps(f"[{{BUILD}}, {step}]", on=on, given=Given())
    assert (len(calls), len(reading.builds)) == (runs, builds)


def test_a_loop_over_a_servers_pages_gives_an_unknown_value_and_hides_no_build():
    reading = read_script("""
        newest() {
          page=1
          while true; do
            answer=$(curl -s "https://example.com/tags?page=$page")
            if echo "$answer" | grep -q message; then return 1; fi
            if [ -z "$answer" ]; then return 1; fi
            if tag=$(echo "$answer" | grep server); then echo "$tag"; return; fi
            page=$((page + 1))
          done
        }
        docker build --build-arg "TAG=$(newest)" .
    """)
    assert (len(reading.builds), reading.unread) == (1, [])
    assert arguments(reading)[0]["TAG"].startswith("<a value that depends on")


SCHEDULED = "{push: {branches: [main]}, workflow_dispatch: , schedule: [{cron: '0 0 * * *'}]}"


@pytest.mark.parametrize(
    ("step", "runs", "values"),
    [
        ("{run: docker build --build-arg X=1 ., if: \"github.event_name != 'pull_request'\"}", 1, ["1"]),
        (
            "{run: \"docker build --build-arg X=${{ github.event_name == 'schedule' }} .\"}",
            2,
            ["false", "true"],
        ),
        ("{run: 'docker build --build-arg X=${{ github.event.schedule }} .'}", 3, ["", "0"]),
        ("{run: 'docker build --build-arg X=${{ github.event_name }} .'}", 3, None),
        ("{run: sh build.sh}", 3, None),
        ("{run: make}", 3, None),
        ("{uses: ./.github/actions/build}", 3, None),
    ],
)
def test_events_are_followed_as_one_only_if_nothing_tells_them_apart(monkeypatch, step, runs, values):
    write("build.sh", "docker build --build-arg X=$GITHUB_EVENT_NAME .")
    write("Makefile", "all:\n\tdocker build --build-arg X=$(GITHUB_EVENT_NAME) .\n")
    action = "runs: {steps: [{run: 'docker build --build-arg X=${{ github.event_name }} .', shell: sh}]}"
    write(".github/actions/build/action.yml", action)
    calls = counted(monkeypatch, reader, "_run")
    found = sorted(each["X"] for each in arguments(read_steps(f"[{step}]", on=SCHEDULED)))
    assert (len(calls), found) == (runs, values or ["push", "schedule", "workflow_dispatch"])


def test_a_schedule_keeps_its_own_tag():
    steps = "[{id: m, uses: docker/metadata-action@v5}, {BUILD, with: {tags: '${{ steps.m.outputs.tags }}'}}]"
    assert read_steps(steps, on=SCHEDULED).builds[0].tags == ("main", "nightly")


def test_what_a_step_wrote_before_it_was_given_up_is_not_known():
    write("kept", "1")
    reading = read_script(
        "echo old > version; for a in $(seq 99); do for b in $(seq 99); do :; done; done; echo new > version",
        "docker build --build-arg V=$(cat version) --build-arg K=$(cat kept) .",
    )
    assert arguments(reading) == [{"V": "<a file of a step that was not followed to its end>", "K": "1"}]
