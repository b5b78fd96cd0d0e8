"""Writing when the run is killed or the disk is full."""

import resource
import subprocess
import sys
from pathlib import Path

import pytest

from imagegen.files import write_atomically
from tests.generate.workflow.project import imagegen, write

KILLED_AT_THE_FIRST_WRITE = (
    "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); import imagegen.__main__"
)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("matrices/m.yaml", "matrix: {cuda: 12.4}")


def test_the_next_render_removes_what_a_kill_left_even_of_a_cell_that_is_gone():
    assert subprocess.run([sys.executable, "-c", KILLED_AT_THE_FIRST_WRITE, "render"]).returncode == -9
    assert len(list(Path().rglob("*.tmp"))) == 1
    write("matrices/m.yaml", "matrix: {cuda: 12.6}")
    write("images/.notes.tmp", "the user's")
    assert imagegen("render").exit_code == 0
    assert list(Path().rglob("*.tmp")) == [Path("images/.notes.tmp")]


def test_a_draft_that_is_being_written_stays():
    def chunks():
        yield b"first"
        write_atomically(Path("other"), "meanwhile")

    write_atomically(Path("file"), chunks())
    assert Path("file").read_text() == "first"


def test_a_full_disk_names_the_file():
    def confine():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    command = [sys.executable, "-B", "-m", "imagegen", "render"]
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=confine)
    assert result.returncode == 2
    assert result.stderr.endswith("images/m-cuda12.4.1-ubuntu22.04-devel/Dockerfile: File too large\n")
    assert not list(Path().rglob("*.tmp"))
