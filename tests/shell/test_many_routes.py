"""A script whose unknown conditions open more routes than are followed."""

import json

import pytest

from tests.generate.workflow.project import imagegen, write

SCRIPT = """
# Not by apt-get install.
bundle() { ldd "$1" | grep -q cuda || return 0; cp "$1" /opt; }
for name in a b c d e f g h; do bundle "/lib/$name.so"; done
"""


@pytest.mark.parametrize(
    ("ending", "verdict", "unchecked"),
    [("", "ok", 1), ("if ldd /x; then apt-get install -y absent; fi", "unknown", 0)],
)
def test_only_one_that_touches_packages_is_unknown(ending, verdict, unchecked, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("libs.sh", SCRIPT + ending)
    write("Dockerfile", "FROM nvidia/cuda:12.4.1-devel-ubuntu22.04\nCOPY libs.sh /\nRUN bash /libs.sh")
    (cell,) = json.loads(imagegen("check", "--offline", "-f", "Dockerfile", "--format", "json").stdout)[
        "cells"
    ]
    assert (cell["verdict"], len(cell["unchecked"])) == (verdict, unchecked)


@pytest.mark.parametrize(("wanted", "verdict"), [("1", "ok"), ("7", "ok"), ("8", "fail")])
def test_a_long_ladder_in_a_substitution_is_followed_whole(wanted, verdict, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ladder = "for n in 1 2 3 4 5 6 7; do if ldd /$n >/dev/null; then :; else echo $n; exit; fi; done; echo 0"
    step = f"case $({ladder}) in {wanted}) ;; *) exit 1;; esac"
    write("Dockerfile", f"FROM nvidia/cuda:12.4.1-devel-ubuntu22.04\nRUN {step}")
    report = json.loads(imagegen("check", "--offline", "-f", "Dockerfile", "--format", "json").stdout)
    assert [cell["verdict"] for cell in report["cells"]] == [verdict]
