"""gpg, as far as it prepares keys for apt: --dearmor, --import and --export."""

import base64
import posixpath
import re
from collections.abc import Sequence

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.files import File
from imagegen.machine.paths import parent_of
from imagegen.machine.values import (
    Origin,
    derived_from,
    from_bytes,
    is_known,
    to_bytes,
    to_text,
    unknown,
)
from imagegen.managers.apt.archive.keys import STAND_IN_PREFIX, as_keybox, dearmor, is_keybox, keys_in_keybox
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import downloads
from imagegen.shell.programs.arguments import Arguments, require_known
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError

GPG_FAILS = 2
_OLD_FORMAT = "gnupg-ring:"
_OPTIONS = (
    "dearmor dearmour:dearmor import export armor:a output=:o yes batch no-tty quiet no-default-keyring "
    "no-options keyring= homedir= keyserver= keyserver-options= export-options= recv-keys "
    "receive-keys:recv-keys fetch-keys import-options="
)
_KEY_TOOLS = [Origin("program", name) for name in ("gpg", "gpg2", "apt-key")]
_STAND_IN = from_bytes(STAND_IN_PREFIX)


def binary_key(shell: Shell, content: str) -> str | None:
    """None, with the reason reported, where there is no key."""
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


def _gpg(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "o:qa", _OPTIONS)
    operands = arguments.operands
    if "dearmor" in arguments and len(operands) <= 1:
        source = next(iter(operands), "-")
        key = binary_key(shell, shell.read_file(source))
        return (
            GPG_FAILS
            if key is None
            else _put(shell, arguments, key, "-" if source == "-" else f"{source}.gpg")
        )
    if "export" in arguments:
        return _export(shell, arguments)
    if "import-options" in arguments:
        if not arguments.get("import-options").startswith("import-export") or len(operands) > 1:
            raise Unmodelled
        key = binary_key(shell, shell.read_file(next(iter(operands), "-")))
        return GPG_FAILS if key is None else _put(shell, arguments, key, "-")
    if "import" in arguments:
        return _import(shell, arguments, [shell.read_file(name) for name in operands or ["-"]])
    if "fetch-keys" in arguments:
        return _import(shell, arguments, [downloads.content_of(shell, url) or "" for url in operands])
    if "recv-keys" in arguments:
        return _import(shell, arguments, [unknown("a key from a key server")])
    raise Unmodelled


def _put(shell: Shell, arguments: Arguments, content: str, usual_target: str) -> int:
    target = arguments.get("o", usual_target)
    old = None if target == "-" else shell.find(target)
    if old and old.kind == "file" and "yes" not in arguments and not shell.machine.system.replaying:
        return shell.complain(f"{to_text(target)} exists, and gpg overwrites it only with --yes", GPG_FAILS)
    shell.write_to(shell.open_for_writing("/dev/stdout" if target == "-" else target), content)
    return 0


def _keyring(shell: Shell, arguments: Arguments) -> str:
    """The path of the keyring that gpg works on. It makes its usual home, and no other."""
    if len(arguments.all("keyring")) > 1:
        raise Unmodelled
    chosen = arguments.get("homedir") or shell.process.environment().get("GNUPGHOME")
    home = shell.path(chosen or f"{shell.process.home}/.gnupg")
    name = arguments.get("keyring").removeprefix(_OLD_FORMAT)
    path = shell.path(name) if "/" in name else posixpath.join(home, name)
    require_known(home, path)
    if not chosen:
        shell.files = shell.files.with_directory(home, shell.new_file(0o700)._replace(kind="directory"))
    exists = (found := shell.find(path)) is not None and found.kind == "file"
    return path if name and (exists or "no-default-keyring" in arguments) else f"{home}/pubring.kbx"


def _keys_in(file: File | None) -> str:
    if file is None or file.kind == "unknown":
        is_from_gpg = file is not None and any(doubt.origin in _KEY_TOOLS for doubt in file.doubts)
        return unknown("the keys that an earlier gpg command took") if is_from_gpg else ""
    if not is_known(file.content):
        return derived_from(file.content)
    data = to_bytes(file.content)
    return from_bytes(keys_in_keybox(data) if is_keybox(data) else data)


def _import(shell: Shell, arguments: Arguments, contents: Sequence[str]) -> int:
    path = _keyring(shell, arguments)
    old = shell.find(path)
    keys = [_keys_in(old), *(binary_key(shell, content) for content in contents)]
    if None in keys:
        return GPG_FAILS
    if shell.find(parent_of(path)) is None and shell.machine.system.whole:
        raise FileError(f"gpg has no folder {to_text(parent_of(path))} for its keyring")
    ring = "".join(filter(None, keys))
    is_there = old is not None and old.kind == "file"
    was_a_keybox = old is not None and old.content[8:12] == "KBXf"
    is_old_format = arguments.get("keyring").startswith(_OLD_FORMAT) or (is_there and not was_a_keybox)
    if not is_known(ring) or _STAND_IN in ring[1:]:
        ring = derived_from(ring)
    elif not is_old_format and not ring.startswith(_STAND_IN):
        ring = from_bytes(as_keybox(to_bytes(ring)))
    if not is_there:
        shell.require_parent(path)
    new = old if old and is_there else shell.new_file(0o600 if is_old_format else 0o666)
    shell.files = shell.files.with_file(path, new._replace(content=ring, written_at=shell.place, origin=None))
    return 0


def _export(shell: Shell, arguments: Arguments) -> int:
    ring = _keys_in(shell.find(_keyring(shell, arguments)))
    names = [name.replace(" ", "").lower().removeprefix("0x").rstrip("!") for name in arguments.operands]
    is_plain = is_known(ring) and ring and not ring.startswith(_STAND_IN)
    if is_plain and names and all(re.fullmatch("[0-9a-f]{8,64}", name) for name in names):
        from imagegen.managers.apt.archive.openpgp import keys_named

        ring = from_bytes(keys_named(to_bytes(ring), names))
    if not ring:
        return 0
    if is_plain and "a" in arguments:
        body = base64.encodebytes(to_bytes(ring)).decode()
        ring = f"-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n{body}-----END PGP PUBLIC KEY BLOCK-----\n"
    return _put(shell, arguments, ring, "-")


PROGRAMS: dict[str, Program] = {"gpg": _gpg, "gpg2": _gpg}
