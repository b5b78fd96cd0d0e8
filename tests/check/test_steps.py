import pytest

from tests.check.steps import step_cases
from tests.judge.case import dockerfile_of


@pytest.mark.parametrize("case", step_cases(), ids=lambda case: case["name"])
def test_agrees_with_the_recorded_build(project, case):
    cell = project.check(dockerfile_of(case), files=case.get("files"))
    assert (cell["verdict"], cell["packages"]) == (case["verdict"], case["packages"]), cell["findings"]
    assert set(cell.codes) == set(case.get("codes", ())), cell["findings"]
