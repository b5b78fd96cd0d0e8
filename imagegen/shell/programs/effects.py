"""Where a program with no model may write. One that is not named here may write anywhere."""

import posixpath
import re
from collections.abc import Sequence

from imagegen.machine.values import is_known
from imagegen.shell.state import Process

_WRITE_NOTHING = re.compile(
    "apt-cache|apt-config|arch|basename|cat|clear|cmp|column|comm|cut|date|df|diff|dirname|dpkg-architecture|"
    "dpkg-query|du|echo|[ef]?grep|envsubst|expr|file|fold|free|getconf|getent|groups|head|hostname|id|jq|kill|"
    "ldd|locale|ls|lsb_release|lscpu|lspci|md5sum|nl|nm|nproc|nvidia-smi|objdump|od|paste|pkg-config|"
    r"printenv|printf|ps|readelf|readlink|realpath|rev|rocminfo|seq|sha\d+sum|sleep|ssh-keyscan|stat|strings|"
    "sync|tac|tail|tput|tr|tree|tty|uname|uniq|wc|whereis|which|whoami|yes|[bxz]*z?cat|base(32|64)|b2sum|cksum"
)
_ASKS_ONLY = re.compile("--version|-version|--help|version|-V|-dumpversion|-dumpfullversion|-dumpmachine")
_ACCOUNTS = ("/etc", "/home", "/var/mail", "/var/log")
_FIXED_FOLDERS = {
    "ldconfig": ("/etc/ld.so.cache", "/var/cache/ldconfig"),
    "locale-gen": ("/usr/lib/locale", "/etc/locale.gen"),
    "localedef": ("/usr/lib/locale",),
    "update-locale": ("/etc/default/locale", "/etc/locale.conf"),
    "update-ca-certificates": ("/etc/ssl",),
    "dpkg-reconfigure": ("/etc", "/usr/lib/locale", "/var/cache"),
    "fc-cache": ("/var/cache/fontconfig",),
    "ccache": ("~/.ccache", "~/.cache", "~/.config"),
    "systemctl": ("/etc/systemd",),
    **dict.fromkeys(("passwd", "chpasswd", "chage"), ("/etc/shadow",)),
}
_ALSO_OPERANDS = {
    **dict.fromkeys(("useradd", "adduser", "usermod", "userdel", "deluser", "chsh", "gpasswd"), _ACCOUNTS),
    **dict.fromkeys(("groupadd", "addgroup", "groupmod", "groupdel", "delgroup"), ("/etc/group",)),
    **dict.fromkeys(("gpg", "gpg2", "gpgconf"), ("~/.gnupg",)),
    "ssh-keygen": ("~/.ssh", "/etc/ssh"),
    "update-alternatives": ("/etc/alternatives", "/usr/bin"),
}
_WRITE_OPERANDS = re.compile(
    "chgrp|chmod|chown|dd|dos2unix|mkdir|mkfifo|mknod|mv|openssl|patchelf|rm|rmdir|shred|sort|sponge|strip|"
    "tee|touch|truncate|unlink"
)
_WRITE_BESIDE_OPERANDS = re.compile("b?(un)?zip2|g(un)?zip|(un)?xz|(un)?zstd|pigz|zip")
_COMPILERS = re.compile(r"(.*-)?(gcc|g\+\+|cc|c\+\+|clang|clang\+\+|gfortran|nvcc|hipcc)(-[\d.]+)?")
_WRITE_LAST_OPERAND = ("cp", "install", "ln", "rsync")
_WRITE_HERE = (
    "ar",
    "autoconf",
    "automake",
    "autoreconf",
    "libtoolize",
    "patch",
    "tar",
    "unzip",
    "7z",
    "wget",
    "curl",
)
_UV_INSTALLER_EDITS = (".profile", ".bashrc", ".zshrc", ".config/fish", ".config/uv/uv-receipt.json")
_CONDA_INSTALLER = re.compile(r"(?i)(mini|ana)(conda|forge)|mambaforge")


