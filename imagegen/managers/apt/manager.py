"""apt and dpkg as a package manager of the machine."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from importlib import import_module

from imagegen.findings import Finding
from imagegen.machine.doubts import Doubt
from imagegen.machine.machine import Machine
from imagegen.machine.trace import Event, Record
from imagegen.machine.values import is_known
from imagegen.managers.apt import base
from imagegen.managers.apt.diagnose.findings import findings_of
from imagegen.managers.apt.files import common, providers
from imagegen.managers.apt.files.installed import PackageFiles
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import AptState, apt_of, with_apt
from imagegen.managers.apt.unmodelled import before_unmodelled
from imagegen.shell.interface import PackageManager, Program, Shell, Step
from imagegen.shell.programs.search import path_folders, report_missing

_MODULES = {
    **dict.fromkeys(("apt-get", "apt"), "apt_get"),
    **dict.fromkeys(("dpkg", "dpkg-query", "debconf-set-selections"), "dpkg"),
    **dict.fromkeys(("gpg", "gpg2"), "gpg"),
    "apt-key": "keys",
    "apt-helper": "fetching",
    "dpkg-deb": "archives",
    **dict.fromkeys(("add-apt-repository", "apt-add-repository"), "repositories"),
    "apt-cache": "apt_cache",
    "apt-mark": "marks",
    **dict.fromkeys(("update-alternatives", "dpkg-reconfigure"), "alternatives"),
}
"""For each program, the module with its model, which is imported only when it runs."""


@lru_cache
def _model(name: str) -> Program:
    programs: dict[str, Program] = import_module(f"imagegen.managers.apt.programs.{_MODULES[name]}").PROGRAMS
    return programs[name]


def _off_the_path(shell: Shell, argv: Sequence[str]) -> int | None:
    """When PATH was replaced where it was meant to be extended, no other folder is expected to have apt."""
    return (
        _model(argv[0].rpartition("/")[2])(shell, argv) if "/" in argv[0] else report_missing(shell, argv[0])
    )


class Apt(PackageManager):
    def program(self, shell: Shell, name: str, path: str) -> Program | None:
        if name not in _MODULES:
            return None
        if name.startswith(("apt", "dpkg")) and not is_known(path) and not shell.machine.system.replaying:
            folders = path_folders(shell)
            if is_known(*folders) and not any(shell.path(each) in ("/usr/bin", "/bin") for each in folders):
                return _off_the_path
        return _model(name)

    def prepared(self, machine: Machine) -> Machine:
        return machine.with_state(AptState())

    def after_layer(self, machine: Machine, paths: Collection[str]) -> Machine:
        return base.after_layer(machine, paths)

    def after_base(self, machine: Machine) -> Machine:
        return base.after_base(machine)

    def after_root_copy(self, machine: Machine, source: Machine) -> Machine:
        if not apt_of(source).dpkg.installed:
            return machine
        return with_apt(machine.with_state(apt_of(source)), base_dpkg=apt_of(machine).base_dpkg)

    def before_unmodelled(self, shell: Shell, argv: Sequence[str], reason: str | None) -> bool:
        return before_unmodelled(shell, argv, reason)

    def rules_out(self, shell: Shell, path: str, doubt: Doubt) -> bool:
        files, program = doubt.paths, path.rpartition("/")[2]
        # Outside a vendor's folder, a common program is in doubt only where a package is known to offer it.
        is_offered = program in common.COMMON_PROGRAMS and not path.startswith("/opt/")
        return (
            isinstance(files, PackageFiles)
            and not is_offered
            and providers.lacks_program(shell, files, program)
        )

    def package_with(self, shell: Shell, program: str) -> str | None:
        if program in common.COMMON_PROGRAMS:
            return common.package_with(program) if shell.machine.is_debian else None
        return next(providers.packages_with(shell, program), None)

    def findings(self, record: Record, step: Step) -> Iterable[Finding]:
        return findings_of(record, step) if isinstance(record, AptRun) else ()

    def is_made_good(self, failure: Event, later: Sequence[Event]) -> bool:
        run = failure.what if isinstance(failure.what, AptRun) else None
        installs = any(
            isinstance(event.what, AptRun) and not event.is_failure and event.what.outcome.installed
            for event in later
        )
        is_dpkg, is_probe = run and run.command is None, run and run.command and run.command.simulates
        return bool((installs or is_probe) and (failure.handled or is_dpkg))
