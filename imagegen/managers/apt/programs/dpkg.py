"""dpkg and dpkg-query."""

import re
from collections.abc import Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.comparisons import BY_NAME
from imagegen.findings import Finding, Kind
from imagegen.machine.files import File
from imagegen.machine.paths import Under
from imagegen.machine.values import Status, from_text, is_known, to_text, unknown, why_unknown
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.dpkg import install_debs, remove_packages
from imagegen.managers.apt.command.result import CommandResult
from imagegen.managers.apt.files import clashes
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.formats.version import compare_versions
from imagegen.managers.apt.programs import archives, debs, effects
from imagegen.managers.apt.programs.marks import hold
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import apt_of, doubt_about_packages, with_apt
from imagegen.shell.interface import Program, Shell
from imagegen.shell.patterns import glob_matches, has_wildcard
from imagegen.shell.programs import opaque
from imagegen.shell.programs.accounts import lacks_root
from imagegen.shell.programs.arguments import Arguments, known_input, lines_of, require_known, write_lines
from imagegen.shell.signals import Unmodelled
from imagegen.shell.syntax import escapes

_SYMBOLS = {"<<": "lt", "<=": "le", "=": "eq", ">=": "ge", ">>": "gt"}
_READING = {"-L", "-S", "-V", "--listfiles", "--search", "--version", "--audit", "--verify"}
_OPTIONS = (
    "install:i remove:r purge:P unpack configure pending:a recursive:R print-architecture "
    "print-foreign-architectures add-architecture remove-architecture compare-versions set-selections "
    "skip-same-version:E no-triggers no-debsig"
)


def _dpkg(shell: Shell, argv: Sequence[str]) -> Status:
    if _READING & set(argv):
        return opaque.may_make_files(shell, "`dpkg`", paths=Under(()))
    if archives.ACTIONS & set(argv[1:2]):
        return archives.dpkg_deb(shell, argv)
    if {"-l", "-s", "--list", "--status", "--get-selections"} & set(argv):
        return _query(shell, argv)
    forces = [word for word in argv if word.startswith(("--force", "--ignore-depends="))]
    arguments = Arguments([word for word in argv if word not in forces], "irPaRE", _OPTIONS)
    machine, operands = shell.machine, arguments.operands
    forced = any(re.search(r"[-,](all|depends)(,|=|$)", word) for word in forces)
    if any(action in arguments for action in (*"irP", "unpack")) and lacks_root(shell, "dpkg"):
        return 2
    if "i" in arguments or "unpack" in arguments:
        names = (
            [path for name in operands for path in _debs_under(shell, name)] if "R" in arguments else operands
        )
        if not names:
            return shell.complain("dpkg finds no .deb to install here", 2)
        return _install(shell, argv, names, forced, configures="i" in arguments)
    if "compare-versions" in arguments:
        return _compare_versions(shell, operands)
    require_known(*operands)
    if "r" in arguments or "P" in arguments:
        return _finish(shell, argv, remove_packages(_system(shell), operands, forced))
    if "print-architecture" in arguments or "print-foreign-architectures" in arguments:
        return write_lines(
            shell,
            [machine.system.architecture]
            if "print-architecture" in arguments
            else apt_of(machine).foreign_architectures,
        )
    if "set-selections" in arguments:
        for name, *selection in filter(None, map(str.split, lines_of(known_input(shell, [])))):
            hold(shell, [name], held=selection == ["hold"])
    elif "add-architecture" in arguments or "remove-architecture" in arguments:
        others = [name for name in apt_of(machine).foreign_architectures if name not in operands]
        added = [
            name
            for name in operands
            if name != machine.system.architecture and "add-architecture" in arguments
        ]
        shell.machine = with_apt(machine, foreign_architectures=(*others, *added))
    elif "configure" in arguments:
        return _configure(shell, argv, operands, forced)
    else:
        raise Unmodelled
    return 0


def _system(shell: Shell) -> AptSystem:
    return AptSystem(
        shell.machine.system.architecture,
        apt_of(shell.machine).foreign_architectures,
        apt_of(shell.machine).dpkg,
    )


def _debs_under(shell: Shell, folder: str) -> list[str]:
    found, waiting = [], [shell.path(folder)]
    for path in waiting:
        shell.budget.spend()
        found += [f"{path}/*.deb"] * bool(shell.files.doubt_about(path))
        for name in shell.files.listing(path):
            file = shell.find(child := f"{path}/{name}", follow_last=False)
            is_folder = file is not None and file.kind == "directory"
            (waiting if is_folder else found).extend([child] * (is_folder or name.endswith(".deb")))
    return found


def _install(
    shell: Shell, argv: Sequence[str], names: Sequence[str], forced: bool, configures: bool
) -> Status:
    shell.route.commit()
    read = []
    for name in names:
        if deb := debs.read(shell, name):
            read.append(deb)
        elif debs.is_refused(shell):
            return 1
    if not shell.machine.system.replaying and (clash := clashes.file_conflict(shell, read, argv)):
        shell.report(clash)
        return 1
    outcome = install_debs(_system(shell), [debs.package_of(deb) for deb in read], forced or not configures)
    if not configures:
        waiting = outcome.dpkg.unconfigured.union(change.key for change in outcome.installed)
        outcome = replace(outcome, dpkg=replace(outcome.dpkg, unconfigured=waiting))
    status = _finish(shell, argv, outcome) if read else 0
    for deb in read:
        if debs.package_of(deb).name in apt_of(shell.machine).dpkg.installed:
            debs.unpack(shell, deb)
    return status or (debs.presumed(shell) if len(read) < len(names) else 0)


