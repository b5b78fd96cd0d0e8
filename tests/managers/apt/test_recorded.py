"""The model against the runs of real apt that docs/apt-rules.md rests on."""

import re
from pathlib import Path

import pytest

from imagegen.managers.apt.solver.rounds import upgrade_the_broken
from imagegen.managers.apt.solver.scoring import Scores
from imagegen.managers.apt.solver.stages import Stages
from tests.managers.apt.recorded import all_runs, summary

RUNS = all_runs()
APTS = {"2.2": "2.2.4", "2.6": "2.6.1", "3.0": "3.0.4"}
# apt's answer turns on an order that cannot be seen: of equal scores or choices, or of the work for dpkg.
MAY_BE_UNKNOWN = {"86e", "105a", *(run.name for run in RUNS if run.rule == "4")}


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run.name)
def test_model_answers_as_apt_did(run):
    scenario = run.scenario
    answers = {apt: summary(scenario.predict(run.argv, apt_version=APTS[apt])) for apt in run.generations}
    if run.name in MAY_BE_UNKNOWN:
        answers = {apt: answer for apt, answer in answers.items() if answer != "unknown"}
    assert answers == {apt: run.answer(apt) for apt in answers}


@pytest.mark.parametrize("run", [run for run in RUNS if "scores" in run.facts], ids=lambda run: run.name)
def test_scores_are_apts(run, monkeypatch):
    made = []

    def score_only(stages, favoured, is_dist_upgrade=False):
        upgrade_the_broken(stages.plan)
        made.append(Scores(stages.plan, favoured, 0))

    monkeypatch.setattr(Stages, "_repair", score_only)
    run.scenario.predict(run.argv, apt_version=APTS["2.6"])
    keys = run.scenario.system().names() | run.facts["scores"].keys()
    assert {key: made[0][key] for key in keys if made[0][key]} == run.facts["scores"]


def test_every_rule_has_a_run_and_a_neighbour():
    doc = (Path(__file__).parents[3] / "docs/apt-rules.md").read_text()
    rules = re.findall(r"^\*\*(\d+)\.\*\* ", doc, re.MULTILINE)
    assert rules == [str(number) for number in range(1, len(rules) + 1)]
    assert {run.rule for run in RUNS} == set(rules)
    assert {rule + letter for rule in rules for letter in "ab"} <= {run.name for run in RUNS}
    assert set(re.findall(r"[Rr]ule\s(\d+)", doc)) <= set(rules)
