"""What is assumed of a program that has no model."""

import posixpath
import re
from collections.abc import Sequence

from imagegen import codes
from imagegen.findings import Code, Finding, Kind
from imagegen.machine.access import WritableBy
from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.files import File
from imagegen.machine.paths import Paths, Under
from imagegen.machine.values import PRESUMED, Origin, Status, is_known, to_text, unknown, why_unknown
from imagegen.shell.interface import Shell
from imagegen.shell.programs.effects import folders_written

EDITORS = frozenset({"ed", "patch", "perl", "sed", "sponge", "truncate"})


def placed(shell: Shell, what: str) -> str:
    where = "in the base image's history" if shell.machine.system.replaying else f"at line {shell.place.line}"
    return f"{what}, {where}"


def may_make_files(
    shell: Shell,
    what: str,
    reason: str | None = None,
    paths: Paths | None = None,
    topics: Topic = Topic.NONE,
    origin: Origin | None = None,
) -> Status:
    """`paths` is where, if not anywhere. `reason` names an unknown input that kept a model from running."""
    paths = paths or shell.machine.anywhere
    if not (shell.process.user.is_root or topics or shell.find("/usr/bin/sudo")):
        paths = WritableBy(paths, shell.files, shell.process.user)
    if not isinstance(paths, Under) or paths.folders:
        shell.machine = shell.machine.doubting(Doubt(what, paths, origin=origin))
    if topics:
        shell.machine = shell.machine.doubting(Doubt(placed(shell, what), topics=topics))
    shell.doubt = reason or f"whether {what} succeeds"
    shell.write(unknown(reason or f"the output of {what}"))
    return PRESUMED


def may_download(shell: Shell, what: str, folder: str) -> Status:
    return may_make_files(shell, what, paths=shell.places_of([folder]), origin=Origin("download"))


def may_add_packages(shell: Shell, what: str, origin: Origin | None = None) -> Status:
    if shell.outside.managers:
        message = f"{what} may add apt sources or packages, which are not checked"
        shell.report(Finding(Kind.NOTE, codes.OPAQUE_STEP, message))
    if shell.machine.system.replaying:
        shell.machine = shell.machine.doubting(Doubt(what, topics=Topic.HOLDS))
    return may_make_files(shell, what, topics=Topic.SOURCES, origin=origin)


def cannot_follow(shell: Shell, code: Code, message: str, fix: str | None = None) -> Status:
    """A package command whose result is not known, which makes the cell unknown."""
    shell.report(Finding(Kind.UNKNOWN, code, message, fix=fix))
    installs = Doubt(f"what line {shell.place.line} installs", topics=Topic.MORE_PACKAGES)
    shell.machine = shell.machine.doubting(installs)
    return may_make_files(shell, "a package command", topics=Topic.SOURCES)


def run(shell: Shell, argv: Sequence[str], reason: str | None = None, paths: Paths | None = None) -> Status:
    """`paths` is where it may write, for a caller that knows better than `effects`."""
    if shell.outside.unmodelled:
        return shell.outside.unmodelled(shell, argv, reason)
    name = posixpath.basename(argv[0])
    what = f"`{to_text(name)}`"
    folders = folders_written(argv, shell.process) if is_known(name) else None
    if folders == [] and paths is None:
        return may_make_files(shell, what, reason, Under(()))
    if any(manager.before_unmodelled(shell, argv, reason) for manager in shell.outside.managers):
        return PRESUMED
    if not is_known(name):
        return may_add_packages(shell, f"a program named by {why_unknown(name)}")
    if name in EDITORS:
        spoil_edited_files(shell, argv, what)
    if paths is None and folders is not None:
        home = shell.process.home
        paths = shell.places_of(re.sub("^~", lambda _: home, folder) for folder in folders)
    origin = Origin("download") if name in ("curl", "wget") else Origin("program", name)
    return may_make_files(shell, what, reason, paths, origin=origin)


def spoil_edited_files(shell: Shell, argv: Sequence[str], what: str) -> None:
    for word in argv[1:]:
        if not word.startswith("-") and (file := shell.find(word)) and file.kind == "file":
            edited = File(
                "file", unknown(f"what {what} writes"), None, shell.place, file.mode, file.uid, file.gid
            )
            shell.files = shell.files.with_file(shell.path(word), edited)
