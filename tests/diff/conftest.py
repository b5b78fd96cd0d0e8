from tests.check.conftest import project

__all__ = ["project"]
