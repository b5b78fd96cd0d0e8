import json

import pytest

from tests.rig.world import cases_of

FOUNDING = next(case for case in cases_of("dockerfiles") if case["name"] == "founding-failure-12.4.1")
STEP = FOUNDING["dockerfile"].partition("RUN ")[2].replace("\\\n", "").strip()
TITLE = "Build (12.4.1, cudnn, ubuntu20.04, 2.21.5-1)"


def failure(script):
    return f"process {json.dumps('/bin/sh -c ' + script)} did not complete successfully: exit code: 100"


@pytest.fixture
def explain(project):
    def run(log, *options, base="nccl-tests:12.4.1-cudnn-devel"):
        project.write({"build.log": log})
        named = ["--base", f"{project.world.registry.host}/{base}"] if base else []
        return project.cell("explain", "build.log", *named, *options)

    return run


@pytest.mark.parametrize(
    "log",
    [
        failure(STEP),
        f"\ufeff{TITLE}\r\nbuildx failed with: ERROR: failed to solve: {failure(STEP)}\r\n",
        f"{TITLE}\tBuild\t2024-08-09T10:11:12.1234567Z ##[error]\x1b[31mERROR: {failure(STEP)}\x1b[0m",
        json.dumps({"message": failure(STEP)}),
        f"The command '/bin/sh -c {STEP}' returned a non-zero code: 100",
        f"executor failed running [/bin/sh -c {STEP}]: exit code: 100",
        b"\xff\x00 binary noise\n" + failure(STEP).encode(),
    ],
    ids=["bare", "titled", "actions", "json", "classic", "old-buildkit", "noise"],
)
def test_one_line_gives_the_diagnosis_of_the_check(project, explain, log):
    checked = project.check(FOUNDING["dockerfile"]).finding("held-package")
    explained = explain(log).finding("held-package")
    assert explained["message"].startswith(f"{checked['message']}\nthis step failed with exit code 100: RUN ")
    assert explained["fix"] == checked["fix"]


def test_it_asks_for_a_base_that_the_log_does_not_name(explain):
    cell = explain(f"{TITLE}\n{failure(STEP)}", base=None)
    assert cell.codes == ["build-failed"]
    assert "--base nvidia/cuda:12.4.1-cudnn-devel-ubuntu20.04" in cell.finding("base-needed")["fix"]


def test_offline_the_question_claims_no_live_evidence(explain):
    assert explain(failure(STEP), "--offline", base=None)["evidence"] == "table"


def test_the_table_serves_offline(project):
    project.write({"build.log": failure(STEP)})
    cell = project.cell(
        "explain", "build.log", "--offline", "--base", "nvidia/cuda:12.4.1-cudnn-devel-ubuntu20.04"
    )
    assert (cell["evidence"], cell.codes) == ("table", ["held-package"])


def test_an_arg_that_the_log_lacks_is_asked_for(explain):
    log = failure("apt-get install -y libnccl2=$VERSION")
    assert "--build-arg" in explain(log).finding("unknown-word")["fix"]
    assert explain(log, "--build-arg", "VERSION=9").codes == ["version-not-found"]


def test_a_failure_that_does_not_recur_is_still_a_failure(explain):
    cell = explain(f"#5 1.2 E: Failed to fetch http://me:secret@mirror/a\n{failure('apt-get install -y jq')}")
    assert "E: Failed to fetch http://mirror/a" in cell.finding("apt-failed")["message"]
    assert cell.finding("not-reproduced")["severity"] == "note"


def test_a_log_without_a_failure_is_bad_input(project):
    project.write({"build.log": "all is well\n"})
    result = project.run("explain", "build.log")
    assert result.exit_code == 2
    assert "build.log: shows no failed build step" in result.stderr


def test_a_missing_package_is_not_blamed_for_an_exit_code_that_is_not_apts(explain):
    log = failure("apt-get install -y from-an-earlier-source && make")
    assert explain(log).codes == ["package-not-found"]
    assert explain(log.replace("code: 100", "code: 2")).codes == ["build-failed"]
