"""COPY and ADD: where their files land, and what stands in the way."""

import posixpath
import re
from dataclasses import replace
from functools import partial

from imagegen import codes
from imagegen.check.absence import NotThereYet
from imagegen.check.copy_sources import HOLD_SOURCES, Item, items_of
from imagegen.check.evaluation import Evaluation
from imagegen.check.stage import StageState
from imagegen.dockerfile.parse import Instruction
from imagegen.findings import Finding, Kind
from imagegen.machine import modes
from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Attributes
from imagegen.machine.machine import Machine
from imagegen.machine.paths import Under, normalised, parent_of
from imagegen.machine.users import GROUP, PASSWD, Accounts, number, user_named
from imagegen.machine.values import Place, is_known, origin_of, to_text

_MAX_COMPARED_PATHS = 2000


class _InTheWay(Exception):
    def __init__(self, message: str, fix: str | None = None) -> None:
        self.finding = Finding(Kind.ERROR, codes.PATH_CONFLICT, message, fix=fix, unproven=Kind.UNCHECKED)


def copy(evaluation: Evaluation, state: StageState, step: Instruction) -> None:
    expand = partial(evaluation.expand, state.variables)
    *names, target = map(expand, step.arguments)
    path = state.path(target)
    items = [item for name in names for item in items_of(evaluation, state, step, name, path)]
    mode, owner = (expand("".join(step.flag(flag)[-1:])) for flag in ("chmod", "chown"))
    place, worlds = Place(evaluation.build.path, step.line), []
    # With --link, some builders lay the files over the image without looking at it.
    is_strict = not (step.has("link") or step.flag("exclude") or codes.PATH_CONFLICT in step.ignored)
    for world in state.worlds:
        machine = world.machine
        if _names_nobody(machine, owner) and codes.UNKNOWN_USER not in step.ignored:
            message = f"--chown={to_text(owner)} needs /etc/passwd and /etc/group, and scratch is empty"
            fix = "give the ids as numbers, or copy those files first"
            state.failures.append(
                Finding(Kind.ERROR, codes.UNKNOWN_USER, message, *place, fix, unproven=Kind.UNCHECKED)
            )
            continue
        change = _attributes(machine, mode, owner)
        try:
            for item in items:
                destination = _destination(machine.files, step, item, target, path, len(items) > 1)
                if is_strict and is_known(destination):
                    _require_room(machine.files, destination, item)
                machine = _placed(machine, destination, item, change, place)
                if item.tree is evaluation.context and is_known(destination):
                    source, real = (
                        item.tree.resolve(normalised("/", item.name)),
                        machine.files.resolve(destination),
                    )
                    machine = machine.doubting(NotThereYet(evaluation.build, item.tree, source, real).doubt)
        except _InTheWay as error:
            state.failures.append(replace(error.finding, file=place.file, line=place.line))
            continue
        if path in HOLD_SOURCES and any(item.is_unpacked for item in items):
            unpacked = Doubt(f"the archive that line {step.line} unpacks", topics=Topic.SOURCES)
            machine = machine.doubting(unpacked)
        worlds.append(replace(world, machine=_flattened(evaluation, step, machine, path)))
    state.worlds = worlds


def enter(evaluation: Evaluation, state: StageState, step: Instruction) -> None:
    """WORKDIR, which makes its folder."""
    state.directory = state.path(evaluation.expand(state.variables, step.arguments[0]))
    if not is_known(state.directory):
        return
    worlds = []
    for world in state.worlds:
        try:
            if codes.PATH_CONFLICT not in step.ignored:
                _require_folder(world.machine.files, state.directory)
        except _InTheWay as error:
            state.failures.append(replace(error.finding, file=evaluation.build.path, line=step.line))
            continue
        # BuildKit gives a new folder to the USER, and the classic builder to root.
        owner = 0 if state.user in ("", "0", "root") else None
        made = File("directory", mode=modes.NEW_DIRECTORY, uid=owner, gid=owner)
        worlds.append(world.with_files(world.machine.files.with_directory(state.directory, made)))
    state.worlds = worlds


def _names_nobody(machine: Machine, owner: str) -> bool:
    """On an empty image. Anywhere else Docker 26 gives the files to root."""
    names = [name for name in owner.split(":") if name not in ("", "root") and number(name) is None]
    return machine.files.top is None and bool(names) and is_known(owner)


def _attributes(machine: Machine, mode: str, owner: str) -> Attributes:
    if not owner.strip(":"):
        return Attributes("/", mode or None)
    name, _, group = owner.partition(":")
    users, groups = Accounts(machine, PASSWD), Accounts(machine, GROUP)
    # Docker 26 gives the files to root when the name does not exist.
    uid = 0 if users.lacks(name) else users.id_of(name)
    if group:
        gid = 0 if groups.lacks(group) else groups.id_of(group)
    else:
        gid = user_named(machine, name).gid if users.named(name) else number(name)
    return Attributes("/", mode or None, uid, gid)


