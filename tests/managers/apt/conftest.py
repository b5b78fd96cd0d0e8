import pytest

from tests.managers.apt.differential.real import Apt, RealSystem


@pytest.fixture
def real(tmp_path):
    """Makes this machine's apt-get see a scenario."""
    return lambda scenario: RealSystem(Apt.named("host"), scenario, tmp_path)
