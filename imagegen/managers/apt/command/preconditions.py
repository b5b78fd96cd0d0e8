"""What stops a command before any resolver runs."""

from imagegen import codes
from imagegen.findings import Kind
from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.command.options import CHANGING_VERBS, FIRST_VERSIONS
from imagegen.managers.apt.command.result import Problem
from imagegen.managers.apt.diagnose.missing import listed
from imagegen.managers.apt.formats.preferences import release_matches
from imagegen.managers.apt.solver.baseline import start_of
from imagegen.managers.apt.solver.requested import plan_of_wishes

_OPAQUE_SETTINGS = ("config-file", "APT::Sources::With", "APT::Snapshot", "APT::Get::Fix-Policy-Broken")


def not_modelled(cause: str) -> Problem:
    return Problem(Kind.UNKNOWN, codes.APT_NOT_MODELLED, (cause, "  only running apt can settle this"), 0)


def unusable_command(system: AptSystem, command: Command) -> Problem | None:
    if command.verb not in CHANGING_VERBS or command.verb == "dselect-upgrade":
        return not_modelled(f"`{command.program} {command.verb}` is not modelled")
    for word, setting in command.options:
        if setting in FIRST_VERSIONS and not system.has_apt(FIRST_VERSIONS[setting]):
            line = f"{word.text} needs apt {FIRST_VERSIONS[setting]}, and this image has an older one"
            return Problem(Kind.ERROR, codes.APT_USAGE, (line,), word.position)
        if setting in _OPAQUE_SETTINGS:
            return not_modelled(f"the option {word.text} is not modelled")
    solver = system.config.get("APT::Solver", "internal")
    if solver != "internal" and not (solver == "3.0" and system.has_apt(generations.HAS_NEW_SOLVER)):
        return not_modelled(f"the external solver {solver} is not modelled")
    if command.autoremoves and not system.config.flag("APT::Get::Remove", True):
        return Problem(Kind.ERROR, codes.REMOVAL_REFUSED, ("--no-remove forbids an autoremove",), 0)
    return _missing_release(system, command)


def _missing_release(system: AptSystem, command: Command) -> Problem | None:
    release = system.config.get("APT::Default-Release")
    if (
        release in ("", "now")
        or release[1:2] == "="
        or any(release_matches(release, s) for s in system.lists)
    ):
        return None
    positions = (word.position for word, setting in command.options if setting == "APT::Default-Release")
    kind = Kind.UNKNOWN if system.is_partial else Kind.ERROR
    return Problem(
        kind, codes.RELEASE_NOT_FOUND, (f"no source has the release {release}",), next(positions, 0)
    )


def left_broken(system: AptSystem, request: Request) -> Problem | None:
    """On a broken system apt resolves nothing: `-f` must come alone, or the named packages mend it all."""
    names = [node.key for node in start_of(system.policy, system.dpkg).broken]
    if not names:
        return None
    if request.targets:
        if not plan_of_wishes(system, request).broken():
            return None
    elif system.config.flag("APT::Get::Fix-Broken"):
        return None
    lines = (
        f"{listed(names)} was left with unmet dependencies",
        "  and apt does nothing else until `apt-get -f install`, with no packages, mends that",
    )
    return Problem(Kind.ERROR, codes.BROKEN_PACKAGES, lines, 0, tuple(names))
