"""Files in the way of a package: settings that were written before it, and another package's own."""

import re
from collections.abc import Iterator, Sequence

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Edits, Graft
from imagegen.machine.paths import is_under
from imagegen.machine.values import is_known, to_text
from imagegen.managers.apt.archive.contents import Contents
from imagegen.managers.apt.archive.deb import Deb
from imagegen.managers.apt.command.result import Change
from imagegen.managers.apt.files import common
from imagegen.managers.apt.files.installed import listed_files
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.state import apt_of
from imagegen.shell.interface import Shell

_MAX_COPIED_PATHS = 200
# Packages make these by script, or leave them to the user.
_IN_NO_PACKAGE = re.compile(
    r"/etc/(apt/.*|alternatives/.*|.*\.d/.*|locale\.(gen|conf)|default/(locale|keyboard)|timezone|localtime|"
    r"passwd|group|pip\.conf|gitconfig|ssh/(sshd_config|ssh_host_.*|ssh_known_hosts))"
)


def _forces(shell: Shell, options: Sequence[str], kinds: str) -> bool:
    """Whether dpkg is told to go ahead, or may be."""
    paths = ("/etc/dpkg/dpkg.cfg", *(path for path, _ in shell.files.files_in("/etc/dpkg/dpkg.cfg.d")))
    settings = [file.content for path in paths if (file := shell.find(path)) and file.kind == "file"]
    text = "\n".join([*options, *settings, shell.process.environment().get("DPKG_FORCE", "")])
    return not is_known(text) or bool(re.search(rf"(?m)^[^#\n]*(force-|,|^)(all|{kinds})", text))


def _settings_written(files: FileSystem) -> Iterator[tuple[str, File]]:
    paths = list[str]()
    for frame in files.frames():
        if isinstance(frame, Edits):
            paths += frame.written
        elif isinstance(frame, Graft) and (frame.destination == "/" or is_under(frame.destination, "/etc")):
            copied = [max(frame.destination, "/etc", key=len)]
            for path in copied:
                if len(copied) < _MAX_COPIED_PATHS:
                    copied += [f"{path}/{name}" for name in frame.tree.names(frame.translate(path) or "")]
            paths += copied
    for path in dict.fromkeys(paths):
        if path.startswith("/etc/") and not _IN_NO_PACKAGE.fullmatch(path):
            file = files.entry(path)
            if file and file.kind == "file" and file.is_certain and is_known(file.content):
                yield path, file


def _may_own(name: str, path: str) -> bool:
    """Only a package whose name resembles the path is looked into, which keeps most builds from fetching."""
    words = re.findall(r"[a-z]{3,}", path.removeprefix("/etc/").lower())
    stem = re.split(r"[-.\d]", name)[0]
    return any(word in name or (len(stem) > 2 and word.startswith(stem)) for word in words if word != "conf")


def conffile_prompt(shell: Shell, changes: Sequence[Change], options: Sequence[str]) -> Finding | None:
    """dpkg asks about a new package's settings file that is there already, whatever DEBIAN_FRONTEND says."""
    contents, residual = shell.service(Contents), apt_of(shell.machine).dpkg.residual
    for path, file in _settings_written(shell.files):
        for change in changes:
            package, source = change.package, change.source
            if change.previous or not source or package.name in residual or not _may_own(package.name, path):
                continue
            if shell.peek() or _forces(shell, options, "conf(old|new|def)"):
                return None
            held = contents.holdings(package, source)
            index = None if held else contents.contents(source, package.architecture)
            if path in (held.paths if held else (index or {}).get(package.name, ())):
                writer = f"line {file.written_at.line}" if file.written_at else "an earlier step"
                message = (
                    f"{package.name} brings {to_text(path)}, which {writer} has written\n"
                    "dpkg asks which to keep, and nothing answers"
                )
                fix = "write it after the install; or pass -o Dpkg::Options::=--force-confold"
                return Finding(Kind.ERROR, codes.CONFFILE_PROMPT, message, fix=fix, unproven=Kind.UNCHECKED)
    return None


def file_conflict(shell: Shell, debs: Sequence[Deb], options: Sequence[str]) -> Finding | None:
    """dpkg refuses a file that another package has, unless the new one replaces or diverts it."""
    installed, diversions = apt_of(shell.machine).dpkg.installed, shell.find("/var/lib/dpkg/diversions")
    for deb in debs:
        package = Package.parse(deb.control)
        rivals = {
            each.name
            for field in ("replaces", "conflicts")
            for group in package.relations(field)
            for each in group
        }
        paths = {
            path
            for path, entry in deb.entries.items()
            if entry.kind != "directory" and (old := shell.find(path, False)) and old.kind != "directory"
            if old.is_certain and not (diversions and path in diversions.content.split("\n"))
        }
        if (
            not paths
            or "dpkg-divert" in "".join(deb.scripts.values())
            or _forces(shell, options, "overwrite")
        ):
            continue
        for other in installed.values():
            is_related = (
                rivals.intersection(other.mentioned_names() | {other.name})
                or package.name in other.mentioned_names()
            )
            owned = (*listed_files(shell.files, other), *common.paths_of(other.name, other.version))
            if other.name != package.name and not is_related and (shared := paths.intersection(owned)):
                message = f"{package.name} holds {to_text(min(shared))}, which belongs to {other.name}"
                fix = f"pass dpkg --force-overwrite, if {other.name} can do without its own"
                return Finding(Kind.ERROR, codes.FILE_CONFLICT, message, fix=fix, unproven=Kind.UNCHECKED)
    return None
