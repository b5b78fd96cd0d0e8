"""Diagnoses and fixes, judged by real builds."""

import random

import pytest

from tests.check.project import Project
from tests.rig.images import system_image
from tests.rig.packages import build_deb
from tests.rig.repository import Repository
from tests.rig.world import cases_of

CASES = {case["name"]: case["dockerfile"] for case in cases_of("dockerfiles")}


@pytest.fixture
def project(tmp_path, monkeypatch, real_world):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, real_world)


def test_both_fixes_for_the_held_cudnn_really_build(project, engine):
    text = CASES["founding-failure-12.4.1"]
    pinned, renamed = project.check(text).finding("held-package")["fix"].split("; or ")
    for words in (pinned.removeprefix("install "), renamed.removeprefix("install ")):
        built = engine.build(text.replace("cudnn9-cuda-${major}", words), project.world.build_args)
        assert built.ok, built.log


def test_a_real_log_gives_the_base_the_earlier_steps_the_args_and_the_line(project, engine):
    text = CASES["dev-unpinned-runtime-held"].replace(
        "RUN apt-get install -y libnccl-dev",
        'ARG KIND=dev\nRUN apt-get install -y \\\n  "libnccl-${KIND}" tini',
    )
    project.write({"build.log": engine.build(text, project.world.build_args).log})
    finding = project.cell("explain", "build.log").finding("held-package")
    assert (finding["file"], finding["line"]) == ("Dockerfile", 6)
    assert "libnccl2 is held at 2.21.5-1+cuda12.4" in finding["message"]


UPDATE, INSTALL = "apt-get update", "apt-get install -y"
CUDA = "FROM $REGISTRY/cuda:12.4.1-cudnn-devel"


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        (f"{CUDA} AS base\nRUN {UPDATE}\nFROM base AS dev\nRUN {INSTALL} libnccl-dev", "held-package"),
        (
            f"FROM $REGISTRY/plain:1 AS build\nRUN touch /x\n{CUDA} AS middle\nRUN {UPDATE}\n"
            f"FROM middle\nRUN --mount=from=build,target=/y {INSTALL} libnccl-dev",
            "held-package",
        ),
        (f"{CUDA}\nARG V=12.9.1\nRUN {UPDATE} && {INSTALL} libnccl2=2.*+cuda${{V%.*}}", "version-not-found"),
        (f"{CUDA}\nRUN {UPDATE} && {INSTALL} libnccl2=2.21.5-1+cuda$UNSET", "version-not-found"),
        (f"{CUDA}\nCOPY . .\nRUN {UPDATE} && {INSTALL} nope", "package-not-found"),
        (f"{CUDA}\nCOPY install.sh /\nRUN sh /install.sh", "package-not-found"),
    ],
    ids=["child-stage", "two-bases", "trimmed-arg", "unset-arg", "whole-context", "copied-script"],
)
def test_a_real_log_gives_the_true_cause_or_none(project, engine, steps, code):
    project.write({"install.sh": f"{INSTALL} nope"})
    built = engine.build(f"ARG REGISTRY\n{steps}\n", project.world.build_args, project.folder)
    project.write({"build.log": built.log})
    assert project.cell("explain", "build.log", f"--mirror=docker.io={engine.hub.host}").codes == [code]


def test_a_real_log_of_a_missing_tag(project, engine):
    project.write({"build.log": engine.build(CASES["tag-never-published"], project.world.build_args).log})
    assert project.cell("explain", "build.log").codes == ["image-not-found"]


LAYERED = """\
FROM {root}
ARG TARGETARCH
ENV NV_CUDART=12.4.127-1 NV_NCCL=libnccl2=2.21.5-1+cuda12.4 NV_CUDNN=9.1.0.70-1
RUN {install} cuda-cudart-12-4=${{NV_CUDART}} cuda-compat-12-4 && rm -rf /var/lib/apt/lists/*
RUN {install} libcublas-12-4=12.4.5.8-1 ${{NV_NCCL}} && rm -rf /var/lib/apt/lists/*
RUN apt-mark hold libcublas-12-4 libnccl2
RUN {install} libcudnn9-cuda-12=${{NV_CUDNN}} && apt-mark hold libcudnn9-cuda-12 \\
 && rm -rf /var/lib/apt/lists/*
"""


def test_an_image_layered_as_nvidias_after_its_repository_has_moved_on(
    project, engine, server, registry, real_registry, debian_root, monkeypatch
):
    large = ["libcublas-12-4 12.4.5.8-1", "libcudnn9-cuda-12 9.1.0.70-1"]
    payloads = {line: {f"/usr/lib/{line[:9]}": random.Random(line).randbytes(3 * 10**6)} for line in large}
    debs = {line.split()[0]: build_deb(line, files=files) for line, files in payloads.items()}
    then = [*large, "cuda-cudart-12-4 12.4.127-1", "cuda-compat-12-4 550.1-1", "libnccl2 2.21.5-1+cuda12.4"]
    repository = Repository(server, "cuda", debs=debs).publish(then)
    registry.push("root:1", system_image(repository.source_line(), root=debian_root))
    install = "apt-get update && apt-get install -y --no-install-recommends"
    built, name = (
        engine.build(LAYERED.format(root=f"{registry.host}/root:1", install=install)),
        f"{real_registry}/layered:1",
    )
    engine.docker("tag", built.image, name)
    engine.docker("push", name)
    repository.debs = {}
    repository.publish(
        [
            *("cuda-compat-12-4 550.9-1", "libnccl2 2.27.7-1+cuda13.0", "libcudnn9-cuda-12 9.3.0.75-1"),
            *("git 1 ; Depends: build-essential", "build-essential 1"),
            "cudnn9 9.3.0-1 ; Depends: libcudnn9-cuda-12 (= 9.3.0.75-1)",
        ]
    )
    ordinary, conflicting = (
        f"FROM {name}\nRUN {install} {words}\n" for words in ("git build-essential", "cudnn9")
    )
    assert (engine.build(ordinary).ok, engine.build(conflicting).ok) == (True, False)

    # Layers of megabytes stand for NVIDIA's gigabytes, and with no engine only the registry can answer.
    monkeypatch.setattr("imagegen.image.choice.LARGE_BYTES", 2 * 10**6)
    monkeypatch.setenv("DOCKER_HOST", "unix:///nowhere")
    read = []
    monkeypatch.setattr("imagegen.image.images.unpacked_limit", lambda size: read.append(size) or 2**31)
    shallow = project.check(ordinary), project.check(conflicting)
    assert [size for size in read if 2 * 10**6 < size < 10**7] == []
    assert (shallow[0]["verdict"], shallow[0]["findings"]) == ("ok", [])
    assert "held at 9.1.0.70-1 by the base" in shallow[1].finding("held-package")["message"]
    assert (project.check(ordinary, "--deep"), project.check(conflicting, "--deep")) == shallow
    assert len([size for size in read if 2 * 10**6 < size < 10**7]) == 2
