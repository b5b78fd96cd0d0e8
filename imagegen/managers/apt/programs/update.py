"""`apt-get update`."""

from dataclasses import replace
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.machine.filesystem import Edits, File
from imagegen.machine.machine import APT_LISTS, AptRun
from imagegen.machine.modes import is_private
from imagegen.machine.values import unknown
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.result import CommandResult, Problem
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.managers.apt.programs.view import AptView, list_path
from imagegen.net.failures import redact

if TYPE_CHECKING:
    from imagegen.shell.run.interpreter import Shell

APT_FAILS = 100


def update(shell: "Shell", view: AptView, command: Command) -> int:
    machine, config = shell.machine, command.config
    if _has_lost_tmp(shell):
        return shell.complain("apt needs /tmp, and the folder itself was removed", APT_FAILS)
    untrusted = [entry for entry in view.sources if _lacks_certificates(shell, entry, config)]
    results = shell.outside.update(
        [entry for entry in view.sources if entry not in untrusted],
        (machine.architecture, *machine.foreign_architectures),
        view.keys,
        machine.dpkg.apt_version,
        config,
        machine.dpkg.installed,
    )
    lists, findings = {}, []
    for result in results:
        shell.rest_on(result.evidence)
        found = [*([result.error.finding] if result.error else []), *result.warnings]
        findings += [_placed(shell, view, finding, result.entries[0]) for finding in found]
        is_unread = (
            result.error is not None and result.error.finding.kind is Kind.UNKNOWN and not result.lists
        )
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
        outcome = CommandResult(machine.dpkg, problems=tuple(problems))
        shell.report(
            AptRun(shell.place, command.argv, machine, view.system, outcome, command, files=view.snapshot())
        )
    written = dict.fromkeys(lists, File("file", unknown("one of apt's package lists")))
    files = shell.files.with_frame(Edits(written, frozenset([APT_LISTS])))
    shell.machine = replace(shell.machine, files=files, lists={**machine.lists, **lists})
    return APT_FAILS if any(finding.kind is Kind.ERROR for finding in findings) else 0


def _has_lost_tmp(shell: "Shell") -> bool:
    was_removed = any(isinstance(frame, Edits) and "/tmp" in frame.removed for frame in shell.files.frames)
    if not was_removed or shell.machine.replaying or "TMPDIR" in shell.process.exported:
        return False
    return (found := shell.find("/tmp")) is None or found.kind == "unknown"


def _placed(shell: "Shell", view: AptView, finding: Finding, entry: SourceEntry) -> Finding:
    """On the line that wrote the source, where the user's files have one."""
    place = view.place_of(entry.file, entry.line) or shell.place
    message = finding.message
    private = [path for path in entry.signed_by if (file := shell.find(path)) and is_private(file.mode)]
    if private and finding.kind is Kind.ERROR:
        message += f"\nonly root can read {private[0]}, and apt reads keys as another user: chmod it to 644"
    if place != shell.place and finding.kind is Kind.ERROR:
        message += f"\nso the update at line {shell.place.line} fails"
    return replace(finding, message=message, file=place.file, line=place.line)


def _lacks_certificates(shell: "Shell", entry: SourceEntry, config: Config) -> bool:
    machine = shell.machine
    return (
        entry.uri.startswith("https:")
        and machine.whole
        and not machine.doubt_about_packages
        and "ca-certificates" not in machine.dpkg.installed
        and ((bundle := shell.find("/etc/ssl/certs/ca-certificates.crt")) is None or bundle.kind == "unknown")
        and config.flag("Acquire::https::Verify-Peer", True)
        and not config.get("Acquire::https::CaInfo")
        and shell.outside.uses_tls(entry.uri)
    )
