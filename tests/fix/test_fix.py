"""`check --fix` on files: what it writes, and what it leaves."""

import subprocess
from pathlib import Path

import pytest

from tests.rig.tools import require

OLD, HELD = "2.20.5-1+cuda12.4", "2.21.5-1+cuda12.4"
INSTALL = "apt-get update && apt-get install -y"
CHAIN = f"libnccl-dev={OLD}«→ libnccl2={OLD}»"
BASE, DEVEL = "cuda:12.4.1-base", "cuda:12.4.1-cudnn-devel"


def fixed(project, text, *options, name="Dockerfile"):
    """The file after the command, and what that said. A second run must change nothing."""
    project.write({"Dockerfile": text})
    first = project.run("check", "-f", "Dockerfile", "--fix", *options)
    after = Path(name).read_bytes()
    assert project.run("check", "-f", "Dockerfile", "--fix", *options).exit_code == first.exit_code
    assert Path(name).read_bytes() == after
    return after.decode(), first


# In each, «a→b» is what the fix changes.
SAFE = {
    "chain": f"RUN {INSTALL} \\\n\t  libnccl-dev={OLD}«→ libnccl2={OLD}» \\\n  # libnccl2 follows\n  jq",
    "quoted": f'RUN {INSTALL} "libnccl-dev={OLD}"«→ "libnccl2={OLD}"»',
    "half-quoted": f'RUN {INSTALL} libnccl-dev="{OLD}"«→ libnccl2={OLD}» jq',
    "glob": f"RUN {INSTALL} 'libnccl-dev=2.20.5*'«→ 'libnccl2=2.20.5*'»",
    "variable": f"ARG V=2.20.5\nRUN {INSTALL} libnccl-dev=${{V}}-1+cuda12.4«→ libnccl2=${{V}}-1+cuda12.4»",
    "list": f'ARG P="jq libnccl-dev={OLD}«→ libnccl2={OLD}» tini"\nRUN {INSTALL} $P',
    "bare-word-elsewhere": f"RUN {INSTALL} \\\n libnccl2«→={OLD}» \\\n libnccl-dev={OLD}",
    "exec-form": 'RUN apt-get update\nRUN ["apt-get", "install"«→, "-y"», "jq"]',
    "named-twice": f"RUN echo libnccl-dev={OLD} && {INSTALL} libnccl-dev={OLD}«→ libnccl2={OLD}»",
    "yes": "RUN apt-get update && apt-get install«→ -y» jq",
    "update": "RUN «→apt-get update && »DEBIAN_FRONTEND=noninteractive apt-get install -y jq",
    "update-in-a-chain": "RUN true \\\n && «→apt-get update && »apt-get \\\n install -y jq",
    "update-before-a-pipe": "RUN «→apt-get update && »echo jq | xargs apt-get install -y",
    "update-in-a-heredoc": "RUN <<E\nif true; then\n  «→apt-get update\n  »apt-get install -y jq\nfi\nE",
    "three-in-one": f"RUN «→apt-get update && »apt-get install«→ -y» {CHAIN} jq",
    "two-steps": f"RUN apt-get update && apt-get install«→ -y» jq\nRUN apt-get install -y {CHAIN}",
}
UNSAFE = {
    "version": (BASE, f"RUN {INSTALL} libnccl2=«2.21.5-1+cuda12.1→{HELD}» jq"),
    "version-in-an-arg": (BASE, f"ARG V=«2.21.5-1+cuda12.1→{HELD}»\nRUN {INSTALL} libnccl2=$V"),
    "name": (BASE, f"RUN {INSTALL} «libgl1-mesa-glx→libgl1»"),
    "hold-and-headers": (
        DEVEL,
        "RUN apt-get update && «→apt-mark unhold libnccl-dev libnccl2 && »apt-get install"
        f"«→ --allow-downgrades» -y libnccl2={OLD}«→ libnccl-dev={OLD}»",
    ),
    "hold": (
        DEVEL,
        "RUN apt-get update && «→apt-mark unhold libnccl-dev libnccl2 && »apt-get install"
        f"«→ --allow-downgrades» -y libnccl2={OLD} libnccl-dev={OLD}",
    ),
}


