import json

import pytest

STEPS = {
    "words": "apt-get install -y " + "tini " * 11_000,
    "exec form": json.dumps(["apt-get", "install", "-y", *["t"] * 11_000]),
    "xargs": f"echo {'tini ' * 5500} > /f && cat /f /f | xargs apt-get install -y",
}


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_more_than_10000_arguments_are_not_followed(project, step):
    cell = project.check_steps(f"RUN apt-get update\nRUN {step}")
    assert "more than 10,000 arguments" in cell.finding("step-not-followed")["message"]
