"""The Dockerfiles whose verdicts and packages were recorded from real builds."""

import pytest

from tests.rig.world import cases_of

CASES = {case["name"]: case for case in cases_of("dockerfiles")}
CODES = {
    "founding-failure-12.4.1": "held-package",
    "founding-failure-12.3.2": "held-package",
    "nccl-glob-without-a-build": "version-not-found",
    "nccl-glob-moves-held-package": "held-package",
    "unpinned-nccl-is-for-another-cuda": "cuda-mismatch",
    "dev-unpinned-runtime-held": "held-package",
    "arg-declared-only-before-from": "arg-out-of-scope",
    "arg-with-the-name-of-a-base-env": "arg-shadows-env",
    "tensorrt-pinned-at-the-top-only": "unpinned-dependency",
    "cudnn-virtual-with-two-providers": "virtual-package",
    "cudnn-headers-not-pinned": "unpinned-dependency",
    "name-is-read-as-a-regex": "name-as-regex",
    "package-gone-from-release": "package-not-found",
    "no-yes-flag": "needs-yes",
    "lists-removed-earlier": "no-package-lists",
    "remove-a-held-package": "held-package",
    "rocm-without-its-pin": "repository-priority",
    "repository-path-is-404": "repository-not-found",
    "tag-never-published": "image-not-found",
    "semicolon-hides-the-failure": "hidden-failure",
    "heredoc-with-set-e": "package-not-found",
}


@pytest.mark.parametrize("name", CASES)
def test_agrees_with_the_real_build(project, name):
    case = CASES[name]
    cell = project.check(case["dockerfile"])
    assert cell["verdict"] == case["verdict"]
    assert cell["packages"] == case.get("packages", {})
    assert set(cell.codes) == ({CODES[name]} if name in CODES else set())


@pytest.mark.parametrize("name", ["founding-failure-12.4.1", "no-yes-flag", "rocm-pin-by-printf"])
def test_crlf_a_bom_and_lower_case_change_nothing(project, name):
    text = CASES[name]["dockerfile"]
    saved = "\ufeff" + text.replace("FROM", "from").replace("RUN", "run").replace("\n", "\r\n")
    assert project.check(saved.encode()) == project.check(text)


def test_the_held_cudnn_is_blamed_on_its_own_line(project):
    (finding,) = project.check(CASES["founding-failure-12.4.1"]["dockerfile"])["findings"]
    assert (finding["file"], finding["line"]) == ("Dockerfile", 8)
    assert "libcudnn9-cuda-12 is held at 9.1.0.70-1 by the base image" in finding["message"]
    assert "nccl" not in finding["message"] + finding["fix"]
    assert "cudnn9-cuda-12-4 libcudnn9-static-cuda-12=9.1.0.70-1" in finding["fix"]


def test_a_hold_of_the_dockerfile_names_its_line(project):
    cell = project.check(CASES["dev-unpinned-runtime-held"]["dockerfile"])
    assert "held at 2.21.5-1+cuda12.4 by line 3" in cell.finding("held-package")["message"]


def test_an_arg_out_of_scope_is_named_with_its_fix(project):
    finding = project.check(CASES["arg-declared-only-before-from"]["dockerfile"]).finding("arg-out-of-scope")
    assert "ARG MINOR is declared only before FROM" in finding["message"]
    assert finding["fix"] == "add `ARG MINOR` after FROM"


def test_a_library_for_another_cuda_gets_the_right_pin_and_fails_under_strict(project):
    text = CASES["unpinned-nccl-is-for-another-cuda"]["dockerfile"]
    assert project.check(text).finding("cuda-mismatch")["fix"] == "install libnccl2=2.23.4-1+cuda12.4"
    assert project.check(text, "--strict")["verdict"] == "fail"
