"""The programs that say what system this is, and what is on its PATH."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.image.base import DEFAULT_PATH
from imagegen.machine.filesystem import FileSystem, normalised
from imagegen.machine.values import Status, is_known, to_text, unknown
from imagegen.managers.apt.formats.version import compare_versions
from imagegen.shell.programs.arguments import Arguments, Program, write_lines
from imagegen.shell.signals import Unmodelled

if TYPE_CHECKING:
    from imagegen.shell.run.interpreter import Shell

SYSTEM_FOLDERS = ("/usr/sbin", "/usr/bin", "/sbin", "/bin")
_MACHINES = {
    "amd64": "x86_64",
    "arm64": "aarch64",
    "ppc64el": "ppc64le",
    "s390x": "s390x",
    "riscv64": "riscv64",
}
PACKAGES_OF_TOOL = {
    "add-apt-repository": ("software-properties-common",),
    "apt-add-repository": ("software-properties-common",),
    "curl": ("curl",),
    "gpg": ("gpg", "gnupg", "gnupg2", "gnupg1"),
    "lsb_release": ("lsb-release", "lsb-release-minimal"),
    "sudo": ("sudo", "sudo-ldap", "sudo-rs"),
    "wget": ("wget",),
}
_ALWAYS_THERE = {"apt", "apt-get", "apt-mark", "apt-cache", "dpkg", "dpkg-query", "sh", "bash"}
OTHER_PACKAGE_MANAGERS = {"apk", "dnf", "microdnf", "yum", "zypper", "tdnf", "pacman"}


def os_release(files: FileSystem) -> dict[str, str]:
    found = files.find("/etc/os-release")
    return dict(re.findall(r"""(?m)^(\w+)=["']?(.*?)["']?$""", found.content)) if found else {}


def has_apt(shell: "Shell") -> bool:
    return bool(shell.machine.dpkg.installed) or not shell.machine.whole


def path_folders(shell: "Shell") -> list[str]:
    return (shell.process.value("PATH") or DEFAULT_PATH).split(":")


def locate(shell: "Shell", name: str) -> str | None:
    """A program's path, which may be an unknown value, or None when there is certainly none."""
    machine, doubt = shell.machine, None
    packages = PACKAGES_OF_TOOL.get(name, ())
    for folder in [""] if "/" in name else path_folders(shell):
        path = normalised(shell.path(folder), name)
        found = shell.files.find(path)
        if found and found.kind == "file":
            return path
        # Which packages bring these tools is known, so an unrelated install casts no doubt.
        if found and found.kind == "unknown" and not (packages and folder in SYSTEM_FOLDERS):
            doubt = doubt or found.content
    if any(package in machine.dpkg.installed for package in packages) or (
        name in _ALWAYS_THERE and has_apt(shell)
    ):
        return f"/usr/bin/{name}"
    if name in OTHER_PACKAGE_MANAGERS and machine.dpkg.installed and name not in machine.dpkg.installed:
        return None
    if name == "apt-key":
        return (
            None if compare_versions(machine.dpkg.apt_version or "0", "2.9.17") >= 0 else f"/usr/bin/{name}"
        )
    if doubt or (packages and machine.doubt_about_packages):
        return unknown(f"whether `{to_text(name)}` is installed")
    return None


def report_missing(shell: "Shell", name: str, package: str | None) -> int:
    advice = f": install {package} before this line" if package else ""
    shell.report(
        Finding(Kind.ERROR, codes.COMMAND_NOT_FOUND, f"`{to_text(name)}` is not in the image{advice}")
    )
    return 127


def lacks_root(shell: "Shell", name: str) -> bool:
    if not shell.process.root:
        shell.report(
            Finding(Kind.ERROR, codes.NOT_ROOT, f"{name} needs root here, and USER names someone else")
        )
    return not shell.process.root


def _which(shell: "Shell", argv: Sequence[str]) -> Status:
    status: Status = 0
    for name in Arguments(argv, "a").operands:
        if (path := locate(shell, name)) is None:
            return shell.complain(f"there is no program `{to_text(name)}`")
        write_lines(shell, [path])
        if not is_known(path):
            shell.doubt, status = f"whether `{to_text(name)}` is installed", None
    return status


def _uname(shell: "Shell", argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "smpior", "machine:m kernel-name:s processor:p kernel-release:r")
    machine = _MACHINES.get(shell.machine.architecture) or unknown("the output of `uname -m`")
    kernel = unknown("`uname -r`, the kernel of whichever machine runs the build")
    if argv[0].endswith("arch"):
        return write_lines(shell, [machine])
    processor = {"ubuntu": machine, "debian": "unknown"}.get(os_release(shell.files).get("ID", ""))
    answers = {"s": "Linux", "r": kernel, "m": machine, "p": processor, "i": processor, "o": "GNU/Linux"}
    chosen = [
        answer or unknown("the output of `uname`")
        for letter, answer in answers.items()
        if letter in arguments
    ]
    return write_lines(shell, [" ".join(chosen) or "Linux"])


def _lsb_release(shell: "Shell", argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "sicrd", "short:s id:i codename:c release:r description:d")
    release = os_release(shell.files)
    rows = {
        "i": ("Distributor ID", release.get("ID", "").title()),
        "d": ("Description", release.get("PRETTY_NAME", "")),
        "r": ("Release", release.get("VERSION_ID", "")),
        "c": ("Codename", release.get("VERSION_CODENAME", "")),
    }
    chosen = [row for letter, row in rows.items() if letter in arguments]
    if not chosen or not all(value for _, value in chosen):
        raise Unmodelled
    return write_lines(
        shell, [value if "s" in arguments else f"{label}:\t{value}" for label, value in chosen]
    )


def _identity(shell: "Shell", argv: Sequence[str]) -> int:
    answer = {"id -u": "0", "id -g": "0", "id -un": "root", "whoami": "root"}.get(" ".join(argv))
    if answer is None or not shell.process.root:
        raise Unmodelled
    return write_lines(shell, [answer])


PROGRAMS: dict[str, Program] = {
    **dict.fromkeys(("uname", "arch"), _uname),
    **dict.fromkeys(("id", "whoami"), _identity),
    "lsb_release": _lsb_release,
    "which": _which,
}
