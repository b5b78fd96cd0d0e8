"""Small repositories, each shaped like a public one, with the builds that they run."""

from pathlib import Path

import pytest

from tests.inputs.listing import PLAIN, listed
from tests.rig.world import cases_of

CASES = cases_of("repositories")


def needs_buildx(case):
    return any(name.endswith(".hcl") for name in case["files"])


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, id=case["name"], marks=[pytest.mark.real] * needs_buildx(case)) for case in CASES],
)
def test_it_lists_exactly_its_builds(case, request):
    if needs_buildx(case):
        request.getfixturevalue("buildx")
    found = listed({wanted["dockerfile"]: PLAIN for wanted in case["expect"]} | case["files"])
    paths = {build["id"]: build["dockerfile"] for build in found["builds"]}
    assert set(paths.values()) == {wanted["dockerfile"] for wanted in case["expect"]}
    assert len(found["unread"]) == case.get("unread", 0)
    assert not Path("ran").exists()
    for wanted in case["expect"]:
        builds = [build for build in found["builds"] if build["dockerfile"] == wanted["dockerfile"]]
        if "child_of" in wanted:
            assert [[paths[name] for name in build["needs"]] for build in builds] == [
                [wanted["child_of"]]
            ] * wanted["count"]
        else:
            values = [[(build | build["build_args"])[key] for key in wanted["keys"]] for build in builds]
            assert sorted(values) == sorted(wanted["values"])
