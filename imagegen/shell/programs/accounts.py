"""The programs that add, change and show users and groups."""

from collections.abc import Callable, Sequence

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.files import DIRECTORY, ROOTS_DIRECTORY, File
from imagegen.machine.paths import parent_of
from imagegen.machine.users import (
    FIRST_ORDINARY_ID,
    GROUP,
    PASSWD,
    SHADOW,
    SYSTEM_ID,
    Accounts,
    number,
    user_named,
)
from imagegen.machine.values import Status, is_known, to_text, unknown
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments, require_known, write_lines
from imagegen.shell.programs.attributes import refuse_unknown_account
from imagegen.shell.signals import Unmodelled

_LAST_ORDINARY_ID = 60_000
_USER_OPTIONS = (
    "create-home:m no-create-home:M uid=:u gid=:g groups=:G shell=:s home-dir=:d home=:d comment=:c system:r "
    "non-unique:o no-log-init:l user-group:U no-user-group:N password=:p append:a"
)


def lacks_root(shell: Shell, name: str, unproven: Kind = Kind.UNKNOWN) -> bool:
    if not shell.process.user.is_root:
        message = f"{name} needs root here, and USER names someone else"
        shell.report(Finding(Kind.ERROR, codes.NOT_ROOT, message, unproven=unproven))
    return not shell.process.user.is_root


def _taken(shell: Shell, accounts: Accounts, name: str, id: str = "") -> int:
    """The status of a failure, which is reported, if the name or the id is proven to be in use."""
    kind, letter = ("user", "uid") if accounts.path == PASSWD else ("group", "gid")
    if not accounts.is_certain or not (row := accounts.named(name) or accounts.numbered(number(id))):
        return 0
    holder = to_text(row[0])
    message = f"the {kind} {holder} exists already" + f", with the {letter} {id}" * (row[0] != name)
    fix = f"choose another {letter}, or first run `{kind}del {holder}`" if row[0] != name else None
    shell.report(Finding(Kind.ERROR, codes.ACCOUNT_EXISTS, message, fix=fix, unproven=Kind.UNCHECKED))
    return shell.complain(message, 9 if row[0] == name else 4)


def _free_id(accounts: Accounts, is_system: bool) -> str:
    if is_system or not accounts.lists_ordinary:
        return (
            SYSTEM_ID if is_system and accounts.lists_ordinary else unknown("an id that the system chooses")
        )
    used = (number(row[2]) or 0 for row in accounts.rows)
    return str(max([FIRST_ORDINARY_ID - 1, *(id for id in used if id < _LAST_ORDINARY_ID)]) + 1)


def _rewrite(shell: Shell, path: str, change: Callable[[list[str]], list[str] | None], *new: str) -> None:
    accounts = Accounts(shell.machine, path)
    rows = (change(line.split(":")) for line in accounts.text.split("\n") if line)
    text = "".join(":".join(row) + "\n" for row in (*rows, list(new)) if row)
    old = accounts.file if accounts.file and accounts.file.kind == "file" else File("file")
    shell.files = shell.files.with_file(path, old._replace(content=text, origin=None, written_at=shell.place))


def _add_row(shell: Shell, path: str, *fields: str) -> None:
    _rewrite(shell, path, lambda row: None if row[0] == fields[0] else row, *fields)


def _join_groups(shell: Shell, user: str, groups: Sequence[str]) -> None:
    def with_member(row: list[str]) -> list[str]:
        is_chosen = len(row) == 4 and (row[0] in groups or row[2] in groups)
        return [*row[:3], ",".join(filter(None, (row[3], user)))] if is_chosen else row

    known = Accounts(shell.machine, GROUP)
    _rewrite(shell, GROUP, with_member)
    for name in groups:
        if not known.named(name) and not known.numbered(number(name)):
            _add_row(shell, GROUP, name, "x", unknown("a group's id"), user)


