"""Programs, files, owners and users on real Debian roots, with verdicts recorded from real builds."""

from pathlib import Path

import pytest
import yaml

from tests.judge.case import checked

pytestmark = pytest.mark.real

CASES = yaml.safe_load((Path(__file__).parents[1] / "cases/machine.yaml").read_text())


@pytest.fixture(scope="module")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_agrees_with_the_real_build(case, whole_world, shared_cache, monkeypatch):
    monkeypatch.setenv("IMAGEGEN_CACHE_DIR", str(shared_cache))
    cell = checked(case, whole_world.build_args)
    errors = [finding["code"] for finding in cell["findings"] if finding["severity"] == "error"]
    assert (cell["verdict"], next(iter(errors), None)) == (case["verdict"], case.get("code")), cell[
        "findings"
    ]
