from pathlib import Path

import pytest

from imagegen.check.wheels import check_wheels
from imagegen.findings import verdict_of
from imagegen.matrix.file import load_matrix
from imagegen.net.mirrors import Mirrors
from imagegen.net.network import Network
from tests.table.plans import MATRIX, cell
from tests.table.vendor import Vendors


def check(values: str, network: Network):
    return check_wheels(cell(f"cuda: 12.4, ubuntu: 22.04, {values}"), load_matrix(Path(MATRIX)), network)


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
def test_the_index_must_have_a_wheel_for_the_cell(server, registry, version, tag, message):
    vendors = Vendors(server, registry)
    vendors.wheels("cu124", "torch", version, tag)
    vendors.wheels("cu124", "torchvision", "0.20.1", "cp310-cp310-linux_x86_64")
    vendors.wheels("cu124", "torchaudio", "2.5.1", "cp310-cp310-linux_x86_64")
    findings, evidence = check("torch: 2.5.1", Network(mirrors=Mirrors(vendors.mirrors.items())))
    assert evidence.source == "live"
    assert [(each.code, each.message.rpartition(", ")[2]) for each in findings] == (
        [("wheel-not-found", message)] if message else []
    )


def test_a_login_page_is_no_answer(server):
    for name in ("torch", "torchvision", "torchaudio"):
        server.files[f"/whl/cu124/{name}/"] = b"<html>Sign in</html>"
    findings, _ = check("torch: 2.5.1", Network(mirrors=Mirrors([("download.pytorch.org", server.url)])))
    assert verdict_of(findings) == "unknown"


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
    findings, evidence = check(values, Network(offline=True))
    assert (verdict_of(findings), evidence.source) == (verdict, "table")
