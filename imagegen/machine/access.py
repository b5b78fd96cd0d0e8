"""What a user is proven not to be allowed."""

from dataclasses import dataclass
from functools import lru_cache

from imagegen.machine import modes
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.paths import Paths, parent_of
from imagegen.machine.users import User
from imagegen.machine.values import to_text


def denies(file: File, user: User, need: int) -> bool:
    if user.is_root or not file.is_certain or file.mode is None:
        return False
    owners, group, others = (file.mode >> shift & need == need for shift in (6, 3, 0))
    if file.uid is not None and file.uid == user.uid:
        return not owners
    may_own = file.uid is None or (user.uid is None and file.uid != 0)
    if user.groups is not None and file.gid is not None:
        return not (group if file.gid in user.groups else others) and not (may_own and owners)
    return not (group or others or (may_own and owners))


@lru_cache(maxsize=256)
def obstacle(files: FileSystem, user: User, path: str, need: int) -> str | None:
    """The resolved path, or the folder above it, whose owner and mode keep the user out."""
    while not user.is_root:
        if (file := files.entry(path)) and denies(file, user, need):
            return path
        if path == "/":
            break
        path, need = parent_of(path), modes.EXECUTE
    return None


def described(files: FileSystem, path: str) -> str:
    file = files.entry(path) or File("unknown")
    owner = "root" if file.uid == 0 else f"user {file.uid}" if file.uid else "another user"
    return f"{to_text(path)} belongs to {owner} with mode {file.mode or 0:03o}"


@dataclass(frozen=True)
class WritableBy:
    """Those of some paths that a user who is not root may have been able to change."""

    paths: Paths
    files: FileSystem
    user: User

    def __call__(self, path: str) -> bool:
        return self.paths(path) and not self._is_out_of_reach(path)

    def _is_out_of_reach(self, path: str) -> bool:
        """It cannot be written or made, and no folder above it can be changed either."""
        while True:
            file = self.files.entry(path)
            is_theirs = file and (file.uid != 0 or not denies(file, self.user, modes.WRITE))
            is_from_a_package = file and file.doubts and not any(doubt.changes for doubt in file.doubts)
            if is_theirs and not is_from_a_package and file and file.kind != "symlink":
                return False
            if path == "/":
                return True
            path = parent_of(path)
