"""apt-mark."""

import re
from collections.abc import Sequence

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.doubts import Topic
from imagegen.machine.paths import Under
from imagegen.machine.values import Status, to_text
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.programs.update import APT_FAILS
from imagegen.managers.apt.programs.view import AptView
from imagegen.managers.apt.state import apt_of, doubt_about_packages, with_apt, with_dpkg
from imagegen.shell.interface import Program, Shell
from imagegen.shell.patterns import glob_matches, posix
from imagegen.shell.programs import opaque
from imagegen.shell.programs.accounts import lacks_root
from imagegen.shell.programs.arguments import Arguments, require_known, write_lines
from imagegen.shell.signals import Unmodelled


def hold(shell: Shell, names: Sequence[str], held: bool) -> None:
    machine = shell.machine
    holders = {name: place for name, place in apt_of(machine).holders.items() if name not in names}
    if held and not machine.system.replaying:
        holders |= dict.fromkeys(names, shell.place)
    shell.machine = with_apt(
        with_dpkg(machine, apt_of(machine).dpkg.with_holds(names, held)), holders=holders
    )


def _matching(system: AptSystem, word: str) -> list[str]:
    name = re.split("[=/]", word)[0].removesuffix(f":{system.architecture}")
    if name in system.dpkg.installed or system.versions(name):
        return [name]
    if not re.search(r"[.?+*|\[^$]", name):
        return [package.name for package in system.providers(name)][:1]
    known = sorted(system.names() | system.dpkg.installed.keys())
    globbed = [each for each in known if glob_matches(name, each)]
    return globbed or [each for each in known if posix(name, extended=True).matches(each)]


def _apt_mark(shell: Shell, argv: Sequence[str]) -> Status:
    shell.route.commit()
    verb, *words = Arguments(argv, "qv", "quiet").operands or [""]
    require_known(verb, *words)
    machine, view = shell.machine, AptView(shell.machine)
    shown = {
        "showhold": apt_of(machine).dpkg.holds,
        "showholds": apt_of(machine).dpkg.holds,
        "showauto": apt_of(machine).dpkg.auto,
        "showmanual": apt_of(machine).dpkg.installed.keys() - apt_of(machine).dpkg.auto,
    }
    if verb in shown:
        if machine.doubts.about(Topic.ALL_PACKAGES) or (
            doubt_about_packages(machine) and not verb.startswith("showhold")
        ):
            return opaque.may_make_files(shell, f"`apt-mark {verb}`", paths=Under(()))
        return write_lines(shell, sorted(name for name in shown[verb] if name in words or not words))
    if verb not in ("hold", "unhold", "auto", "manual"):
        raise Unmodelled
    if lacks_root(shell, "apt-mark"):
        return APT_FAILS
    try:
        found = {word: _matching(view.system, word) for word in words}
    except AptError as error:
        raise Unmodelled from error
    missing = [word for word, names in found.items() if not names]
    names = [name for names in found.values() for name in names]
    if machine.system.replaying:
        names += missing
    if verb.endswith("hold"):
        hold(shell, names, held=verb == "hold")
    else:
        shell.machine = with_apt(machine, dpkg=apt_of(machine).dpkg.with_auto(names, verb == "auto"))
    if machine.system.replaying or (words and not missing):
        return 0
    message = f"apt-mark {verb} " + (
        f"knows no package {to_text(missing[0])}" if missing else "is given no package"
    )
    unread = "a source that was not read" if view.has_unread_source else None
    if missing and (doubt := doubt_about_packages(machine) or unread):
        shell.report(Finding(Kind.UNKNOWN, codes.OPAQUE_STEP, f"{message}\nbut it may come from {doubt}"))
        return 0
    shell.report(Finding(Kind.ERROR, codes.PACKAGE_NOT_FOUND, message))
    return APT_FAILS


PROGRAMS: dict[str, Program] = {"apt-mark": _apt_mark}
