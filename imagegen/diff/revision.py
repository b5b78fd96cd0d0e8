"""The files of a git revision, in a folder of their own.

They are read as raw objects. A checkout or `git archive` would run the repository's filters and hooks.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from imagegen.check.context import MAX_CONTEXT_FILE_BYTES
from imagegen.errors import InputError
from imagegen.git import commit_of, run_git

MAX_FILES = 200_000
_LINK, _SUBMODULE = "120000", "160000"


class Revision(NamedTuple):
    commit: str
    folder: Path
    """What stands for the working folder."""


class _Entry(NamedTuple):
    mode: str
    id: str
    size: int
    path: Path


@contextmanager
def unpacked(ref: str) -> Iterator[Revision]:
    root, git_folder, prefix = (
        run_git(Path(), "rev-parse", question).removesuffix("\n")
        for question in ("--show-toplevel", "--absolute-git-dir", "--show-prefix")
    )
    if not (commit := commit_of(ref)):
        raise InputError(f"{ref!r} is no commit of this repository; a shallow clone needs a deeper fetch")
    with tempfile.TemporaryDirectory(prefix="imagegen-") as name:
        copy = Path(name, Path(root).name or "root").resolve()
        _unpack(Path(root), commit, copy)
        # Workflows ask git for the repository's name and branch, and must get the same answers on both sides.
        (copy / ".git").write_bytes(b"gitdir: " + os.fsencode(git_folder))
        if not (folder := (copy / prefix).resolve()).is_relative_to(copy) or not folder.is_dir():
            (folder := Path(name, ".absent")).mkdir()
        yield Revision(commit, folder)


def _unpack(repository: Path, commit: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    entries = _entries(repository, commit)
    # Every folder is made before any link, so that nothing is written through one.
    for parent in {entry.path.parent for entry in entries}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    blobs = [entry for entry in entries if entry.mode != _SUBMODULE]
    for entry, content in _contents(repository, blobs):
        path = folder / entry.path
        # Where names differ only in case, a Mac keeps the first.
        with suppress(FileExistsError):
            if entry.mode == _LINK:
                path.symlink_to(os.fsdecode(content))
                continue
            with path.open("xb") as file:
                file.write(content)
                file.truncate(entry.size)
            path.chmod(int(entry.mode[-3:], 8))
    for entry in entries:
        if entry.mode == _SUBMODULE and not os.path.lexists(path := folder / entry.path):
            path.mkdir()
            if (repository / entry.path / ".git").exists():
                with suppress(InputError):
                    _unpack(repository / entry.path, entry.id, path)


def _entries(repository: Path, commit: str) -> list[_Entry]:
    rows = run_git(repository, "ls-tree", "-r", "-l", "-z", commit).split("\0")[:-1]
    if len(rows) > MAX_FILES:
        raise InputError(f"commit {commit[:12]} has more than the limit of {MAX_FILES:,} files")
    entries = []
    for facts, _, name in (row.partition("\t") for row in rows):
        mode, _, id, size = facts.split()
        if {"", ".", "..", ".git"}.isdisjoint(name.lower().split("/")):
            entries.append(_Entry(mode, id, int(size) if size.isdecimal() else 0, Path(name)))
    return entries


def _contents(repository: Path, entries: list[_Entry]) -> Iterator[tuple[_Entry, bytes]]:
    """A file that is too large for the check to read comes without its content."""
    yield from ((entry, b"") for entry in entries if entry.size > MAX_CONTEXT_FILE_BYTES)
    small = [entry for entry in entries if entry.size <= MAX_CONTEXT_FILE_BYTES]
    with tempfile.TemporaryFile() as objects:
        wanted = "".join(f"{entry.id}\n" for entry in small).encode()
        run_git(repository, "cat-file", "--batch", given=wanted, into=objects)
        objects.seek(0)
        for entry in small:
            if objects.readline().split()[1] != b"blob":
                raise InputError(
                    "is not in this partial clone; check that commit out once to fetch it", entry.path
                )
            yield entry, objects.read(entry.size + 1)[:-1]
