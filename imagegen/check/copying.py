"""COPY and ADD."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from imagegen import codes
from imagegen.check.evaluation import Evaluation
from imagegen.check.stage import StageState
from imagegen.dockerfile.parse import Instruction
from imagegen.findings import Finding, Kind, SourceError
from imagegen.machine import modes
from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.files import File, unknown_file
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Attributes
from imagegen.machine.machine import Machine
from imagegen.machine.paths import Under, normalised
from imagegen.machine.values import Place, is_known, to_text, why_unknown
from imagegen.shell.patterns import has_wildcard
from imagegen.shell.programs.downloads import deferred, is_for_apt
from imagegen.shell.run.fields import matching_paths

_GIT = re.compile(r"^(git@|git://|ssh://)|\.git(#|\?|$)")
_HOLD_SOURCES = ("/", "/etc", "/etc/")
_ARCHIVE = re.compile(r"\.(tar(\.\w+)?|tgz|tbz2?|txz)$")


@dataclass(frozen=True)
class _Item:
    """A file, or with `tree` a directory whose contents are copied."""

    name: str
    file: File
    tree: FileSystem | None = None


def _within(machine: Machine, directory: str) -> Under:
    """Where a copy of unknown content may have put files. Only a copy aimed at apt's folders reaches them."""
    return Under(
        (machine.files.resolve(directory),), () if machine.guards(directory) else machine.states.guarded
    )


def copy(evaluation: Evaluation, state: StageState, step: Instruction) -> None:
    expand = partial(evaluation.expand, state.variables)
    *names, target = map(expand, step.arguments)
    place = Place(evaluation.build.path, step.line)
    items = [item for name in names for item in _items(evaluation, state, step, name, state.path(target))]
    chmod = expand("".join(step.flag("chmod")[-1:]))
    into_folder = target.endswith(("/", "/.")) or target == "." or len(items) > 1
    keeps_parents = any(flag in ("--parents", "--parents=true") for flag in step.flags)
    change = (
        Attributes("/", chmod or None, None, None) if step.flag("chown") else Attributes("/", chmod or None)
    )
    worlds = []
    for world in state.worlds:
        machine = world.machine
        for item in items:
            destination = state.path(target)
            if keeps_parents:
                destination = normalised(destination, item.name.rpartition("/./")[2].lstrip("/"))
            elif item.file.kind == "file" and (
                into_folder or _may_be_directory(machine.files, destination, item)
            ):
                destination = posixpath.join(destination, posixpath.basename(item.name))
            machine = _place(
                machine, destination, _changed(item, change) if chmod or step.flag("chown") else item, place
            )
        if state.path(target) in _HOLD_SOURCES and any(_is_unpacked(step, item.name) for item in items):
            machine = machine.doubting(
                Doubt(f"the archive that line {step.line} unpacks", topics=Topic.SOURCES)
            )
        worlds.append(replace(world, machine=_flattened(evaluation, step, machine, state.path(target))))
    state.worlds = worlds


def _is_unpacked(step: Instruction, name: str) -> bool:
    return step.keyword == "ADD" and "://" not in name and bool(_ARCHIVE.search(name))


def _changed(item: _Item, change: Attributes) -> _Item:
    return _Item(
        item.name, change.applied(item.file) or item.file, item.tree and item.tree.with_frame(change)
    )


def _flattened(evaluation: Evaluation, step: Instruction, machine: Machine, target: str) -> Machine:
    """`COPY --from=stage / /` brings that stage's packages and lists along with its files."""
    if not (step.flag("from") and target == "/" and step.arguments[0] == "/"):
        return machine
    other = evaluation.machine_named(step.flag("from")[-1], step, may_matter=True)
    if other is None:
        return machine.doubting(Doubt(f"what line {step.line} copies", topics=Topic.ALL_PACKAGES))
    if other.is_debian:
        machine = replace(machine, system=other.system, doubts=other.doubts).resting_on(other.trace.evidence)
    for manager in evaluation.outside.managers:
        machine = manager.after_root_copy(machine, other)
    return machine


