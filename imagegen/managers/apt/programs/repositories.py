"""add-apt-repository: PPAs, source lines, bare URLs and components.

Debian 12's (software-properties 0.99.30) was matched by experiment. Ubuntu's is reconstructed.
"""

import re
from collections.abc import Callable, Sequence

from imagegen import codes
from imagegen.findings import Finding, Kind, Repair
from imagegen.machine.files import File
from imagegen.machine.values import Status, from_bytes, to_text
from imagegen.managers.apt.archive.keys import PPA_HOST, STAND_IN_PREFIX
from imagegen.managers.apt.formats.paths import LIST_PARTS, MAIN_LIST
from imagegen.managers.apt.programs import apt_get
from imagegen.managers.apt.state import doubt_about_packages
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.accounts import lacks_root
from imagegen.shell.programs.arguments import Arguments, require_known
from imagegen.shell.programs.system import os_release
from imagegen.shell.signals import Unmodelled

_COMPONENTS = {
    "ubuntu": {"main", "restricted", "universe", "multiverse"},
    "debian": {"main", "contrib", "non-free", "non-free-firmware"},
}
_PPA = re.compile(r"(?:ppa:)?([\w.+-]+)(?:/(?:ubuntu/)?([\w.+-]+))?")
_OPTIONS = (
    "yes:y no-update:n update:u enable-source:s remove:r component=:c ppa:P sourceslist:S uri:U "
    "massive-debug-output debug"
)


def _add_apt_repository(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "ynusrmdPSUc:", _OPTIONS)
    require_known(*argv)
    if lacks_root(shell, "add-apt-repository"):
        return 1
    release = os_release(shell.files)
    if release.get("ID") not in _COMPONENTS:
        raise Unmodelled
    if (status := _change(shell, arguments, release)) and not shell.machine.system.replaying:
        return status
    is_old = release["ID"] == "debian" and release.get("VERSION_ID") in ("9", "10", "11")
    if "u" in arguments or not ("n" in arguments or is_old):
        was_handled, shell.process.failure_handled = shell.process.failure_handled, True
        apt_get.PROGRAMS["apt-get"](shell, ["apt-get", "update"])  # It ignores the status.
        shell.process.failure_handled = was_handled
    return 0


def _change(shell: Shell, arguments: Arguments, release: dict[str, str]) -> int:
    words, codename = " ".join(arguments.operands).split(), release.get("VERSION_CODENAME", "")
    components = " ".join(arguments.all("c")).replace(",", " ").split()
    if set(words) <= _COMPONENTS[release["ID"]]:
        _set_components(shell, [*components, *words], "r" in arguments, release["ID"] == "ubuntu")
        if "s" in arguments and "r" not in arguments:
            _edit(shell, MAIN_LIST, lambda text: re.sub(r"(?m)^#\s*(?=deb-src )", "", text))
            _edit(
                shell,
                f"{LIST_PARTS}/ubuntu.sources",
                lambda text: text.replace("Types: deb\n", "Types: deb deb-src\n"),
            )
        return 0
    if words[0].startswith("ppa:") or "P" in arguments:
        if release["ID"] != "ubuntu" or not (ppa := _PPA.fullmatch(words[0])):
            raise Unmodelled
        return _add_ppa(shell, arguments, ppa[1], ppa[2] or "ppa", release)
    if "://" in words[0]:
        words = ["deb", words[0], codename, *(words[1:] or components or ["main"])]
    if words[0] not in ("deb", "deb-src") or not (
        uri := next((word for word in words if "://" in word), None)
    ):
        if ":" in words[0] or words[0].startswith("deb"):
            raise Unmodelled
        return shell.complain(f"{to_text(words[0])} is no PPA, source line or component of this distribution")
    path = f"{LIST_PARTS}/archive_uri-{re.sub(r'[^A-Za-z0-9_-]+', '_', uri).lower()}-{codename}.list"
    if release.get("VERSION_ID") == "12" and not shell.find(path) and not _has_one_line_sources(shell):
        message = "with only .sources files, Debian 12's add-apt-repository writes an empty list"
        shell.report(Finding(Kind.WARNING, codes.SOURCE_NOT_ADDED, message, fix="write the list with echo"))
        _write(shell, path, "")
    else:
        _set_line(shell, arguments, path, " ".join(words))
    return 0


