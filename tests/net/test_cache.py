import errno
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from imagegen.cli.main import main
from imagegen.net.cache import Cache
from imagegen.net.parallel import parallel_map

DAMAGE = {
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "one bit": lambda data: bytes([data[0] ^ 1]) + data[1:],
    "zeroed": lambda data: bytes(len(data)),
    "lengthened": lambda data: data + b"junk",
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_entry_reads_as_missing_and_heals(name):
    cache = Cache()
    cache.store("key", ["value"] * 10)
    (file,) = cache.directory.glob("*/*")
    file.write_bytes(DAMAGE[name](file.read_bytes()))
    assert cache.load("key") is None
    cache.store("key", "new")
    assert cache.load("key") == "new"


def test_readers_see_only_whole_entries_while_others_write():
    def write_and_read(number):
        Cache().store("key", bytes([number]) * 100_000)
        return len(set(Cache().load("key")))

    assert set(parallel_map(write_and_read, range(40))) == {1}


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_ctrl_c_or_a_full_disk_keeps_the_old_entry(error):
    def chunks():
        yield b"half"
        raise error

    cache = Cache()
    cache.write("key", [b"old"])
    try:
        cache.write("key", chunks())
    except KeyboardInterrupt:
        assert isinstance(error, KeyboardInterrupt)
    assert bytes(cache.map("key")) == b"old"
    assert cache.usage().entries == 1


def test_prune_removes_what_was_not_used_and_nothing_of_the_users():
    cache = Cache()
    for key in ("used", "unused"):
        cache.store(key, key)
    notes = cache.directory / "v1" / "notes.txt"
    notes.write_text("mine")
    for file in cache.directory.glob("*/*"):
        os.utime(file, (0, 0))
    cache.load("used")
    assert CliRunner().invoke(main, ["cache", "prune"]).output.startswith("removed 1 entries")
    assert (cache.load("used"), cache.load("unused")) == ("used", None)
    CliRunner().invoke(main, ["cache", "prune", "--all"])
    assert list(cache.directory.glob("*/*")) == [notes]


def test_where_prints_the_folder():
    assert CliRunner().invoke(main, ["cache", "where"]).output == os.environ["IMAGEGEN_CACHE_DIR"] + "\n"


def test_progress_is_drawn_on_a_terminal_and_nowhere_else(server):
    server.files["/large-index"] = bytes(2**20)
    script = "from imagegen.net.network import Network\nn = Network()\nwith n: n.download(%r)"
    command = [sys.executable, "-c", script % f"{server.url}/large-index"]
    reader, terminal = pty.openpty()
    subprocess.run(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}, check=True)
    assert b"large-index" in os.read(reader, 65536)
    server.files["/large-index"] += b"changed"
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""


def test_small_entries_keep_no_file_open():
    Cache().write("key", [b"an index"])
    before = len(list(Path("/dev/fd").iterdir()))
    kept = [Cache().map("key") for _ in range(50)]
    assert (len(list(Path("/dev/fd").iterdir())) < before + 25, kept[0]) == (True, b"an index")