def _refuse_groups(shell: Shell, program: str, names: Sequence[str]) -> int:
    groups = Accounts(shell.machine, GROUP)
    for name in filter(None, names):
        id = number(name)
        is_complete = groups.lists_ordinary and (groups.lists_all or (id or 0) >= FIRST_ORDINARY_ID)
        if id is not None and is_complete and not groups.numbered(id):
            return shell.complain(f"{program} names the group {id}, which does not exist", 6)
        if refuse_unknown_account(shell, program, group=name):
            return 6
    return 0


def _only_name(arguments: Arguments) -> str:
    if len(arguments.operands) != 1:
        raise Unmodelled
    require_known(*arguments.operands, arguments.get("G"), arguments.get("d"))
    return arguments.operands[0]


def _useradd(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "mMrolUNu:g:G:s:d:c:p:", _USER_OPTIONS)
    name, group, others = _only_name(arguments), arguments.get("g"), arguments.get("G").split(",")
    users, groups = Accounts(shell.machine, PASSWD), Accounts(shell.machine, GROUP)
    uid = arguments.get("u") or _free_id(users, "r" in arguments)
    has_own_group = not group and "N" not in arguments
    if status := (
        _refuse_groups(shell, "useradd", [group, *others])
        or _taken(shell, users, name, "" if "o" in arguments else arguments.get("u"))
        or (has_own_group and _taken(shell, groups, name))
    ):
        return status
    gid = str(id) if (id := groups.id_of(group or "100")) is not None else unknown("a group's id")
    if has_own_group:
        is_free = groups.lists_ordinary and not groups.numbered(number(uid))
        gid = uid if is_free else _free_id(groups, "r" in arguments)
        _add_row(shell, GROUP, name, "x", gid, "")
    home = arguments.get("d", f"/home/{name}")
    _add_row(shell, PASSWD, name, "x", uid, gid, "", home, arguments.get("s", "/bin/sh"))
    _join_groups(shell, name, list(filter(None, others)))
    if "p" in arguments:
        shell.doubt_files("`useradd -p`", [SHADOW])
    if "m" in arguments and not shell.files.is_directory(home):
        _make_home(shell, shell.path(home), number(uid), number(gid))
    return 0


def _make_home(shell: Shell, home: str, uid: int | None, gid: int | None) -> None:
    """Its mode depends on the release. It starts as a copy of /etc/skel."""
    is_new = shell.find(home) is None
    files = shell.files.with_directory(parent_of(home), ROOTS_DIRECTORY)
    shell.files = files.with_file(home, DIRECTORY._replace(uid=uid, gid=gid) if is_new else DIRECTORY)
    shell.doubt_files("`useradd`", [f"{home}/{name}" for name in shell.files.listing("/etc/skel")])


def _groupadd(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "rfog:", "system:r force:f non-unique:o gid=:g")
    name, groups, gid = _only_name(arguments), Accounts(shell.machine, GROUP), arguments.get("g")
    if "f" in arguments and groups.named(name):
        return 0
    if "f" in arguments and groups.numbered(number(gid)):
        gid = ""
    if status := _taken(shell, groups, name, "" if "o" in arguments else gid):
        return status
    _add_row(shell, GROUP, name, "x", gid or _free_id(groups, "r" in arguments), "")
    return 0


def _usermod(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "aG:s:", "append:a groups=:G shell=:s")
    name, groups = _only_name(arguments), list(filter(None, arguments.get("G").split(",")))
    if status := refuse_unknown_account(shell, "usermod", name) or _refuse_groups(shell, "usermod", groups):
        return status
    _join_groups(shell, name, groups)
    if login := arguments.get("s"):
        _rewrite(shell, PASSWD, lambda row: [*row[:6], login] if row[0] == name else row)
    return 0


def _userdel(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "rf", "remove:r remove-home:r force:f")
    name, is_user = _only_name(arguments), "user" in argv[0].rpartition("/")[2]
    if status := refuse_unknown_account(shell, argv[0], *((name, "") if is_user else ("", name))):
        return status
    home = user_named(shell.machine, name).home
    for path in (PASSWD, GROUP) if is_user else (GROUP,):
        _rewrite(shell, path, lambda row: None if row[0] == name else row)
    if "r" in arguments and home and is_known(home) and home.startswith("/home/"):
        shell.files = shell.files.without([home])
    return 0


