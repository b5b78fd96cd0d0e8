"""The model against the runs of real apt that docs/apt-rules.md rests on."""

import re
from pathlib import Path

import pytest

from tests.managers.apt.recorded import all_runs, summary

RUNS = all_runs()
APTS = {"2.2": "2.2.4", "2.6": "2.6.1", "3.0": "3.0.4"}
# The rule about equal scores: apt's answer turns on an order that cannot be seen.
MAY_BE_UNKNOWN = {"4"}
# Runs on which the model and real apt disagree, in at least one generation.
EXPECTED_FAILURES = """
    2a 2b 2c 2e 2g 3c 4a 4b 4c 12a 12d 26g 35k 35l 36h 43g 45e 46i 49e 50f 56c 56d 57a 57c 57d 57g
    57h 58a 58b 58e 64a 64d 65d 65e 65f 66l 67a 67c 69k 72g 74h 76i 78g 79a 81a 81b 84a 84b 85a
"""


def _case(run):
    marks = [pytest.mark.xfail(strict=True)] if run.name in EXPECTED_FAILURES.split() else []
    return pytest.param(run, id=run.name, marks=marks)


@pytest.mark.parametrize("run", [_case(run) for run in RUNS])
def test_model_answers_as_apt_did(run):
    scenario = run.scenario
    answers = {apt: summary(scenario.predict(run.argv, apt_version=APTS[apt])) for apt in APTS}
    if run.rule in MAY_BE_UNKNOWN:
        answers = {apt: answer for apt, answer in answers.items() if answer != "unknown"}
    assert answers == {apt: run.answer(apt) for apt in answers}


def test_every_rule_has_a_run_and_a_neighbour():
    doc = (Path(__file__).parents[3] / "docs/apt-rules.md").read_text()
    rules = re.findall(r"^\*\*(\d+)\.\*\* ", doc, re.MULTILINE)
    assert rules == [str(number) for number in range(1, len(rules) + 1)]
    assert {run.rule for run in RUNS} == set(rules)
    assert {rule + letter for rule in rules for letter in "ab"} <= {run.name for run in RUNS}
    assert set(re.findall(r"[Rr]ule\s(\d+)", doc)) <= set(rules)
