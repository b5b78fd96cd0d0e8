"""COPY and ADD."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.check.stage import StageState, World
from imagegen.dockerfile.parse import Instruction
from imagegen.findings import Finding, Kind, SourceError
from imagegen.machine import modes
from imagegen.machine.filesystem import Blur, Chmod, File, FileSystem, is_under, normalised, unknown_file
from imagegen.machine.machine import UNKNOWN_SOURCES, is_apt_state
from imagegen.machine.values import Place, is_known, to_text, why_unknown
from imagegen.shell.patterns import has_wildcard
from imagegen.shell.programs.downloads import deferred, is_for_apt
from imagegen.shell.run.fields import matching_paths

if TYPE_CHECKING:
    from imagegen.check.evaluation import Evaluation

_GIT = re.compile(r"^(git@|git://|ssh://)|\.git(#|\?|$)")
_HOLD_SOURCES = ("/", "/etc", "/etc/")
_ARCHIVE = re.compile(r"\.(tar(\.\w+)?|tgz|tbz2?|txz)$")


@dataclass(frozen=True)
class _Item:
    """A file, or with `tree` a directory whose contents are copied."""

    name: str
    file: File
    tree: FileSystem | None = None


@dataclass(frozen=True)
class _Within:
    """Where a copy of unknown content may have put files. Only a copy aimed at apt's folders reaches them."""

    directory: str

    def __call__(self, path: str) -> bool:
        return is_under(path, self.directory) and is_apt_state(path) == is_apt_state(self.directory)


def copy(evaluation: "Evaluation", state: StageState, step: Instruction) -> None:
    expand = partial(evaluation.expand, state.variables)
    *names, target = map(expand, step.arguments)
    place = Place(evaluation.build.path, step.line)
    items = [item for name in names for item in _items(evaluation, state, step, name, state.path(target))]
    chmod = expand("".join(step.flag("chmod")[-1:]))
    into_folder = target.endswith(("/", "/.")) or target == "." or len(items) > 1
    keeps_parents = any(flag in ("--parents", "--parents=true") for flag in step.flags)
    worlds = []
    for world in state.worlds:
        files = world.machine.files
        for item in items:
            destination = state.path(target)
            if keeps_parents:
                destination = normalised(destination, item.name.rpartition("/./")[2].lstrip("/"))
            elif item.file.kind == "file" and (into_folder or _may_be_directory(files, destination, item)):
                destination = posixpath.join(destination, posixpath.basename(item.name))
            files = _place(files, destination, _with_mode(item, chmod) if chmod else item, place)
        machine = replace(world.machine, files=files)
        if state.path(target) in _HOLD_SOURCES and any(_is_unpacked(step, item.name) for item in items):
            machine = replace(machine, opaque=f"the archive that line {step.line} unpacks")
        worlds.append(_flattened(evaluation, step, replace(world, machine=machine), state.path(target)))
    state.worlds = worlds


def _is_unpacked(step: Instruction, name: str) -> bool:
    return step.keyword == "ADD" and "://" not in name and bool(_ARCHIVE.search(name))


def _with_mode(item: _Item, specification: str) -> _Item:
    file = item.file._replace(mode=modes.changed(item.file.mode, specification))
    return _Item(item.name, file, item.tree and item.tree.with_frame(Chmod("/", specification)))


def _flattened(evaluation: "Evaluation", step: Instruction, world: World, target: str) -> World:
    """`COPY --from=stage / /` brings that stage's packages and lists along with its files."""
    if not (step.flag("from") and target == "/" and step.arguments[0] == "/"):
        return world
    other = evaluation.machine_named(step.flag("from")[-1], step, may_matter=True)
    if other is None:
        return replace(world, machine=replace(world.machine, blind=f"what line {step.line} copies"))
    if not other.dpkg.installed:
        return world
    return replace(
        world, machine=replace(other, files=world.machine.files, base_dpkg=world.machine.base_dpkg)
    )


def _may_be_directory(files: FileSystem, path: str, item: _Item) -> bool:
    """Of a path that may or may not exist, a name without the file's suffix is taken for a folder's."""
    found = files.find(path)
    if found and found.kind == "unknown":
        return "." in posixpath.basename(item.name) and bool(
            re.search(r"(\.d|/(s?bin|tmp|opt|etc|root|keyrings))$", path)
        )
    return files.is_directory(path)


def _place(files: FileSystem, destination: str, item: _Item, place: Place) -> FileSystem:
    if not is_known(destination):
        spoiled = File("file", item.file.content if item.file.kind == "unknown" else destination, None, place)
        files = files.with_file(UNKNOWN_SOURCES, spoiled) if is_apt_state(destination) else files
        return files.with_frame(Blur("a COPY to a path that is not known", _Within("/")))
    if item.tree:
        return files.with_graft(destination, item.tree, item.tree.resolve(normalised("/", item.name)))
    if item.file.kind == "file":
        return files.with_file(destination, item.file._replace(written_at=place))
    if not files.is_directory(destination):
        files = files.with_file(destination, item.file)
    return files.with_frame(Blur(f"the COPY or ADD at line {place.line}", _Within(destination)))


def _items(
    evaluation: "Evaluation", state: StageState, step: Instruction, name: str, target: str
) -> Iterator[_Item]:
    heredoc = next((h for h in step.heredocs if name.lstrip("<-") == h.name and name.startswith("<<")), None)
    if heredoc:
        content = (
            evaluation.expand(state.variables, heredoc.content, True) if heredoc.expands else heredoc.content
        )
        yield _Item(
            heredoc.name,
            File("file", content, Place(evaluation.build.path, heredoc.line), mode=modes.NEW_FILE),
        )
    elif not is_known(name) or (step.keyword == "ADD" and _GIT.search(name)):
        yield _Item(name, unknown_file(why_unknown(name) if not is_known(name) else "a git repository"))
    elif step.keyword == "ADD" and name.startswith(("http://", "https://")):
        yield _downloaded(evaluation, step, name, target)
    else:
        origin = step.flag("from")
        tree = (
            evaluation.files_of(origin[-1], step, is_apt_state(target) or name in _HOLD_SOURCES)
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


def _from_tree(evaluation: "Evaluation", step: Instruction, tree: FileSystem, path: str) -> _Item:
    file = tree.find(normalised("/", path))
    if file is None:
        evaluation.report(step, missing_source(path, "".join(step.flag("from")[-1:])))
        return _Item(path, unknown_file(f"{to_text(path)}, which is not there to copy"))
    if _is_unpacked(step, path):
        return _Item(path, unknown_file(f"what {to_text(path)} unpacks to"))
    return _Item(path, file, tree if file.kind == "directory" else None)


def _downloaded(evaluation: "Evaluation", step: Instruction, url: str, target: str) -> _Item:
    try:
        address = to_text(url)
        is_key = is_for_apt(url, target) and not url.endswith(".deb")
        evaluation.evidence.append(
            evaluation.sources.download(address)[1] if is_key else evaluation.sources.probe(address)
        )
    except SourceError as error:
        is_absent = error.finding.kind is Kind.ERROR
        evaluation.report(
            step, replace(error.finding, code=codes.DOWNLOAD_FAILED) if is_absent else error.finding
        )
    return _Item(url.partition("?")[0], File("file", deferred(url), mode=0o600))


def sources_named(step: Instruction) -> Sequence[str]:
    """The stages and images that a COPY or a RUN reads from."""
    mounts = (match[1] for mount in step.flag("mount") if (match := re.search(r"(?:^|,)from=([^,]+)", mount)))
    return [*step.flag("from"), *mounts]
