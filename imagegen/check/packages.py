"""The packages that a build's final image gains and loses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from imagegen.check.model import CellResult
from imagegen.check.stage import StageState
from imagegen.machine.trace import Record
from imagegen.managers.apt.command.result import Change
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import apt_of
from imagegen.managers.python.manager import new_packages

_Installed = Mapping[str, Package]


def with_packages(result: CellResult, image: StageState) -> CellResult:
    """Where unknown conditions leave several worlds, only what they all install is told."""
    machines = [world.machine for world in image.worlds]
    before = apt_of(image.base).dpkg.installed if image.base else {}
    states = [apt_of(machine).dpkg.installed for machine in machines]
    return replace(
        result,
        find_changes=partial(_changes, image.worlds[0].records, before, states),
        removed=frozenset(before.keys() - states[0].keys()),
        dpkg=apt_of(machines[0]).dpkg,
        python=new_packages(machines, image.base),
    )


def _changes(
    records: Sequence[Record], before: _Installed, states: Sequence[_Installed]
) -> dict[str, Change]:
    def is_in(state: _Installed, change: Change) -> bool:
        return change.key in state and state[change.key].version == change.package.version

    changes = [change for run in records if isinstance(run, AptRun) for change in run.outcome.installed]
    changes = [change for change in changes if change.package.version and not is_in(before, change)]
    for state in states:
        changes = [change for change in changes if is_in(state, change)]
    return {change.key: change for change in changes}
