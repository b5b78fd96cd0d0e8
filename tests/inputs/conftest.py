import pytest

from tests.generate.workflow.conftest import in_empty_folder
from tests.rig.tools import require, search_path

__all__ = ["in_empty_folder"]


@pytest.fixture
def buildx(monkeypatch):
    monkeypatch.setenv("PATH", search_path())
    return require("docker-buildx")
