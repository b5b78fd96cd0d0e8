"""Lines, silencing, the build context, and Dockerfiles that are wrong."""

import subprocess
import sys

import pytest

from tests.rig.images import system_image
from tests.rig.repository import Repository

INSTALL = "apt-get update && apt-get install -y"


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        (f"RUN {INSTALL} \\\n  # café\n  jq \\\n\n  nope \\\n  tini", 6),
        (f"RUN --mount=type=tmpfs,target=/t \\\n  echo café && \\\n  {INSTALL} \\\n  no${{X}}pe", 5),
        (f"RUN for p in jq \\\n  nope; do \\\n  {INSTALL} $p || exit 1; done", 3),
        (f"RUN bash -c '{INSTALL} \\\n  jq \\\n  nope'", 4),
        (f"RUN <<EOF\nset -e\n\n{INSTALL} \\\n  no${{X}}pe\nEOF", 6),
        (f"RUN cat <<A >/tmp/a && \\\n  sh <<B\none\nA\n{INSTALL} nope\nB", 6),
    ],
)
def test_the_line_is_that_of_the_word_at_fault(project, steps, line):
    assert project.check_steps(steps).finding("package-not-found")["line"] == line


def test_a_fault_in_a_copied_script_names_that_script(project):
    files = {"ci/install.sh": f"#!/bin/sh\n\n{INSTALL} \\\n  nope\n"}
    finding = project.check_steps("COPY ci /ci\nRUN sh /ci/install.sh", files=files).finding(
        "package-not-found"
    )
    assert (finding["file"], finding["line"]) == ("ci/install.sh", 4)


def test_another_escape_character(project):
    cell = project.check("# escape=`\n" + project.on("plain:1", f"RUN {INSTALL} `\n  jq `\n  nope"))
    assert cell.finding("package-not-found")["line"] == 5


def test_an_ignore_silences_one_code_on_one_step(project):
    hidden = f"RUN {INSTALL} nope; true"
    cell = project.check_steps(
        f"# imagegen: ignore[hidden-failure]\n{hidden}\n# imagegen: ignore[other]\n{hidden}"
    )
    assert [(finding["code"], finding["line"]) for finding in cell["findings"]] == [("hidden-failure", 5)]


def test_the_steps_after_an_ignored_error_are_still_checked(project):
    steps = f"RUN {INSTALL} \\\n  # imagegen: ignore[package-not-found]\n  nope\nRUN {INSTALL} jq=0"
    assert project.check_steps(steps).codes == ["version-not-found"]


def test_the_target_picks_the_stages(project):
    text = project.on("plain:1 AS good", f"RUN {INSTALL} tini\nFROM good AS bad\nRUN {INSTALL} nope")
    assert project.check(text, "--target", "GOOD")["verdict"] == "ok"
    assert project.check(text)["verdict"] == "fail"
    result = project.run("check", "-f", "Dockerfile", "--target", "god")
    assert (result.exit_code, result.stderr) == (
        2,
        "error: Dockerfile: has no stage 'god'; did you mean 'good'?\n",
    )


def test_a_base_without_the_platform_fails(project):
    assert project.check_steps("", "--platform", "linux/arm64").codes == ["platform-not-found"]


def test_an_image_that_is_copied_from_must_exist(project):
    cell = project.check_steps(f"COPY --from={project.world.registry.host}/plain:2 /a /b")
    assert (cell["verdict"], cell.finding("image-not-found")["line"]) == ("fail", 2)


def test_an_arg_without_a_value_in_from_is_named(project):
    cell = project.check("ARG REGISTRY\nARG TAG\nFROM $REGISTRY/plain:$TAG\n")
    assert "ARG TAG has no value" in cell["findings"][0]["message"]


def test_the_triggers_of_a_base_run_first(project, registry):
    image = system_image(project.world.repositories["distro"].source_line())
    image.settings = {"OnBuild": [f"RUN {INSTALL} tini"]}
    registry.push("onbuild:1", image)
    assert project.check(f"FROM {registry.host}/onbuild:1\n")["packages"] == {"tini": "0.19.0-1"}


def test_a_prompt_that_may_hang_is_a_warning(project, server):
    line = Repository(server, "tz").publish(["tzdata 1"]).source_line().strip()
    source = f"RUN echo '{line}' > /etc/apt/sources.list"
    assert project.check_steps(f"{source}\nRUN {INSTALL} tzdata").codes == ["may-prompt"]
    assert (
        project.check_steps(f"{source}\nARG DEBIAN_FRONTEND=noninteractive\nRUN {INSTALL} tzdata").codes == []
    )


@pytest.mark.parametrize("setting", ["TORCH_CUDA_ARCH_LIST='8.0 10.0+PTX'", "CUDAARCHS=100", "CC=gcc-14"])
def test_a_toolchain_that_this_cuda_refuses_is_a_warning(project, setting):
    cell = project.check_steps(f"\nENV A=1\nENV {setting}", base="cuda:12.4.1-base")
    assert (cell["verdict"], cell.finding("compatibility-rule")["line"]) == ("ok", 3)


