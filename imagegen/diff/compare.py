"""Checking a revision and the working tree, to compare them."""

from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from imagegen.diff.changes import Difference, difference
from imagegen.diff.revision import unpacked
from imagegen.errors import ImagegenError, InputError
from imagegen.inputs.checking import Rigour, check_found
from imagegen.inputs.subject import Subject
from imagegen.matrix.selection import Selection
from imagegen.net.network import Network
from imagegen.report.escape import counted
from imagegen.report.model import Report


def compare(ref: str, matrices: Sequence[Path], network: Network) -> Difference:
    """Of these matrix files, or with none, of the whole repository."""
    with unpacked(ref) as revision:
        paths = [_inside(path, revision.folder) for path in matrices]
        new, notes = _report(paths, network), []
        with chdir(revision.folder):
            try:
                old = _report(paths, network)
            except ImagegenError as error:
                old = Report()
                notes.append(f"{ref} cannot be read, so every build counts as added: {error}")
    found = difference(ref, revision.commit, old.results, new.results)
    if unread := max(len(old.unread), len(new.unread)):
        notes.append(f"the builds of {counted(unread, 'place')} cannot be read: see `imagegen list`")
    found.notes += notes
    return found


def _inside(path: Path, old_folder: Path) -> Path:
    if not path.resolve().is_relative_to(Path.cwd().resolve()):
        raise InputError("is outside the working folder", path)
    path = path.resolve().relative_to(Path.cwd().resolve())
    if not (path.is_file() or (old_folder / path).is_file()):
        raise InputError("is no matrix file, now or at that revision", path)
    return path


def _report(matrices: Sequence[Path], network: Network) -> Report:
    present = tuple(path for path in matrices if path.is_file())
    if matrices and not present:
        return Report()
    found = Subject(present or (Path(),)).find(Selection())
    return Report() if found.is_empty else check_found(found, network, Rigour())
