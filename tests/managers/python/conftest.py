import pytest

from imagegen.net.network import Network
from tests.managers.python import model
from tests.rig.python_index import publish_cases
from tests.rig.server import Server


@pytest.fixture(scope="session")
def indexes():
    """cases/indexes.yaml."""
    with Server() as running:
        publish_cases(running)
        yield running


@pytest.fixture
def in_venv(indexes):
    """Runs a script in a new, active venv, with `$REPO` and those indexes."""

    def run(script, variables=None, **machine):
        given = {
            "REPO": indexes.url,
            "PIP_INDEX_URL": f"{indexes.url}/simple",
            "UV_INDEX_URL": f"{indexes.url}/simple",
        }
        script = f"python3 -m venv /v\n. /v/bin/activate\n{script}"
        return model.run(script, model.debian(**machine), Network(), given | (variables or {}))

    return run
