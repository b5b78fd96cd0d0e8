import re
from pathlib import Path

import pytest

from imagegen.errors import InputError
from imagegen.generate.images.pins import LockedPins, shared_pins
from tests.generate.workflow.project import HOSTILE, write
from tests.table.plans import dockerfile

DIGEST = "sha256:" + "a" * 64
EXTENDS = '{% extends "imagegen/cuda.Dockerfile.j2" %}\n'


def installs(text: str) -> list[str]:
    return re.findall(r"^ {6}'?([a-z][^\s')]*)'? \\$", text.partition("LABEL")[0], re.MULTILINE)


def test_nothing_is_installed_that_the_base_has():
    text = dockerfile("cuda: 12.4.1, nccl: 2.21.5", "packages: [ca-certificates, libcublas-12-4=12.4.5.8-1]")
    assert "\nFROM nvidia/cuda:12.4.1-cudnn-devel-ubuntu22.04\n" in text
    assert "RUN" not in text


@pytest.mark.parametrize(("nccl", "downgrades"), [("2.20.5", True), ("2.23.4", False)])
def test_a_hold_is_lifted_only_where_needed_and_restored(nccl, downgrades):
    text = dockerfile(f"cuda: 12.4.1, nccl: {nccl}")
    assert installs(text) == [f"libnccl-dev={nccl}-1+cuda12.4", f"libnccl2={nccl}-1+cuda12.4"]
    assert re.findall(r"apt-mark (.*) \\", text) == [
        "unhold libnccl-dev libnccl2",
        "hold libnccl-dev libnccl2",
    ]
    assert ("--allow-downgrades" in text) is downgrades
    assert f'NCCL_VERSION="{nccl}-1"' in text


@pytest.mark.parametrize(
    ("values", "packages", "expected"),
    [
        ("cuda: 12.4.1, cudnn: 9.9, flavor: runtime", "", "libcudnn9-cuda-12"),
        ("cuda: 12.4.1, cudnn: 9.9", "", "libcudnn9-cuda-12 libcudnn9-dev-cuda-12"),
        (
            "cuda: 12.4.1, cudnn: 9.12",
            "",
            "libcudnn9-cuda-12 libcudnn9-dev-cuda-12 libcudnn9-headers-cuda-12",
        ),
        ("cuda: 12.4.1, cudnn: 8", "", "libcudnn8 libcudnn8-dev"),
        ("cuda: 12.4.1, nccl: 2.21, flavor: base", "", "libnccl2"),
        ("cuda: 12.6.0, ubuntu: 24.04, arch: arm64, flavor: runtime", "", "libnccl2"),
        ("cuda: 12.9, tensorrt: 10.13.2", "", "libnvinfer-plugin10 libnvinfer10 tensorrt"),
        ("cuda: 12.4.1, flavor: base", "libnccl-dev=2.20.5-1+cuda12.4", "libnccl-dev libnccl2"),
        ("cuda: 12.4.1", "libcudnn9-cuda-12=9.3.0.75-1", "libcudnn9-cuda-12 libcudnn9-dev-cuda-12"),
        (
            "cuda: 12.4.1",
            "cudnn9-cuda-12=9.1.0.70-1",
            "cudnn9-cuda-12 cudnn9-cuda-12-4 libcudnn9-static-cuda-12",
        ),
        ("cuda: 12.9", "tensorrt=10.13.2.6-1+cuda12.9", "libnvinfer-plugin10 libnvinfer10 tensorrt"),
    ],
)
def test_a_chain_is_pinned_as_a_whole(values, packages, expected):
    pins = dict(word.split("=") for word in installs(dockerfile(values, f"packages: [{packages}]")))
    assert list(pins) == expected.split()
    assert len(set(pins.values())) == 1


def test_plain_ubuntu_gets_nvidias_pins_and_one_file_for_both_architectures():
    text = dockerfile("cuda: 12.4.1, flavor: runtime, arch: [amd64, arm64]", "base: ubuntu\npackages: git")
    assert "\nFROM ubuntu:22.04\n" in text
    assert "arm64) url=https://developer.download.nvidia.com/compute/cuda/repos/ubuntu2204/sbsa ;;" in text
    assert installs(text) == [
        "ca-certificates",
        "cuda-cudart-12-4=12.4.127-1",
        "cuda-libraries-12-4=12.4.1-1",
        "cuda-nvtx-12-4=12.4.127-1",
        "libcublas-12-4=12.4.5.8-1",
        "libcudnn9-cuda-12=9.1.0.70-1",
        "libcusparse-12-4=12.3.1.170-1",
        "libnccl2=2.21.5-1+cuda12.4",
        "libnpp-12-4=12.2.5.30-1",
        "git",
    ]


def test_pytorch_comes_from_its_index_with_its_companions():
    text = dockerfile("rocm: 6.2, torch: 2.6")
    assert "--index-url https://download.pytorch.org/whl/rocm6.2.4 " in text
    assert "torch==2.6.0 torchvision==0.21.0 torchaudio==2.6.0\n" in text


