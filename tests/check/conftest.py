import pytest

from tests.check.project import Project


@pytest.fixture
def project(tmp_path, monkeypatch, world):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, world)
