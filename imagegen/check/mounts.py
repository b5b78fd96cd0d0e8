"""`RUN --mount`: what a step sees for its own duration only."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath

from imagegen.check.absence import NotThereYet, missing_source
from imagegen.check.evaluation import Evaluation
from imagegen.check.stage import StageState, World
from imagegen.dockerfile.parse import Instruction
from imagegen.dockerfile.values import mount_options
from imagegen.machine import modes
from imagegen.machine.doubts import Doubt
from imagegen.machine.files import DIRECTORY, File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Edits, Graft
from imagegen.machine.paths import EVERYWHERE, normalised, parent_of
from imagegen.machine.users import number
from imagegen.machine.values import is_known, to_text, unknown

_UNKNOWN_FILES = FileSystem().doubting(Doubt("an earlier build", EVERYWHERE, changes=False))


@dataclass(frozen=True)
class Mount:
    target: str
    tree: FileSystem
    source: str = "/"
    cache: str | None = None
    is_read_only: bool = False
    is_optional: bool = False
    """A secret, which is mounted only if the build is given it."""


def mounts_of(
    evaluation: Evaluation, state: StageState, step: Instruction
) -> tuple[list[Mount], dict[str, str]]:
    """The mounts, and the variables that secrets set."""
    mounts: list[Mount] = []
    variables: dict[str, str] = {}
    for flag in step.flag("mount"):
        options = mount_options(flag, partial(evaluation.expand, state.variables))
        kind, source = options.get("type", "bind").lower(), options.get("source") or options.get("src") or "/"
        target = options.get("target") or options.get("dst") or options.get("destination")
        if kind == "secret":
            secret = unknown("a build secret")
            if "env" in options:
                variables[options["env"]] = secret
            tree = FileSystem.of(Edits({"/secret": File("file", secret)}))
            path = state.path(target or f"/run/secrets/{options.get('id')}")
            mounts.append(Mount(path, tree, "/secret", is_optional=True))
        elif target and kind == "bind":
            tree = (
                evaluation.files_of(options["from"], step, True) if "from" in options else evaluation.context
            )
            path = normalised("/", source)
            if tree.find(path) is None:
                evaluation.report(step, missing_source(evaluation.build, tree, source, options.get("from")))
            if tree.find(path) and is_known(path):
                if "from" not in options and tree.is_directory(path):
                    real = tree.resolve(path)
                    tree = tree.doubting(NotThereYet(evaluation.build, tree, real, real).doubt)
                mounts.append(
                    Mount(
                        state.path(target),
                        tree,
                        tree.resolve(path),
                        is_read_only=not _is_writable(options, False),
                    )
                )
            else:
                mounts.append(Mount(state.path(target), _UNKNOWN_FILES))
        elif target and kind == "cache":
            tree = _UNKNOWN_FILES.with_frame(Edits({"/": _cache_folder(options)}))
            cache = options.get("id") or state.path(target)
            mounts.append(Mount(state.path(target), tree, "/", cache, not _is_writable(options, True)))
        elif target and kind == "tmpfs":
            mounts.append(Mount(state.path(target), FileSystem.of(Edits({"/": DIRECTORY}))))
    return sorted((m for m in mounts if is_known(m.target)), key=lambda mount: len(mount.target)), variables


def _is_writable(options: Mapping[str, str], by_default: bool) -> bool:
    for names, meaning in ((("rw", "readwrite"), True), (("ro", "readonly"), False)):
        for name in filter(options.__contains__, names):
            return meaning == (options[name].lower() in ("t", "true", "1"))
    return by_default


def _cache_folder(options: Mapping[str, str]) -> File:
    if "from" in options:
        return DIRECTORY
    uid, gid = number(options.get("uid", "0")), number(options.get("gid", "0"))
    return File("directory", mode=modes.changed(None, options.get("mode", "755")), uid=uid, gid=gid)


def misfit(files: FileSystem, mounts: list[Mount]) -> str | None:
    """Why a mount cannot be made: a file goes only on a file, and a folder only on a folder."""
    for mount in (each for each in mounts if not each.is_optional):
        path = target = files.resolve(mount.target)
        while (old := files.entry(path)) is None:
            path = parent_of(path)
        new = mount.tree.entry(mount.source)
        if old.is_certain and old.kind == "file" and path != target:
            return f"{to_text(path)} is a file, so nothing can be mounted on {to_text(target)}"
        if old.is_certain and new and new.is_certain and path == target and new.kind != old.kind:
            return f"this mounts a {new.noun} on {to_text(target)}, which is a {old.noun}"
        files = _replaced(files, target, mount.tree, mount.source)
    return None


def _replaced(files: FileSystem, target: str, tree: FileSystem, source: str) -> FileSystem:
    cleared = files.with_directory(parent_of(target)).without([target])
    return cleared.with_frame(Graft(target, tree, source))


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
        # Some builders take away the folders that they made to mount on.
        made = frozenset(
            str(each) for each in PurePosixPath(target).parents if not underneath.entry(str(each))
        )
        if made:
            files = files.doubting(Doubt("the builder", made.__contains__, adds=False))
    return replace(after.with_files(files), caches=caches) if mounts else after
