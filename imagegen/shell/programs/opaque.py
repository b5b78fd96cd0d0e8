"""What is assumed of a program that has no model."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from imagegen.findings import Finding, Kind
from imagegen.shell.filesystem import Blur, File, is_under
from imagegen.shell.machine import UNKNOWN_SOURCES, is_not_apt_state
from imagegen.shell.values import PRESUMED, Status, is_known, to_text, unknown, why_unknown

if TYPE_CHECKING:
    from imagegen.shell.interpreter import Shell

_MAKE_NO_FILES = re.compile(
    "apt-cache|apt-config|awk|basename|cat|chgrp|chown|cmp|cut|date|df|diff|dirname|dpkg-query|du|echo|"
    "egrep|expr|file|getconf|getent|grep|head|hostname|id|ldconfig|ldd|ls|lsb_release|md5sum|nproc|"
    r"nvidia-smi|printenv|printf|readlink|realpath|seq|sha\d+sum|sleep|sort|stat|sync|tail|tr|uname|uniq|wc"
)
_EDITORS = frozenset({"ed", "patch", "perl", "sed", "sponge", "truncate"})
_CALLS_APT = re.compile(
    r"(?:^|[\s;&|(\"'/])apt(?:-get)?[\s\"',]+(?:-[^\s\"',]+[\s\"',]+)*(?:install|remove|purge|\S*upgrade)\b"
)
_DRIVES_APT = frozenset(
    {
        "add-apt-repository",
        "apt-add-repository",
        "apt",
        "apt-get",
        "apt-fast",
        "apt-mark",
        "aptitude",
        "dpkg",
        "gdebi",
        "mk-build-deps",
        "nala",
    }
)
_INSTALLER = re.compile(
    r"amdgpu-install|ubuntu-drivers|unminimize|rosdep|mlnxofedinstall|extrepo|ansible-playbook|pro|"
    r".*(install-deps|--with-deps).*"
)


def may_make_files(shell: "Shell", what: str, reason: str | None = None) -> Status:
    shell.files = shell.files.with_frame(Blur(what, is_not_apt_state))
    return _succeeds(shell, what, reason)


def may_add_packages(shell: "Shell", what: str) -> Status:
    where = "in the base image's history" if shell.machine.replaying else f"at line {shell.place.line}"
    shell.machine = replace(shell.machine, opaque=f"{what}, {where}")
    shell.report(Finding(Kind.NOTE, "opaque-step", f"whatever {what} does with apt is not checked"))
    return may_make_files(shell, what)


def cannot_follow(shell: "Shell", code: str, message: str, fix: str | None = None) -> Status:
    """A package command whose result is not known, which makes the cell unknown."""
    shell.report(Finding(Kind.UNKNOWN, code, message, fix=fix))
    shell.machine = replace(shell.machine, unlisted=f"what line {shell.place.line} installs")
    return may_make_files(shell, "a package command")


def _succeeds(shell: "Shell", what: str, reason: str | None = None) -> Status:
    shell.doubt = reason or f"whether {what} succeeds"
    shell.write(unknown(reason or f"the output of {what}"))
    return PRESUMED


def run(shell: "Shell", argv: Sequence[str], reason: str | None = None) -> Status:
    """`reason` names an unknown input that kept a model from running."""
    name = posixpath.basename(argv[0])
    what = f"`{to_text(name)}`"
    if _MAKE_NO_FILES.fullmatch(name):
        return _succeeds(shell, what, reason)
    if name in _DRIVES_APT or any(map(_CALLS_APT.search, _texts_given(shell, argv))):
        cause = f"it is given {reason}" if reason else "the check has no model of it in this form"
        return cannot_follow(shell, "unmodelled-command", f"{what} may run apt, and {cause}")
    if not is_known(name):
        if {"install", "upgrade"} & set(argv) and {"-y", "--yes"} & set(argv):
            return cannot_follow(shell, "unknown-word", f"the program that installs is {why_unknown(name)}")
        return may_add_packages(shell, f"a program named by {why_unknown(name)}")
    _spoil_apt_files(shell, argv, what)
    if any(map(_INSTALLER.fullmatch, [name, *(word for word in argv if "deps" in word)])):
        return may_add_packages(shell, what)
    return may_make_files(shell, what, reason)


def _texts_given(shell: "Shell", argv: Sequence[str]) -> Iterator[str]:
    """Its arguments, its input, and the user's scripts that it names."""
    yield " ".join([*argv[1:], shell.peek()])
    for word in argv if argv[0] not in _EDITORS else ():
        if word.endswith((".sh", ".bash", ".py")) or word is argv[0]:
            file = shell.files.find(shell.path(word))
            yield file.content if file and (file.written_at or file.origin) else ""


def _spoil_apt_files(shell: "Shell", argv: Sequence[str], what: str) -> None:
    """An editor may have rewritten its files, and any program the sources or keys that it is pointed at."""
    only_finds = argv[0] == "find" and not {"-delete", "-exec", "-execdir"} & set(argv)
    if only_finds or (argv[0] == "sed" and not any(re.match(r"-\w*i|--in-place", word) for word in argv)):
        return
    is_key_export = argv[0] in ("gpg", "apt-key") and any(
        re.match("-*(export|list|show|finger)", w) for w in argv
    )
    for word in (
        argv[argv.index("-o") :] if is_key_export and "-o" in argv else () if is_key_export else argv[1:]
    ):
        path = shell.path(word.rpartition("=")[2].removeprefix("gnupg-ring:"))
        if word.startswith("-") and "=" not in word:
            continue
        is_edited = argv[0] in _EDITORS and (file := shell.files.find(path)) and file.kind == "file"
        if is_edited or is_under(path, "/etc/apt") or path.startswith("/usr/share/keyrings/"):
            if shell.files.is_directory(path) or not is_known(path):
                path = UNKNOWN_SOURCES
            shell.files = shell.files.with_file(
                path, File("file", unknown(f"what {what} writes"), None, shell.place)
            )
