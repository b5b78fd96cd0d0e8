"""apt-key and `gpg --dearmor`."""

import re
from collections.abc import Sequence

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.files import File
from imagegen.machine.values import Status, derived_from, from_bytes, is_known, to_bytes, to_text, unknown
from imagegen.managers.apt.archive.keys import dearmor
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import downloads, search
from imagegen.shell.programs.arguments import Arguments
from imagegen.shell.signals import Unmodelled

_GPG_FAILS = 2
_FIRST_APT_WITHOUT_APT_KEY = "2.9.17"
_MAIN_KEYRING = "/etc/apt/trusted.gpg"
_PARTS = "/etc/apt/trusted.gpg.d"


def _binary_key(shell: Shell, content: str) -> str | None:
    content = downloads.fetched(shell, content)
    if not is_known(content):
        return derived_from(content)
    if key := dearmor(to_bytes(content)):
        return from_bytes(key)
    if shell.machine.system.replaying:
        return unknown("a key that the base image's history downloads")
    if not any(event.is_failure for event in shell.machine.trace.log[-1:]):
        shell.report(Finding(Kind.ERROR, codes.BAD_KEY, "gpg is given no OpenPGP key here"))
    return None


def _is_file(shell: Shell, name: str) -> bool:
    return (found := shell.files.find(shell.path(name))) is not None and found.kind == "file"


def _gpg(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(
        argv, "o:q", "dearmor dearmour:dearmor output=:o yes batch no-tty quiet no-default-keyring"
    )
    if "dearmor" not in arguments or len(arguments.operands) > 1:
        raise Unmodelled
    source = next(iter(arguments.operands), "-")
    if (key := _binary_key(shell, shell.read_file(source))) is None:
        return _GPG_FAILS
    target = arguments.get("o", "-" if source == "-" else source + ".gpg")
    if "yes" not in arguments and not shell.machine.system.replaying and _is_file(shell, target):
        return shell.complain(f"{to_text(target)} exists, and gpg overwrites it only with --yes", _GPG_FAILS)
    shell.write_to(shell.open_for_writing("/dev/stdout" if target == "-" else target), key)
    return 0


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
        if (key := _binary_key(shell, content)) is None:
            return _GPG_FAILS
        # Keys that apt-key would gather in one keyring stay apart here, so that one can be unknown.
        path = arguments.get("keyring") or f"{_PARTS}/apt-key-{len(shell.files.listing(_PARTS))}.gpg"
        shell.files = shell.files.with_file(shell.path(path), File("file", key, None, shell.place))
    shell.open_for_writing(arguments.get("keyring", _MAIN_KEYRING), append=True)
    return 0


def _delete(shell: Shell, names: Sequence[str]) -> int:
    """A key's own signatures carry its id. What is left of a keyring that it shares is unknown."""
    ids = [match[1].lower() for name in names if (match := re.search(r"([0-9A-Fa-f]{8})$", name))]
    main = shell.find(_MAIN_KEYRING)
    for path, file in [*shell.files.files_in(_PARTS), *([(_MAIN_KEYRING, main)] if main else [])]:
        key = dearmor(to_bytes(file.content)) if is_known(file.content) else None
        if key and any(bytes.fromhex(id) in key or id.encode() in key.lower() for id in ids):
            rest = "" if "/apt-key-" in path else unknown("what `apt-key del` leaves of a keyring")
            shell.files = shell.files.with_file(path, File("file", rest))
    return 0


PROGRAMS: dict[str, Program] = {"gpg": _gpg, "gpg2": _gpg, "apt-key": _apt_key}
