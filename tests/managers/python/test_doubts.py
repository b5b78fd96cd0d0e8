"""What cannot be decided is unchecked, and never a failure. What can is not spoiled by it."""

import pytest

from imagegen.findings import Kind
from imagegen.machine.values import unknown
from imagegen.managers.python.resolver import finder
from imagegen.net.network import Network
from tests.judge.case import checked
from tests.managers.python import model
from tests.rig.python_index import publish
from tests.rig.server import LOGIN_PAGE, status

TORCH = "https://download.pytorch.org/whl"
DYNAMIC = [
    "built-1.0.tar.gz ; Dynamic: Requires-Dist ; Requires-Dist: lib==1",
    "old-1.0.tar.gz ; Metadata-Version: 2.1 ; Requires-Dist: lib==1",
    "static-1.0.tar.gz ; Requires-Dist: lib==1",
    "lib-1-py3-none-any.whl",
    "lib-2-py3-none-any.whl",
]


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("pip install built", "unchecked"),
        ("pip install built lib==2", "unchecked"),
        ("pip install old lib==2", "unchecked"),
        ("pip install static", "ok"),
        ("pip install static lib==2", "fail"),
        ("pip install built lib==3", "fail"),
        ("pip install built; pip install lib==3", "fail"),
        ("pip install git+https://example.invalid/x.git lib==3", "fail"),
        ("pip install git+https://example.invalid/x.git; pip install lib==3", "unchecked"),
        ("pip install lib==$X", "unchecked"),
        ("pip install static==$X nothing", "fail"),
        ("pip install $X nothing", "unchecked"),
        ("pip install --extra-index-url $X nothing", "unchecked"),
        ("make; pip install nothing", "unchecked"),
        ("python3 -c 'import sys; print(sys.path)'; pip --version; pip install nothing", "fail"),
    ],
)
def test_only_a_proof_fails(server, script, verdict):
    variables = {"PIP_INDEX_URL": publish(server, "simple", DYNAMIC), "X": unknown("a secret")}
    assert model.run(script, network=Network(), variables=variables).verdict == verdict


@pytest.mark.parametrize("fault", [status(500), status(401), status(403), LOGIN_PAGE])
def test_an_index_that_does_not_answer_proves_nothing(server, impatient, fault):
    server.fail("", fault)
    assert model.run(f"pip install -i {server.url} flask", network=Network()).verdict == "unchecked"


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("pip install demo; curl", "fail"),
        ("pip install flask; flask", "ok"),
        ("pip install 'huggingface_hub<1'; pip install -U huggingface_hub; huggingface-cli", "fail"),
        ("pip install deepspeed; ds_report", "ok"),
        ("pip install flask; rm -r /root/.cache/pip /root/.cache", "ok"),
        ("pip install --cache-dir /c flask; rm -r /c", "ok"),
        ("rm /usr/bin/git; pip install git+https://example.invalid/x.git", "fail"),
        ("pip install deepspeed; /usr/bin/curl", "fail"),
    ],
)
def test_an_install_makes_only_its_scripts_and_its_cache(in_venv, script, verdict):
    assert in_venv(script).verdict == verdict


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        (f"torch==2.4.0 -i {TORCH}/cu128", "fail"),
        (f"torch==2.7.1 -i {TORCH}/cu124", "fail"),
        (f"torch==2.4.0 torchvision==0.20.0 -i {TORCH}/cu124", "fail"),
        (f"torch==2.4.0 torchvision==0.19.0 -i {TORCH}/cu124", "unchecked"),
        (f"torch==2.13.0 -i {TORCH}/cu129", "unchecked"),
        (f"torch==2.4.0 --extra-index-url {TORCH}/cu128", "unchecked"),
        ("numpy==1 numpy==2", "fail"),
        ("numpy==99", "unchecked"),
    ],
)
def test_offline_the_table_knows_what_an_index_lacks(words, verdict):
    outcome = model.run(f"pip install {words}")
    assert (outcome.verdict, outcome.new) == (verdict, {})


def test_a_resolution_that_will_not_end_is_given_up(server, monkeypatch):
    """Nine packages must each have another of eight versions."""
    monkeypatch.setattr(finder, "MAX_TRIES", 500)
    wheels = [
        f"p{n}-{version}-py3-none-any.whl"
        + "".join(f" ; Requires-Dist: p{m}!={version}" for m in range(n + 1, 9))
        for n in range(9)
        for version in range(1, 9)
    ]
    index = publish(server, "simple", wheels, has_metadata=True)
    machine = model.debian(files={"/usr/bin/uv": model.PROGRAM})
    for command in ("pip install", "uv pip install --system"):
        outcome = model.run(f"{command} -i {index} p0", machine, Network())
        assert outcome.verdict == "unchecked"
        assert "gave up the resolution after 500 tries" in outcome.findings(Kind.UNCHECKED)[0].message


@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        ("true", "fail"),
        ("rm /usr/lib/python3*/EXTERNALLY-MANAGED", "ok"),
        ("rm -f /usr/lib/python3.12/EXTERNALLY-MANAGED", "ok"),
        ("mv /usr/lib/python3*/EXTERNALLY-MANAGED /tmp/", "ok"),
        ("find /usr/lib -name EXTERNALLY-MANAGED -delete", "ok"),
        ("pip config set global.break-system-packages true", "ok"),
    ],
)
def test_the_mark_of_a_python_that_a_step_installs_may_be_removed(step, verdict):
    install = "RUN apt-get update && apt-get install -y python3-pip"
    dockerfile = f"FROM ubuntu:24.04\n{install}\nRUN {step}\nRUN pip install numpy\n"
    assert (
        checked({"dockerfile": dockerfile}, {"REGISTRY": "-", "REPO": "-"}, "--offline")["verdict"] == verdict
    )


def test_a_404_proves_nothing_where_the_build_has_a_login(server):
    command = f"pip install -i {server.url} private"
    assert model.run(command, network=Network()).verdict == "fail"
    assert model.run(f"echo machine > /root/.netrc; {command}", network=Network()).verdict == "unchecked"
