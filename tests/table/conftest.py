from tests.ci.conftest import in_empty_folder
from tests.table.refresh import refreshed_table, table_before_refresh

__all__ = ["in_empty_folder", "refreshed_table", "table_before_refresh"]
