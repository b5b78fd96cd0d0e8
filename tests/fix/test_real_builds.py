"""Each safe fix, judged by Docker: the file fails before it, and builds after it with what was asked for."""

import subprocess
from pathlib import Path

import pytest

from tests.check.project import Project
from tests.rig.server import Server, self_signed

pytestmark = pytest.mark.real

OLD, HELD, OTHER = "2.20.5-1+cuda12.4", "2.21.5-1+cuda12.4", "2.19.3-1+cuda12.2"
INSTALL = "apt-get update && apt-get install -y"
BASE = "ARG REGISTRY\nFROM $REGISTRY/cuda:12.4.1-base\n"


@pytest.fixture
def project(tmp_path, monkeypatch, whole_world, shared_cache):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, whole_world)


def fix(project, text, *options):
    project.write({"Dockerfile": text})
    arguments = [f"--build-arg={name}={value}" for name, value in project.world.build_args.items()]
    return project.run("check", "-f", "Dockerfile", "--fix", *arguments, *options)


def build(project, engine, **arguments):
    text = Path("Dockerfile").read_bytes().decode()
    return engine.build(text, project.world.build_args | arguments, project.folder)


CASES = {
    "chain-with-CRLF": (
        f"{BASE}RUN {INSTALL} \\\n  libnccl-dev={OLD} \\\n  tini\n".replace("\n", "\r\n"),
        {"libnccl-dev": OLD, "tini": "0.19.0-1"},
    ),
    "held-chain": (
        f"ARG REGISTRY\nFROM $REGISTRY/cuda:12.4.1-cudnn-devel\nRUN {INSTALL} cudnn9-cuda-12\n",
        {"cudnn9-cuda-12": "9.1.0.70-1", "libcudnn9-cuda-12": "9.1.0.70-1", "libnccl-dev": HELD},
    ),
    "yes": (f"{BASE}RUN apt-get update && apt-get install jq\n", {"jq": "1.6-2"}),
    "update": (f"{BASE}RUN apt-get install -y jq\n", {"jq": "1.6-2"}),
    "arg": (f"ARG V={OLD}\n{BASE}RUN {INSTALL} libnccl2=$V\n", {"libnccl2": OLD}),
    "package-in-a-new-step": ("ARG REGISTRY\nFROM $REGISTRY/slim:1\nRUN make --version\n", {"make": None}),
    "package-in-an-install": (
        f"ARG REGISTRY\nFROM $REGISTRY/slim:1\nRUN {INSTALL} --no-install-recommends unzip\nRUN make -v\n",
        {"make": None, "unzip": None},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_fixed_file_builds_and_holds_what_was_asked_for(project, engine, name):
    text, wanted = CASES[name]
    assert not engine.build(text, project.world.build_args).ok
    assert fix(project, text).exit_code == 0
    built = build(project, engine)
    assert built.ok, built.log
    packages = engine.packages(built.image)
    assert {name: version or packages[name] for name, version in wanted.items()}.items() <= packages.items()


def test_builds_that_need_different_pins_get_them_from_the_files_own_variable(project, engine):
    project.write({"m.yaml": f"V: ['{OLD}', '{OTHER}']"})
    assert fix(project, f"{BASE}ARG V\nRUN {INSTALL} libnccl-dev=$V\n", "--matrix=m.yaml").exit_code == 0
    for version in (OLD, OTHER):
        packages = engine.packages(build(project, engine, V=version).image)
        assert (packages["libnccl-dev"], packages["libnccl2"]) == (version, version)


def test_the_rotated_key_is_replaced(project, engine):
    steps = (
        "ARG REPO\nADD --chmod=644 $REPO/vendor/7fa2af80.pub /etc/apt/trusted.gpg.d/nvidia.asc\n"
        f'RUN echo "deb $REPO/vendor /" > /etc/apt/sources.list && {INSTALL} cuda-cudart-12-4\n'
    )
    assert "fetch 3bf863cc.pub in its place" in fix(project, BASE + steps).stdout
    assert fix(project, BASE + steps, "--unsafe-fixes").exit_code == 0
    assert build(project, engine).ok


def test_slips_in_pip_commands_requirements_files_and_instructions(project, engine):
    steps = """\
ARG REGISTRY
FROM $REGISTRY/slim-py:1
ARG REPO
ENV PIP_BREAK_SYSTEM_PACKAGES=1
COPY $REPO/dl/data.zip /
COPY requirements.txt /
HEALTHCHECK --interval=30 CMD true
RUN pip install requirements.txt && pip uninstall filelock
"""
    project.write({"requirements.txt": "numpy=1.26.4  # old\r\nfilelock\r\n"})
    assert fix(project, steps).exit_code == 0
    assert Path("requirements.txt").read_bytes() == b"numpy==1.26.4  # old\r\nfilelock\r\n"
    built = build(project, engine)
    assert built.ok, built.log
    frozen = engine.docker("run", "--rm", "--network=none", built.image, "pip", "freeze").stdout
    assert frozen.split() == ["numpy==1.26.4"]


def printed_once_fixed(project, engine, text, *command):
    assert not engine.build(text, project.world.build_args, project.folder).ok
    result = fix(project, text)
    assert result.exit_code == 0, result.output
    built = build(project, engine)
    assert built.ok, built.log
    return engine.docker("run", "--rm", "--network=none", built.image, *command).stdout


def test_certificates_are_installed_for_a_download(project, engine, monkeypatch):
    context, certificate, _ = self_signed(project.folder)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    with Server(context) as server:
        server.files["/a.txt"] = b"fetched"
        text = (
            "ARG REGISTRY\nFROM $REGISTRY/slim:1\nCOPY ca.pem /usr/local/share/ca-certificates/ours.crt\n"
            f"RUN {INSTALL} --no-install-recommends wget\nRUN wget -O /a.txt {server.url}/a.txt\n"
        )
        assert printed_once_fixed(project, engine, text, "cat", "/a.txt") == "fetched"


def test_pip_and_venv_are_installed_and_an_option_that_pip_lacks_is_dropped(project, engine):
    text = (
        f"ARG REGISTRY\nFROM $REGISTRY/slim:1\nRUN {INSTALL} --no-install-recommends python3\n"
        "RUN python3 -m venv /v\nRUN python3 -m pip --version\n"
        "RUN /v/bin/pip install --resume-retries=3 numpy==1.26.4\n"
    )
    assert printed_once_fixed(project, engine, text, "/v/bin/pip", "freeze") == "numpy==1.26.4\n"


def test_git_is_installed_for_a_requirement_that_is_cloned(project, engine):
    project.write({"tool/setup.py": "import setuptools\nsetuptools.setup(name='tool', version='1.5')\n"})
    for words in ("init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm a"):
        subprocess.run(["git", *words.split()], cwd="tool", check=True)
    text = (
        "ARG REGISTRY\nFROM $REGISTRY/slim-py:1\nCOPY tool /tool\n"
        "RUN pip install --break-system-packages --no-build-isolation git+file:///tool\n"
    )
    assert "Version: 1.5" in printed_once_fixed(project, engine, text, "pip", "show", "tool")
