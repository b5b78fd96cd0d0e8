"""Keeps the weekly refresh out of the tests, whose expected versions would move with it."""

import pytest

from imagegen.table import load

ALL_FILES = load.BUNDLED_FILES
REFRESHED = load.BUNDLED / "updates.yaml"


@pytest.fixture(autouse=True)
def table_before_refresh(monkeypatch):
    monkeypatch.setattr(load, "BUNDLED_FILES", tuple(path for path in ALL_FILES if path != REFRESHED))


@pytest.fixture
def refreshed_table(table_before_refresh, monkeypatch):
    """For a test of what this repository generates or ships."""
    monkeypatch.setattr(load, "BUNDLED_FILES", ALL_FILES)
