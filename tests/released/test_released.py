"""Files that the first release read or wrote still mean the same. The expected values are that release's."""

import json
import shutil
from pathlib import Path

import pytest

from tests.generate.workflow.project import imagegen
from tests.released.record import ANSWERS, HERE, LOCKED, PROJECTS, answers
from tests.released.servers import serve


@pytest.fixture
def project():
    return "plain"


@pytest.fixture(autouse=True)
def in_a_copy(project, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / project, tmp_path / project))


@pytest.mark.parametrize(("project", "name"), [(key, name) for key in PROJECTS for name in PROJECTS[key]])
def test_the_same_cells_ids_and_verdicts(name, server, registry):
    def run(*arguments):
        result = imagegen(*arguments)
        return result.exit_code, result.stdout

    assert answers(run, name, serve(server, registry)) == json.loads(ANSWERS.read_text())[name]


@pytest.mark.parametrize("project", PROJECTS)
def test_the_same_dockerfiles_and_bake_file():
    result = imagegen("render", "--check")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("name", LOCKED)
def test_a_lock_is_kept_as_it_is(name, server, registry):
    result = imagegen("lock", f"matrices/{name}.yaml", *serve(server, registry))
    assert "is up to date" in result.stdout, result.output
    lock = Path(f"matrices/{name}.lock")
    assert lock.read_bytes() == (HERE / "plain" / lock).read_bytes()


def test_the_workflow_keeps_its_file_name_and_its_required_check():
    assert imagegen("workflow", "matrices/templated.yaml").exit_code == 0
    text = Path(".github/workflows/images-templated.yml").read_text()
    assert ('name: "images (templated)"' in text, 'name: "gate (templated)"' in text) == (True, True)