def _has_one_line_sources(shell: Shell) -> bool:
    parts = (file for path, file in shell.files.files_in(LIST_PARTS) if path.endswith(".list"))
    return any(file and file.content.strip() for file in (shell.find(MAIN_LIST), *parts))


def _add_ppa(shell: Shell, arguments: Arguments, owner: str, name: str, release: dict[str, str]) -> int:
    machine, codename = shell.machine, release.get("VERSION_CODENAME", "")
    lacks_agent = not machine.has_package("gpg-agent") and not doubt_about_packages(machine)
    is_provable = machine.system.whole and not machine.system.replaying and "r" not in arguments
    if release.get("VERSION_ID") == "22.04" and lacks_agent and is_provable:
        message = (
            "add-apt-repository needs gpg-agent for a PPA's key, and --no-install-recommends leaves it out"
        )
        fix, repairs = "install gpg-agent before this line", (Repair(packages=("gpg-agent",)),)
        shell.report(Finding(Kind.ERROR, codes.COMMAND_NOT_FOUND, message, fix=fix, repairs=repairs))
        return 1
    # The tool fetches the PPA's own key from Launchpad, so the key is the right one.
    key = f"/etc/apt/keyrings/{owner}-{name}.gpg"
    shell.files = shell.files.with_file(key, File("file", from_bytes(STAND_IN_PREFIX) + PPA_HOST))
    line = f"deb [signed-by={key}] https://{PPA_HOST}/{owner}/{name}/ubuntu {codename} main"
    _set_line(shell, arguments, f"{LIST_PARTS}/{owner}-ubuntu-{name}-{codename}.list", line)
    return 0


def _set_line(shell: Shell, arguments: Arguments, path: str, line: str) -> None:
    lines = [line, *[re.sub("^deb ", "deb-src ", line)] * ("s" in arguments)]
    if "r" in arguments:
        for each in (MAIN_LIST, *(each for each, _ in shell.files.files_in(LIST_PARTS))):
            _edit(shell, each, lambda text: re.sub(rf"(?m)^{re.escape(line)}[ \t]*$\n?", "", text))
    else:
        old = (shell.find(path) or File("file")).content
        _write(shell, path, old + "".join(f"{each}\n" for each in lines if each not in old.split("\n")))


def _set_components(shell: Shell, names: Sequence[str], removes: bool, reads_deb822: bool) -> None:
    def changed(match: re.Match[str]) -> str:
        listed = match[2].split()
        kept = [name for name in listed if name not in names] if removes else dict.fromkeys([*listed, *names])
        return f"{match[1]} {' '.join(kept)}" if kept else ""

    one_line = re.compile(
        r"(?m)^(deb(?:-src)?(?:[ \t]+\[.*?\])?[ \t]+[^\s\[]\S*[ \t]+\S*[^\s/])[ \t]+([^#\n]*)"
    )
    _edit(shell, MAIN_LIST, lambda text: one_line.sub(changed, text))
    if reads_deb822:
        _edit(
            shell,
            f"{LIST_PARTS}/ubuntu.sources",
            lambda text: re.sub(r"(?m)^(Components:)(.*)", changed, text),
        )


def _edit(shell: Shell, path: str, change: Callable[[str], str]) -> None:
    if (file := shell.find(path)) and file.kind == "file" and (text := change(file.content)) != file.content:
        _write(shell, path, text)


def _write(shell: Shell, path: str, text: str) -> None:
    shell.files = shell.files.with_file(path, shell.new_file()._replace(content=text))


PROGRAMS: dict[str, Program] = dict.fromkeys(
    ("add-apt-repository", "apt-add-repository"), _add_apt_repository
)
