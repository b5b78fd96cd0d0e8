"""Reading indexes: both forms of page, the three ways to metadata, and how little is fetched."""

import io
import random
import zipfile

import pytest

from imagegen.managers.python.index.client import Indexes
from imagegen.managers.python.index.pages import address_of, links_on
from imagegen.net.mirrors import Mirrors
from imagegen.net.network import Network
from tests.managers.python import model
from tests.rig.python_index import Release, publish, release
from tests.rig.server import status

WHEELS = [
    "a_b-1.0-py3-none-any.whl ; Requires-Dist: c",
    "a_b-2.0-py3-none-any.whl ; yanked",
    "a_b-3.0-py3-none-any.whl ; Requires-Python: >=3.20",
    "c-1.0+cu1-py3-none-any.whl",
]


def large(size):
    small = release("big-1.0-py3-none-any.whl ; Requires-Dist: c")
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in {"big.so": random.Random(1).randbytes(size), **small.members}.items():
            archive.writestr(name, content)
    return Release(small.filename, data.getvalue(), small.metadata)


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("has_metadata", [False, True])
def test_every_form_of_index_gives_the_same(server, as_json, has_metadata):
    command = (
        f"pip install A.B -i {publish(server, 'simple', WHEELS, as_json=as_json, has_metadata=has_metadata)}"
    )
    expected = {"/usr/local": {"a-b": "1.0", "c": "1.0+cu1"}}
    assert model.run(command, network=Network()).new == expected
    assert bool(server.asked_for(r"\.whl$")) != has_metadata
    assert model.run(command, network=Network(offline=True)).new == expected


@pytest.mark.parametrize(("takes_ranges", "verdict"), [(True, "ok"), (False, "unchecked")])
def test_a_large_wheel_is_never_downloaded(server, monkeypatch, takes_ranges, verdict):
    monkeypatch.setattr("imagegen.managers.python.index.client.MAX_BYTES_OF_AN_ARCHIVE", 2**20)
    server.takes_ranges = takes_ranges
    index = publish(server, "simple", [large(4 * 2**20), *WHEELS])
    assert model.run(f"pip install big -i {index}", network=Network()).verdict == verdict
    assert not takes_ranges or server.bytes_sent < 100_000


def test_a_second_run_asks_only_for_pages(server):
    command = f"pip install a-b -i {publish(server, 'simple', WHEELS)}"
    model.run(command, network=Network())
    server.requests.clear()
    model.run(command, network=Network())
    assert sorted((each.path, each.status) for each in server.requests) == [
        ("/simple/a-b/", 304),
        ("/simple/c/", 304),
    ]


def test_pytorchs_403_is_an_absence_unless_everything_is_refused(server):
    publish(server, "whl/cu124", ["torch-2.4.0-py3-none-any.whl"])
    server.fail("/(flask|cu128/torch|whl/torch)/", status(403))
    indexes = Indexes(Network(mirrors=Mirrors([("download.pytorch.org", server.url)])))
    assert indexes.page("https://download.pytorch.org/whl/cu124", "flask").error is None
    assert indexes.page("https://download.pytorch.org/whl/cu128", "flask").error is not None


def test_links_as_real_pages_write_them():
    page = b"""<A class=x HREF='../f/a-1%2Bcu1-py3-none-any.whl?t=1&amp;u=2#sha256=AB'
        data-requires-python=">=3.8">
        <a data-yanked href=https://h/b-1.tar.gz data-dist-info-metadata="sha256=1"><a href="https://other/c-1.zip">"""
    first, second, third = links_on(page, "https://u:p@h/simple/a/")
    assert (first.filename, first.sha256, first.requires_python) == (
        "a-1+cu1-py3-none-any.whl",
        "ab",
        ">=3.8",
    )
    assert (second.is_yanked, second.has_metadata, first.is_yanked) == (True, True, False)
    assert list(map(address_of, (first, second, third))) == [
        "https://u:p@h/simple/f/a-1%2Bcu1-py3-none-any.whl?t=1&u=2",
        "https://u:p@h/b-1.tar.gz",
        "https://other/c-1.zip",
    ]


def test_find_links_and_wheels_in_the_image(server):
    wheels = {f"/app/w/{each.filename}": each.content for each in map(release, WHEELS)}
    machine = model.debian(files=wheels)
    assert model.run("pip install --no-index -f w 'a-b<2'", machine).new == {
        "/usr/local": {"a-b": "1.0", "c": "1.0+cu1"}
    }
    assert (
        model.run("pip install --no-index w/a_b-1.0*.whl", machine).error.code == "python-package-not-found"
    )
    page = f"{publish(server, 'flat', WHEELS)}/c/"
    assert model.run(f"pip install --no-index -f {page} c", network=Network()).verdict == "ok"
