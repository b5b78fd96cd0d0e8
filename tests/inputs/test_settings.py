import pytest

from imagegen.inputs.repository import Repository
from imagegen.inputs.settings import lines_for_job
from tests.generate.workflow.project import imagegen
from tests.inputs.listing import PLAIN, builds, checked, write_all

WORKFLOW = {".github/workflows/ci.yml": "on: push\njobs: {build: {steps: []}}"}


def test_exclude_and_skip():
    files = {
        "imagegen.yaml": "exclude: [examples/, '*.old.yaml']\nskip: [{service: b}]",
        "compose.yaml": "services: {a: {build: .}, b: {build: {args: [B=1]}}, c: {build: examples/c}}",
        "compose.old.yaml": "services: {d: {build: absent}}",
        **dict.fromkeys(["Dockerfile", "examples/c/Dockerfile", "examples/Dockerfile"], PLAIN),
    }
    assert list(builds(files)) == ["a-amd64"]


def test_an_unread_file_can_be_ignored():
    write_all(
        {
            "Dockerfile": PLAIN,
            "compose.yaml": "services: {a: {build: x}}",
            "imagegen.yaml": "ignore: unread-build",
        }
    )
    assert checked()[0] == 0


def test_the_lines_that_a_fix_offers_can_be_read():
    lines = lines_for_job(
        ".github/workflows/ci.yml", "build", matrix=[{"python": "3.10"}], outputs={"a": "b"}
    )
    write_all({**WORKFLOW, "imagegen.yaml": lines.partition("\n")[2]})
    job = Repository().settings.job("ci.yml", "build")
    assert ([each.values for each in job.matrix.expand()], job.outputs) == ([{"python": "3.10"}], {"a": "b"})


def test_a_matrix_file_may_have_this_name():
    write_all({"imagegen.yaml": "image: acme/a\nmatrix: {cuda: [12.8.1], ubuntu: ['22.04']}"})
    assert len(checked("imagegen.yaml", "--offline")[1]["cells"]) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exlude: [a]", "imagegen.yaml:1: unknown key 'exlude'; did you mean 'exclude'?"),
        ("\n# why\nignore: [held-pakage]", "imagegen.yaml:2: 'held-pakage' is no finding code; did you mean"),
        ("ignore: [step-not-followed]", "cannot be ignored"),
        ("workflows: {ci.yaml: {}}", "no workflow 'ci.yaml' in .github/workflows; did you mean 'ci.yml'?"),
        ("workflows: {ci.yml: {jobs: {biuld: {}}}}", "did you mean 'build'?"),
        (
            "workflows: {ci.yml: {jobs: {build: {matrix: ../outside.yaml}}}}",
            "no file ../outside.yaml in the repository",
        ),
        ("timeout: soon", "must be a number of seconds"),
        ("mirrors: [nowhere]", "is not FROM=TO"),
        ("schema: 2", "upgrade imagegen"),
    ],
)
def test_refusals(text, message):
    write_all({**WORKFLOW, "imagegen.yaml": text, "../outside.yaml": "a: [1]"})
    result = imagegen("list")
    assert result.exit_code == 2
    assert message in result.output
