"""`apt list`, which scripts ask whether a package is installed, and in which versions it exists."""

import re
from collections.abc import Iterator, Sequence

from imagegen.machine.values import from_text, unknown
from imagegen.managers.apt.cache.policy import Offer
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.programs.view import AptView
from imagegen.managers.apt.state import apt_of, doubt_about_packages
from imagegen.shell.interface import Shell
from imagegen.shell.patterns import glob_matches, has_wildcard
from imagegen.shell.programs.arguments import Arguments, require_known, write_lines
from imagegen.shell.signals import Unmodelled


def apt_list(shell: Shell, view: AptView, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "aiq", "installed:i all-versions:a quiet:q")
    system, patterns = view.system, arguments.operands[1:]
    require_known(*patterns)
    if not ("i" in arguments or patterns) or not all(re.fullmatch(r"[\w.+*-]+", each) for each in patterns):
        raise Unmodelled
    is_about_sources = "i" not in arguments or "a" in arguments
    if is_about_sources and (system.is_partial or view.has_unread_source or view.may_have_older_lists):
        raise Unmodelled("what apt lists, where not every source was read")
    pool = (
        system.dpkg.installed
        if "i" in arguments
        else system.names()
        if any(map(has_wildcard, patterns))
        else patterns
    )
    names = sorted({name for name in pool for each in patterns or ["*"] if glob_matches(each, name)})
    is_settled = patterns and system.dpkg.installed.keys() >= set(patterns)
    if (doubt := doubt_about_packages(shell.machine)) and not is_settled:
        raise Unmodelled(f"what apt lists, which depends on {doubt}")
    shell.budget.spend(len(names) // 8)
    lines = ["Listing..."] * (len(arguments.all("q")) < 2)
    for name in names:
        lines += _lines(system, name, arguments, name in apt_of(shell.machine).approximate)
    return write_lines(shell, lines)


def _lines(system: AptSystem, name: str, arguments: Arguments, is_approximate: bool) -> Iterator[str]:
    installed, candidate, offers = (
        system.dpkg.installed.get(name),
        system.candidate(name),
        system.versions(name),
    )
    chosen = installed if "i" in arguments else candidate or installed
    for offer in offers:
        package = offer.package
        if "a" in arguments or (chosen and package.version == chosen.version):
            is_installed = installed is not None and installed.version == package.version
            suites = [source.suite or "unknown" for source in offer.lists] + ["now"] * is_installed
            version = unknown(f"the exact version of {name}") if is_approximate else package.version
            start = from_text(f"{package.name}/{','.join(suites)}")
            yield f"{start} {version} {package.architecture}{_state(system, name, offer)}"
    if "a" in arguments and len(offers) > 1:
        yield ""


def _state(system: AptSystem, name: str, offer: Offer) -> str:
    installed, candidate = system.dpkg.installed.get(name), system.candidate(name)
    if installed is None:
        return ""
    is_outdated = candidate is not None and candidate.version != installed.version
    if offer.package.version != installed.version:
        is_candidate = candidate is not None and candidate.version == offer.package.version
        return f" [upgradable from: {installed.version}]" if is_candidate else ""
    if candidate and is_outdated:
        return f" [installed,upgradable to: {candidate.version}]"
    return f" [installed{',local' if not offer.lists else ',automatic' if name in system.dpkg.auto else ''}]"
