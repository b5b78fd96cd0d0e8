"""Users and groups, as /etc/passwd and /etc/group list them."""

from typing import NamedTuple

from imagegen.machine.doubts import Topic
from imagegen.machine.machine import Machine
from imagegen.machine.values import is_known, unknown

PASSWD, GROUP, SHADOW = "/etc/passwd", "/etc/group", "/etc/shadow"
FIRST_ORDINARY_ID = 1000
SYSTEM_ID = unknown("an id under 1000 that the system chooses")


class User(NamedTuple):
    """None stands for what is not known. A user whose id is not known is taken not to be root."""

    uid: int | None
    gid: int | None = None
    groups: frozenset[int] | None = None
    name: str | None = None
    home: str | None = None
    shell: str | None = None

    @property
    def is_root(self) -> bool:
        return self.uid == 0

    @property
    def home_folder(self) -> str:
        return self.home or "/home/" + unknown("the user's home")

    def __str__(self) -> str:
        return f"the user {self.name or self.uid}"


ROOT = User(0, 0, frozenset([0]), "root", "/root", "/bin/bash")


def number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 11 else None


class Accounts:
    """The rows of /etc/passwd or /etc/group."""

    def __init__(self, machine: Machine, path: str) -> None:
        self.path = path
        self._states = machine.states.by_type.values()
        self.file = machine.files.find(path)
        self.text = self.file.content if self.file else unknown(f"the content of {path}")
        self.rows = [row for line in self.text.split("\n") if len(row := line.split(":")) >= 4]
        self.is_certain = self.file is not None and self.file.is_certain and not machine.system.replaying
        """The rows that are listed are still as they are listed."""
        self.lists_ordinary = self.is_certain and all(
            is_known(row[2]) or row[2] == SYSTEM_ID for row in self.rows
        )
        self.lists_ordinary &= all(":" in line or is_known(line) for line in self.text.split("\n"))
        """No other has an id of 1000 or more."""
        self.lists_all = self.is_certain and not machine.doubts.about(Topic.SYSTEM_ACCOUNTS)
        self.lists_all &= all(is_known(line.partition(":")[0]) for line in self.text.split("\n"))
        """No other name exists."""

    def named(self, name: str) -> list[str] | None:
        return next((row for row in self.rows if row[0] == name), None)

    def numbered(self, id: int | None) -> list[str] | None:
        return next((row for row in self.rows if id is not None and number(row[2]) == id), None)

    def lacks(self, name: str) -> bool:
        """Whether a name is proven to be missing. A number needs no row."""
        is_unlisted = self.lists_all and is_known(name) and number(name) is None and not self.named(name)
        return is_unlisted and not any(state.may_have_added(name) for state in self._states)

    def id_of(self, name: str) -> int | None:
        row = self.named(name)
        return 0 if name == "root" else number(row[2] if row else name)


def user_named(machine: Machine, specification: str) -> User:
    """For `name` or `uid`, with or without `:group`."""
    name, _, group = specification.partition(":")
    if name in ("", "0", "root") and not group:
        return ROOT
    users, groups = Accounts(machine, PASSWD), Accounts(machine, GROUP)
    uid = users.id_of(name or "root")
    if (row := users.named(name) or users.numbered(uid)) is None or len(row) < 7:
        is_nameless = uid is not None and users.lists_all
        gid = groups.id_of(group) if group else 0 if is_nameless else None
        known = frozenset([gid]) if is_nameless and gid is not None else None
        home = ROOT.home if uid == 0 else "/" if is_nameless else None
        return User(uid, gid, known, name if uid is None and is_known(name) else None, home)
    gid = groups.id_of(group) if group else number(row[3])
    ids = {gid, *(number(each[2]) for each in groups.rows if not group and row[0] in each[3].split(","))}
    member_of = frozenset(id for id in ids if id is not None)
    are_known = groups.is_certain and groups.lists_ordinary and None not in ids
    return User(uid, gid, member_of if are_known else None, row[0], row[5], row[6])