def _destination(
    files: FileSystem, step: Instruction, item: Item, target: str, path: str, is_one_of_many: bool
) -> str:
    if step.has("parents"):
        return normalised(path, item.name.rpartition("/./")[2].lstrip("/"))
    if item.file.kind != "file":
        return path
    name, found = posixpath.basename(item.name.rstrip("/")), files.find(path)
    is_folder = target.endswith(("/", "/.")) or target == "." or files.is_directory(path)
    if found and found.kind == "unknown" and not is_folder:
        # Of a path that may or may not exist, a name without the file's suffix is taken for a folder's.
        looks_like_one = "." in name and re.search(r"(\.d|/(s?bin|tmp|opt|etc|root|keyrings))$", path)
        is_folder = is_one_of_many or bool(looks_like_one)
    return posixpath.join(path, name) if is_folder else path


def _require_folder(files: FileSystem, path: str) -> None:
    """That the path is a folder, or can be made one."""
    while (found := files.find(path)) is None or (found.kind == "unknown" and path != "/"):
        path = parent_of(path)
    if found.kind == "file" and found.is_certain:
        maker = f", which line {found.written_at.line} made" if found.written_at else ""
        fix = "to copy into a folder, end the destination with a slash" if found.written_at else None
        raise _InTheWay(f"{to_text(path)} is needed as a folder, and is a file{maker}", fix)


def _require_room(files: FileSystem, destination: str, item: Item) -> None:
    _require_folder(files, destination if item.tree else parent_of(destination))
    if item.tree is None:
        return
    pairs = [(item.tree.resolve(normalised("/", item.name)), files.resolve(destination))]
    for source, target in pairs:
        for name in sorted(item.tree.names(source) & files.names(target)):
            paths = posixpath.join(source, name), posixpath.join(target, name)
            new, old = item.tree.entry(paths[0]), files.entry(paths[1])
            if not (new and old and new.is_certain and old.is_certain):
                continue
            if (new.kind == "directory") != (old.kind == "directory"):
                raise _clash(to_text(paths[1]), new, old)
            if new.kind == "directory" and len(pairs) < _MAX_COMPARED_PATHS:
                pairs.append(paths)


def _clash(path: str, new: File, old: File) -> _InTheWay:
    if old.kind == "symlink":
        real = normalised(parent_of(path), to_text(old.content))
        message = f"this copies a folder onto {path}, a link to {real}, which Docker does not follow"
        return _InTheWay(message, f"keep those files under {real[1:]} in the source")
    return _InTheWay(f"this copies a {new.noun} onto {path}, which is a {old.noun}")


def _placed(machine: Machine, destination: str, item: Item, change: Attributes, place: Place) -> Machine:
    files = machine.files
    if not is_known(destination):
        spoiled = File("file", item.file.content if item.file.kind == "unknown" else destination, None, place)
        unnamed = Doubt("a COPY to a path that is not known", machine.anywhere)
        return machine.with_unnamed_file(destination, spoiled).doubting(unnamed)
    uid, gid = (0 if each == "same" else each for each in (change.uid, change.gid))
    folder = File("directory", mode=modes.NEW_DIRECTORY, uid=uid, gid=gid)
    files = files.with_directory(parent_of(destination), folder)
    file = change.applied(item.file) or item.file
    if item.tree:
        tree = item.tree if change.mode is None and change.uid == "same" else item.tree.with_frame(change)
        files = files.with_directory(destination, folder) if change.mode else files
        return machine.with_files(
            files.with_graft(destination, tree, tree.resolve(normalised("/", item.name)))
        )
    if file.kind == "file":
        return machine.with_files(files.with_file(destination, file._replace(written_at=place)))
    if not files.is_directory(destination):
        files = files.with_file(destination, file._replace(doubts=()))
    # Only a copy aimed at apt's folders reaches them.
    within = Under(
        (files.resolve(destination),), () if machine.guards(destination) else machine.states.guarded
    )
    origin = origin_of(file.content)
    if origin and origin.kind == "stage":
        return machine.with_files(files).doubting(Doubt(f"the stage {origin.name}", within, origin=origin))
    return machine.with_files(files).doubting(Doubt(f"the COPY or ADD at line {place.line}", within))


def _flattened(evaluation: Evaluation, step: Instruction, machine: Machine, target: str) -> Machine:
    """`COPY --from=stage / /` brings that stage's packages and lists along with its files."""
    if not (any(step.flag("from")) and target == "/" and step.arguments[0] == "/"):
        return machine
    other = evaluation.machine_named(step.flag("from")[-1], step, may_matter=True)
    if other is None:
        return machine.doubting(Doubt(f"what line {step.line} copies", topics=Topic.ALL_PACKAGES))
    if other.is_debian:
        machine = replace(machine, system=other.system, doubts=other.doubts).resting_on(other.trace.evidence)
    for manager in evaluation.outside.managers:
        machine = manager.after_root_copy(machine, other)
    return machine
