"""What differs from a git revision, for building only that."""

from pathlib import Path

from imagegen.errors import InputError
from imagegen.git import run_git


class Changes:
    """The working tree against the commit where it left a revision, as a pull request shows it."""

    def __init__(self, revision: str) -> None:
        self._root = Path(git(Path(), "rev-parse", "--show-toplevel").strip()).resolve()
        commit = git(
            self._root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}", about=revision
        )
        self._base = git(self._root, "merge-base", commit.strip(), "HEAD", about=revision).strip()
        listing = git(self._root, "diff", "--name-only", "--no-renames", "-z", self._base, "--")
        listing += git(self._root, "ls-files", "--others", "--exclude-standard", "-z")
        files = {self._root / name for name in listing.split("\0") if name}
        self._touched = files | {folder for file in files for folder in file.parents}

    def touch(self, *paths: Path | None) -> bool:
        """Whether one of these files, or anything in one of these folders, has changed."""
        return any(path.resolve() in self._touched for path in paths if path)

    def old_text(self, path: Path) -> str | None:
        """The file as it was, or None when it was not there."""
        try:
            return git(
                self._root, "show", f"{self._base}:{path.resolve().relative_to(self._root).as_posix()}"
            )
        except (InputError, ValueError):
            return None


def git(folder: Path, *arguments: str, about: str | None = None) -> str:
    try:
        done = run_git(folder, *arguments, may_fetch=True)
    except FileNotFoundError as error:
        raise InputError("needs git, which is not installed", "--changed-since") from error
    if done.returncode and about is not None:
        cause = (
            f"{about!r} is no revision that shares history with HEAD; a shallow clone needs a deeper fetch"
        )
        raise InputError(cause, "--changed-since")
    if done.returncode:
        raise InputError(f"git says: {done.stderr.decode(errors='replace').strip()}", "--changed-since")
    return done.stdout.decode(errors="replace")
