"""apt-cache, which scripts ask for a version before they install it."""

from collections.abc import Sequence

from imagegen.machine.doubts import Topic
from imagegen.machine.values import from_text
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.programs.update import APT_FAILS
from imagegen.managers.apt.programs.view import AptView
from imagegen.net.failures import redact
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments, require_known, write_lines
from imagegen.shell.signals import Unmodelled


def _madison(system: AptSystem, name: str) -> list[str]:
    return [
        f"{name:>10} | {offer.package.version:>10} | {redact(source.uri)} Packages"
        for offer in system.versions(name)
        for source in offer.lists
    ]


def _policy(system: AptSystem, name: str) -> list[str]:
    installed, candidate = system.dpkg.installed.get(name), system.candidate(name)
    lines = [
        f"{name}:",
        f"  Installed: {installed.version if installed else '(none)'}",
        f"  Candidate: {candidate.version if candidate else '(none)'}",
        "  Version table:",
    ]
    for offer in system.versions(name):
        mark = "***" if installed and installed.version == offer.package.version else "   "
        lines.append(f" {mark} {offer.package.version} {offer.priority}")
        lines += [f"        {offer.priority} {redact(source.uri)} Packages" for source in offer.lists]
    return lines


def _show(system: AptSystem, name: str) -> list[str]:
    return [line for offer in system.versions(name) for line in (offer.package.to_text().split("\n"))]


def _apt_cache(shell: Shell, argv: Sequence[str]) -> int:
    verb, *names = Arguments(argv, "q", "quiet").operands or [""]
    require_known(*names)
    describe = {"madison": _madison, "policy": _policy, "show": _show}.get(verb)
    view = AptView(shell.machine)
    try:
        system = view.system
    except AptError as error:
        raise Unmodelled from error
    if (
        system.is_partial
        or view.has_unread_source
        or shell.machine.doubts.about(Topic.SOURCES)
        or view.stale_sources
    ):
        raise Unmodelled("what apt-cache lists, where not every source was read")
    # A name that is not a package's own may be a pattern, a version or a virtual package.
    plain = all(
        system.versions(name) or (name.replace("-", "").isalnum() and not system.knows(name))
        for name in names
    )
    if describe is None or not names or not plain:
        raise Unmodelled
    lines = [from_text(line) for name in names if system.versions(name) for line in describe(system, name)]
    if verb == "show" and not lines:
        return shell.complain(f"apt-cache has no package {names[0]}", APT_FAILS)
    return write_lines(shell, lines)


PROGRAMS: dict[str, Program] = {"apt-cache": _apt_cache}
