from datetime import UTC, datetime
from pathlib import Path

import pytest

from imagegen.errors import CannotWorkError
from imagegen.table.load import load_table
from tests.generate.workflow.project import imagegen, write
from tests.rig.server import status
from tests.table.plans import cell, dockerfile
from tests.table.vendor import Vendors, publish_new_release

OVERLAY = Path("matrices/table/updates.yaml")
OLD_TAG = "nvidia/cuda:12.4.1-cudnn-devel-ubuntu22.04"


@pytest.fixture
def vendors(server, registry, impatient):
    registry.page_size = 2
    running = Vendors(server, registry)
    publish_new_release(running)
    for tag in (OLD_TAG, "nvidia/cuda:12.4.1-devel-ubi9", "nvidia/cuda:10.2-devel-ubuntu18.04"):
        running.image(tag)
    return running


def update(vendors, *options):
    return imagegen("table", "update", *vendors.options, *options)


def test_it_learns_a_release_and_builds_with_their_source_and_date(vendors):
    result = update(vendors)
    assert result.exit_code == 0
    assert "learned CUDA 13.9.0 on Ubuntu 22.04: cudnn-devel" in result.stdout
    row = load_table().releases["cuda", "13.9.0", "22.04", "amd64"]
    assert (row.contents["nccl"], row.contents["npp"]) == ("2.40.1-1+cuda13.9", "13.2.0.3-1")
    assert row.source.endswith(f"13.9.0-cudnn-devel-ubuntu22.04 on {datetime.now(UTC).date()}")
    assert cell("cuda: latest").values == {
        "cuda": "13.9.0",
        "ubuntu": "22.04",
        "flavor": "devel",
        "arch": "amd64",
        "cudnn": "9.40.0.1",
        "nccl": "2.40.1",
    }
    assert "libnccl2=2.41.2-1+cuda13.9" in dockerfile("cuda: 13.9, nccl: 2.41")
    assert "cuda10.2" not in OVERLAY.read_text()
    assert not vendors.registry.asked_for("/manifests/12.4.1")


def test_it_marks_tags_that_are_gone_and_those_that_come_back(vendors):
    assert "gone: CUDA 12.4.1 on Ubuntu 22.04: base runtime devel cudnn-runtime\n" in update(vendors).stdout
    with pytest.raises(CannotWorkError, match=r"12.4.1-base-ubuntu22.04 is gone"):
        cell("cuda: 12.4.1, ubuntu: 22.04, flavor: base")
    assert cell("cuda: 12.4.1, flavor: base", "base: ubuntu").recipe.base == "ubuntu:22.04"
    vendors.image("nvidia/cuda:12.4.1-base-ubuntu22.04")
    assert update(vendors).stdout.startswith("back: CUDA 12.4.1 on Ubuntu 22.04: base\n")
    assert cell("cuda: 12.4.1, ubuntu: 22.04, flavor: base").findings == ()


def test_a_prefix_passes_over_a_release_whose_tags_are_all_gone(vendors):
    update(vendors)
    assert cell("cuda: 12").values["cuda"] == "12.4.1"


def test_a_second_run_changes_nothing(vendors):
    update(vendors)
    before = OVERLAY.read_text()
    assert update(vendors).stdout == "The table has all that was found.\n"
    assert OVERLAY.read_text() == before


def test_it_keeps_what_the_user_wrote(vendors):
    rule = "# ours\nrules:\n  own: {require: {gcc: '>=12'}, reason: policy, source: us}  # since May\n"
    row = 'nccl, 2.22.9-1+cuda12.4, 12.4, 22.04/amd64, user, "our mirror, rack 2"\n'
    write(OVERLAY, f"format: 1\nbuilds: |\n  library, deb, for, seen, evidence, source\n  {row}{rule}")
    assert update(vendors).exit_code == 0
    assert rule in OVERLAY.read_text()
    assert row in OVERLAY.read_text()


def test_out_names_another_file(vendors):
    update(vendors, "--out", "elsewhere.yaml")
    assert "13.9.0" in Path("elsewhere.yaml").read_text()
    assert not OVERLAY.exists()


@pytest.mark.parametrize("code", [404, 503])
def test_a_registry_that_does_not_answer_marks_nothing_as_gone(vendors, code):
    vendors.registry.fail("/tags/list", status(code))
    result = update(vendors)
    assert (result.exit_code, OVERLAY.exists()) == (3, False)
    assert "the table stays as it was" in result.stderr


def test_a_repository_that_does_not_answer_leaves_the_rest_learned(vendors):
    vendors.server.fail("/nvidia/ubuntu2204/x86_64", status(503))
    result = update(vendors)
    assert result.exit_code == 3
    assert "HTTP 503" in result.stderr
    assert cell("cuda: 13.9").values["nccl"] == "2.40.1"


def test_a_hostile_env_value_is_not_learned(vendors):
    vendors.image("nvidia/cuda:13.9.1-base-ubuntu22.04", env={"NV_CUDA_CUDART_VERSION": "1; id, x"})
    update(vendors)
    assert load_table().releases["cuda", "13.9.1", "22.04", "amd64"].contents == {}
