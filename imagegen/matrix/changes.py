"""What differs from a git revision, for building only that."""

import os
from pathlib import Path

from imagegen.errors import InputError
from imagegen.git import commit_of, git_output, run_git


class Changes:
    """The working tree against the commit where it left a revision, as a pull request shows it."""

    def __init__(self, revision: str) -> None:
        self._root = Path(run_git(Path(), "rev-parse", "--show-toplevel").removesuffix("\n")).resolve()
        commit = commit_of(revision)
        if not (base := commit and git_output(self._root, "merge-base", commit, "HEAD")):
            cause = f"{revision!r} is no revision that shares history with HEAD"
            raise InputError(f"{cause}; a shallow clone needs a deeper fetch", "--changed-since")
        self._base = base.strip()
        listing = self._git("diff", "--name-only", "--no-renames", "-z", self._base, "--")
        listing += self._git("ls-files", "--others", "--exclude-standard", "-z")
        files = {self._root / name for name in listing.split("\0") if name}
        self._touched = files | {folder for file in files for folder in file.parents}

    def touch(self, *paths: Path | None) -> bool:
        """Whether one of these files, or anything in one of these folders, has changed."""
        return any(path.resolve() in self._touched for path in paths if path)

    def old_text(self, path: Path) -> str:
        """The file as it was. Empty if it was not there, or was no text."""
        try:
            name = path.resolve().relative_to(self._root).as_posix()
            return os.fsencode(self._git("show", f"{self._base}:{name}")).decode("utf-8-sig")
        except (InputError, ValueError):
            return ""

    def _git(self, *arguments: str) -> str:
        return run_git(self._root, *arguments, may_fetch=True)
