"""SARIF. With SARIF_SCHEMA naming a copy of the official schema, each report is validated against it too."""

import json
import os
from pathlib import Path

import jsonschema

from imagegen.check.model import Build, CellResult
from imagegen.codes import by_name
from imagegen.findings import Finding, Kind
from imagegen.report.model import Report
from imagegen.report.sarif import MAX_RESULTS, sarif_report
from tests.check.conftest import project

__all__ = ["project"]

# Read before any test changes the working folder.
SCHEMA = json.loads(Path(path).read_text()) if (path := os.environ.get("SARIF_SCHEMA")) else None
STEPS = "ARG V\nRUN apt-get update && apt-get install -y \\\n    libnccl2=${V}"


def run_in(text):
    """After asking of it what GitHub's code scanning does."""
    log = json.loads(text)
    if SCHEMA:
        jsonschema.validate(log, SCHEMA, format_checker=jsonschema.FormatChecker())
    assert (log["version"], log["$schema"].rpartition("/")[2]) == ("2.1.0", "sarif-schema-2.1.0.json")
    (run,) = log["runs"]
    rules = run["tool"]["driver"]["rules"]
    for rule in rules:
        assert all(
            0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription", "help")
        )
    for result in run["results"]:
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
        assert place_of(result)[0]
        assert min(place_of(result)[1:]) >= 1
    prints = [result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]]
    assert len(set(prints)) == len(prints)
    return run


def place_of(result):
    (location,) = result["locations"]
    artifact, region = location["physicalLocation"].values()
    return artifact["uri"], *(region[key] for key in ("startLine", "startColumn", "endLine", "endColumn"))


def checked(project, steps):
    project.write(
        {"my image/Dockerfile": project.on("cuda:12.4.1-cudnn-devel", steps), "m.yaml": "V: [7, 8, 9]"}
    )
    result = project.run("check", "-f", "my image/Dockerfile", "--matrix", "m.yaml", "--format", "sarif")
    return result.exit_code, run_in(result.stdout)["results"]


def test_cells_that_share_a_cause_share_a_result(project):
    status, (result,) = checked(project, STEPS)
    assert (status, result["ruleId"], result["level"]) == (1, "version-not-found", "error")
    assert place_of(result) == ("my%20image/Dockerfile", 4, 5, 4, 18)
    assert "all 3 cells" in result["message"]["text"]


def test_a_fingerprint_outlives_lines_added_above(project):
    before, after = (checked(project, steps)[1][0] for steps in (STEPS, f"ENV A=1\n{STEPS}"))
    assert before["partialFingerprints"] == after["partialFingerprints"]


def test_a_clean_check_has_no_results(project):
    assert checked(project, "ARG V") == (0, [])


def report_of(findings):
    build = Build("a", "FROM x\n", "images/a/Dockerfile", matrix="matrices/a.yaml")
    return run_in(sarif_report(Report([CellResult(build, tuple(findings))])))


def test_every_code_makes_a_rule_and_a_finding_without_a_place_goes_to_the_matrix():
    run = report_of(Finding(code.usual_kind, code, "${A} [a](1)") for code in by_name().values())
    assert len(run["tool"]["driver"]["rules"]) == len(by_name())
    assert {place_of(result)[0] for result in run["results"]} == {"matrices/a.yaml"}
    assert run["results"][0]["message"]["text"] == "${{A}} [a] (1)"


def test_past_githubs_limit_errors_are_kept():
    code = by_name()["step-fails"]
    notes = [Finding(Kind.NOTE, code, "x", "images/a/Dockerfile", line + 1) for line in range(MAX_RESULTS)]
    results = report_of([*notes, Finding(Kind.ERROR, code, "y")])["results"]
    assert (len(results), results[0]["level"]) == (MAX_RESULTS, "error")


def test_what_offline_leaves_open_in_several_files_has_a_place(project):
    project.write({f"{name}.Dockerfile": f"FROM acme/{name}:1" for name in "ab"})
    (result,) = run_in(project.run("check", "--offline", "--format", "sarif").stdout)["results"]
    assert (result["ruleId"], place_of(result)[0]) == ("not-cached", "a.Dockerfile")
