"""Inside a repository, a log is matched to its Dockerfile and its build."""

import json

import pytest

STEP = "apt-get update &&     apt-get install -y libnccl-dev"
FAILED = f'ERROR: process "/bin/sh -c {STEP}" did not complete successfully: exit code: 100'
BASES = {"12.4": "cuda:12.4.1-cudnn-devel", "12.2": "nccl-tests:12.2.2-cudnn8-devel"}


@pytest.fixture
def explain(project):
    services = {
        f"cuda{key}": {"build": {"context": "gpu", "args": {"B": base}}} for key, base in BASES.items()
    }
    steps = "ENV A=1\nRUN apt-get update && \\\n    apt-get install -y libnccl-dev"
    project.write(
        {
            "imagegen.yaml": "{}",
            "compose.yaml": json.dumps({"services": services}),
            "gpu/Dockerfile": "ARG B\n" + project.on("$B", steps),
            "other/Dockerfile": project.on("plain:1", "RUN apt-get update"),
        }
    )

    def run(log):
        project.write({"build.log": log})
        return project.cell("explain", "build.log")

    return run


def test_one_line_is_enough_for_the_file_the_line_and_the_deeper_cause(explain):
    finding = explain(FAILED).finding("held-package")
    assert (finding["file"], finding["line"]) == ("gpu/Dockerfile", 5)
    assert "by the base image" in finding["message"]


@pytest.mark.parametrize(("cuda", "held"), [("12.4", "2.21.5"), ("12.2", "2.19.3")])
def test_the_base_in_the_log_picks_the_build(project, explain, cuda, held):
    cell = explain(f"#2 [internal] load metadata for {project.world.registry.host}/{BASES[cuda]}\n{FAILED}")
    assert cell.finding("held-package")["fix"].startswith(f"install libnccl-dev={held}-1+cuda{cuda};")


def test_a_failure_that_the_check_cannot_know_is_placed_and_not_blamed_on_apt(explain):
    cell = explain(f"#5 [2/2] RUN {STEP}\n#5 9.1 write error: No space left on device\n#5 {FAILED}")
    assert cell.codes == ["disk-full"]
    assert (cell["findings"][0]["file"], cell["findings"][0]["line"]) == ("gpu/Dockerfile", 4)


def test_another_failure_of_the_same_step_is_not_given_as_the_cause(explain):
    cell = explain(f"#5 [2/2] RUN {STEP}\n#5 1.1 E: Unable to locate package tini\n#5 {FAILED}")
    assert cell.codes == ["package-not-found"]


def test_the_log_of_another_image_is_not_matched(explain):
    cell = explain(f"Step 1/2 : FROM scratch\nStep 2/2 : RUN {STEP} jq\n{FAILED.replace('-dev', '-dev jq')}")
    assert cell["findings"][0]["file"] == "build.log"
