"""The model against the runs of real apt that docs/apt-rules.md rests on."""

import re
from pathlib import Path

import pytest

from tests.managers.apt.recorded import all_runs, summary

RUNS = all_runs()
APTS = {"2.2": "2.2.4", "2.6": "2.6.1", "3.0": "3.0.4"}
# The rule about equal scores: apt's answer turns on an order that cannot be seen.
MAY_BE_UNKNOWN = {"4"}


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run.name)
def test_model_answers_as_apt_did(run):
    scenario = run.scenario
    answers = {apt: summary(scenario.predict(run.argv, apt_version=APTS[apt])) for apt in run.generations}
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