def both_sides(marked):
    sides = ["", ""]
    for at, piece in enumerate(marked.replace("»", "«").split("«")):
        for side, text in enumerate(piece.split("→") if at % 2 else [piece] * 2):
            sides[side] += text
    return sides


@pytest.mark.parametrize(
    ("name", "newline"),
    [
        (name, end)
        for name in SAFE
        for end in ("\n", "\r\n")
        if end == "\n" or "\n" in SAFE[name].partition("<<")[0]
    ],
)
def test_a_safe_fix_changes_its_word_and_no_other_byte(project, name, newline):
    before, after = both_sides(
        "\ufeff# café\n" + project.on(BASE, SAFE[name]).replace("\n", newline).rstrip()
    )
    written, result = fixed(project, before)
    assert (written, result.exit_code) == (after, 0), result.stderr


@pytest.mark.parametrize("name", UNSAFE)
def test_an_unsafe_fix_is_made_only_when_asked_for(project, name):
    before, after = both_sides(project.on(*UNSAFE[name]))
    written, result = fixed(project, before)
    assert (written, result.exit_code) == (before, 1)
    assert "add --unsafe-fixes" in result.stderr
    written, result = fixed(project, before, "--unsafe-fixes")
    assert (written, result.exit_code) == (after, 0), result.stderr


def test_a_build_that_passes_is_changed_only_when_asked_for(project):
    before, after = both_sides(project.on(BASE, f"RUN {INSTALL} libnccl2«→=2.23.4-1+cuda12.4»"))
    assert fixed(project, before)[0] == before
    assert fixed(project, before, "--unsafe-fixes")[0] == after


def test_an_arg_is_declared_in_the_stage_that_uses_it(project):
    steps = f"«→ARG V\n»RUN {INSTALL} libnccl2=$V"
    before, after = both_sides(f"ARG V={OLD}\n{project.on('plain:1', 'RUN true')}{project.on(BASE, steps)}")
    assert fixed(project, before)[0] == after


def test_a_tag_that_is_gone_gives_way_to_its_next_patch(project):
    before, after = both_sides(project.on("cuda:«12.4.0→12.4.1»-base", "RUN true"))
    assert fixed(project, before, "--unsafe-fixes")[0] == after
    before, after = both_sides("ARG V=«12.4.0→12.4.1»\n" + project.on("cuda:${V}-base", "RUN true"))
    assert fixed(project, before, "--unsafe-fixes")[0] == after


def test_a_script_is_fixed_and_keeps_its_mode_and_its_links(project):
    before, after = both_sides("#!/bin/sh\nset -e\n«→apt-get update\n»apt-get install«→ -y» jq  # install\n")
    project.write({"install.sh": before})
    Path("install.sh").chmod(0o750)
    Path("Dockerfile").symlink_to("real.Dockerfile")
    text = project.on(BASE, "COPY install.sh /\nRUN /install.sh\nRUN apt-get install«→ -y» libnccl-dev=2.27*")
    written, result = fixed(project, both_sides(text)[0], name="install.sh")
    assert (written, result.exit_code) == (after, 0), result.output
    assert Path("install.sh").stat().st_mode & 0o777 == 0o750
    assert Path("Dockerfile").is_symlink()
    assert Path("real.Dockerfile").read_text() == both_sides(text)[1]


def test_diff_writes_nothing_and_git_applies_it(project):
    before, after = both_sides(project.on(BASE, SAFE["three-in-one"]).replace("\n", "\r\n").rstrip())
    project.write({"Dockerfile": before})
    result = project.run("check", "-f", "Dockerfile", "--diff")
    assert (result.exit_code, Path("Dockerfile").read_bytes().decode()) == (1, before)
    subprocess.run([require("git"), "apply"], input=result.stdout_bytes, check=True)
    assert Path("Dockerfile").read_bytes().decode() == after
    again = project.run("check", "-f", "Dockerfile", "--diff")
    assert (again.exit_code, again.stdout) == (0, "")


