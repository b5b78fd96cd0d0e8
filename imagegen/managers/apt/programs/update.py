"""`apt-get update`."""

from dataclasses import replace

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.access import denies, described
from imagegen.machine.doubts import Topic
from imagegen.machine.files import DIRECTORY, File
from imagegen.machine.frames import Edits
from imagegen.machine.modes import WRITE
from imagegen.machine.values import unknown
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.result import CommandResult, Problem
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.managers.apt.programs.view import AptView, list_path
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.servers import Repositories
from imagegen.managers.apt.state import (
    APT_LISTS,
    apt_of,
    with_apt,
)
from imagegen.net.failures import redact
from imagegen.shell.interface import Shell
from imagegen.shell.programs import downloads

APT_FAILS = 100


def update(shell: Shell, view: AptView, command: Command) -> int:
    """Builds often part at the command after it, so it is followed once for them all."""
    process, sequels = shell.process, shell.machine.sequels
    if process.mounts or not shell.outside.has_network or not process.user.is_root:
        return _update(shell, view, command)
    key = (command.argv, shell.place, process.failure_handled, "TMPDIR" in process.exported)
    if key not in sequels:
        status = _update(shell, view, command)
        sequels[key] = shell.machine, status
    shell.machine, status = sequels[key]
    return status


def _update(shell: Shell, view: AptView, command: Command) -> int:
    machine, config = shell.machine, command.config
    if cause := _why_tmp_is_unusable(shell, view):
        shell.report(
            Finding(Kind.ERROR, codes.STEP_FAILS, cause, fix="leave /tmp in place, with the mode 1777")
        )
        return APT_FAILS
    if refusal := shell.refusal(APT_LISTS, WRITE, "write to"):
        return shell.complain(refusal, APT_FAILS)
    if not shell.outside.has_network:
        message = "update gets nothing: this step has `--network=none`"
        kind = Kind.ERROR if config.get("APT::Update::Error-Mode") == "any" else Kind.WARNING
        shell.report(Finding(kind, codes.NO_NETWORK, message))
        return APT_FAILS * (kind is Kind.ERROR)
    untrusted = [entry for entry in view.sources if _lacks_certificates(shell, entry, config)]
    results = shell.service(Repositories).update(
        [entry for entry in view.sources if entry not in untrusted],
        (machine.system.architecture, *apt_of(machine).foreign_architectures),
        view.keys,
        apt_of(machine).dpkg.apt_version,
        config,
        apt_of(machine).dpkg.installed,
    )
    lists, findings = {}, []
    for result in results:
        shell.rest_on(result.evidence)
        error = _doubted(shell, result.error.finding, result.entries[-1]) if result.error else None
        found = [*([error] if error else []), *result.warnings]
        findings += [_placed(shell, view, finding, result.entries[0]) for finding in found]
        is_unread = error is not None and error.kind is Kind.UNKNOWN and not result.lists
        lists[list_path(result.entries[0])] = None if is_unread else result.lists
    for entry in untrusted:
        message = f"apt gets nothing from {redact(entry.uri)}: https needs the package ca-certificates"
        kind = Kind.ERROR if config.get("APT::Update::Error-Mode") == "any" else Kind.WARNING
        findings.append(_placed(shell, view, Finding(kind, codes.NO_CA_CERTIFICATES, message), entry))
        lists[list_path(entry)] = ()
    findings += [Finding(Kind.UNKNOWN, codes.UNKNOWN_SOURCE, f"apt reads {what}") for what in view.unreadable]
    for finding in dict.fromkeys(findings):
        shell.report(finding)
    if command.verb == "update":
        problems = (
            Problem(f.kind, f.code, (f.message,)) for f in findings if f.kind in (Kind.ERROR, Kind.UNKNOWN)
        )
        outcome = CommandResult(apt_of(machine).dpkg, problems=tuple(problems))
        shell.report(
            AptRun(shell.place, command.argv, machine, view.system, outcome, command, files=view.snapshot())
        )
    cleans = config.flag("APT::Get::List-Cleanup", True) and config.flag("APT::List-Cleanup", True)
    written = dict.fromkeys(lists, File("file", unknown("one of apt's package lists")))
    folder = shell.find(APT_LISTS)
    written[APT_LISTS] = folder if folder and folder.kind == "directory" else DIRECTORY
    files = shell.files.with_frame(Edits(written, frozenset([APT_LISTS] * cleans)))
    shell.machine = with_apt(shell.machine.with_files(files), lists={**apt_of(machine).lists, **lists})
    return APT_FAILS if any(finding.kind is Kind.ERROR for finding in findings) else 0


def _doubted(shell: Shell, error: Finding, entry: SourceEntry) -> Finding:
    """What may have added a source may have added its key, unless the source names a key that is there."""
    cause = shell.machine.doubts.about(Topic.SOURCES)
    is_there = entry.signed_by and all(shell.find(path) for path in entry.signed_by)
    if error.code != codes.KEY_MISSING or cause is None or is_there:
        return error
    message = f"{error.message}\nbut the key may come from {cause}"
    return replace(error, kind=Kind.UNKNOWN, code=codes.KEY_UNKNOWN, message=message, fix=None)


def _why_tmp_is_unusable(shell: Shell, view: AptView) -> str | None:
    """apt's own user needs it to check a signature."""
    if shell.machine.system.replaying or "TMPDIR" in shell.process.exported:
        return None
    if (tmp := shell.find("/tmp")) is None:
        return "apt needs /tmp, and the folder itself was removed"
    if all(entry.trusted for entry in view.sources):
        return None
    if shell.process.mounts.get("/tmp"):
        return "apt checks signatures in /tmp, and the mount there is read-only"
    if denies(tmp, view.reader, WRITE):
        return f"apt checks signatures in /tmp as the user _apt, and {described(shell.files, '/tmp')}"
    return None


def _placed(shell: Shell, view: AptView, finding: Finding, entry: SourceEntry) -> Finding:
    """On the line that wrote the source, where the user's files have one."""
    place = view.place_of(entry.file, entry.line) or shell.place
    message = finding.message
    private = [culprit for path in entry.signed_by if (culprit := view.hides(path))]
    if private and finding.kind is Kind.ERROR:
        mode = 755 if shell.files.is_directory(private[0]) else 644
        message += (
            f"\nonly root can read {private[0]}, and apt reads keys as another user: chmod it to {mode}"
        )
    if place != shell.place and finding.kind is Kind.ERROR:
        message += f"\nso the update at line {shell.place.line} fails"
    return replace(finding, message=message, file=place.file, line=place.line)


def _lacks_certificates(shell: Shell, entry: SourceEntry, config: Config) -> bool:
    return (
        entry.uri.startswith("https:")
        and downloads.lacks_certificates(shell)
        and config.flag("Acquire::https::Verify-Peer", True)
        and not config.get("Acquire::https::CaInfo")
        and shell.service(Repositories).uses_tls(entry.uri)
    )
