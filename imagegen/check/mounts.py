"""`RUN --mount`: what a step sees for its own duration only."""

import posixpath
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from imagegen.check.copying import missing_source
from imagegen.check.stage import StageState, World
from imagegen.dockerfile.parse import Instruction
from imagegen.machine.filesystem import DIRECTORY, Blur, Edits, File, FileSystem, Graft, normalised
from imagegen.machine.values import is_known, unknown

if TYPE_CHECKING:
    from imagegen.check.evaluation import Evaluation

_UNKNOWN_FILES = FileSystem((Blur("an earlier build", lambda _: True),))
_EMPTY = FileSystem()


@dataclass(frozen=True)
class Mount:
    target: str
    tree: FileSystem
    source: str = "/"
    cache: str | None = None


def mounts_of(
    evaluation: "Evaluation", state: StageState, step: Instruction
) -> tuple[list[Mount], dict[str, str]]:
    """The mounts, and the variables that secrets set."""
    mounts: list[Mount] = []
    variables: dict[str, str] = {}
    for flag in step.flag("mount"):
        options = dict(
            part.partition("=")[::2] for part in evaluation.expand(state.variables, flag).split(",")
        )
        kind, source = options.get("type", "bind"), options.get("source") or options.get("src") or "/"
        target = options.get("target") or options.get("dst") or options.get("destination")
        if kind == "secret":
            secret = unknown("a build secret")
            if "env" in options:
                variables[options["env"]] = secret
            tree = FileSystem((Edits({"/secret": File("file", secret)}),))
            mounts.append(Mount(state.path(target or f"/run/secrets/{options.get('id')}"), tree, "/secret"))
        elif target and kind == "bind":
            tree = (
                evaluation.files_of(options["from"], step, True) if "from" in options else evaluation.context
            )
            path = normalised("/", source)
            if tree.find(path) is None:
                evaluation.report(step, missing_source(source, options.get("from")))
            if tree.find(path) and is_known(path):
                mounts.append(Mount(state.path(target), tree, tree.resolve(path)))
            else:
                mounts.append(Mount(state.path(target), _UNKNOWN_FILES))
        elif target and kind == "cache":
            mounts.append(
                Mount(state.path(target), _UNKNOWN_FILES, cache=options.get("id") or state.path(target))
            )
        elif target and kind == "tmpfs":
            mounts.append(Mount(state.path(target), _EMPTY))
    return sorted((m for m in mounts if is_known(m.target)), key=lambda mount: len(mount.target)), variables


def _replaced(files: FileSystem, target: str, tree: FileSystem, source: str) -> FileSystem:
    cleared = Edits({posixpath.dirname(target): DIRECTORY}, frozenset([target]))
    return files.with_frame(cleared).with_frame(Graft(target, tree, source))


def mounted(world: World, mounts: list[Mount]) -> World:
    files = world.machine.files
    for mount in mounts:
        tree, source = world.caches.get(mount.cache or "", (mount.tree, mount.source))
        files = _replaced(files, files.resolve(mount.target), tree, source)
    return world.with_files(files) if mounts else world


def unmounted(after: World, before: World, mounts: list[Mount]) -> World:
    files, underneath, caches = after.machine.files, before.machine.files, dict(after.caches)
    for mount in mounts:
        target = underneath.resolve(mount.target)
        if mount.cache:
            caches[mount.cache] = (after.machine.files, target)
        files = _replaced(files, target, underneath, target)
    return replace(after.with_files(files), caches=caches) if mounts else after
