import pytest

from tests.table.refresh import refreshed_table, table_before_refresh

__all__ = ["refreshed_table", "table_before_refresh"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
