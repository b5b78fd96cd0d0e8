"""A script whose unknown conditions open more routes than are followed."""

import json

import pytest

from imagegen.check import running
from imagegen.check.commands import run_command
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


def test_too_many_routes_are_found_out_in_a_few_runs_on_one_machine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runs = []

    def counted(shell, *rest):
        runs.append(shell.place.line)
        return run_command(shell, *rest)

    monkeypatch.setattr(running, "run_command", counted)
    write("libs.sh", SCRIPT)
    two_machines = "RUN if ldd /x; then echo > /etc/apt/apt.conf.d/x; fi"
    base = "FROM nvidia/cuda:12.4.1-devel-ubuntu22.04\nCOPY libs.sh /"
    write("Dockerfile", f"{base}\n{two_machines}\nRUN bash /libs.sh\nRUN true")
    assert "1 step unchecked" in imagegen("check", "--offline", "-f", "Dockerfile").stdout
    assert (runs.count(4) <= 12, runs.count(5)) == (True, 2)
