"""A quick part of the differential run. `python -m tests.managers.apt.differential` is the whole."""

from collections import Counter

import pytest

from tests.managers.apt.differential import worlds
from tests.managers.apt.differential.real import Apt
from tests.managers.apt.differential.run import Judge


@pytest.mark.parametrize("make", [worlds.nvidia_shaped, worlds.tangled])
@pytest.mark.real
def test_random_commands_agree_with_real_apt(make):
    trials = list(Judge(Apt.named("host")).trials(make, "quick", count=200, each=20))
    counts = Counter(trial.result for trial in trials)
    assert [str(trial) for trial in trials if trial.result.startswith("wrong")] == []
    assert counts["both fail"] >= len(trials) / 5
    assert counts["other set"] + counts["unknown"] <= len(trials) / 50
