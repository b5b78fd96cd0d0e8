"""What each source of a COPY or an ADD stands for."""

import hashlib
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from imagegen import codes
from imagegen.check.absence import missing_source
from imagegen.check.evaluation import Evaluation
from imagegen.check.stage import StageState
from imagegen.dockerfile.parse import Instruction
from imagegen.dockerfile.values import is_git, is_url
from imagegen.findings import Finding, Kind, SourceError
from imagegen.machine import modes
from imagegen.machine.files import File, unknown_file
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.paths import normalised
from imagegen.machine.values import Place, is_known, to_text, why_unknown
from imagegen.net.failures import redact
from imagegen.shell.patterns import has_wildcard
from imagegen.shell.programs.checksums import MAX_HASHED_BYTES, mismatch
from imagegen.shell.programs.downloads import deferred, is_for_apt, may_be_asked
from imagegen.shell.run.fields import matching_paths

HOLD_SOURCES = ("/", "/etc", "/etc/")
_ARCHIVE = re.compile(r"\.(tar(\.\w+)?|tgz|tbz2?|txz)$")


@dataclass(frozen=True)
class Item:
    """A file, or with `tree` a directory whose contents are copied."""

    name: str
    file: File
    tree: FileSystem | None = None
    is_unpacked: bool = False


def items_of(
    evaluation: Evaluation, state: StageState, step: Instruction, name: str, target: str
) -> Iterator[Item]:
    machine = state.worlds[0].machine
    heredoc = next((h for h in step.heredocs if name.lstrip("<-") == h.name and name.startswith("<<")), None)
    if heredoc:
        text = (
            evaluation.expand(state.variables, heredoc.content, True) if heredoc.expands else heredoc.content
        )
        origin = Place(evaluation.build.path, heredoc.line)
        yield Item(heredoc.name, File("file", text, origin, mode=modes.NEW_FILE, uid=0, gid=0))
    elif not is_known(name) or (step.keyword == "ADD" and is_git(name)):
        yield Item(name, unknown_file(why_unknown(name) if not is_known(name) else "a git repository"))
    elif is_url(name):
        checksum = evaluation.expand(state.variables, "".join(step.flag("checksum")))
        _ask_for(evaluation, step, to_text(name), is_for_apt(name, target, machine), checksum)
        file = File("file", deferred(name), mode=0o600, uid=0, gid=0)
        yield _unpacked(name) if step.has("unpack") else Item(name.partition("?")[0], file)
    elif origin_name := "".join(step.flag("from")[-1:]):
        tree = evaluation.files_of(origin_name, step, machine.guards(target) or name in HOLD_SOURCES)
        yield from _from_tree(evaluation, step, tree, name, origin_name)
    else:
        yield from _from_tree(evaluation, step, evaluation.context, name, None)


def look_in_context(evaluation: Evaluation, step: Instruction) -> None:
    """Report the sources that the context lacks, with no machine to copy them to."""
    for word in () if any(step.flag("from")) else step.arguments[:-1]:
        if not (word.startswith("<<") or is_url(word) or is_git(word)):
            list(_from_tree(evaluation, step, evaluation.context, evaluation.expand({}, word), None))


def _unpacked(name: str) -> Item:
    return Item(name, unknown_file(f"what {redact(to_text(name))} unpacks to"), is_unpacked=True)


def _from_tree(
    evaluation: Evaluation, step: Instruction, tree: FileSystem, name: str, origin: str | None
) -> Iterator[Item]:
    paths = [name]
    if has_wildcard(name):
        paths = matching_paths(name, tree, "/", hidden=True)
        # A pattern may match nothing, but the folder before its first wildcard must be there.
        folder = posixpath.dirname(re.split(r"[*?\[]", name)[0])
        if doubt := tree.doubt_about(normalised("/", folder)):
            yield Item(name, doubt)
        elif tree.find(normalised("/", folder)) is None and not step.has("parents"):
            paths = [folder]
        elif not paths and origin is None:
            yield from _made_first(evaluation, name)
    for path in paths:
        if (file := tree.find(normalised("/", path))) is None:
            evaluation.report(step, missing_source(evaluation.build, tree, path, origin))
            yield Item(path, unknown_file(f"{to_text(path)}, which is not there to copy"))
        elif step.keyword == "ADD" and _ARCHIVE.search(path) and "--unpack=false" not in step.flags:
            yield _unpacked(path)
        else:
            yield Item(path, file, tree if file.kind == "directory" else None)


def _made_first(evaluation: Evaluation, pattern: str) -> Iterator[Item]:
    """What matches nothing now may match by the time of the build, for the same reasons as a plain name."""
    example = re.sub(r"\[.*?\]|[*?]", "x", pattern)
    if missing_source(evaluation.build, evaluation.context, example, None).kind is not Kind.ERROR:
        yield Item(pattern, unknown_file(f"{to_text(pattern)}, which may be made before the build"))


def _ask_for(evaluation: Evaluation, step: Instruction, url: str, is_needed: bool, checksum: str) -> None:
    if not may_be_asked(url, is_needed):
        return
    sources = evaluation.sources
    try:
        is_key = is_needed and not url.endswith(".deb")
        evaluation.evidence.append(sources.download(url)[1] if is_key else sources.probe(url))
    except SourceError as error:
        is_absent = error.finding.kind is Kind.ERROR
        changes = replace(error.finding, code=codes.DOWNLOAD_FAILED)
        evaluation.report(step, changes if is_absent else replace(error.finding, kind=Kind.UNCHECKED))
        return
    algorithm, _, expected = checksum.partition(":")
    if algorithm not in ("sha256", "sha384", "sha512") or not is_known(expected):
        return
    if (content := sources.download_small(url, MAX_HASHED_BYTES)) is None:
        message = f"the checksum of {redact(url)} is not checked: the file is large, or is not at hand"
        evaluation.report(step, Finding(Kind.UNCHECKED, codes.CHECKSUM_MISMATCH, message))
    elif (actual := hashlib.new(algorithm, content).hexdigest()) != expected:
        evaluation.report(step, mismatch(redact(url), expected, actual))
