"""The Python steps of rendered files: the check decides them, and the lock records them."""

import json

import pytest

from tests.generate.workflow.project import imagegen, write
from tests.lock.team import LOCK
from tests.rig.python_index import publish
from tests.rig.repository import Repository, SigningKey
from tests.table.vendor import Vendors

ANY = "py3-none-any.whl"
NEW_GLIBC = "py3-none-manylinux_2_28_x86_64.whl"
PYTHONS = {"20.04": ("3.8", "20.0.2", "2.31"), "22.04": ("3.10", "22.0.2", "2.35")}


class Team:
    def __init__(self, vendors):
        self.vendors, self.offered = vendors, []
        vendors.mirrors["https://pypi.org"] = f"{vendors.server.url}/pypi"
        self.release(f"pip-25.0-{ANY}", f"uv-0.9.0-{ANY}", f"tqdm-4.0-{ANY}")
        self.release(f"tool-1.0-{ANY} ; Requires-Dist: tqdm")
        self.torch("3.0")

    def release(self, *wheels):
        self.offered += wheels
        publish(self.vendors.server, "pypi/simple", self.offered)

    def torch(self, filelock):
        wheels = [f"torch-2.7.1+cu126-{NEW_GLIBC} ; Requires-Dist: filelock", f"filelock-{filelock}-{ANY}"]
        wheels += [f"torchvision-0.22.1+cu126-{ANY}", f"torchaudio-2.7.1+cu126-{ANY}"]
        publish(self.vendors.server, "pytorch/whl/cu126", wheels)

    def matrix(self, values="", more="", ubuntu="22.04"):
        own, pip, glibc = PYTHONS[ubuntu]
        packages = [f"python3 {own}.2-1 ; Depends: python3.{own[2:]}", f"python3-pip-whl {pip}-1"]
        packages += [f"python3-venv {own}.2-1 ; Depends: python{own}-venv", "ca-certificates 1"]
        for version in (own, "3.9"):
            packages += [
                f"python{version} {version}.5-1",
                f"python{version}-venv {version}.5-1 ; Depends: python3-pip-whl",
            ]
        self.vendors.distro.publish(packages)
        release = {"/usr/lib/os-release": f'ID=ubuntu\nVERSION_ID="{ubuntu}"\n'}
        self.vendors.image(
            f"nvidia/cuda:12.6.3-base-ubuntu{ubuntu}", installed=[f"libc6 {glibc}-0"], files=release
        )
        matrix = f"matrix: {{cuda: 12.6.3, ubuntu: {ubuntu}, flavor: base, {values}}}"
        write("matrices/m.yaml", f"{matrix}\n{more}\n{self.vendors.matrix_key}")


@pytest.fixture
def team(server, registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Team(Vendors(server, registry))


def checked(*options):
    (cell,) = json.loads(imagegen("check", "--format=json", *options).stdout)["cells"]
    return cell


def decided():
    cell = checked()
    assert (cell["verdict"], cell["unchecked"]) == ("ok", []), cell
    return cell["python"]["/opt/venv"]


def lock(*options):
    result = imagegen("lock", *options)
    assert result.exit_code == 0, result.output
    (cell,) = json.loads(LOCK.read_text())["cells"].values()
    return cell.get("python", {}).get("/opt/venv")


def test_the_old_pip_of_2004_is_upgraded_before_torch(team):
    team.matrix("python: 3.9, torch: 2.7", ubuntu="20.04")
    assert {"pip": "25.0", "torch": "2.7.1+cu126"}.items() <= decided().items()
    write(
        "matrices/table/new-pip.yaml", "format: 1\nubuntu: {20.04: {codename: focal, python: 3.8, source: x}}"
    )
    assert checked()["verdict"] == "fail"


def test_a_python_from_uv(team):
    team.release("only-1.0-cp313-cp313-manylinux_2_28_x86_64.whl")
    team.matrix("python: 3.13, python_source: uv", "pip: [only]")
    assert decided()["only"] == "1.0"


def test_a_python_from_deadsnakes(team):
    server, key = team.vendors.server, SigningKey()
    packages = ["python3.13 3.13.5-1+jammy1", "python3.13-venv 3.13.5-1+jammy1"]
    Repository(server, "ppa/deadsnakes/ppa/ubuntu", "jammy", key=key).publish(packages)
    server.files["/keys/pks/lookup"] = key.armoured
    team.vendors.mirrors["https://ppa.launchpadcontent.net"] = f"{server.url}/ppa"
    team.vendors.mirrors["https://keyserver.ubuntu.com"] = f"{server.url}/keys"
    team.release("only-1.0-cp313-cp313-manylinux_2_28_x86_64.whl")
    team.matrix("python: 3.13, python_source: deadsnakes", "pip: [only]")
    assert decided() == {"only": "1.0"}


def test_a_secret_leaves_a_step_decided(team):
    team.matrix(more="pip: [-r r.txt]\nsecrets: [HF_TOKEN]")
    write("r.txt", "tool")
    assert decided() == {"tool": "1.0", "tqdm": "4.0"}
    write("r.txt", "tool==9")
    assert checked()["verdict"] == "fail"


def test_lock_says_what_it_could_not_record(team):
    team.matrix(more="pip: [tool]\nsecrets: [PIP_EXTRA_INDEX_URL]")
    assert "lacks what unchecked steps install in 1 cell" in imagegen("lock").stderr


def test_locked_versions_stay_until_an_upgrade(team):
    team.matrix(more="pip: [tool]")
    assert lock() == {"tool": "1.0", "tqdm": "4.0"}
    team.release(f"tqdm-5.0-{ANY}")
    assert (checked("--locked")["verdict"], decided()["tqdm"], lock()["tqdm"]) == ("ok", "4.0", "4.0")
    assert lock("--upgrade")["tqdm"] == "5.0"


def test_a_pin_that_the_matrix_contradicts_is_given_up(team):
    team.matrix(more="pip: [tool]")
    lock()
    team.release(f"tqdm-5.0-{ANY}")
    team.matrix(more="pip: [tool, tqdm>=5]")
    assert (checked()["verdict"], checked("--locked")["verdict"], lock()["tqdm"]) == ("ok", "fail", "5.0")


def test_what_torch_brings_along_is_compared(team):
    team.matrix("torch: 2.7", "pip: [tool]")
    assert lock()["filelock"] == "3.0"
    team.torch("3.1")
    (finding,) = (each for each in checked("--locked")["findings"] if each["severity"] == "error")
    assert finding["message"] == "filelock in /opt/venv is locked at 3.0, but now resolves to 3.1"
    assert lock()["filelock"] == "3.1"


def test_steps_that_need_two_versions_of_one_package_still_lock(team):
    team.release(f"tqdm-5.0-{ANY}")
    older = f"pip install --index-url {team.vendors.server.url}/pypi/simple tqdm==4.0"
    team.matrix(more=f"pip: [tqdm>=5]\nrun: [{older}]")
    assert (lock(), checked("--locked")["verdict"]) == (None, "ok")


def test_a_lock_without_python_packages_still_holds_and_gains_them(team):
    team.matrix("torch: 2.7")
    recorded = lock()
    document = json.loads(LOCK.read_text())
    for cell in document["cells"].values():
        del cell["python"]
    LOCK.write_text(json.dumps(document))
    assert (checked("--locked")["verdict"], lock()) == ("ok", recorded)