def folders_written(argv: Sequence[str], process: Process) -> list[str] | None:
    """Paths as the program would spell them, with `~` for the user's home. None is anywhere."""
    name, words = posixpath.basename(argv[0]), argv[1:]
    operands = [word.rpartition("=")[2] for word in words if not word.startswith("-") or "=" in word]
    attached = [word[2:] for word in words if re.match("-[oOtCPBd][/.]", word)]
    # A name with any ending, such as `key.pub` for `key`, or `file.bak`.
    beside = [f"{word}*" for word in operands]
    only_asks = len(words) == 1 and _ASKS_ONLY.fullmatch(words[0]) and (words[0][0] == "-" or name != "make")
    if only_asks or _WRITE_NOTHING.fullmatch(name):
        return []
    if name == "ccache" and not all(word.startswith("-") for word in words[:1]):
        return None
    if name in ("awk", "gawk", "mawk"):
        return (
            None if re.search(r"system|\||>+\s*[^\s\d=]|inplace|^-f", "\n".join(words), re.MULTILINE) else []
        )
    if name == "find":
        return None if {"-exec", "-execdir"} & set(words) else operands * ("-delete" in words)
    if name in _FIXED_FOLDERS:
        return list(_FIXED_FOLDERS[name])
    if name in _ALSO_OPERANDS:
        is_for_keys = name.startswith(("gpg", "ssh"))
        return [
            *_ALSO_OPERANDS[name],
            *(beside if is_for_keys else (word for word in operands if "/" in word)),
        ]
    if name in _WRITE_LAST_OPERAND:
        is_last = not any(re.match(r"-\w*[td]|--(target|directory)", word) for word in words)
        return (operands[-1:] if is_last and len(operands) > 1 else [*operands, "."]) + attached
    if name == "sed":
        in_place = next((word for word in words if re.match(r"-\w*i|--in-place", word)), None)
        return (
            []
            if in_place is None
            else operands[1:]
            if in_place.endswith(("i", "E", "r", "e"))
            else beside[1:]
        )
    if _WRITE_OPERANDS.fullmatch(name):
        return [*operands, *attached]
    if _WRITE_BESIDE_OPERANDS.fullmatch(name):
        return beside
    if _COMPILERS.fullmatch(name):
        names_output = "-o" in words and not any(re.match("-M|-+(save|keep)", word) for word in words)
        return [words[words.index("-o") + 1 - len(words)]] if names_output else [".", *operands, *attached]
    if name in _WRITE_HERE or (name == "cmake" and not {"--build", "--install", "-P", "-E"} & set(words)):
        paths = (word for word in words if not word.startswith("-D") and "://" not in word)
        return [".", *attached, *(word.rpartition("=")[2] for word in paths if "/" in word or word == "..")]
    return _folders_of_git(words, process) if name in ("git", "git-lfs") else None


def _folders_of_git(words: Sequence[str], process: Process) -> list[str]:
    settings = ["~/.gitconfig", "~/.config/git", "/etc/gitconfig"]
    local = [word for word in words if not word.startswith("-") and not re.search("://|@.*:", word)]
    if "clone" in words and "-C" not in words:
        clones = [posixpath.basename(word.rstrip("/")).removesuffix(".git") for word in words if "/" in word]
        return [*(word for word in local if word != "clone"), *clones]
    folders = [words[index + 1] for index, word in enumerate(words[:-1]) if word == "-C"]
    is_elsewhere = {"init", "worktree", "archive", "clone"} & set(words)
    return settings + folders + ["."] * (process.directory != "/") + (local if is_elsewhere else [])


def folders_of_script(name: str, source: str, process: Process) -> list[str] | None:
    """The same for a shell script that cannot be read. `source` is its URL, if it was downloaded."""
    words, home = process.arguments, process.home
    if (
        _CONDA_INSTALLER.search(f"{posixpath.basename(name)} {source}")
        and name != ""
        and process.name == name
    ):
        prefix = words[words.index("-p") + 1 :][:1] if "-p" in words else ()
        is_plain = all(not word.startswith("-") or word in ("-b", "-p", "-u", "-f") for word in words)
        return [*prefix, home] if is_plain and is_known(*words) else None
    if re.search(r"astral\.sh/uv/([\d.]+/)?install\.sh", source):
        named = (process.value(name) for name in ("UV_INSTALL_DIR", "UV_UNMANAGED_INSTALL", "XDG_BIN_HOME"))
        folders = [*filter(None, named), f"{home}/.local/bin", f"{home}/.cargo/bin"]
        programs = (f"{folder}/{name}" for folder in folders for name in ("uv", "uvx", "env", "env.fish"))
        return [*programs, *(f"{home}/{name}" for name in _UV_INSTALLER_EDITS)]
    is_configure = posixpath.basename(name) in ("configure", "autogen.sh") and process.name == name
    return [".", posixpath.dirname(name) or "."] if is_configure else None
