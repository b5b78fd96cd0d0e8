"""Families, really built: by `imagegen build`, by bake, and by the generated workflow's own steps."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.build.family import Family, publish_small_world, publish_world
from tests.generate.workflow.project import HOSTILE, commit_all, git, imagegen, write
from tests.generate.workflow.runner import PUSH, pull_request
from tests.rig.tools import debian_tar, require
from tests.rig.whole_world import ROOTS, RootLayer
from tests.table.plans import ROOT
from tests.table.vendor import Vendors

pytestmark = pytest.mark.real

CORE = """
matrix: {cuda: [%s], ubuntu: [24.04], cudnn: [none], flavor: [runtime]}
run:  # The check cannot know that the first fails.
  - test {{ cuda }} != "$(cat /broken)" || od /absent
  - od -An -N8 -tx1 /dev/urandom > /made
copy: {from: broken, to: /broken}
tags: ["{{ cuda }}"]
ci: {install: ., drift: false}
"""
APP = "from: core\nrun: echo app > /by\ntags: ['{{ cuda }}']\n"
TOOL = "from: app\ndockerfile: tool/Dockerfile\ntags: ['{{ commit }}-{{ cuda }}']\n"


@pytest.fixture
def vendors(engine, server, registry, tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    return Vendors(server, registry, RootLayer(debian_tar(packages=ROOTS["py:1"])))


@pytest.fixture
def family(vendors, real_registry, tmp_path):
    publish_small_world(vendors, ["12.8.1", "12.9.1"])
    write("broken", "")
    write("tool/Dockerfile", "ARG BASE_IMAGE\nFROM ${BASE_IMAGE}\nRUN echo tool >> /by")
    return Family(tmp_path, real_registry)


def output(engine, image, script):
    return engine.docker("run", "--rm", "--network=none", "--entrypoint=sh", image, "-ec", script).stdout


def labels(engine, image):
    return json.loads(engine.docker("inspect", image).stdout)[0]["Config"]["Labels"]


def test_the_shipped_family_builds_with_imagegen_and_with_bake(engine, vendors):
    publish_world(vendors, ["12.8.1", "12.9.1"])
    for name in ("mpi", "torch", "trainer"):
        text = (ROOT / f"matrices/{name}.yaml").read_text()
        write(f"matrices/{name}.yaml", text + (vendors.matrix_key if name == "mpi" else ""))
    assert imagegen("lock").exit_code == 0
    assert '"transformers": "4.46.0"' in Path("matrices/trainer.lock").read_text()
    commit_all()
    image = "trainer:12.9.1-runtime-ubuntu24.04-torch2.7.1-cu12.8"
    versions = 'import torch, importlib.metadata as m; print(torch.__version__, m.version("transformers"))'
    script = f"ranks; id -un; pwd; python -c '{versions}'"
    expected = ["rank %d of %d on CUDA 12.9.1", "app", "/app", "2.7.1+cu128 4.46.0"]

    built = imagegen("build", "matrices/trainer.yaml", "--only=cuda=12.9", "--format=json")
    assert built.exit_code == 0, built.output
    assert [cell["id"].partition("cuda")[0] for cell in json.loads(built.stdout)["cells"]] == [
        "",
        "torch-",
        "trainer-",
    ]
    stamped = image.replace(":", f":{git('rev-parse', 'HEAD')[:7]}-")
    assert output(engine, stamped, script).splitlines() == expected

    engine.docker("rmi", image, stamped, image.replace("trainer", "torch"), "mpi:12.9.1-runtime-ubuntu24.04")
    assert imagegen("render").exit_code == 0
    targets = json.loads(Path("images/docker-bake.json").read_text())["target"]
    # This engine has no bridge.
    write("host.json", json.dumps({"target": {name: {"network": "host"} for name in targets}}))
    bake = [require("docker-buildx"), "bake", "--file=images/docker-bake.json", "--file=host.json"]
    (target,) = (name for name in targets if name.startswith("trainer-cuda12_9"))
    baked = subprocess.run([*bake, "--allow=network.host", target], capture_output=True, text=True)
    assert baked.returncode == 0, baked.stderr
    assert output(engine, image, script).splitlines() == expected


def test_one_change_to_the_parent_publishes_a_family_and_a_failure_stops_only_its_own(
    engine, vendors, family
):
    family.commit(core=CORE % "12.8.1" + vendors.matrix_key, app=APP, tool=TOOL)
    family.commit(core=CORE % "12.8.1, 12.9.1" + vendors.matrix_key)
    run = family.run(PUSH, only="cuda=12.9")
    assert (run.results["gate"], run.results["publish"]) == ("success", "success"), run.log
    cell, commit = "cuda12.9.1-nocudnn-ubuntu24.04-runtime-amd64", git("rev-parse", "HEAD")[:7]
    assert [job for job in run.ran if "build" in job] == [
        f"build {name}{cell}" for name in ("", "app-", "tool-")
    ]
    assert [family.tags(name) for name in ("core", "app", "tool")] == [
        ["12.9.1"],
        ["12.9.1"],
        [f"{commit}-12.9.1"],
    ]
    core, app = (f"{family.images}/{name}:12.9.1" for name in ("core", "app"))
    made = output(engine, core, "cat /made")
    assert output(engine, f"{family.images}/tool:{commit}-12.9.1", "cat /made /by") == f"{made}app\ntool\n"
    engine.docker("pull", app)
    digest = labels(engine, app)["org.opencontainers.image.base.digest"]
    assert f"--build-arg=BASE_IMAGE={family.images}/core@{digest}" in (family.home / "calls").read_text()

    write("broken", "12.9.1")
    commit_all()
    run = family.run(PUSH)
    assert (run.results["gate"], run.results["publish"]) == ("failure", "skipped"), run.log
    built = [re.sub("-nocudnn.*", "", job) for job in run.ran if "build" in job]
    assert built == ["build cuda12.8.1", "build cuda12.9.1", "build app-cuda12.8.1", "build tool-cuda12.8.1"]
    assert "required jobs: 3 passed, 1 failed, 2 skipped" in run.summary
    assert family.tags("core") == ["12.9.1"]


def test_a_fork_builds_a_child_on_the_archive_of_its_parent(vendors, family):
    family.commit(
        core=CORE % "12.8.1" + vendors.matrix_key, app=APP + "tests: {new: test fork = $(cat /broken)}"
    )
    write("broken", "fork")
    commit_all()
    run = family.run(pull_request("stranger/images"))
    assert (run.results["gate"], run.results["test"], run.logins) == ("success", "success", 0), run.log
    assert family.tags("core") == []


def test_secrets_and_copies_in_a_second_repository(engine, vendors, family):
    images = f"[{family.images}/core, {family.images}/copy]"
    keys = "secrets: [TOKEN]\nrun: ['printf %s \"$TOKEN\" | sha256sum > /hash']\nci: {install: .}\n"
    matrix = "matrix: {cuda: 12.8.1, ubuntu: 24.04, cudnn: none, flavor: runtime}\ntags: [one]\n"
    write("matrices/core.yaml", f"image: {images}\n{matrix}{keys}{vendors.matrix_key}")
    family.commit()
    run = family.run(PUSH, secrets={"TOKEN": HOSTILE})
    assert (family.tags("core"), family.tags("copy")) == (["one"], ["one"]), run.log
    hashed = subprocess.run(["sha256sum"], input=HOSTILE, capture_output=True, text=True).stdout
    assert output(engine, f"{family.images}/copy:one", "cat /hash") == hashed
    assert "pwned" not in run.log + engine.docker("history", "--no-trunc", f"{family.images}/copy:one").stdout


def test_build_stops_only_the_children_of_a_failed_parent(vendors, family):
    write("broken", "12.9.1")
    family.commit(core=CORE % "12.8.1, 12.9.1" + vendors.matrix_key, app=APP)
    result = imagegen("build", "--format=json")
    assert result.stdout, result.stderr
    verdicts = [cell["verdict"] for cell in json.loads(result.stdout)["cells"]]
    assert (result.exit_code, verdicts) == (1, ["ok", "fail", "ok", "unknown"]), result.output


def test_users_text_stays_text_and_the_check_decides_every_step(engine, vendors):
    publish_world(vendors, ["12.8.1"])
    extra = vendors.nvidia(["agent 1.0"], "extra")
    vendors.server.files["/extra.pub"] = extra.key.armoured
    Path("a key").write_bytes(extra.key.binary)
    write("--a b/file", "copied")
    keys = {
        "matrix": {
            "cuda": "12.8.1",
            "ubuntu": "24.04",
            "cudnn": "none",
            "key": ["url", "file"],
            "v": [HOSTILE],
        },
        "repositories": [
            {"url": extra.url, "key": f"{vendors.server.url}/extra.pub", "only": "key=url"},
            {"url": extra.url, "key": "a key", "key_format": "gpg", "only": "key=file"},
        ],
        "packages": ["agent"],
        "env": {"NOTE": "{{ v }}\\"},
        "workdir": "/a b",
        "builder": {"run": "mkdir /made && echo mounted > /made/file", "mount": "/made"},
        "copy": {"from": "--a b/file", "to": "/a b/", "owner": "app", "mode": "600"},
        "run": [
            "printf %s {{ v }} > one && grep mounted /made/file",
            '# two\n  # it\'s\n\nprintf %s "{{ v }}" \\\n > two\ncat > three <<E\n\\$A\nE',
        ],
        "user": {"name": "app", "uid": "1000", "gid": "100"},
        "entrypoint": ["printf", "%s", "{{ v }}"],
        "tags": ["{{ key }}"],
        "mirrors": vendors.mirrors,
    }
    write("matrices/m.yaml", json.dumps(keys))
    checked = json.loads(imagegen("check", "--format=json").stdout)["cells"]
    assert [(cell["verdict"], cell["findings"], cell["unchecked"]) for cell in checked] == [
        ("ok", [], [])
    ] * 2
    built = imagegen("build")
    assert built.exit_code == 0, built.output
    said = output(
        engine,
        "m:file",
        'touch mine; test ! -e /made; cat one two three file; printf %s "$NOTE"; id -g; dpkg -s agent >&2',
    )
    assert said == f"{HOSTILE}{HOSTILE}$A\ncopied{HOSTILE}\\100\n"
    assert engine.docker("run", "--rm", "--network=none", "m:url").stdout == HOSTILE