def _adduser(shell: Shell, argv: Sequence[str]) -> Status:
    """Debian's front ends, in the forms that only pass their options on."""
    options = "uid=:u gid=:g ingroup=:g home=:d shell=:s gecos= comment= no-create-home quiet"
    arguments = Arguments(argv, "qu:", f"{options} disabled-password disabled-login")
    if not shell.machine.is_debian:
        raise Unmodelled
    passed = [
        word
        for name, value in arguments.options
        if name in ("u", "g", "d", "s")
        for word in (f"-{name}", value)
    ]
    if len(arguments.operands) == 2:
        return _usermod(shell, ["usermod", "-aG", *reversed(arguments.operands)])
    if argv[0].endswith("addgroup"):
        return _groupadd(shell, ["groupadd", *passed, *arguments.operands])
    home = [] if "no-create-home" in arguments else ["-m"]
    return _useradd(shell, ["useradd", "-s", "/bin/bash", *home, *passed, *arguments.operands])


def _chpasswd(shell: Shell, argv: Sequence[str]) -> Status:
    """All that matters of a password is whether it is empty."""
    if len(argv) > 1 or not all(line.partition(":")[2] for line in shell.read().splitlines()):
        raise Unmodelled
    return 0


def _as_root(program: Program) -> Program:
    def run(shell: Shell, argv: Sequence[str]) -> Status:
        return 1 if lacks_root(shell, argv[0], Kind.UNCHECKED) else program(shell, argv)

    return run


def _id(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(["id", "-un"] if argv[0].endswith("whoami") else argv, "ugn")
    require_known(*arguments.operands)
    user = shell.process.user
    if arguments.operands:
        users, name = Accounts(shell.machine, PASSWD), arguments.operands[0]
        if _getent_row(users, name) is None:
            return shell.complain(f"there is no user {to_text(name)}")
        user = user_named(shell.machine, name)
    answers = {"u": user.uid, "g": user.gid, "nu": user.name}
    answer = answers.get("".join(sorted(name for name, _ in arguments.options)))
    return write_lines(shell, [unknown("the output of `id`") if answer is None else str(answer)])


def _getent_row(accounts: Accounts, key: str) -> list[str] | None:
    """Raises Unmodelled unless its presence or its absence is certain."""
    id = number(key)
    row = accounts.named(key) or accounts.numbered(id)
    is_complete = accounts.lacks(key) if id is None else accounts.lists_ordinary
    is_complete &= (
        id is None or id >= FIRST_ORDINARY_ID or (accounts.lists_all and SYSTEM_ID not in accounts.text)
    )
    if not (accounts.is_certain if row else is_complete):
        raise Unmodelled
    return row


def _getent(shell: Shell, argv: Sequence[str]) -> Status:
    require_known(*argv)
    if len(argv) != 3 or argv[1] not in ("passwd", "group"):
        raise Unmodelled
    row = _getent_row(Accounts(shell.machine, f"/etc/{argv[1]}"), argv[2])
    return write_lines(shell, [":".join(row)]) if row else shell.complain(f"getent finds no {argv[2]}", 2)


PROGRAMS: dict[str, Program] = {
    **dict.fromkeys(("id", "whoami"), _id),
    **dict.fromkeys(("adduser", "addgroup"), _as_root(_adduser)),
    **dict.fromkeys(("userdel", "deluser", "groupdel", "delgroup"), _as_root(_userdel)),
    "chpasswd": _as_root(_chpasswd),
    "nologin": lambda shell, _: shell.complain("that user has no login shell: give su `-s /bin/sh`"),
    "getent": _getent,
    "groupadd": _as_root(_groupadd),
    "useradd": _as_root(_useradd),
    "usermod": _as_root(_usermod),
}
