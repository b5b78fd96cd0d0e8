"""A few generated Dockerfiles beside real builds. `python -m tests.judge` runs many."""

from itertools import count, islice

import pytest

from tests.judge.case import checked
from tests.judge.generator import generated
from tests.judge.lab import Lab


def test_a_seed_gives_the_same_dockerfile_and_another_does_not():
    assert generated(1, 0) == generated(1, 0)
    assert generated(1, 0)["dockerfile"] != generated(2, 0)["dockerfile"]


@pytest.mark.real
def test_the_check_agrees_with_real_builds(engine, whole_world):
    # One base is enough here, and each further one takes seconds to pull.
    cases = (case for number in count() if "/slim:1" in (case := generated(1, number))["dockerfile"])
    lab, verdicts = Lab(engine, whole_world.build_args), set()
    for case in islice(cases, 6):
        real = lab.built(case)
        assert checked(case, whole_world.build_args)["verdict"] == real["verdict"], real["log"]
        verdicts.add(real["verdict"])
    assert verdicts == {"ok", "fail"}