def test_mirrors_apply_to_every_address():
    hosts = "developer.download.nvidia.com: http://m.invalid/n, download.pytorch.org: http://m.invalid"
    text = dockerfile("cuda: 12.4, torch: 2.5", f"base: ubuntu\nmirrors: {{docker.io: hub.invalid, {hosts}}}")
    assert "\nFROM hub.invalid/library/ubuntu:22.04\n" in text
    assert "--trusted-host m.invalid" in text
    assert set(re.findall(r"https?://([^/]+)", text)) == {"m.invalid"}


@pytest.mark.parametrize("mirror", ["https://user:secret@m.invalid", "https://m.invalid/$(id)"])
def test_a_mirror_that_is_unfit_for_a_dockerfile(mirror):
    with pytest.raises(InputError, match=r"m.yaml:3: a mirror's address") as raised:
        dockerfile("cuda: 12.4", f"base: ubuntu\nmirrors: ['developer.download.nvidia.com={mirror}']")
    assert "secret" not in str(raised.value)


def test_a_lock_pins_the_base_and_what_floats_but_does_not_overrule_the_matrix():
    base = "nvidia/cuda:12.4.1-cudnn-runtime-ubuntu22.04"
    pins = LockedPins({base: DIGEST}, {"libnccl2": "2.99.3-1+cuda12.4", "libfoo": "1.0", "libbar": "1.0"})
    text = dockerfile("cuda: 12.4.1, nccl: 2.99, flavor: runtime", "packages: [libfoo, libbar=2.0]", pins)
    assert f"\nFROM {base}@{DIGEST}\n" in text
    assert installs(text) == ["libbar=2.0", "libfoo=1.0", "libnccl2=2.99.3-1+cuda12.4"]


def test_architectures_share_only_the_pins_that_they_agree_on():
    pins = [LockedPins({}, {"a": "1", "b": "1", "c": "1"}), LockedPins({}, {"a": "1", "b": "2"})]
    assert shared_pins(pins).packages == {"a": "1"}


def test_a_label_stays_text():
    text = dockerfile("cuda: 12.4", f"labels:\n  note: |-\n    {HOSTILE}\\")
    assert r'''note="it's \"q\" `touch pwned` \$(touch pwned) \${{ secrets.X }} <b>|%0A\\"''' in text


def test_a_template_extends_a_bundled_one():
    write(
        "dockerfiles/own.j2",
        EXTENDS + "{% block extra %}\nRUN echo {{ note | shell }} {{ nccl }}\n{% endblock %}\n",
    )
    text = dockerfile("cuda: 12.4, note: 'a; b'", "template: dockerfiles/own.j2")
    assert "RUN echo 'a; b' 2.21.5\n" in text
    assert text == dockerfile("cuda: 12.4, note: 'a; b'", "template: own.j2")


def test_a_template_replaces_all_and_keeps_its_directives_first():
    write("own.j2", "# escape=`\r\nFROM {{ base }}\r\n")
    lines = dockerfile("cuda: 12.4", "template: own.j2").splitlines()
    assert (lines[0], lines[-1]) == ("# escape=`", "FROM nvidia/cuda:12.4.1-cudnn-devel-ubuntu22.04")


def test_a_projects_template_takes_the_place_of_the_bundled_one_of_its_name():
    write("dockerfiles/cuda.Dockerfile.j2", EXTENDS + "{% block extra %}USER nobody\n{% endblock %}")
    assert "USER nobody" in dockerfile("cuda: 12.4")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{{ cudaa }}", "'cudaa' is undefined; did you mean 'cuda'"),
        ("{% if %}", "Expected an expression"),
        ("{{ ''.__class__.__mro__ }}", "unsafe"),
        ("{{ values.update({}) }}", "unsafe"),
        ("{% include '../secret' %}", "there is no template '../secret'"),
        ("{% include 'link' %}", "there is no template 'link'"),
        ("{% include 'own.j2' %}", "it extends or includes itself"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ 9 ** (9 ** 9) }}", "too large"),
        ("{{ 'a' * 2000000 * 1000 }}", "too large"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "100,000 steps"),
    ],
)
def test_template_errors_name_the_line(line, cause):
    write("secret", "hidden")
    write("dockerfiles/own.j2", f"FROM {{{{ base }}}}\n{line}\n")
    Path("dockerfiles/link").symlink_to("../secret")
    with pytest.raises(InputError, match=f"dockerfiles/own.j2:2: .*{re.escape(cause)}"):
        dockerfile("cuda: 12.4", "template: dockerfiles/own.j2")


def test_a_missing_template():
    write("dockerfiles/own.j2", "")
    with pytest.raises(
        InputError, match=r"m.yaml:2: there is no template .*did you mean 'dockerfiles/own.j2'"
    ):
        dockerfile("cuda: 12.4", "template: dockerfiles/onw.j2")


def test_a_pinned_entry_shows_in_the_labels_and_cannot_contradict_an_axis():
    pin = "packages: [libcudnn9-cuda-12=9.3.0.75-1]"
    assert "CUDA 12.4.1, cuDNN 9.3.0.75, NCCL" in dockerfile("cuda: 12.4.1", pin)
    assert "libcudnn9-dev-cuda-12=9.3.0.75-1" in dockerfile("cuda: 12.4.1, cudnn: 9.3", pin)
    with pytest.raises(InputError, match=r"pins cuDNN 9.3.0.75-1, but the axis 'cudnn' is 9.8.0.87"):
        dockerfile("cuda: 12.4.1, cudnn: 9.8", pin)
