"""apt-key."""

import re
from collections.abc import Sequence

from imagegen.machine.files import File
from imagegen.machine.values import Status, is_known, to_bytes, unknown
from imagegen.managers.apt.archive.keys import dearmor
from imagegen.managers.apt.formats.paths import KEYRING_PARTS, MAIN_KEYRING
from imagegen.managers.apt.programs.gpg import GPG_FAILS, binary_key
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import downloads, search
from imagegen.shell.programs.arguments import Arguments
from imagegen.shell.signals import Unmodelled

_FIRST_APT_WITHOUT_APT_KEY = "2.9.17"


def _apt_key(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(
        argv,
        "",
        "keyring= keyserver= keyserver-options= fetch-keys recv-keys receive-keys:recv-keys no-tty batch",
    )
    verb, *operands = arguments.operands or [""]
    if verb not in ("add", "adv", "del"):
        raise Unmodelled
    if shell.machine.has_package("apt", _FIRST_APT_WITHOUT_APT_KEY) and not shell.machine.system.replaying:
        return search.report_missing(shell, "apt-key")
    if (
        verb != "del"
        and shell.machine.system.whole
        and (status := search.refuse_missing(shell, "gpg", "apt-key"))
    ):
        return status
    if verb == "del":
        return _delete(shell, operands)
    if verb == "add":
        contents = [shell.read_file(name) for name in operands]
    elif "fetch-keys" in arguments:
        contents = [downloads.content_of(shell, url) or "" for url in operands]
    else:
        contents = [unknown("a key from a key server")]
    for content in contents:
        if (key := binary_key(shell, content)) is None:
            return GPG_FAILS
        # Keys that apt-key would gather in one keyring stay apart here, so that one can be unknown.
        path = (
            arguments.get("keyring")
            or f"{KEYRING_PARTS}/apt-key-{len(shell.files.listing(KEYRING_PARTS))}.gpg"
        )
        shell.files = shell.files.with_file(shell.path(path), File("file", key, None, shell.place))
    shell.open_for_writing(arguments.get("keyring", MAIN_KEYRING), append=True)
    return 0


def _delete(shell: Shell, names: Sequence[str]) -> int:
    """A key's own signatures carry its id. What is left of a keyring that it shares is unknown."""
    ids = [match[1].lower() for name in names if (match := re.search(r"([0-9A-Fa-f]{8})$", name))]
    main = shell.find(MAIN_KEYRING)
    for path, file in [*shell.files.files_in(KEYRING_PARTS), *([(MAIN_KEYRING, main)] if main else [])]:
        key = dearmor(to_bytes(file.content)) if is_known(file.content) else None
        if key and any(bytes.fromhex(id) in key or id.encode() in key.lower() for id in ids):
            rest = "" if "/apt-key-" in path else unknown("what `apt-key del` leaves of a keyring")
            shell.files = shell.files.with_file(path, File("file", rest))
    return 0


PROGRAMS: dict[str, Program] = {"apt-key": _apt_key}
