"""chmod, chown and chgrp."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine import modes
from imagegen.machine.frames import Attributes
from imagegen.machine.users import GROUP, PASSWD, Accounts, user_named
from imagegen.machine.values import is_known, to_text
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError

_OPTIONS = "recursive:R verbose changes silent:f quiet:f no-dereference:h preserve-root"


def refuse_unknown_account(shell: Shell, program: str, user: str = "", group: str = "") -> int:
    """1, with the failure reported, if a name is proven not to exist."""
    for kind, name, path in (("user", user, PASSWD), ("group", group, GROUP)):
        if name and Accounts(shell.machine, path).lacks(name):
            message = f"{program} names the {kind} {to_text(name)}, which does not exist"
            fix = f"create it first, with `{kind}add {to_text(name)}`"
            shell.report(Finding(Kind.ERROR, codes.UNKNOWN_USER, message, fix=fix, unproven=Kind.UNCHECKED))
            return shell.complain(message)
    return 0


def _change(shell: Shell, names: Sequence[str], change: Attributes, recursive: bool) -> int:
    user = shell.process.user
    for name in names:
        found = shell.find(name)
        if found is None and shell.machine.system.whole and not shell.find(name, follow_last=False):
            raise shell.no_file(name)
        if not is_known(name) or "*" in name:
            for folder in shell.places_of([name]).folders:
                shell.files = shell.files.with_frame(_to_unknown(change, folder))
            continue
        path = shell.files.resolve(shell.path(name))
        if found and found.is_certain and not shell.machine.system.replaying:
            if any(shell.process.mounts.values()) and shell.process.user.is_root:
                shell.require(path, modes.WRITE, "change")
            gives_away = isinstance(change.uid, int) and user.uid is not None and change.uid != user.uid
            is_anothers = found.uid == 0 or (None not in (found.uid, user.uid) and found.uid != user.uid)
            if not user.is_root and (is_anothers or gives_away):
                raise FileError(f"{user} may not change the owner or the mode of {to_text(path)}")
        if found and recursive and found.kind != "file":
            shell.files = shell.files.with_frame(replace(change, path=path))
        elif found and found.kind != "unknown":
            shell.files = shell.files.with_file(path, change.applied(found) or found)
    return 0


def _to_unknown(change: Attributes, path: str) -> Attributes:
    """For files that it may or may not have reached."""
    return Attributes(path, "unknown") if change.mode else Attributes(path, None, None, None)


def _chmod(shell: Shell, argv: Sequence[str]) -> int:
    words = [word for word in argv[1:] if not re.fullmatch("-[Rvfc]+|--.*", word)]
    if len(words) < 2 or any(word.startswith("--ref") for word in argv):
        raise Unmodelled
    recursive = any(re.fullmatch("-[vfc]*R[vfc]*|--recursive", word) for word in argv)
    return _change(shell, words[1:], Attributes("/", words[0]), recursive)


def _chown(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "RvcfhHLP", _OPTIONS)
    if len(arguments.operands) < 2:
        raise Unmodelled
    owner, *names = arguments.operands
    owner = f":{owner}" if argv[0].endswith("chgrp") else owner if ":" in owner else owner.replace(".", ":")
    user, colon, group = owner.partition(":")
    if Accounts(shell.machine, PASSWD).named(arguments.operands[0]) and not argv[0].endswith("chgrp"):
        user, colon, group = arguments.operands[0], "", ""
    if status := refuse_unknown_account(shell, argv[0], user, group):
        return status
    account = user_named(shell.machine, user)
    uid: int | Literal["same"] | None = account.uid if user else "same"
    gid: int | Literal["same"] | None = account.gid if colon else "same"
    gid = Accounts(shell.machine, GROUP).id_of(group) if group else gid
    if "h" in arguments:
        names = [
            name for name in names if (file := shell.find(name, False)) is None or file.kind != "symlink"
        ]
    return _change(shell, names, Attributes("/", None, uid, gid), "R" in arguments)


PROGRAMS: dict[str, Program] = {"chmod": _chmod, "chown": _chown, "chgrp": _chown}
