import pytest

from tests.generate.workflow.project import write


@pytest.fixture(autouse=True)
def dockerfiles(in_empty_folder):
    write("Dockerfile", "FROM base")
    write("app/Dockerfile", "FROM app")
