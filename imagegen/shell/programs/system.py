"""The programs that say what system this is, and what is on its PATH."""

import re
from collections.abc import Sequence

from imagegen.machine.filesystem import FileSystem
from imagegen.machine.values import Status, is_known, to_text, unknown
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments, write_lines
from imagegen.shell.programs.search import locate
from imagegen.shell.signals import Unmodelled

_MACHINES = {
    "amd64": "x86_64",
    "arm64": "aarch64",
    "ppc64el": "ppc64le",
    "s390x": "s390x",
    "riscv64": "riscv64",
}


def os_release(files: FileSystem) -> dict[str, str]:
    found = files.find("/etc/os-release")
    return dict(re.findall(r"""(?m)^(\w+)=["']?(.*?)["']?$""", found.content)) if found else {}


def _which(shell: Shell, argv: Sequence[str]) -> Status:
    status: Status = 0
    for name in Arguments(argv, "a").operands:
        if (path := locate(shell, name)) is None:
            return shell.complain(f"there is no program `{to_text(name)}`")
        write_lines(shell, [path])
        if not is_known(path):
            shell.doubt, status = f"whether `{to_text(name)}` is installed", None
    return status


def _uname(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "smpior", "machine:m kernel-name:s processor:p kernel-release:r")
    machine = _MACHINES.get(shell.machine.system.architecture) or unknown("the output of `uname -m`")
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


def _lsb_release(shell: Shell, argv: Sequence[str]) -> int:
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


PROGRAMS: dict[str, Program] = {
    **dict.fromkeys(("uname", "arch"), _uname),
    "lsb_release": _lsb_release,
    "which": _which,
}
