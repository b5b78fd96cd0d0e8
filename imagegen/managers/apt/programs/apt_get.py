"""apt-get and apt."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from imagegen import codes
from imagegen.findings import Finding, Kind, Verdict
from imagegen.machine.values import Origin, Status, is_known, place_of, to_text, unknown, why_unknown
from imagegen.managers.apt.archive.deb import Deb
from imagegen.managers.apt.command.line import Command, parse_command
from imagegen.managers.apt.command.options import CHANGING_VERBS
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.files import clashes
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.programs import build_deps, debs, doubts, effects, fetching, replay
from imagegen.managers.apt.programs.listing import apt_list
from imagegen.managers.apt.programs.update import APT_FAILS, update
from imagegen.managers.apt.programs.view import AptView
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import (
    APT_LISTS,
)
from imagegen.shell.budget import PACKAGE_COMMAND_COST
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import downloads, opaque
from imagegen.shell.programs.accounts import lacks_root
from imagegen.shell.signals import Unmodelled

_ARCHIVES = "/var/cache/apt/archives"
_NEED_ROOT = {*CHANGING_VERBS, "update", "clean", "build-dep", "satisfy"}


def view_of(shell: Shell, config: Config | None = None) -> AptView:
    return AptView(shell.machine, partial(downloads.fetched, shell), config)


def _apt_get(shell: Shell, argv: Sequence[str]) -> Status:
    shell.route.commit()
    shell.budget.spend(PACKAGE_COMMAND_COST)
    view = view_of(shell)
    words, unknown_words = _known_words(argv)
    try:
        status = _run(shell, view, words, unknown_words)
    except AptError as error:
        if unknown_words and error.index is not None:
            return _has_unknown_word(shell, unknown_words)
        place = place_of(words[error.index], shell.place) if error.index is not None else shell.place
        shell.report(finding := view.finding(error, place))
        status = APT_FAILS if finding.kind is Kind.ERROR else 0
    return 0 if shell.machine.system.replaying else status


def _known_words(argv: Sequence[str]) -> tuple[list[str], list[str]]:
    """Apart from the unknown ones. An unknown value of a download setting changes no package."""
    words: list[str] = []
    unknown_words = []
    for word in argv:
        if is_known(word) or word.removeprefix("-o").lower().startswith("acquire::"):
            words.append(word)
        else:
            unknown_words.append(word)
            words = words[:-1] if words[-1] in ("-o", "-t") else words
    return words, unknown_words


def _has_unknown_word(shell: Shell, words: Sequence[str]) -> Status:
    shell.place = place_of(words[0], shell.place)
    subject = "a word of this command" if len(words[0]) == 1 else f"`{to_text(words[0])}`"
    message = f"{subject} depends on {why_unknown(words[0])}"
    return opaque.cannot_follow(
        shell, codes.UNKNOWN_WORD, message, "spell the value out, or take it from an ARG"
    )


def _run(shell: Shell, view: AptView, words: list[str], unknown_words: list[str]) -> Status:
    command = parse_command([to_text(word) for word in words], view.config)
    if command.verb in _NEED_ROOT and not command.simulates and lacks_root(shell, command.program):
        return APT_FAILS
    if "APT_CONFIG" in shell.process.exported:
        return opaque.cannot_follow(shell, codes.UNMODELLED_COMMAND, "the check has no model of APT_CONFIG")
    if setting := doubts.unmodelled_setting(command):
        return opaque.cannot_follow(
            shell, codes.UNMODELLED_COMMAND, f"the check has no model of apt's {setting}"
        )
    view.command_config = command.config
    if command.verb == "update":
        return update(shell, view, command)
    if command.config.flag("APT::Update") and (status := update(shell, view, command)):
        return status
    if command.verb in ("build-dep", "source"):
        build_deps.require_source_entries(shell, view, command)
    if command.verb in CHANGING_VERBS or command.verb in ("build-dep", "satisfy"):
        return _change(shell, view_of(shell, command.config), command, words, unknown_words)
    if command.verb in ("distclean", "dist-clean"):
        shell.files = shell.files.without(path for path, _ in shell.files.files_in(APT_LISTS))
    if command.verb.endswith("clean"):
        return 0
    if command.verb == "download" and not unknown_words:
        return fetching.download(shell, view, command, words)
    if command.verb == "list" and not unknown_words:
        with suppress(Unmodelled):
            return apt_list(shell, view, words)
    what = f"`{command.program} {command.verb}`"
    if command.verb in ("download", "source"):
        return opaque.may_download(shell, what, ".")
    return opaque.may_make_files(shell, what, paths=shell.places_of([]))


def _change(
    shell: Shell, view: AptView, command: Command, words: list[str], unknown_words: list[str]
) -> Status:
    if shell.machine.system.whole and not command.simulates and shell.find("/var/lib/dpkg") is None:
        return shell.complain("apt needs dpkg's database, and /var/lib/dpkg was removed", APT_FAILS)
    archives, unread = {}, []
    for word in command.local_debs:
        if shell.find(words[word.position]) is None:
            continue
        if deb := debs.read(shell, words[word.position]):
            archives[word.text] = deb
        elif debs.is_refused(shell):
            return APT_FAILS
        else:
            unread.append(word)
    if unread:
        command = replace(command, operands=tuple(word for word in command.operands if word not in unread))
        if not command.operands:
            return debs.presumed(shell)
        view = view_of(shell, command.config)
    local = {name: debs.package_of(deb) for name, deb in archives.items()}
    run = replace(_simulated(shell, view, command, words, local), has_unknown_words=bool(unknown_words))
    if shell.machine.system.replaying:
        replay.settle(shell, run)
    else:
        run = replace(run, doubt=doubts.about(run, view))
        shell.report(run)
        if (
            run.fails
            or _lacks_network(shell, run)
            or _has_clash(shell, run, command, list(archives.values()))
        ):
            return APT_FAILS
        effects.apply(shell, run)
    for deb in archives.values():
        debs.unpack(shell, deb)
    if command.config.flag("APT::Get::Download-Only"):
        shell.doubt_files("a download by apt", [_ARCHIVES], origin=Origin("download"))
    shell.write(unknown("the output of apt"))
    if unknown_words:
        return _has_unknown_word(shell, unknown_words)
    return debs.presumed(shell) if unread else 0


def _simulated(
    shell: Shell, view: AptView, command: Command, words: list[str], local: dict[str, Package]
) -> AptRun:
    answer = shell.peek() or None
    if answer and not is_known(answer):
        answer = "y\n"
    if command.verb in ("build-dep", "satisfy") and (made_up := build_deps.as_install(shell, view, command)):
        install, package = made_up
        outcome = simulate(view.system, install, answer, {build_deps.FILE: package})
        outcome = build_deps.without_stand_in(outcome, package)
    else:
        outcome = simulate(view.system, command, answer, local)
    if outcome.warnings and view.has_unread_source:
        # `g++` looks like a pattern only to one who has not seen the package.
        warnings = tuple(each for each in outcome.warnings if each.code != codes.NAME_AS_REGEX)
        outcome = replace(outcome, warnings=warnings)
    return AptRun(
        shell.place, tuple(words), shell.machine, view.system, outcome, command, answer, local,
        view.snapshot(), stale_sources=view.stale_sources,
    )  # fmt: skip


def _lacks_network(shell: Shell, run: AptRun) -> bool:
    needed = next((change.key for change in run.outcome.installed if change.source), None)
    if shell.outside.has_network or needed is None or run.doubt:
        return False
    kept = shell.files.doubt_about(_ARCHIVES)
    may_be_kept = any(name.endswith(".deb") for name in shell.files.listing(_ARCHIVES))
    may_be_kept |= kept is not None and (not kept.doubts or any(doubt.changes for doubt in kept.doubts))
    message = f"apt must download {needed}, and this step has `--network=none`"
    if may_be_kept:
        shell.report(
            Finding(Kind.UNKNOWN, codes.NO_NETWORK, f"{message}\nunless apt has kept it from before")
        )
    else:
        shell.report(
            Finding(Kind.ERROR, codes.NO_NETWORK, message, fix="take `--network=none` off this step")
        )
    return not may_be_kept


def _has_clash(shell: Shell, run: AptRun, command: Command, archives: Sequence[Deb]) -> bool:
    if run.doubt or run.outcome.verdict is not Verdict.OK or not run.outcome.installed:
        return False
    options = command.config.values("Dpkg::Options")
    clash = clashes.conffile_prompt(shell, run.outcome.installed, options)
    if clash := clash or clashes.file_conflict(shell, archives, options):
        shell.report(clash)
    return clash is not None


PROGRAMS: dict[str, Program] = dict.fromkeys(("apt-get", "apt"), _apt_get)
