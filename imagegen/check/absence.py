"""A source that COPY, ADD or a bind mount does not find, and whether it may be made before the build."""

import os
import posixpath
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from imagegen import codes
from imagegen.check.context import dockerignore
from imagegen.check.contexts import is_local
from imagegen.check.model import Build
from imagegen.errors import did_you_mean
from imagegen.findings import Finding, Kind
from imagegen.git import git_output
from imagegen.machine.doubts import Doubt
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.paths import Under, is_under, normalised, parent_of
from imagegen.machine.values import to_text

_OF_APT = Under(("/etc/apt", "/var/lib/apt"))
_OF_THE_SYSTEM = Under(
    tuple(f"/{name}" for name in "bin dev etc home lib opt root run sbin tmp usr var".split())
)


def missing_source(build: Build, tree: FileSystem, name: str, origin: str | None) -> Finding:
    """`origin` is a stage, an image or a named context, where the path is not one of the build's context."""
    path, shown = tree.resolve(normalised("/", name)), to_text(name)
    if name == "#":
        message = "`#` starts a comment only at the start of a line, so here it names a file"
        return _finding(Kind.ERROR, message, "move the comment to a line of its own")
    hint = did_you_mean(to_text(posixpath.basename(path)), map(to_text, tree.names(parent_of(path))))
    context = _named_context(build, to_text(origin)) if origin else build.context
    if context is None:
        return _finding(Kind.ERROR, f"{shown} is not in {to_text(origin or 'the context')}{hint}")
    relative = to_text(path[1:])
    if not origin and dockerignore(context, build.path)(relative) and not build.by_default:
        message = f"{shown} is kept out of the context by .dockerignore"
        return _finding(Kind.ERROR, message, f"add the line `!{relative}` to .dockerignore")
    message = f"{shown} is not in the context ({context}){hint}"
    on_host = Path(os.path.normpath(context.absolute() / relative))
    if _may_be_made(build, on_host):
        return _finding(Kind.UNCHECKED, f"{shown} is not here yet: an earlier workflow step may make it")
    if _has_unknown_context(build):
        return _finding(Kind.UNCHECKED, f"{message}\nbut nothing says which context is meant")
    if excuse := _why_git_lacks(on_host):
        return _finding(Kind.UNKNOWN, f"{message}\n{excuse}", "make it before you check")
    if other := _other_context(context, relative):
        kind = Kind.UNKNOWN if build.is_context_guessed else Kind.ERROR
        return _finding(kind, message, f"it is in {other}: is that the context? Then pass --context {other}")
    is_above = name.startswith("../")
    return _finding(Kind.ERROR, message, "a source cannot lie above the context" if is_above else None)


@dataclass(frozen=True, eq=False)
class NotThereYet:
    """The paths in a copy of a folder of the context that are missing now, and may not be in the build."""

    build: Build
    tree: FileSystem
    source: str
    destination: str

    def __call__(self, path: str) -> bool:
        build, is_over_root = self.build, self.destination == "/"
        if not (build.context and is_under(path, self.destination)) or _OF_APT(path):
            return False
        inside = normalised(self.source, path.removeprefix(self.destination).lstrip("/"))
        if (is_over_root and _OF_THE_SYSTEM(path)) or self.tree.entry(inside):
            return False
        on_host = Path(os.path.normpath(build.context.absolute() / to_text(inside[1:])))
        if _may_be_made(build, on_host) or (self.source == "/" and _has_unknown_context(build)):
            return True
        return "\0" not in path and _why_git_lacks(on_host) is not None

    @property
    def doubt(self) -> Doubt:
        return Doubt("what runs before the build", self, changes=False)


def _may_be_made(build: Build, path: Path) -> bool:
    return any(path.is_relative_to(made) or Path(made).is_relative_to(path) for made in build.made_first)


def _has_unknown_context(build: Build) -> bool:
    return build.by_default and build.context != Path()


def _finding(kind: Kind, message: str, fix: str | None = None) -> Finding:
    return Finding(kind, codes.COPY_SOURCE_MISSING, message, fix=fix)


def _named_context(build: Build, name: str) -> Path | None:
    value = build.contexts.get(name, "")
    return Path(value) if value and is_local(value) else None


def _other_context(context: Path, relative: str) -> str | None:
    """A folder between the context and the working folder that holds the path."""
    here = Path.cwd()
    folders = (folder for folder in context.resolve().parents if folder.is_relative_to(here))
    found = next((folder for folder in folders if os.path.lexists(folder / relative)), None)
    return str(found.relative_to(here)) if found else None


@lru_cache(maxsize=4096)
def _why_git_lacks(path: Path) -> str | None:
    if not any(os.path.lexists(parent / ".git") for parent in path.parents):
        return None
    folder = next(parent for parent in path.parents if os.path.isdir(parent))  # noqa: PTH112
    rest = str(path.relative_to(folder))
    # A pattern that ends in a slash matches only what git takes for a folder.
    if git_output(folder, "check-ignore", "--no-index", "--", f"./{rest}", f"./{rest}/"):
        return "git ignores that path, so something may make it before the build"
    if _is_submodule(folder) and not any(folder.iterdir()):
        return "it would lie in a submodule that is not checked out"
    listed = _is_sparse(folder) and git_output(folder, "ls-files", "-t", "--", f":(literal){rest}")
    return "this sparse checkout leaves it out" if listed and listed.startswith("S") else None


@lru_cache(maxsize=1024)
def _is_submodule(folder: Path) -> bool:
    listed = git_output(folder.parent, "ls-files", "--stage", "-z", "--", f":(literal){folder.name}") or ""
    return listed.startswith("160000")


@lru_cache(maxsize=1024)
def _is_sparse(folder: Path) -> bool:
    return "\0S " in "\0" + (git_output(folder, "ls-files", "-t", "-z") or "")