def _configure(shell: Shell, argv: Sequence[str], names: Sequence[str], forced: bool) -> int:
    """With no name, all that wait."""
    system = _system(shell)
    if not system.dpkg.unconfigured.issuperset(names):
        if doubt_about_packages(shell.machine):
            return 0
        return shell.complain(f"dpkg has no unpacked {to_text(names[0])} that waits to be configured")
    if not (keys := sorted(names or system.dpkg.unconfigured)):
        return 0
    shell.route.commit()
    before = replace(system, dpkg=system.dpkg.with_changes({}, keys))
    return _finish(shell, argv, install_debs(before, [system.dpkg.installed[key] for key in keys], forced))


def _finish(shell: Shell, argv: Sequence[str], outcome: CommandResult) -> int:
    run = AptRun(shell.place, tuple(argv), shell.machine, _system(shell), outcome)
    if run.fails and (doubt := doubt_about_packages(shell.machine)):
        run = replace(
            run, doubt=Finding(Kind.UNKNOWN, codes.OPAQUE_STEP, f"but packages may come from {doubt}")
        )
    shell.report(run)
    effects.apply(shell, run)
    return int(run.fails and not shell.machine.system.replaying)


def _compare_versions(shell: Shell, operands: Sequence[str]) -> Status:
    if len(operands) != 3 or (holds := BY_NAME.get(_SYMBOLS.get(operands[1], operands[1]))) is None:
        return opaque.may_make_files(shell, "`dpkg --compare-versions`", paths=Under(()))
    if not is_known(*operands):
        shell.doubt = why_unknown(*operands)
        return None
    one, _, other = operands
    order = compare_versions(one, other) if one and other else bool(one) - bool(other)
    return int(not holds(order, 0))


def _field(shell: Shell, key: str, name: str) -> str:
    dpkg = apt_of(shell.machine).dpkg
    package, status = dpkg.installed[key], dpkg.status_of(key)
    if name.lower() == "version" and (key in apt_of(shell.machine).approximate or not package.version):
        return unknown(f"the exact version of {key}")
    same = package.fields.get("multi-arch") == "same"
    fields = {
        **package.fields,
        "status": status,
        "binary:package": f"{package.name}:{package.architecture}" if same else key,
        "db:status-abbrev": f"{status[0]}{status.split()[2][0].replace('u', 'U')} ",
        "db:status-status": status.split()[2],
        "db:status-want": status.split()[0],
    }
    if name.lower() in fields:
        return from_text(fields[name.lower()])
    may_have_a_value = dpkg.partial or ":" in name or ";" in name
    return unknown(f"{name} of {key}") if may_have_a_value else ""


def _installed_matching(dpkg: DpkgState, pattern: str) -> list[str]:
    if has_wildcard(pattern):
        return [key for key in sorted(dpkg.installed) if glob_matches(pattern, key)]
    return [pattern] if pattern in dpkg.installed else []


def _query(shell: Shell, argv: Sequence[str]) -> Status:
    try:
        return _answer(
            shell, Arguments(argv, "Wlsf:", "show:W list:l status:s showformat=:f get-selections no-pager")
        )
    except Unmodelled as error:
        return opaque.run(shell, ["dpkg-query"], error.reason)


def _answer(shell: Shell, arguments: Arguments) -> Status:
    require_known(arguments.get("f"), *arguments.operands)
    machine, patterns = (
        shell.machine,
        [name.removesuffix(f":{shell.machine.system.architecture}") for name in arguments.operands],
    )
    found = {pattern: _installed_matching(apt_of(machine).dpkg, pattern) for pattern in patterns or ["*"]}
    if doubt_about_packages(machine) and any(
        has_wildcard(pattern) or not keys for pattern, keys in found.items()
    ):
        raise Unmodelled(f"what dpkg lists, which depends on {doubt_about_packages(machine)}")
    if "s" in arguments:
        template = (
            "Package: ${Package}\nStatus: ${Status}\nArchitecture: ${Architecture}\nVersion: ${Version}\n"
        )
    elif "l" in arguments:
        template = "${db:Status-Abbrev} ${binary:Package} ${Version} ${Architecture} description\n"
        if any(found.values()):
            shell.write("Desired=Unknown\n| Status=Not\n|/ Err?\n||/ Name Version\n+++-====\n")
    elif "get-selections" in arguments:
        template = "${binary:Package}\t${db:Status-Want}\n"
    else:
        template = escapes.unescape(
            arguments.get("f", "${binary:Package}\t${Version}\n"), escapes.FORMAT_DASH
        )[0]
    for key in sorted({key for keys in found.values() for key in keys}):
        pieces = re.split(r"\$\{([^}]*)\}", template)
        shell.write("".join(_field(shell, key, piece) if i % 2 else piece for i, piece in enumerate(pieces)))
    missing = [pattern for pattern, keys in found.items() if not keys]
    return shell.complain(f"dpkg has no package {to_text(missing[0])}") if missing else 0


def _preseed(shell: Shell, argv: Sequence[str]) -> int:
    shell.files = shell.files.with_file(effects.PRESEEDED, File("file"))
    return 0


PROGRAMS: dict[str, Program] = {"dpkg": _dpkg, "dpkg-query": _query, "debconf-set-selections": _preseed}
