"""The runner's files, and which of them are the repository's."""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple

from imagegen.check.context import Folder
from imagegen.inputs.repository import Repository, joined
from imagegen.inputs.workflows.events import WORKSPACE
from imagegen.inputs.workflows.values import from_shell
from imagegen.machine.doubts import Doubt
from imagegen.machine.files import DIRECTORY, File, Tree
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Blur, Edits, Graft
from imagegen.machine.marked import from_marked
from imagegen.machine.paths import EVERYWHERE, Under, is_under
from imagegen.machine.values import Place, is_known

TEMP = "/home/runner/work/_temp"
BY_GIT = "/github/repository"
"""The commit itself, which a build by git sees in place of what the steps left."""

_PROGRAM_FOLDERS = Under(("/usr", "/bin", "/sbin", "/opt", "/etc"))


def repository_tree(root: Path) -> Tree:
    """Without git's own files, which may hold the user's credentials."""
    return Folder(root, lambda path: "/.git/" in f"/{path}")


def first_files(tree: Tree) -> FileSystem:
    """What a job starts with."""
    return FileSystem.of(
        Edits(dict.fromkeys(("/tmp", TEMP, "/github", posixpath.dirname(WORKSPACE)), DIRECTORY)),
        Blur(Doubt("the runner's image", _PROGRAM_FOLDERS)),
        *(Graft(folder, tree, "/") for folder in (WORKSPACE, BY_GIT)),
    )


class Snapshot(NamedTuple):
    """All of a workspace that a script which builds and renames nothing can read or change."""

    files: FileSystem
    is_own: tuple[tuple[str, bool], ...]
    has_history: bool
    maker: str


class Workspace:
    """The repository is there from the start, so that a checkout without the action counts too."""

    def __init__(self, repository: Repository, tree: Tree, files: FileSystem) -> None:
        self._repository = repository
        self._tree = tree
        self._is_own = {WORKSPACE: True, BY_GIT: True}
        self.files = files
        self.aliases: dict[str, str] = {}
        """Names that steps gave to images which no step built."""
        self.has_history = False
        """The tags have been fetched, which a checkout leaves out by default."""
        self.maker = ""
        """What has run that may have made files which are not known."""

    def snapshot(self) -> Snapshot:
        return Snapshot(self.files, tuple(self._is_own.items()), self.has_history, self.maker)

    def restore(self, snapshot: Snapshot) -> None:
        self.files, is_own, self.has_history, self.maker = snapshot
        self._is_own = dict(is_own)

    def check_out(self, folder: str) -> None:
        if not self._is_own.get(folder := from_marked(folder)):
            self._is_own[folder] = True
            self.files = self.files.without([folder]).with_graft(folder, self._tree, "/")

    def bring_other(self, folder: str, maker: str) -> None:
        """Another repository takes the folder."""
        self.may_gain_files(maker)
        if is_known(folder := from_marked(folder)):
            self._is_own[folder] = False
            self.files = self.files.without([folder])
            self.may_fill(folder, maker)

    def may_fill(self, folder: str, maker: str) -> None:
        if is_known(folder):
            self.files = self.files.with_directory(folder).doubting(
                Doubt(maker, Under((folder,)), changes=False)
            )

    def write(self, path: str, text: str, place: Place) -> None:
        self.files = self.files.with_file(from_marked(path), File("file", from_marked(text), None, place))

    def may_gain_files(self, maker: str) -> None:
        self.maker = maker

    def take(self, files: FileSystem) -> None:
        """After a step. A doubt about every file would leave later steps no file to test for."""
        frames = list(files.frames())
        wide = [frame for frame in frames if isinstance(frame, Blur) and frame.doubt.paths == EVERYWHERE]
        if wide:
            self.may_gain_files(wide[0].doubt.cause)
            files = FileSystem.of(*(frame for frame in reversed(frames) if frame not in wide))
        self.files = files

    def on_host(self, path: str) -> Path | None:
        """Where a path of the runner's is here, if it is in the repository."""
        folder = max((each for each in self._is_own if is_under(path, each)), key=len, default="")
        if not self._is_own.get(folder):
            return None
        return joined(self._repository.root, from_shell(posixpath.relpath(path, folder)))

    def on_runner(self, path: str | Path, near: str = WORKSPACE) -> str:
        """The reverse, in the checkout that holds `near`."""
        own = [folder for folder, is_own in self._is_own.items() if is_own and is_under(near, folder)]
        name = from_marked(os.path.relpath(path, self._repository.root))
        return posixpath.normpath(posixpath.join(max(own, key=len, default=WORKSPACE), name))

    def made(self, files: FileSystem) -> tuple[str, ...]:
        """The paths here at or under which the steps so far may have made files."""
        paths = {path for path, is_own in self._is_own.items() if self.maker and is_own}
        for frame in files.frames():
            if isinstance(frame, Edits):
                written = (
                    path for path, file in frame.files.items() if file.written_at or file.kind == "unknown"
                )
                paths.update(written, (path for path in frame.files if self._is_new(path)))
            elif isinstance(frame, Graft) and frame.tree is not self._tree:
                paths.add(frame.destination)
            elif isinstance(frame, Blur) and isinstance(under := frame.doubt.paths, Under):
                paths.update(self._is_own if under == EVERYWHERE else under.folders)
        return tuple(sorted({str(here.absolute()) for path in paths if (here := self.on_host(path))}))

    def _is_new(self, path: str) -> bool:
        return (here := self.on_host(path)) is not None and not os.path.lexists(here)
