"""What is said of a refused instruction. cases/instructions.yaml holds which ones Docker refuses."""

import pytest


@pytest.mark.parametrize(
    ("steps", "fix"),
    [
        ("EXPOSE 8888 # jupyter", "move the comment to a line of its own"),
        ("HEALTHCHECK --interval=30 CMD true", "write --interval=30s"),
        ("RUN --mount=type=cache, target=/a true", "leave no space after a comma"),
        ("RUN " + "a" * 66000, "break it with a backslash"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_has_its_line_and_its_fix(project, steps, fix):
    finding = project.check_steps(f"ENV A=1\n{steps}").finding("invalid-instruction")
    assert (finding["line"], finding["fix"]) == (3, fix)


@pytest.mark.parametrize(("steps", "verdict"), [("EXPOSE 80,81", "ok"), ("HEALTHCHECK true", "fail")])
def test_a_stage_that_is_not_built_is_read_but_not_expanded(project, steps, verdict):
    assert project.check_steps(f"{steps}\nFROM scratch")["verdict"] == verdict


@pytest.mark.parametrize(("frontend", "verdict"), [("docker/dockerfile:1", "fail"), ("acme/frontend", "ok")])
def test_another_frontend_has_rules_of_its_own(project, frontend, verdict):
    text = f"# syntax={frontend}\n" + project.on("plain:1", "EXPOSE http")
    assert project.check(text)["verdict"] == verdict


def test_a_comment_accepts_a_refusal(project):
    cell = project.check_steps("# imagegen: ignore[invalid-instruction]\nEXPOSE http")
    assert cell["verdict"] == "ok"


def test_crlf_in_a_heredoc_is_named_as_the_cause(project):
    text = project.on("plain:1", "RUN <<EOF\napt-get update\nEOF").replace("\n", "\r\n")
    (finding,) = project.check(text.encode())["findings"]
    assert "Docker keeps the CR" in finding["message"]
    assert finding["fix"] == "save the Dockerfile with LF line ends"


def test_a_matrix_file_reads_its_dockerfile_with_the_line_ends_that_docker_gets(project):
    text = project.on("plain:1", "RUN <<EOF\napt-get update\nEOF").replace("\n", "\r\n")
    project.write(
        {"Dockerfile": text, "own.yaml": "image: own\ndockerfile: Dockerfile\nmatrix:\n  kind: [a]\n"}
    )
    cell = project.cell("check", "own.yaml")
    assert cell["verdict"] == "fail"
    assert "Docker keeps the CR" in cell["findings"][0]["message"]


def test_a_no_break_space_is_named_as_the_cause(project):
    (finding,) = project.check_steps("RUN apt-get update && apt-get install -y jq\xa0tini")["findings"]
    assert "no-break space" in finding["message"]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("ARG BASE\nFROM $BASE\n", "unknown"),
        ("ARG TAG=''\nFROM {base}$TAG\nARG V\nRUN apt-get update && apt-get install -y jq=$V\n", "unknown"),
        ("FROM {base}\nARG V\nRUN apt-get update && apt-get install -y nope\n", "fail"),
    ],
)
def test_a_dockerfile_that_nothing_builds_is_not_failed_for_its_missing_arguments(project, text, verdict):
    project.write({"Dockerfile": text.format(base=f"{project.world.registry.host}/plain:1")})
    assert project.cell("check")["verdict"] == verdict


@pytest.mark.parametrize("steps", ["RUN\xa0true", "RUN true \\\xa0\n  && true"])
def test_a_no_break_space_that_spoils_an_instruction_is_named(project, steps):
    project.write({"Dockerfile": project.on("plain:1", steps)})
    result = project.run("check", "-f", "Dockerfile")
    assert (result.exit_code, "no-break space" in result.stderr) == (2, True)
