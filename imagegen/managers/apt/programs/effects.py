"""What a package command that succeeded leaves behind."""

from imagegen import codes
from imagegen.findings import Finding, Kind, Verdict
from imagegen.machine.doubts import Doubt, Topic
from imagegen.managers.apt.files.installed import (
    PackageFiles,
    with_any_packages,
    with_packages,
    without_packages,
)
from imagegen.managers.apt.programs.debs import adds_sources
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import apt_of, with_apt, with_dpkg
from imagegen.shell.interface import Shell

PRESEEDED = "/var/cache/debconf/preseeded"
"""Marks, in the model alone, that `debconf-set-selections` has run."""

_PROMPTING = {
    "tzdata": ("/etc/timezone", "/etc/localtime"),
    "keyboard-configuration": ("/etc/default/keyboard",),
}
"""For each package that asks, the files that hold its answer."""


def apply(shell: Shell, run: AptRun) -> None:
    _warn_of_prompts(shell, run)
    outcome, before = run.outcome, apt_of(shell.machine)
    machine = with_apt(
        with_dpkg(shell.machine, outcome.dpkg),
        approximate=before.approximate and before.approximate - {change.key for change in outcome.installed},
        holders={name: place for name, place in before.holders.items() if name in outcome.dpkg.holds},
    )
    if outcome.removed:
        machine = without_packages(machine, outcome.removed)
    if outcome.installed:
        # A local .deb has been read, so its files are known.
        unread = [each.package for each in outcome.installed if each.source or machine.system.replaying]
        machine = with_packages(machine, PackageFiles(unread, outcome.installed)) if unread else machine
    if run.doubt or outcome.verdict is not Verdict.OK or run.system.is_partial:
        is_history = machine.system.replaying
        installer = "a layer that was not read" if is_history else f"line {run.place.line}"
        machine = with_any_packages(machine, f"what {installer} installs")
    fetched = [change.key for change in outcome.installed if change.source and not change.previous]
    if name := next(filter(adds_sources, fetched), None):
        machine = machine.doubting(Doubt(f"the package {name}", topics=Topic.SOURCES))
    shell.machine = machine


def _warn_of_prompts(shell: Shell, run: AptRun) -> None:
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
