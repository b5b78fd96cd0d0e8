"""What a failure says, where, and the fix that was resolved for it."""

import pytest

from imagegen.findings import Edit
from imagegen.net.mirrors import Mirrors
from imagegen.net.network import Network
from tests.managers.python import model
from tests.rig.python_index import publish


@pytest.mark.parametrize(
    ("command", "code", "said", "fix"),
    [
        (
            "pip install torch==99",
            "wheel-not-found",
            "only 2.4.0, 2.5.0, 2.8.0",
            "change torch==99 to torch==2.8.0",
        ),
        ("pip install numpy==2.5.0", "wheel-not-found", "only for Python 3.12", "or use Python 3.12"),
        ("pip install networkx==9.0", "wheel-not-found", "only for Python >=3.13", "networkx==3.4.2"),
        ("pip install nixl", "wheel-not-found", "glibc 2.39 or newer, and the image has 2.36", None),
        ("pip install decord", "wheel-not-found", "only for other platforms", None),
        ("pip install 'requests>=2.32'", "wheel-not-found", "only yanked (2.32.0)", "requests==2.31.0"),
        ("pip install 'flashinfer-python>0.1'", "wheel-not-found", "only as a pre-release", "add --pre"),
        ("pip install --only-binary :all: deepspeed", "wheel-not-found", "only as source", None),
        (
            "pip install tranformers",
            "python-package-not-found",
            "no package of that name",
            "did you mean transformers?",
        ),
        (
            "pip install torch==2.4.0 torchvision==0.20.0",
            "python-conflict",
            "0.20.0 requires torch==2.5.0",
            "torchvision==0.19.0",
        ),
        (
            "pip install torch==2.4.0 -i $REPO/whl/cu128",
            "wheel-not-found",
            "only 2.8.0",
            "PyTorch's index cu124",
        ),
        (
            "pip install torch flask -i $REPO/whl/cu124",
            "python-package-not-found",
            "flask",
            "--extra-index-url",
        ),
        ("pip install torch=2.4.0", "bad-requirement", "`=` is no operator", "write torch==2.4.0"),
        ("pip install torch==$UNSET", "bad-requirement", "its version is empty", None),
        ("pip install --no-cahce-dir flask", "pip-usage", "did you mean '--no-cache-dir'?", None),
        ("pip install --resume-retries=2 flask", "pip-usage", "it came with 25.1", "'pip>=25.1'"),
        ("pip install flask --no-c", "pip-usage", "--no-c could mean", None),
        ("pip install", "pip-usage", "nothing to install", None),
        (
            "pip install -i http://example.invalid/simple flask --no-index",
            "python-package-not-found",
            "no index",
            None,
        ),
        ("pip install $REPO/simple/demo/demo-9-py3-none-any.whl", "download-failed", "does not exist", None),
        (
            "pip install uv; uv pip install requests==2.31.0 --extra-index-url $REPO/whl/cu124",
            "wheel-not-found",
            "uv stops at the first index",
            "--index-strategy unsafe-best-match",
        ),
    ],
)
def test_a_failure_names_its_cause_and_a_fix(in_venv, command, code, said, fix):
    error = in_venv(command).error
    assert error.code == code
    assert said in error.message
    assert fix in error.fix if fix else not error.fix


def test_the_line_at_fault_is_in_the_requirements_file(in_venv):
    files = {
        "/app/r.txt": "-r sub/base.txt\n# vision\ntorchvision==0.20.0  # new\n",
        "/app/sub/base.txt": "\ntorch==2.4.0\n",
    }
    error = in_venv("pip install -r r.txt", files=files).error
    assert (error.file, error.line) == ("app/r.txt", 3)
    assert "you ask for torch==2.4.0 (app/sub/base.txt:2)" in error.message
    assert error.repairs[0].edits == (Edit("app/r.txt", 3, "torchvision==0.20.0", "torchvision==0.19.0"),)


def test_a_missing_dependency_comes_with_its_chain(in_venv):
    error = in_venv("echo 'tokenizers>1' > c; pip install -c c vllm").error
    assert "which comes with vllm, requires tokenizers" in error.message


def test_an_old_pip_cannot_see_newer_tags(in_venv):
    error = in_venv("pip install torch==2.8.0", pip="20.0.2").error
    assert "pip 20.0.2 cannot read" in error.message
    assert "--upgrade pip" in error.fix
    assert in_venv("pip install -U pip; pip install torch==2.8.0", pip="20.0.2").verdict == "ok"


def test_pip_passes_over_plain_http_unless_the_host_is_trusted(indexes):
    network = Network(mirrors=Mirrors([("index.example", indexes.url)]))
    command = "pip install -i http://index.example/simple flask"
    assert model.run(command, network=network).error.fix == "add --trusted-host index.example"
    assert model.run(f"{command} --trusted-host index.example", network=network).verdict == "ok"


@pytest.mark.parametrize(
    ("pip", "verdict"), [("22.2", "ok"), ("22.3", "fail"), ("23.1", "fail"), ("23.2", "ok")]
)
def test_some_pips_trip_over_the_spelling_in_an_indexs_metadata(server, pip, verdict):
    """Recorded from those releases. PyTorch's index has such pages."""
    index = publish(server, "s", ["a_b-1-py3-none-any.whl"], has_metadata=True)
    server.files["/s/a-b/"] = server.files["/s/a-b/"].replace(b"core-metadata", b"dist-info-metadata")
    outcome = model.run(f"pip install -i {index} a-b", model.debian(pip=pip), Network())
    assert outcome.verdict == verdict
    assert verdict == "ok" or "--upgrade pip" in outcome.error.fix
    assert model.run(f"pip install -i {index} a_b", model.debian(pip=pip), Network()).verdict == "ok"
