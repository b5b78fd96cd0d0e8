"""add-apt-repository: PPAs, source lines and components."""

import re
from collections.abc import Sequence

from imagegen.machine.files import File
from imagegen.machine.values import Status, from_bytes
from imagegen.managers.apt.archive.keys import STAND_IN_PREFIX
from imagegen.managers.apt.programs import apt_get
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments, require_known
from imagegen.shell.programs.system import os_release
from imagegen.shell.signals import Unmodelled

PPA_HOST = "ppa.launchpadcontent.net"
_COMPONENTS = {"main", "restricted", "universe", "multiverse"}
_PARTS = "/etc/apt/sources.list.d"


def _add_apt_repository(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "ynusPS", "yes:y no-update:n update:u enable-source ppa sourceslist")
    require_known(*arguments.operands)
    what, release = " ".join(arguments.operands), os_release(shell.files)
    if what in _COMPONENTS:
        listed = [shell.find("/etc/apt/sources.list"), *(file for _, file in shell.files.files_in(_PARTS))]
        if not any(
            file and re.search(rf"(?m)^(deb |Components:).*\b{what}\b", file.content) for file in listed
        ):
            raise Unmodelled
    elif what.startswith("deb "):
        _append(shell, f"archive_uri-{len(shell.files.listing(_PARTS))}", what)
    elif (ppa := re.fullmatch(r"ppa:([\w.+-]+)(?:/(?:ubuntu/)?([\w.+-]+))?", what)) and release.get(
        "ID"
    ) == "ubuntu":
        owner, name, codename = ppa[1], ppa[2] or "ppa", release.get("VERSION_CODENAME", "")
        # The tool fetches the PPA's own key from Launchpad, so the key is the right one.
        key = f"/etc/apt/keyrings/{owner}-{name}.gpg"
        shell.files = shell.files.with_file(key, File("file", from_bytes(STAND_IN_PREFIX) + PPA_HOST))
        line = f"deb [signed-by={key}] https://{PPA_HOST}/{owner}/{name}/ubuntu {codename} main"
        _append(shell, f"{owner}-ubuntu-{name}-{codename}", line)
    else:
        raise Unmodelled
    if "n" in arguments or release.get("ID") != "ubuntu":
        return 0
    return apt_get.PROGRAMS["apt-get"](shell, ["apt-get", "update"])


def _append(shell: Shell, name: str, line: str) -> None:
    shell.files = shell.files.with_file(f"{_PARTS}/{name}.list", File("file", line + "\n", None, shell.place))


PROGRAMS: dict[str, Program] = dict.fromkeys(
    ("add-apt-repository", "apt-add-repository"), _add_apt_repository
)
