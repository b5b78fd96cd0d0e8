"""pip and uv steps on real Debian roots, with verdicts and versions recorded from real builds."""

import pytest
import yaml

from tests.judge.case import checked
from tests.rig.python_index import CASES

pytestmark = pytest.mark.real

TOOLS = ("pip", "setuptools", "wheel", "uv")


def cases(name):
    return yaml.safe_load((CASES / name).read_text())


@pytest.fixture(scope="module")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.mark.parametrize("case", cases("python.yaml"), ids=lambda case: case["name"])
def test_agrees_with_the_real_build(case, whole_world, shared_cache, monkeypatch):
    monkeypatch.setenv("IMAGEGEN_CACHE_DIR", str(shared_cache))
    cell = checked(case, whole_world.build_args)
    assert (cell["verdict"], cell["unchecked"]) == (case["verdict"], []), cell["findings"]
    installed = (pair for packages in cell["python"].values() for pair in packages.items())
    assert sorted(f"{name}=={version}" for name, version in installed if name not in TOOLS) == case.get(
        "python", []
    )


@pytest.mark.parametrize("case", cases("python-steps.yaml"), ids=lambda case: case["name"])
def test_gives_the_real_verdict(case, whole_world, shared_cache, monkeypatch):
    monkeypatch.setenv("IMAGEGEN_CACHE_DIR", str(shared_cache))
    cell = checked(case, whole_world.build_args)
    assert cell["verdict"] == case["verdict"], (cell["findings"], cell["unchecked"])
