"""What a package command that succeeded leaves behind."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.findings import Finding, Kind, Verdict
from imagegen.machine.filesystem import Blur, is_under
from imagegen.machine.machine import AptRun, is_apt_state
from imagegen.shell.programs.system import PACKAGES_OF_TOOL

if TYPE_CHECKING:
    from imagegen.shell.run.interpreter import Shell

PRESEEDED = "/var/cache/debconf/preseeded"
"""Marks, in the model alone, that `debconf-set-selections` has run."""

_VENDORS_FOLDERS = ("/opt", "/usr/local", "/usr/local/bin", "/srv")
_PACKAGES_FOLDERS = ("/usr", "/etc", "/var", "/bin", "/sbin", "/lib", "/lib64", "/boot", "/run")
_PROMPTING = {
    "tzdata": ("/etc/timezone", "/etc/localtime"),
    "keyboard-configuration": ("/etc/default/keyboard",),
}
"""For each package that asks, the files that hold its answer."""
_ADDS_SOURCES = re.compile(r"^cuda-keyring$|-repo(-|$)|-apt-source$|^packages-microsoft|-apt-config$")


@dataclass(frozen=True)
class _FilesOfPackages:
    """The paths that packages may hold. Only a vendor's go to /opt or /usr/local, under the vendor's name."""

    names_and_addresses: str

    def __call__(self, path: str) -> bool:
        for folder in reversed(_VENDORS_FOLDERS):
            if path.startswith(folder + "/"):
                name = path[len(folder) + 1 :].partition("/")[0]
                is_common = folder == "/usr/local" and name in ("etc", "include", "lib", "share")
                return is_common or re.sub(r"[-.\d]+$", "", name).lower() in self.names_and_addresses
        return not is_apt_state(path) and any(is_under(path, folder) for folder in _PACKAGES_FOLDERS)


def apply(shell: "Shell", run: AptRun) -> None:
    _warn_of_prompts(shell, run)
    machine, outcome = shell.machine, run.outcome
    names = {change.key for change in outcome.installed}
    if run.doubt or outcome.verdict is not Verdict.OK or run.system.is_partial:
        machine = replace(machine, unlisted=machine.unlisted or f"what line {run.place.line} installs")
    fetched = (change.key for change in outcome.installed if change.source and not change.previous)
    if adds_sources := next(filter(_ADDS_SOURCES.search, fetched), None):
        machine = replace(machine, opaque=machine.opaque or f"the package {adds_sources}")
    if names:
        addresses = {change.source.uri for change in outcome.installed if change.source}
        vendors = " ".join((names - PACKAGES_OF_TOOL.keys()) | addresses)
        files = machine.files.with_frame(Blur("a package", _FilesOfPackages(vendors)))
        machine = replace(machine, files=files)
    shell.machine = replace(
        machine.with_dpkg(outcome.dpkg),
        approximate=machine.approximate - names,
        holders={name: place for name, place in machine.holders.items() if name in outcome.dpkg.holds},
    )


def _warn_of_prompts(shell: "Shell", run: AptRun) -> None:
    if shell.process.environment().get("DEBIAN_FRONTEND", "").lower() == "noninteractive":
        return
    for change in run.outcome.installed:
        if change.key in _PROMPTING and not change.previous:
            answers = [*_PROMPTING[change.key], PRESEEDED]
            if not any((file := shell.find(path, False)) and file.kind != "unknown" for path in answers):
                message = f"this installs {change.key}, which can stop to ask a question and hang the build"
                shell.report(
                    Finding(Kind.WARNING, codes.MAY_PROMPT, message, fix="set DEBIAN_FRONTEND=noninteractive")
                )
