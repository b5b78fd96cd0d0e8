"""`imagegen report`, on results such as the jobs leave."""

import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from imagegen.generate.jobs.process import Log, run_logged
from imagegen.generate.jobs.records import BuildJob, Folder, ImageTestJob, Result, Run, Status
from tests.generate.workflow.project import HOSTILE, imagegen

JOB = {"runner": ["r"], "timeout_seconds": 60, "optional": False}
BUILD = BuildJob(
    **JOB,
    key="build-a",
    title="a",
    labels={"cell": "a"},
    platform="linux/amd64",
    dockerfile="Dockerfile",
    text="",
    context=".",
    build_args={},
    target=None,
    staging="",
    cache="",
    tags=[],
)
TEST = ImageTestJob(
    **JOB, key="test-t", title="t in a", name="t", build="build-a", run="", gpus=None, guards=True
)
PASSED = Result(Status.PASSED, 75)


def report(results, *options, builds=(BUILD,), tests=(TEST,), written_by="1"):
    folder, run = Folder(Path("results")), Run("1", "m", builds=builds, tests=tests)
    folder.write_run(run)
    for job, result in zip([*builds, *tests], results, strict=False):
        folder.write_result(replace(run, id=written_by), job, result)
    return imagegen("report", "results", "--offline", *options)


def test_artifacts_may_each_have_a_folder_as_gh_downloads_them():
    together = report([PASSED, PASSED])
    for file in list(Path("results").iterdir()):
        (folder := file.with_name(f"result-{file.stem}")).mkdir()
        file.rename(folder / file.name)
    apart = imagegen("report", "results", "--offline")
    assert (apart.exit_code, apart.stdout) == (0, together.stdout)


def test_a_green_run_shows_grid_and_durations():
    result = report([PASSED, PASSED], "--format", "markdown")
    assert result.exit_code == 0
    assert "| a | built in 1 min 15 s, 1/1 tests |" in result.stdout


@pytest.mark.parametrize(
    ("results", "said"),
    [
        ([], "no result (required): build a\n  the job left no result"),
        ([PASSED], "no result (required): test t in a"),
        ([PASSED, Result(Status.CANCELLED, cause="stopped")], "cancelled (required): test t in a\n  stopped"),
        ([PASSED, Result(Status.FAILED, 1, "exit code 1")], "exit code 1\n  it printed nothing"),
        ([Result(Status.FAILED, 1, "exit code 1", ["a.c:1: error: x"])], "exit code 1\n  a.c:1: error: x"),
    ],
)
def test_every_failure_has_a_cause(results, said):
    result = report(results)
    assert result.exit_code == 1
    assert said in result.stdout


def test_the_results_of_an_earlier_plan_and_damaged_ones_do_not_count():
    assert report([PASSED, PASSED], written_by="0").exit_code == 1
    Path("results/test-t.json").write_text("{")
    assert "test-t.json, is damaged" in report([PASSED]).stdout


def test_a_run_with_no_plan_still_has_a_report():
    result = imagegen("report", "absent", "--summary", "summary.md")
    assert result.exit_code == 1
    assert "the plan job was cancelled" in Path("summary.md").read_text()


def test_an_optional_failure_shows_as_text_and_does_not_block():
    test = replace(TEST, optional=True, title=HOSTILE)
    failed = Result(Status.FAILED, 2, "exit code 1", log="```\n::error::forged \x00]]>")
    options = ["--format", "github", "--summary", "summary.md", "--junit", "junit.xml"]
    result = report([PASSED, failed], *options, tests=[test])
    assert result.exit_code == 0
    assert [line[:10] for line in result.stdout.splitlines()] == ["::warning ", "required j", "optional j"]
    assert "\\`touch pwned\\`" in Path("summary.md").read_text()
    suites = ElementTree.parse("junit.xml").getroot()
    assert [(s.get("name"), s.get("failures")) for s in suites] == [("required", "0"), ("optional", "1")]
    assert suites[1][0].get("name") == HOSTILE


def test_markdown_fits_in_a_comment_and_keeps_the_first_causes():
    tests = [replace(TEST, key=f"test-{n}", title=f"t{n}") for n in range(150)]
    failures = [Result(Status.FAILED, 1, "exit code 1", [f"error: {n} " + "x" * 900]) for n in range(150)]
    page = report([PASSED, *failures], "--format", "markdown", tests=tests).stdout
    assert len(page) < 65_536
    assert "error: 0 x" in page
    assert "left out for length" in page


def test_only_real_errors_are_taken_from_a_log():
    log = Log()
    for line in (
        "#4 ERROR: failed to configure registry cache importer: a:b: not found",
        "#5 [2/3] RUN make || echo error: failed",
        "#5 0.1 Setting up libgpg-error0:amd64 (1.46-1) ...",
        "#5 0.2 cc -Werror -c error.c",
        "#5 0.3 a.c:1:2: warning: this is no error: really",
        "#5 9.1 \x1b[1mb.cc:7:3: error: no template named 'TensorView'\x1b[0m",
        '#5 ERROR: process "/bin/sh -c make" did not complete successfully: exit code: 2',
        "9.1 b.cc:7:3: error: no template named 'TensorView'",
        *["filler" * 100] * 1000,
    ):
        log.add(line + "\n")
    assert list(log.errors) == ["b.cc:7:3: error: no template named 'TensorView'"]
    assert len(log.tail) <= 128 * 1024


def test_a_command_that_hangs_is_ended_and_keeps_its_output():
    result = run_logged([sys.executable, "-uc", "import time; print('waiting'); time.sleep(600)"], 2)
    assert (result.status, result.log) == (Status.TIMED_OUT, "waiting")


def test_a_failed_apt_step_is_explained(world):
    step = "apt-get update && apt-get install -y cudnn9-cuda-12"
    text = f"FROM {world.registry.host}/cuda:12.4.1-cudnn-devel\nRUN {step}\n"
    log = f'ERROR: failed to solve: process "/bin/sh -c {step}" did not complete successfully: exit code: 100'
    folder, run = Folder(Path("results")), Run("1", "m", builds=[replace(BUILD, text=text)])
    folder.write_run(run)
    folder.write_result(run, BUILD, Result(Status.FAILED, 1, "exit code 1", log=log))
    said = imagegen("report", "results").stdout
    assert "Dockerfile:2  error[held-package]" in said
    assert "9.1.0.70" in said