@pytest.mark.parametrize(
    ("other", "options", "reason"),
    [
        ("nccl-tests:12.2.2-cudnn8-devel", [], "needs another fix there"),
        ("nccl-tests:12.2.2-cudnn8-devel", ["--only", f"B={DEVEL}"], "needs another fix there"),
        ("cuda:12.4.1-base", ["--only", f"B={DEVEL}"], "would get worse"),
        ("cuda:gone", [], "cannot be checked as far as that line"),
    ],
    ids=["other-pin", "left-out", "passes-now", "unread"],
)
def test_a_pin_that_suits_only_one_build_is_not_written(project, other, options, reason):
    text = "ARG B\n" + project.on("$B", f"RUN {INSTALL} libnccl-dev")
    project.write({"m.yaml": f"B: ['{DEVEL}', '{other}']"})
    written, result = fixed(project, text, "--matrix", "m.yaml", *options)
    assert (written, result.exit_code) == (text, 1)
    assert "not fixed: Dockerfile:3: the builds that use this file need different things" in result.stderr
    assert reason in result.stderr


def test_with_f_the_repositorys_own_builds_of_that_file_are_heeded(project):
    text = f"ARG B={DEVEL}\n" + project.on("$B", f"RUN {INSTALL} libnccl-dev")
    project.write(
        {"compose.yaml": "services: {a: {build: {context: ., args: {B: 'nccl-tests:12.2.2-cudnn8-devel'}}}}"}
    )
    assert fixed(project, text)[0] == text


def test_a_parent_is_fixed_though_its_child_and_a_stranger_fail_for_reasons_of_their_own(project):
    before, after = both_sides(project.on(BASE, f"RUN {INSTALL} {CHAIN}"))
    services = """services:
      parent: {image: example.org/parent, build: .}
      child: {build: {context: ., dockerfile: child.Dockerfile}}
      stranger: {build: {context: ., dockerfile: stranger.Dockerfile}}"""
    files = {"child.Dockerfile": f"FROM example.org/parent\nRUN {INSTALL} no-such-thing"}
    project.write({"Dockerfile": before, "compose.yaml": services, **files})
    project.write({"stranger.Dockerfile": project.on("gone:1", "COPY . .")})
    result = project.run("check", ".", "--fix", f"--mirror=example.org={project.world.registry.host}")
    assert Path("Dockerfile").read_text() == after, result.stderr
    assert "no-such-thing" in result.stdout
    assert "parent-failed" not in result.stdout


def test_the_report_says_when_there_is_something_to_fix(project):
    project.write({"Dockerfile": both_sides(project.on(BASE, SAFE["yes"]))[0]})
    assert "`--fix` tries the safe fixes" in project.run("check", "-f", "Dockerfile").stdout


def test_an_edit_that_would_leave_the_step_failing_is_not_made(project):
    text = project.on(BASE, "RUN apt-get update && false || apt-get install -y jq no-such-thing")
    assert fixed(project, text, "--unsafe-fixes")[0] == text


def test_a_rendered_file_points_to_its_matrix_file(project):
    matrix = "matrix: {cuda: [12.4.1], ubuntu: ['22.04'], flavor: [devel]}\npackages: [cudnn9-cuda-12]\n"
    project.write({"matrices/a.yaml": matrix})
    project.run("render")
    (path,) = Path("images").glob("*/Dockerfile")
    before = path.read_text()
    for subject in ([], ["-f", str(path)]):
        result = project.run("check", *subject, "--offline", "--fix")
        assert "it is rendered from matrices/a.yaml" in result.stderr
        assert (result.exit_code, path.read_text()) == (1, before)


def test_unsafe_fixes_alone_is_a_usage_error(project):
    assert project.run("check", "--unsafe-fixes").exit_code == 2
