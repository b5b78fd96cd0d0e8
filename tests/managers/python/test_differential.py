from collections import Counter

import pytest

from tests.managers.python.differential.run import trials

pytestmark = pytest.mark.real


def test_agrees_with_real_pip_and_uv():
    results = Counter(
        trial.result for trial in trials(1, 40, ["pip-23.0.1", "uv-0.8.22", "pip-25.2", "uv-0.8.22"])
    )
    assert results.keys() == {"same versions", "both fail"}