def _may_be_directory(files: FileSystem, path: str, item: _Item) -> bool:
    """Of a path that may or may not exist, a name without the file's suffix is taken for a folder's."""
    found = files.find(path)
    if found and found.kind == "unknown":
        return "." in posixpath.basename(item.name) and bool(
            re.search(r"(\.d|/(s?bin|tmp|opt|etc|root|keyrings))$", path)
        )
    return files.is_directory(path)


def _place(machine: Machine, destination: str, item: _Item, place: Place) -> Machine:
    files = machine.files
    if not is_known(destination):
        spoiled = File("file", item.file.content if item.file.kind == "unknown" else destination, None, place)
        unnamed = Doubt("a COPY to a path that is not known", machine.anywhere)
        return machine.with_unnamed_file(destination, spoiled).doubting(unnamed)
    if item.tree:
        source = item.tree.resolve(normalised("/", item.name))
        return machine.with_files(files.with_graft(destination, item.tree, source))
    if item.file.kind == "file":
        return machine.with_files(files.with_file(destination, item.file._replace(written_at=place)))
    if not files.is_directory(destination):
        machine = machine.with_files(files.with_file(destination, item.file._replace(doubts=())))
    return machine.doubting(Doubt(f"the COPY or ADD at line {place.line}", _within(machine, destination)))


def _items(
    evaluation: Evaluation, state: StageState, step: Instruction, name: str, target: str
) -> Iterator[_Item]:
    heredoc = next((h for h in step.heredocs if name.lstrip("<-") == h.name and name.startswith("<<")), None)
    if heredoc:
        content = (
            evaluation.expand(state.variables, heredoc.content, True) if heredoc.expands else heredoc.content
        )
        yield _Item(
            heredoc.name,
            File(
                "file", content, Place(evaluation.build.path, heredoc.line), mode=modes.NEW_FILE, uid=0, gid=0
            ),
        )
    elif not is_known(name) or (step.keyword == "ADD" and _GIT.search(name)):
        yield _Item(name, unknown_file(why_unknown(name) if not is_known(name) else "a git repository"))
    elif step.keyword == "ADD" and name.startswith(("http://", "https://")):
        yield _downloaded(evaluation, step, name, is_for_apt(name, target, state.worlds[0].machine))
    else:
        origin = step.flag("from")
        tree = (
            evaluation.files_of(
                origin[-1], step, state.worlds[0].machine.guards(target) or name in _HOLD_SOURCES
            )
            if origin
            else evaluation.context
        )
        paths = matching_paths(name, tree, "/", hidden=True) if has_wildcard(name) else [name]
        if has_wildcard(name) and (doubt := tree.doubt_about(normalised("/", posixpath.dirname(name)))):
            yield _Item(name, doubt)
        for path in paths:
            yield _from_tree(evaluation, step, tree, path)


def missing_source(path: str, origin: str | None) -> Finding:
    """`origin` is a stage or an image, where the path is not one of the context."""
    where = to_text(origin) if origin else "the context"
    message = f"{to_text(path)} is not in {where}: the build fails unless it is made first"
    fix = None if origin else "check --context and .dockerignore"
    return Finding(Kind.UNKNOWN, codes.COPY_SOURCE_MISSING, message, fix=fix)


def _from_tree(evaluation: Evaluation, step: Instruction, tree: FileSystem, path: str) -> _Item:
    file = tree.find(normalised("/", path))
    if file is None:
        evaluation.report(step, missing_source(path, "".join(step.flag("from")[-1:])))
        return _Item(path, unknown_file(f"{to_text(path)}, which is not there to copy"))
    if _is_unpacked(step, path):
        return _Item(path, unknown_file(f"what {to_text(path)} unpacks to"))
    return _Item(path, file, tree if file.kind == "directory" else None)


def _downloaded(evaluation: Evaluation, step: Instruction, url: str, is_needed: bool) -> _Item:
    try:
        address = to_text(url)
        is_key = is_needed and not url.endswith(".deb")
        evaluation.evidence.append(
            evaluation.sources.download(address)[1] if is_key else evaluation.sources.probe(address)
        )
    except SourceError as error:
        is_absent = error.finding.kind is Kind.ERROR
        evaluation.report(
            step, replace(error.finding, code=codes.DOWNLOAD_FAILED) if is_absent else error.finding
        )
    return _Item(url.partition("?")[0], File("file", deferred(url), mode=0o600, uid=0, gid=0))
