"""pip and uv steps on real Debian roots, with verdicts and versions recorded from real builds."""

import pytest

from tests.judge.case import checked
from tests.rig.world import cases_of

pytestmark = pytest.mark.real

TOOLS = ("pip", "setuptools", "wheel", "uv")


@pytest.mark.parametrize("case", cases_of("python"), ids=lambda case: case["name"])
def test_agrees_with_the_real_build(case, whole_world, shared_cache):
    cell = checked(case, whole_world.build_args)
    assert (cell["verdict"], cell["unchecked"]) == (case["verdict"], []), cell["findings"]
    installed = (pair for packages in cell["python"].values() for pair in packages.items())
    assert sorted(f"{name}=={version}" for name, version in installed if name not in TOOLS) == case.get(
        "python", []
    )


@pytest.mark.parametrize("case", cases_of("python-steps"), ids=lambda case: case["name"])
def test_gives_the_real_verdict(case, whole_world, shared_cache):
    cell = checked(case, whole_world.build_args)
    assert cell["verdict"] == case["verdict"], (cell["findings"], cell["unchecked"])
