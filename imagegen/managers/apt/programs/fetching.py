"""`apt-get download` and `apt-helper download-file`, which save files and install nothing."""

from collections.abc import Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.findings import Kind
from imagegen.machine.values import Status, from_text
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import read_operands
from imagegen.managers.apt.command.result import CommandResult, Problem
from imagegen.managers.apt.programs import debs, doubts
from imagegen.managers.apt.programs.update import APT_FAILS
from imagegen.managers.apt.programs.view import AptView
from imagegen.managers.apt.run import AptRun
from imagegen.net.addresses import as_apt_asks
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import downloads, opaque
from imagegen.shell.signals import Unmodelled


def download(shell: Shell, view: AptView, command: Command, words: Sequence[str]) -> Status:
    system = replace(view.system, config=command.config)
    request, files = read_operands(system, command, {}), {}
    problems = list(request.problems)
    for target in request.targets:
        if target.node and (lists := system.lists_with(target.node)):
            package = target.node.package
            name = f"{package.name}_{package.version.replace(':', '%3a')}_{package.architecture}.deb"
            url = as_apt_asks(f"{lists[0].uri}/{package.filename}")
            files[from_text(name)] = debs.described(package, url)
        else:
            line = f"no source offers {target.key} for download in the version that is installed"
            kind = Kind.UNKNOWN if system.is_partial else Kind.ERROR
            problems.append(
                Problem(kind, codes.VERSION_NOT_FOUND, (line,), target.word.position, (target.key,))
            )
    if problems and not shell.machine.system.replaying:
        outcome = CommandResult(system.dpkg, problems=tuple(problems))
        run = AptRun(
            shell.place,
            tuple(words),
            shell.machine,
            system,
            outcome,
            command,
            stale_sources=view.stale_sources,
        )
        shell.report(run := replace(run, doubt=doubts.about(run, view)))
        if run.fails:
            return APT_FAILS
    if problems or system.is_partial:
        return opaque.may_download(shell, "`apt-get download`", ".")
    for name, content in files.items():
        shell.write_to(shell.open_for_writing(name), content)
    return 0


def _apt_helper(shell: Shell, argv: Sequence[str]) -> Status:
    if len(argv) != 4 or argv[1] != "download-file":
        raise Unmodelled
    url, target = argv[2:]
    content, _ = downloads.saved(shell, url, target)
    if content is None:
        return APT_FAILS
    shell.write_to(shell.open_for_writing(target), content)
    return 0


PROGRAMS: dict[str, Program] = {"apt-helper": _apt_helper}
