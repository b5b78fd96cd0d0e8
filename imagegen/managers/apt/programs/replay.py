"""A package command from a base image's history. It did succeed, whatever the repositories say today."""

from collections.abc import Sequence
from dataclasses import replace

from imagegen.findings import Verdict
from imagegen.managers.apt.command.result import Change, CommandResult
from imagegen.managers.apt.files.installed import with_any_packages
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.programs import effects
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import apt_of, with_apt
from imagegen.shell.interface import Shell

_NEEDS = ("depends", "pre-depends")
_EXCLUDES = ("conflicts", "breaks")


def settle(shell: Shell, run: AptRun) -> None:
    resolved = run.outcome.verdict is Verdict.OK
    outcome = run.outcome if resolved else _as_named(run)
    effects.apply(shell, replace(run, outcome=outcome))
    exact = {word.partition("=")[0] for word in run.argv if "=" in word and "*" not in word}
    exact |= {change.key for change in outcome.installed if change.source is None and resolved}
    changes = {change.key: change for change in outcome.installed}
    pending = list(exact & changes.keys())
    while pending:
        for first, *others in changes[pending.pop()].package.relations("depends"):
            if first.operator == "=" and not others and first.name in changes and first.name not in exact:
                exact.add(first.name)
                pending.append(first.name)
    approximate = apt_of(shell.machine).approximate | (changes.keys() - exact)
    shell.machine = with_apt(shell.machine, approximate=approximate)
    if not resolved:
        shell.machine = with_any_packages(shell.machine, "what a layer that was not read installs")


def _as_named(run: AptRun) -> CommandResult:
    """Only what the command's words say, since the versions of that day are no longer to be had."""
    dpkg, changes = run.system.dpkg, []
    installed = dict(dpkg.installed)
    verb, operands = (run.command.verb, run.command.operands) if run.command else ("", ())
    for word in operands if verb == "install" else ():
        name, _, version = word.text.partition("=")
        package = run.local_debs.get(word.text) or run.system.candidate(name)
        if package is None and not version:
            continue
        fields = {
            "package": package.name if package else name,
            "version": version.rstrip("*") or (package.version if package else ""),
            "architecture": package.architecture if package else run.system.architecture,
            "provides": package.fields.get("provides", "") if package else "",
        }
        if version or fields["package"] not in installed:
            changes.append(
                Change(fields["package"], Package(fields), None, installed.get(name), bool(version))
            )
    guessed = [change.package for change in changes]
    displaced = {key for key, package in dpkg.installed.items() if _is_displaced(package, guessed)}
    # A package that needed the old version exactly was moved along with it, to a version that is not known.
    moved = {change.key for change in changes if change.previous} | displaced
    names = {package.name for package in guessed}
    for key, package in dpkg.installed.items():
        is_tied = _names_in(package, *_NEEDS) & moved or _names_in(package, *_EXCLUDES) & names
        if key not in moved and is_tied:
            untied = Package({**package.fields, **dict.fromkeys((*_NEEDS, *_EXCLUDES), "")})
            changes.append(Change(key, untied, None, package))
    installed.update((change.key, change.package) for change in changes)
    kept = {key: package for key, package in installed.items() if key not in displaced}
    removed = tuple(dpkg.installed[key] for key in sorted(displaced))
    return CommandResult(replace(dpkg, installed=kept), tuple(changes), removed)


def _names_in(package: Package, *fields: str) -> set[str]:
    return {relation.name for field in fields for clause in package.relations(field) for relation in clause}


def _is_displaced(package: Package, newcomers: Sequence[Package]) -> bool:
    """Whether it cannot stand beside one of them in any version, so that apt must have removed it."""
    refused = {each.name for clause in package.relations("conflicts") for each in clause if not each.operator}
    offered = (name for new in newcomers for name in (new.name, *_names_in(new, "provides")))
    return all(new.name != package.name for new in newcomers) and not refused.isdisjoint(offered)
