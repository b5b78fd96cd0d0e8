import pytest


@pytest.mark.parametrize("step", ["apt-get install -y " + "tini " * 11_000], ids=["words"])
def test_more_than_10000_arguments_are_not_followed(project, step):
    cell = project.check_steps(f"RUN apt-get update\nRUN {step}")
    assert "more than 10,000 arguments" in cell.finding("step-not-followed")["message"]
