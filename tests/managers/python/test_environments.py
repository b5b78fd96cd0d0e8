"""Which Python a command means, and where its packages go."""

import pytest

from imagegen.findings import Kind
from imagegen.machine.files import File
from imagegen.net.network import Network
from tests.managers.python import model
from tests.rig.python_index import publish

WHEELS = [f"lib-{minor}-cp3{minor}-cp3{minor}-manylinux2014_x86_64.whl" for minor in range(8, 14)]
WHEELS += ["lib-1-py3-none-manylinux2014_aarch64.whl", "pip-25.2-py3-none-any.whl"]
DEADSNAKES = {
    "python": "3.10.12",
    "packages": dict.fromkeys(("python3.12", "python3.12-minimal", "python3.12-venv"), "3.12.7-1+jammy1"),
    "files": dict.fromkeys(("/usr/bin/python3.12", "/usr/bin/update-alternatives"), model.PROGRAM),
}
UV = {"files": {"/usr/bin/uv": model.PROGRAM}}


def installed_at(prefix, minor):
    site = f"{prefix}/lib/python3.{minor}/site-packages"
    programs = {f"{prefix}/bin/{name}": model.PROGRAM for name in (f"python3.{minor}", "pip", "conda")}
    links = {f"{prefix}/bin/{name}": File("symlink", f"python3.{minor}") for name in ("python", "python3")}
    return {"files": {**programs, **links, f"{site}/pip-24.0.dist-info/METADATA": ""}}


@pytest.mark.parametrize(
    ("machine", "script", "prefix", "version"),
    [
        ({}, "pip install lib", "/usr/local", "11"),
        ({"architecture": "arm64"}, "pip install lib", "/usr/local", "1"),
        ({}, "pip install --user lib", "/root/.local", "11"),
        ({}, "pip install --target t lib", "/app/t", "11"),
        ({}, "python3 -m venv v; v/bin/pip install lib; mv v /opt/v", "/opt/v", "11"),
        ({}, "python3 -m venv v; . v/bin/activate; deactivate; pip install lib", "/usr/local", "11"),
        ({}, "python3 -m venv --without-pip v; pip --python v install lib", "/app/v", "11"),
        (DEADSNAKES, "python3.12 -m venv /v; /v/bin/pip install lib", "/v", "12"),
        (DEADSNAKES, "pip install lib", "/usr/local", "10"),
        (
            DEADSNAKES,
            "update-alternatives --install /usr/bin/python3 python3 /usr/bin/python3.12 1; pip install lib",
            "/usr/local",
            "12",
        ),
        (DEADSNAKES, "ln -s python3.12 /usr/bin/python; python -m pip install lib", "/usr/local", "12"),
        (installed_at("/usr/local", 9), "pip install lib", "/usr/local", "9"),
        (installed_at("/opt/conda", 12), "PATH=/opt/conda/bin:$PATH; pip install lib", "/opt/conda", "12"),
        (
            installed_at("/opt/conda", 12),
            "/opt/conda/bin/conda create -y -n e python=3.9; /opt/conda/envs/e/bin/pip install lib",
            "/opt/conda/envs/e",
            "9",
        ),
        (UV, "uv venv --python 3.13 /v; uv pip install --python /v lib", "/v", "13"),
        (UV, "uv venv --seed -p 3.12 /v; /v/bin/pip install lib", "/v", "12"),
        (
            UV,
            "echo 3.10 > .python-version; uv venv; mkdir sub; cd sub; uv pip install lib",
            "/app/.venv",
            "10",
        ),
        (
            UV,
            "uv python install 3.9; /root/.local/bin/python3.9 -m venv /v; /v/bin/pip install lib",
            "/v",
            "9",
        ),
        (UV, "UV_SYSTEM_PYTHON=1 uv pip install lib", "/usr/local", "11"),
    ],
)
def test_the_wheel_fits_the_python_that_is_meant(server, machine, script, prefix, version):
    variables = dict.fromkeys(("PIP_INDEX_URL", "UV_DEFAULT_INDEX"), publish(server, "simple", WHEELS))
    outcome = model.run(script, model.debian(**machine), Network(), variables)
    assert (outcome.verdict, outcome.new) == ("ok", {prefix: {"lib": version}}), outcome.machine.trace.log


def test_a_python_of_uvs_is_externally_managed():
    outcome = model.run(
        "uv python install 3.12; /root/.local/bin/python3.12 -m pip install x", model.debian(**UV)
    )
    assert outcome.error.code == "externally-managed"


def test_what_the_base_has_is_not_new_and_needs_no_index():
    files = {"/usr/local/lib/python3.11/dist-packages/Torch-2.4.0.dist-info/METADATA": "Name: torch"}
    outcome = model.run(
        "pip install 'torch>=2' pyyaml", model.debian(files=files, packages={"python3-yaml": "6.0-3+b2"})
    )
    assert (outcome.verdict, outcome.new) == ("ok", {})


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("--version", "Python 3.11.2"),
        ("""-c 'import sys; print("%d.%d" % sys.version_info[:2])'""", "3.11"),
        ("""-c 'import sys; print(f"cp{sys.version_info.major}{sys.version_info.minor}")'""", "cp311"),
        ("""-c 'import sys; print(".".join(map(str, sys.version_info[:2])))'""", "3.11"),
    ],
)
def test_python_tells_its_version(words, printed):
    assert model.run(f"python3 {words} > /tmp/out").machine.files.find("/tmp/out").content == f"{printed}\n"


LOCK = """version = 1
requires-python = ">=3.10"

[[package]]
name = "app"
version = "1"
source = { virtual = "." }
dependencies = [{ name = "lib" }, { name = "mac", marker = "sys_platform == 'darwin'" }]
optional-dependencies = { gpu = [{ name = "mac", marker = "extra == 'extra-3-app-gpu'" }] }

[[package]]
name = "lib"
version = "2"
source = { registry = "https://index.example" }
wheels = [{ url = "https://index.example/lib-2-cp311-cp311-manylinux2014_x86_64.whl" }]

[[package]]
name = "mac"
version = "3"
source = { registry = "https://index.example" }
wheels = [{ url = "https://index.example/mac-3-py3-none-macosx_11_0_arm64.whl" }]
"""


def synced(words, settings=""):
    files = {
        **UV["files"],
        "/app/uv.lock": LOCK,
        "/app/pyproject.toml": '[project]\nname = "app"\nversion = "1"\ndependencies = ["lib"]' + settings,
    }
    return model.run(f"uv sync {words}", model.debian(files=files))


def test_uv_sync_installs_what_the_lock_has_for_this_python():
    assert synced("--frozen").new == {"/app/.venv": {"lib": "2"}}
    error = synced("--frozen --python 3.12").error
    assert (error.code, error.file, error.line) == ("uv-lock-unfit", "app/uv.lock", 12)
    assert "only for Python 3.11" in error.message
    assert "only for other platforms" in synced("--frozen --extra gpu").error.message


def test_a_project_that_calls_itself_a_package_is_synced():
    assert synced("--frozen", "\n[tool.uv]\npackage = true").new == {"/app/.venv": {"lib": "2"}}


def test_a_lock_that_may_be_stale_proves_nothing():
    assert "out of date" in synced("--python 3.12").findings(Kind.UNCHECKED)[0].message
