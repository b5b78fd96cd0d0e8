"""Reading base images from a real engine."""

import pytest

from imagegen.image.images import Images
from imagegen.net.failures import Absent
from imagegen.net.network import Network
from tests.rig.images import Image, Layer


def read(name):
    return Images(Network()).read(name, "linux/amd64")


def test_an_image_that_is_only_local_is_read_from_the_engine(engine, registry):
    built = engine.build("FROM scratch\nCOPY Dockerfile /etc/note\nENV WHERE=local\n")
    engine.docker("tag", built.image, name := f"{registry.host}/never-pushed:1")
    image = read(name)
    assert (image.env["WHERE"], image.digest) == ("local", None)
    assert image.history[0].layer.contents.entries["/etc/note"].content.startswith(b"FROM scratch")


def test_a_pulled_copy_saves_the_download_but_does_not_hide_a_deleted_tag(engine, registry):
    layer = Layer({"/etc/note": "pulled"}, "COPY note /etc", "zstd")
    digest = registry.push("pulled:1", Image([layer]))
    engine.docker("pull", name := f"{registry.host}/pulled:1")
    registry.requests.clear()
    image = read(name)
    assert (image.digest, image.history[0].layer.contents.entries["/etc/note"].content) == (digest, b"pulled")
    assert not registry.asked_for(layer.digest)
    registry.tags.clear()
    with pytest.raises(Absent):
        read(name)