@pytest.mark.parametrize("source", ["../secret.txt", "link", "folder/secret.txt", "{outside}/secret.txt"])
def test_no_copy_reaches_outside_the_context(project, tmp_path, source):
    project.write({"secret.txt": "tini\n", "context/kept": ""})
    (tmp_path / "context/link").symlink_to(tmp_path / "secret.txt")
    (tmp_path / "context/folder").symlink_to("..")
    steps = f"COPY {source.format(outside=tmp_path)} /list\nRUN {INSTALL} $(cat /list)"
    cell = project.check_steps(steps, "--context", "context")
    assert (cell["verdict"], cell["packages"]) == ("fail", {})
    assert "copy-source-missing" in cell.codes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "Dockerfile: has no FROM instruction"),
        (b"RUN true\n", "Dockerfile:1: RUN stands before the first FROM"),
        (b"FROM a b\n", "Dockerfile:1: FROM takes an image"),
        (b"FROM scratch\nRUN a\n  && b\n", "Dockerfile:3: "),
        (b"FROM scratch\nCOPY a\n", "Dockerfile:2: COPY has too few arguments"),
        (b"FROM scratch\nSHELL bash\n", "Dockerfile:2: SHELL takes a JSON list"),
        (b"FROM scratch\nRUN <<EOF\ntrue\n", "Dockerfile:2: "),
        (b"FROM scratch\n# caf\xe9\n", "Dockerfile:2: is not UTF-8"),
        (b"#" * 3_000_000, "Dockerfile: is larger than the limit"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_wrong_dockerfile_is_refused_with_its_line(project, text, message):
    project.write({"Dockerfile": text})
    result = project.run("check", "--offline", "-f", "Dockerfile")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    "steps",
    [
        "ENV A=0123456789\n" + "ENV A=$A$A$A$A\n" * 30,
        "ENV A=0123456789\n" + "ENV A=$A$A$A$A\n" * 9 + "".join(f"ENV B{n}={n}$A\n" for n in range(5000)),
        "RUN a=0123456789; n=0; while :; do [ ${#a} -lt 999999 ] && a=$a$a; echo $a > f$((n += 1)); done\n"
        * 500,
    ],
    ids=["one value", "many values", "many steps"],
)
@pytest.mark.slow
def test_a_dockerfile_past_the_limits_is_unknown_within_a_gigabyte(project, steps):
    project.write({"Dockerfile": project.on("plain:1", steps)})
    capped = ["sh", "-c", 'ulimit -v 1048576 2>/dev/null; exec "$@"', "sh", sys.executable, "-m", "imagegen"]
    result = subprocess.run([*capped, "check", "-f", "Dockerfile"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (3, "")
    assert "step-not-followed" in result.stdout


def test_a_form_that_docker_cannot_expand_fails(project):
    assert project.check_steps("ENV A=${B:?needed}").codes == ["bad-expansion"]


def test_a_password_in_a_source_stays_out_of_the_report(project):
    url = project.world.server.url.replace("://", "://me:hunter2@")
    cell = project.check_steps(
        f"RUN echo 'deb {url}/gone stable main' > /etc/apt/sources.list && apt-get update"
    )
    assert cell["verdict"] == "fail"
    assert "hunter2" not in str(cell)


def test_offline_an_image_that_nobody_knows_is_unknown_and_not_live(project):
    cell = project.check("FROM example.invalid/team/image:1\n", "--offline")
    assert (cell["verdict"], cell["evidence"], cell.codes) == ("unknown", "table", ["not-cached"])


def test_the_shipped_example_fails_from_the_table_alone(project, pytestconfig):
    example = pytestconfig.rootpath / "examples/held-cudnn/Dockerfile"
    cell = project.cell("check", "--offline", "-f", str(example))
    (finding,) = cell["findings"]
    assert (cell["verdict"], cell["evidence"], finding["code"], finding["line"]) == (
        "fail",
        "table",
        "held-package",
        8,
    )
    assert "libcudnn9-cuda-12 is held at 9.1.0.70-1 by the base image" in finding["message"]


@pytest.mark.parametrize(
    ("flag", "hint"), [("--mout=type=cache,target=/a", "--mount"), ("--mount=type=cahce,target=/a", "cache")]
)
def test_a_flag_that_docker_refuses_is_bad_input(project, flag, hint):
    project.write({"Dockerfile": project.on("plain:1", f"RUN {flag} true")})
    result = project.run("check", "-f", "Dockerfile")
    assert result.exit_code == 2
    assert "Dockerfile:2" in result.stderr and f"did you mean {hint!r}" in result.stderr


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        (
            "COPY sources.tar /\nRUN tar -C / -xf sources.tar && apt-get update && apt-get install -y nope",
            "opaque-step",
        ),
        ("ADD sources.tar /\nRUN apt-get update && apt-get install -y nope", "opaque-step"),
        ("RUN apt-get update && apt-get install -dy jq && dpkg -i /var/cache/apt/archives/*", "unknown-deb"),
        ("RUN apt-get update && find /var/lib/apt -mtime 0 -delete && apt-get install jq", "stale-lists"),
    ],
)
def test_files_that_the_check_cannot_see_leave_it_unknown(project, steps, code):
    cell = project.check_steps(steps, files={"sources.tar": ""})
    assert (cell["verdict"], cell.codes) == ("unknown", [code])


def test_the_keyword_time_takes_assignments(project):
    cell = project.check_steps("""RUN bash -c 'apt-get update && time A=b apt-get install -y tini'""")
    assert (cell["verdict"], list(cell["packages"])) == ("ok", ["tini"])
