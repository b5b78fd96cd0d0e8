"""When a missing source is a failure, and when something may still make it."""

from dataclasses import replace

import pytest

from imagegen.check.checker import check_builds
from imagegen.check.model import Build
from imagegen.net.network import Network
from tests.generate.workflow.project import git

COPY = "COPY dist/app.whl /tmp/"


def test_a_missing_source_fails_and_names_a_near_one(project):
    cell = project.check_steps("COPY requirement.txt /", files={"requirements.txt": ""})
    assert cell["verdict"] == "fail"
    assert "did you mean 'requirements.txt'?" in cell.finding("copy-source-missing")["message"]


@pytest.mark.parametrize("pattern", ["dist/", "/dist", "*.whl"])
@pytest.mark.parametrize("steps", [COPY, "COPY dist/*.whl /tmp/", "RUN --mount=src=dist/app.whl,dst=/a true"])
def test_a_path_that_git_ignores_may_be_made_first(project, pattern, steps):
    git("init")
    cell = project.check_steps(
        steps, files={".gitignore": pattern, "dist/README": ""} if "*" in pattern else {".gitignore": pattern}
    )
    assert cell["verdict"] == ("ok" if "*" in steps and "*" in pattern else "unknown")


def test_what_dockerignore_keeps_out_fails_even_if_git_ignores_it(project):
    git("init")
    cell = project.check_steps(COPY, files={".gitignore": "dist", ".dockerignore": "dist"})
    assert cell["verdict"] == "fail"
    assert cell.finding("copy-source-missing")["fix"] == "add the line `!dist/app.whl` to .dockerignore"


def test_a_submodule_that_is_not_checked_out_is_no_failure(project):
    git("init")
    git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},dist")
    (project.folder / "dist").mkdir()
    cell = project.check_steps(COPY)
    assert cell["verdict"] == "unknown"
    assert "submodule" in cell.finding("copy-source-missing")["message"]


@pytest.mark.parametrize(("options", "verdict"), [((), "unknown"), (("--context", "docker"), "fail")])
def test_a_source_above_the_context_fails_only_if_the_context_was_named(project, options, verdict):
    project.write({"docker/Dockerfile": project.on("plain:1", COPY), "dist/app.whl": ""})
    cell = project.cell("check", "-f", "docker/Dockerfile", *options)
    assert cell["verdict"] == verdict
    assert "--context ." in cell.finding("copy-source-missing")["fix"]


@pytest.mark.parametrize(
    ("made", "verdict"), [("", "ok"), ("dist", "ok"), ("dist/app.whl", "ok"), ("out", "fail")]
)
def test_an_earlier_workflow_step_excuses_only_what_it_may_make(project, made, verdict):
    build = Build("a", project.on("plain:1", COPY), "Dockerfile", context=project.folder)
    (result,) = check_builds([replace(build, made_first=(str(project.folder / made),))], Network())
    assert (result.verdict, len(result.unchecked)) == (verdict, verdict == "ok")


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ("COPY --chown=1000 d /d\nUSER 1000\nRUN touch /d/new", "ok"),
        ("COPY --chown=1000 d/a /x/y/\nUSER 1000\nRUN touch /x/new", "ok"),
        ("COPY d /d\nUSER 1000\nRUN touch /d/new", "fail"),
        ("COPY --chown=1001 d /d\nUSER 1000\nRUN touch /d/new", "fail"),
        ("COPY --chmod=600 d /d\nUSER 1000\nRUN cat /d/a", "fail"),
    ],
)
def test_copied_files_and_new_folders_get_their_owner_and_mode(project, steps, verdict):
    assert project.check_steps(steps, files={"d/a": "a"})["verdict"] == verdict


@pytest.mark.parametrize(
    ("steps", "verdict"), [(COPY, "fail"), ("EXPOSE 80,81", "fail"), ("COPY $FILE /", "unknown")]
)
def test_a_base_that_cannot_be_read_hides_no_slip(project, steps, verdict):
    assert project.check_steps(steps, "--offline")["verdict"] == verdict


@pytest.mark.parametrize("steps", ["COPY . /app\nRUN", "RUN --mount=target=/app"])
@pytest.mark.parametrize(("ignored", "verdict"), [("dist/", "ok"), ("out/", "fail")])
def test_a_copied_folder_may_gain_what_git_ignores(project, steps, ignored, verdict):
    git("init")
    cell = project.check_steps(f"{steps} cat /app/dist/version", files={".gitignore": ignored})
    assert cell["verdict"] == verdict


def test_a_dockerfile_in_a_subfolder_may_be_meant_for_another_context(project):
    project.write({"docker/Dockerfile": project.on("plain:1", "COPY . /app\nRUN cat /app/docker/Dockerfile")})
    assert project.cell("check")["verdict"] == "ok"
