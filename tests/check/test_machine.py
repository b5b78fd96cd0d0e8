"""Programs, files, owners and users on real Debian roots, with verdicts recorded from real builds."""

import pytest

from tests.judge.case import checked
from tests.rig.world import cases_of

pytestmark = pytest.mark.real


@pytest.mark.parametrize("case", cases_of("machine"), ids=lambda case: case["name"])
def test_agrees_with_the_real_build(case, whole_world, shared_cache):
    cell = checked(case, whole_world.build_args)
    errors = [finding["code"] for finding in cell["findings"] if finding["severity"] == "error"]
    found = cell["verdict"], next(iter(errors), None)
    assert found == (case["verdict"], case.get("code")), cell["findings"]
