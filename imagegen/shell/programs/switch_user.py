"""The programs that run a command as another user: sudo, su, runuser and gosu."""

import re
from collections.abc import Sequence

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.image.base import DEFAULT_PATH
from imagegen.machine.users import GROUP, PASSWD, SHADOW, Accounts, User, user_named
from imagegen.machine.values import Status, is_known
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments, require_known
from imagegen.shell.programs.attributes import refuse_unknown_account
from imagegen.shell.programs.wrappers import with_settings
from imagegen.shell.signals import Unmodelled

_SUDOERS = "/etc/sudoers"
_SU_OPTIONS = "command=:c shell=:s login:l preserve-environment:p user=:u"


def _become(shell: Shell, user: User, keeps_environment: bool, keeps_home: bool = False) -> None:
    process = shell.process
    process.user = user
    if not keeps_environment:
        process.exported &= {"PATH", "HOME"}
    if not keeps_home:
        names = dict.fromkeys(("USER", "LOGNAME"), user.name) if user.name else {}
        process.variables.update(names, HOME=user.home_folder)
        process.exported |= {"HOME", *names}


def _sudoers(shell: Shell) -> str | None:
    """The rules that sudo reads, if they are all known. Packages are taken to add none for a user."""
    extra = shell.files.doubt_about(f"{_SUDOERS}.d")
    parts = [
        file for path, file in shell.files.files_in(f"{_SUDOERS}.d") if "." not in path[len(_SUDOERS) + 3 :]
    ]
    files = [shell.find(_SUDOERS), *parts]
    if extra and (not extra.doubts or any(doubt.changes for doubt in extra.doubts)):
        return None
    texts = [file.content for file in files if file and file.is_certain and is_known(file.content)]
    return re.sub(r"(?m)^\s*#(?!\d).*", "", "\n".join(texts)) if len(texts) == len(files) else None


def _would_ask(shell: Shell, rules: str) -> bool:
    user = shell.process.user
    if (
        user.is_root
        or user.name is None
        or user.groups is None
        or "authenticate" in rules
        or "_Alias" in rules
    ):
        return False
    groups = Accounts(shell.machine, GROUP).rows
    names = {"ALL", user.name, f"#{user.uid}", *(f"%#{id}" for id in user.groups)}
    names |= {f"%{row[0]}" for row in groups if row[2] in map(str, user.groups)}
    own = [
        line
        for line in rules.split("\n")
        if names.intersection(re.split(r"[\s,]+", line.partition("=")[0].strip())[:-1])
    ]
    if any("NOPASSWD" in line for line in own):
        return False
    # An empty password passes too. Only an account that the Dockerfile made is known not to have one.
    users, shadow = shell.find(PASSWD), shell.find(SHADOW)
    return not own or bool(
        users and users.written_at and shadow and shadow.is_certain and not shadow.written_at
    )


def _sudo(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(
        argv, "EHnSAisu:", "preserve-env:E user=:u set-home:H non-interactive:n", permute=False
    )
    rules, name = _sudoers(shell), arguments.get("u", "root").removeprefix("#")
    if rules and "S" not in arguments and "A" not in arguments and _would_ask(shell, rules):
        user = shell.process.user
        message = f"sudo would ask {user} for a password, and a build has no terminal"
        fix = f"as root, write `{user.name} ALL=(ALL) NOPASSWD:ALL` to /etc/sudoers.d/{user.name}"
        shell.report(Finding(Kind.ERROR, codes.SUDO_PASSWORD, message, fix=fix, unproven=Kind.UNCHECKED))
        return shell.complain(message)
    if status := refuse_unknown_account(shell, "sudo", name):
        return status

    def prepare() -> None:
        keeps = "E" in arguments
        _become(shell, user_named(shell.machine, name), keeps, keeps and "H" not in arguments)
        if paths := re.findall(r'(?m)^Defaults\s+secure_path\s*=\s*"?([^"\n]*)', rules or ""):
            shell.process.variables["PATH"] = paths[-1]

    command = arguments.operands
    if "i" in arguments or "s" in arguments:
        command = ["/bin/bash", "-lc" if "i" in arguments else "-c", '"$@"', "bash", *command]
    return with_settings(shell, command, prepare)


def _su(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(["-l" if word == "-" else word for word in argv], "c:s:lpmu:", _SU_OPTIONS)
    name, *rest = [*arguments.all("u"), *arguments.operands] or ["root"]
    require_known(name)
    if not shell.process.user.is_root:
        raise Unmodelled
    if status := refuse_unknown_account(shell, argv[0], name):
        return status
    user, is_login = user_named(shell.machine, name), "l" in arguments
    if "u" not in arguments:
        script = ["-c", arguments.get("c")] if "c" in arguments else []
        rest = [arguments.get("s") or user.shell or "/bin/bash", *["-l"] * is_login, *script, *rest]

    def prepare() -> None:
        _become(shell, user, not is_login, "p" in arguments or "m" in arguments)
        if is_login:
            shell.process.variables["PATH"] = DEFAULT_PATH
            shell.process.directory = user.home_folder

    return with_settings(shell, rest, prepare)


def _gosu(shell: Shell, argv: Sequence[str]) -> Status:
    if len(argv) < 3 or argv[1].startswith("-") or not shell.process.user.is_root:
        raise Unmodelled
    if status := refuse_unknown_account(shell, argv[0], *argv[1].partition(":")[::2]):
        return status
    return with_settings(shell, argv[2:], lambda: _become(shell, user_named(shell.machine, argv[1]), True))


PROGRAMS: dict[str, Program] = {
    **dict.fromkeys(("su", "runuser"), _su),
    **dict.fromkeys(("gosu", "su-exec"), _gosu),
    "sudo": _sudo,
}
