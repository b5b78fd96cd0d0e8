"""The recorded rules: what each generation of real apt answered."""

from pathlib import Path

import pytest
import yaml

from tests.managers.apt.differential.scenario import scenario_of

RULES = yaml.safe_load((Path(__file__).parents[2] / "cases/apt-rules.yaml").read_text())
APTS = {"2.2": "2.2.4", "2.6": "2.6.1", "3.0": "3.0.4", "3.0 --solver 3.0": "3.0.4"}
CODES = {
    "was not found": {"version-not-found"},
    "Held packages were changed": {"held-package"},
    "downgraded": {"downgrade"},
    "Essential": {"essential-removal"},
    "Unable to locate": {"package-not-found", "wrong-architecture"},
    "no installation candidate": {"virtual-package", "package-not-found", "no-candidate"},
    "Unable to correct": {"held-package", "unpinned-dependency", "unmet-dependency", "package-conflict"},
}


@pytest.mark.parametrize("apt", APTS)
@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule["name"])
def test_rule(rule, apt):
    scenario = scenario_of(rule["index"], rule.get("installed", ()), preferences=rule.get("preferences", ""))
    answer = scenario.predict(rule["command"].split() + apt.split()[1:], apt_version=APTS[apt])
    verdict = rule.get("other_apts", {}).get(apt, rule["verdict"])
    if rule["name"] == "other-arch-in-flat-index" and verdict == "ok":
        # The answers come from `-s`, which does not show that dpkg refuses another architecture.
        verdict = "unknown"
    assert answer.verdict == verdict, answer.said
    if verdict == rule["verdict"] == "ok":
        assert (answer.installs, answer.removes) == (rule["installs"], rule.get("removes", []))
    elif verdict == rule["verdict"]:
        codes = next(codes for words, codes in CODES.items() if words in rule["said"])
        assert answer.said[1:].partition("]")[0] in codes
