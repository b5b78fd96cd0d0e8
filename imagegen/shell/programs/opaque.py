"""What is assumed of a program that has no model."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.findings import Code, Finding, Kind
from imagegen.machine.filesystem import Blur, File, is_under
from imagegen.machine.machine import APT_LISTS, UNKNOWN_SOURCES, is_not_apt_state
from imagegen.machine.values import PRESUMED, Status, is_known, to_text, unknown, why_unknown

if TYPE_CHECKING:
    from imagegen.shell.run.interpreter import Shell

_MAKE_NO_FILES = re.compile(
    "apt-cache|apt-config|awk|basename|cat|chgrp|chown|cmp|cut|date|df|diff|dirname|dpkg-query|du|echo|"
    "egrep|expr|file|getconf|getent|grep|head|hostname|id|ldconfig|ldd|ls|lsb_release|md5sum|nproc|"
    r"nvidia-smi|printenv|printf|readlink|realpath|seq|sha\d+sum|sleep|sort|stat|sync|tail|tr|uname|uniq|wc"
)
_EDITORS = frozenset({"ed", "patch", "perl", "sed", "sponge", "truncate"})
_REMOVERS = frozenset({"find", "mv", "rm"})
_UNPACKERS = frozenset({"bsdtar", "cp", "rsync", "tar", "unzip"})
_CALLS_APT = re.compile(
    r"(?:^|[\s;&|(\"'/])apt(?:-get)?[\s\"',]+(?:-[^\s\"',]+[\s\"',]+)*(?:install|remove|purge|\S*upgrade)\b"
)
_ABOVE_SOURCES = re.compile(r"(-C|-d|--directory=)?/(etc/?)?")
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


def _may_add_sources(shell: "Shell", what: str) -> None:
    where = "in the base image's history" if shell.machine.replaying else f"at line {shell.place.line}"
    shell.machine = replace(shell.machine, opaque=f"{what}, {where}")


def may_add_packages(shell: "Shell", what: str) -> Status:
    _may_add_sources(shell, what)
    if shell.machine.replaying:
        shell.machine = replace(shell.machine, unseen_holds=what)
    shell.report(Finding(Kind.NOTE, codes.OPAQUE_STEP, f"whatever {what} does with apt is not checked"))
    return may_make_files(shell, what)


def cannot_follow(shell: "Shell", code: Code, message: str, fix: str | None = None) -> Status:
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
        return cannot_follow(shell, codes.UNMODELLED_COMMAND, f"{what} may run apt, and {cause}")
    if not is_known(name):
        if {"install", "upgrade"} & set(argv) and {"-y", "--yes"} & set(argv):
            return cannot_follow(
                shell, codes.UNKNOWN_WORD, f"the program that installs is {why_unknown(name)}"
            )
        return may_add_packages(shell, f"a program named by {why_unknown(name)}")
    _spoil_apt_files(shell, argv, what)
    if name in _UNPACKERS and any(map(_ABOVE_SOURCES.fullmatch, argv[1:])):
        _may_add_sources(shell, what)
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


def _words_written_to(argv: Sequence[str]) -> Sequence[str]:
    """The arguments that may name a file that the program changes."""
    if argv[0] == "find" and not {"-delete", "-exec", "-execdir"} & set(argv):
        return ()
    if argv[0] == "sed" and not any(re.match(r"-\w*i|--in-place", word) for word in argv):
        return ()
    if argv[0] in ("gpg", "apt-key") and any(re.match("-*(export|list|show|finger)", word) for word in argv):
        return argv[argv.index("-o") :] if "-o" in argv else ()
    return argv[1:]


def _is_in_lists(path: str) -> bool:
    return is_under(path, APT_LISTS)


def _spoil_apt_files(shell: "Shell", argv: Sequence[str], what: str) -> None:
    """An editor may have rewritten its files, and any program the sources or keys that it is pointed at."""
    for word in _words_written_to(argv):
        path = shell.path(word.rpartition("=")[2].removeprefix("gnupg-ring:"))
        if word.startswith("-") and "=" not in word:
            continue
        if argv[0] in _REMOVERS and (is_under(path, APT_LISTS) or is_under(APT_LISTS, path)) and path != "/":
            shell.files = shell.files.without([APT_LISTS]).with_frame(Blur(what, _is_in_lists))
        is_edited = argv[0] in _EDITORS and (file := shell.files.find(path)) and file.kind == "file"
        if is_edited or is_under(path, "/etc/apt") or path.startswith("/usr/share/keyrings/"):
            if shell.files.is_directory(path) or not is_known(path):
                path = UNKNOWN_SOURCES
            shell.files = shell.files.with_file(
                path, File("file", unknown(f"what {what} writes"), None, shell.place)
            )
