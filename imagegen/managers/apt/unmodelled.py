"""What a program with no model may do to apt."""

import posixpath
import re
from collections.abc import Sequence
from functools import lru_cache

from imagegen import codes
from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.files import File
from imagegen.machine.paths import Under, is_under
from imagegen.machine.values import is_known, to_text, unknown, why_unknown
from imagegen.managers.apt.state import APT_LISTS, UNKNOWN_SOURCES
from imagegen.shell.interface import Shell
from imagegen.shell.programs import opaque, texts

_REMOVERS = frozenset({"find", "mv", "rm"})
_UNPACKERS = frozenset({"bsdtar", "cp", "dpkg-deb", "rsync", "tar", "unzip"})
_CALLS_APT = re.compile(
    r"(?:^|[\s;&|(\"'/@-])apt(?:-get)?[\s\"',]+(?:-[^\s\"',]+[\s\"',]+)*(?:install|remove|purge|\S*upgrade)\b"
)
_MENTIONS_APT = re.compile(r"(?<![\w.])(?:apt|apt_pkg|aptsources|dpkg)\b|sources\.list")
_LIFTS_HOLDS = re.compile(r"unhold|set-selections|change-held")
_ABOVE_SOURCES = re.compile(r"(-C|-d|--directory=)?/(etc/?)?")
_DRIVES_APT = re.compile(
    r"add-apt-repository|apt(-add-repository|-get|-fast|-mark|itude)?|dpkg|gdebi|mk-build-deps|nala"
)
_INSTALLER = re.compile(
    r"amdgpu-install|ubuntu-drivers|unminimize|rosdep|mlnxofedinstall|extrepo|ansible-playbook|pro|"
    r".*(install-deps|--with-deps).*"
)
_RUNS_NO_TEXT = re.compile(
    r"sed|patch|ed|sponge|truncate|cp|mv|rm|ln|chmod|chown|install|tee|git|tar|dos2unix"
)


def before_unmodelled(shell: Shell, argv: Sequence[str], reason: str | None) -> bool:
    name = posixpath.basename(argv[0])
    what, runs_text = f"`{to_text(name)}`", not _RUNS_NO_TEXT.fullmatch(name)
    given = texts.texts_given(shell, argv) if runs_text else []
    behind = [*given, *texts.texts_behind(shell, argv, given)]
    if name == "apt-mark" or _is_in_any(_LIFTS_HOLDS, behind):
        _doubt(shell, what, Topic.LIFTED_HOLDS)
    if _DRIVES_APT.fullmatch(name) or _is_in_any(_CALLS_APT, given):
        cause = f"it is given {reason}" if reason else "the check has no model of it in this form"
        opaque.cannot_follow(shell, codes.UNMODELLED_COMMAND, f"{what} may run apt, and {cause}")
        return True
    if not is_known(name) and {"install", "upgrade"} & set(argv) and {"-y", "--yes"} & set(argv):
        opaque.cannot_follow(shell, codes.UNKNOWN_WORD, f"the program that installs is {why_unknown(name)}")
        return True
    if any(map(_INSTALLER.fullmatch, [name, *(word for word in argv if "deps" in word)])):
        opaque.may_add_packages(shell, what)
        return True
    is_pointed = _spoil_files(shell, name, argv, what)
    unpacks_over = name in _UNPACKERS and any(map(_ABOVE_SOURCES.fullmatch, argv[1:]))
    mentions = not is_pointed and _is_in_any(_MENTIONS_APT, behind)
    if unpacks_over or mentions or texts.runs_unread_script(shell, argv):
        _doubt(shell, what, Topic.SOURCES)
    return False


@lru_cache(maxsize=512)
def _is_in(pattern: re.Pattern[str], text: str) -> bool:
    """A script can be long, and many builds run the same one."""
    return bool(pattern.search(text))


def _is_in_any(pattern: re.Pattern[str], texts: Sequence[str]) -> bool:
    return any(_is_in(pattern, text) for text in texts)


def _doubt(shell: Shell, what: str, topics: Topic) -> None:
    shell.machine = shell.machine.doubting(Doubt(opaque.placed(shell, what), topics=topics))


def _words_written_to(name: str, argv: Sequence[str]) -> Sequence[str]:
    """The arguments that may name a file that the program changes."""
    if name in ("gpg", "apt-key") and any(
        re.match("-*(export|list|show|finger|dry-run|import-show|verify)", word) for word in argv
    ):
        return argv[argv.index("-o") :] if "-o" in argv else ()
    return [word for word in argv[1:] if not word.startswith("-") or "=" in word]


def _spoil_files(shell: Shell, name: str, argv: Sequence[str], what: str) -> bool:
    """Any program may have rewritten the sources or keys that it is pointed at. True if there are some."""
    before = shell.files
    is_in_apts_folder = is_under(shell.process.directory, "/etc/apt")
    for word in (*_words_written_to(name, argv), *["."] * is_in_apts_folder):
        path = shell.path(word.rpartition("=")[2].removeprefix("gnupg-ring:"))
        if name in _REMOVERS and (is_under(path, APT_LISTS) or is_under(APT_LISTS, path)) and path != "/":
            shell.files = shell.files.without([APT_LISTS]).doubting(Doubt(what, Under((APT_LISTS,))))
        if is_under(path, "/etc/apt") or path.startswith("/usr/share/keyrings/"):
            if shell.files.is_directory(path) and re.search("keyrings|trusted", path):
                shell.files = shell.files.doubting(Doubt(what, Under((path,))))
                continue
            if shell.files.is_directory(path) or not is_known(path):
                path = UNKNOWN_SOURCES
            written = File("file", unknown(f"what {what} writes"), None, shell.place)
            shell.files = shell.files.with_file(path, written)
    return shell.files is not before
