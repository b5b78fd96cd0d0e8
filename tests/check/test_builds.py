"""Whole Dockerfiles on real Debian roots, with verdicts recorded from real builds."""

import pytest

from tests.judge.case import checked, is_right
from tests.rig.world import cases_of

pytestmark = pytest.mark.real

CASES = {
    f"{file}:{case.get('name') or case['steps']}": case
    for file in ("builds", "downloads", "instructions")
    for case in cases_of(file)
}


@pytest.mark.parametrize("name", CASES)
def test_agrees_with_the_real_build(name, whole_world, shared_cache):
    cell = checked(CASES[name], whole_world.build_args)
    assert is_right(CASES[name], cell["verdict"]), cell["findings"]
