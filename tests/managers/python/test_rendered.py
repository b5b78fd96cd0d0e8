"""A rendered file's torch goes through the same pip as any other."""

import json

import pytest
from click.testing import CliRunner

from imagegen.cli.main import main
from imagegen.managers.python.index.client import Indexes
from imagegen.net.mirrors import Mirrors
from imagegen.net.network import Network
from tests.generate.workflow.project import write
from tests.rig.python_index import publish

INDEX = "https://download.pytorch.org/whl/cu124"
FAMILY = ("torch", "torchvision", "torchaudio")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def offline(values, *options):
    write("matrices/m.yaml", f"matrix: {{cuda: 12.4, ubuntu: 22.04, {values}}}\n")
    result = CliRunner().invoke(main, ["check", "matrices/m.yaml", "--offline", "--format=json", *options])
    (cell,) = json.loads(result.stdout)["cells"]
    return cell


def with_cached_pages(server):
    """The table stands in for the image and for apt, and the cache for the index."""
    indexes = Indexes(Network(mirrors=Mirrors([("download.pytorch.org", server.url)])))
    for name in FAMILY:
        for archive in indexes.page(INDEX, name).archives:
            indexes.metadata(archive.link)
    return offline("torch: 2.5.1", f"--mirror=download.pytorch.org={server.url}")


@pytest.mark.parametrize(
    ("version", "tag", "message"),
    [
        ("2.5.1", "cp310-cp310-linux_x86_64", None),
        ("2.5.1", "cp39-abi3-manylinux_2_28_x86_64", None),
        ("2.5.1", "py3-none-any", None),
        ("2.5.1", "cp311-cp311-linux_x86_64", "only for Python 3.11"),
        ("2.5.1", "cp310-cp310t-linux_x86_64", "only for other interpreters"),
        ("2.5.1", "cp310-cp310-linux_aarch64", "only for other platforms"),
        ("2.5.1", "cp310-cp310-musllinux_1_2_x86_64", "only for other platforms"),
        ("2.5.10", "cp310-cp310-linux_x86_64", "only 2.5.10"),
    ],
)
def test_the_index_must_have_a_wheel_for_the_cell(server, version, tag, message):
    companions = [
        f"{each}+cu124-cp310-cp310-linux_x86_64.whl" for each in ("torchvision-0.20.1", "torchaudio-2.5.1")
    ]
    publish(server, "whl/cu124", [f"torch-{version}+cu124-{tag}.whl", *companions])
    cell = with_cached_pages(server)
    errors = [each for each in cell["findings"] if each["severity"] == "error"]
    assert [(each["code"], each["message"].rpartition(", ")[2]) for each in errors] == (
        [("wheel-not-found", message)] if message else []
    )
    assert cell["verdict"] == ("fail" if message else "ok")
    assert message or cell["python"]["/opt/venv"]["torch"] == "2.5.1+cu124"


def test_a_login_page_is_no_answer(server):
    for name in FAMILY:
        server.files[f"/whl/cu124/{name}/"] = b"<html>Sign in</html>"
    assert with_cached_pages(server)["verdict"] == "unknown"


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ("torch: 2.5.1", "ok"),
        ("torch: 2.5.1, arch: arm64", "unknown"),
        ("torch: 2.5.1, python: 3.13", "unknown"),
        ("torch: 2.99.0", "unknown"),
    ],
)
def test_offline_the_table_answers_only_for_what_it_lists(values, verdict):
    assert offline(values)["verdict"] == verdict
