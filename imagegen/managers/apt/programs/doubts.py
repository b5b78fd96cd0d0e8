"""When the resolver's answer rests on something that the check could not see."""

from imagegen import codes
from imagegen.findings import Code, Finding, Kind, Verdict
from imagegen.machine.doubts import Topic
from imagegen.machine.machine import Machine
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.result import Problem
from imagegen.managers.apt.files.installed import is_distribution
from imagegen.managers.apt.programs.view import AptView
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import apt_of, has_foreign_status

_WHATEVER_THE_SOURCES = {codes.HELD_PACKAGE, codes.APT_USAGE, codes.NEEDS_YES, codes.ESSENTIAL_REMOVAL}
READ_EVERY_LAYER = "pass --deep to read every layer"
_LOOKED_UP = {codes.PACKAGE_NOT_FOUND, codes.VERSION_NOT_FOUND, codes.VIRTUAL_PACKAGE, codes.NO_PACKAGE_LISTS}
_RELOCATIONS = (
    "Dir",
    "RootDir",
    "Dir::State::lists",
    "config-file",
)


def unmodelled_setting(command: Command) -> str | None:
    """A setting that points apt at other files than the usual ones."""
    return next((f"setting {name}" for name in _RELOCATIONS if command.config.get(name).strip("/")), None)


def about(run: AptRun, view: AptView) -> Finding | None:
    machine = run.machine
    if unseen := machine.doubts.about(Topic.ALL_PACKAGES):
        return _doubt(codes.UNREAD_LAYER, f"what is installed and held depends on {unseen}", READ_EVERY_LAYER)
    if has_foreign_status(machine):
        return _doubt(
            codes.UNMODELLED_COMMAND, "an earlier command replaced or edited dpkg's database by itself"
        )
    if names := _approximations_that_matter(run, machine):
        message = (
            f"it turns on the version of {min(names)}, which a layer that was not read installs unpinned"
        )
        return _doubt(codes.UNREAD_LAYER, message, READ_EVERY_LAYER)
    if run.outcome.verdict is not Verdict.FAIL:
        if (unseen := machine.doubts.about(Topic.HOLDS)) and (name := _from_a_vendor(run)):
            message = f"a layer that was not read runs {unseen}, which may hold what {name} needs"
            return _doubt(codes.UNREAD_LAYER, message, READ_EVERY_LAYER)
        pins = [what for what in view.unreadable if "sources.list" not in what]
        return _doubt(codes.UNKNOWN_SOURCE, f"apt reads {pins[0]}") if pins else None
    problem = next(problem for problem in run.outcome.problems if problem.kind is Kind.ERROR)
    if run.has_unknown_words and not problem.code.endswith("not-found"):
        return _doubt(codes.UNKNOWN_WORD, "but the command has a word that cannot be known")
    if problem.held and (unseen := machine.doubts.about(Topic.LIFTED_HOLDS)):
        return _doubt(codes.OPAQUE_STEP, f"but the hold may have been lifted by {unseen}")
    if problem.code in _WHATEVER_THE_SOURCES:
        return None
    if name := _unread_deb_that_matters(run, problem):
        return _doubt(codes.UNKNOWN_DEB, f"but that depends on what {name} installs")
    if problem.code == codes.BROKEN_PACKAGES and _is_guessed(machine):
        return _doubt(
            codes.UNREAD_LAYER, "but that is only a guess at what a layer installs", READ_EVERY_LAYER
        )
    if view.has_unread_source:
        return _doubt(codes.UNKNOWN_SOURCE, "but not every source could be read")
    if unseen := machine.doubts.about(Topic.SOURCES):
        return _doubt(codes.OPAQUE_STEP, f"but sources or packages may come from {unseen}")
    if run.stale_sources and view.may_have_older_lists:
        message = "but no update ran, and the base image or a cache mount may hold lists of an unknown age"
        return _doubt(codes.STALE_LISTS, message, "run apt-get update first")
    return None


def _doubt(code: Code, message: str, fix: str | None = None) -> Finding:
    return Finding(Kind.UNKNOWN, code, message, fix=fix)


def _unread_deb_that_matters(run: AptRun, problem: Problem) -> str | None:
    """It may provide or need any package, but cannot make a repository offer one of another name."""
    is_looked_up = problem.code in _LOOKED_UP and run.command is not None and run.command.verb == "install"
    stems = [name.partition("-")[0] for name in problem.names]
    unread = apt_of(run.machine).unread_debs
    return next((deb for deb in unread if not is_looked_up or any(stem in deb for stem in stems)), None)


def _is_guessed(machine: Machine) -> bool:
    state = apt_of(machine)
    return not state.dpkg.unconfigured and bool(
        state.approximate or machine.doubts.about(Topic.MORE_PACKAGES)
    )


def _from_a_vendor(run: AptRun) -> str | None:
    """Images hold a vendor's packages, which are tied to each other, and seldom the distribution's."""
    changes = run.outcome.installed
    return next((each.key for each in changes if each.source and not is_distribution(each.source)), None)


def _approximations_that_matter(run: AptRun, machine: Machine) -> frozenset[str]:
    if not apt_of(machine).approximate:
        return frozenset()
    if run.outcome.verdict is Verdict.FAIL:
        return apt_of(machine).approximate.intersection(
            name for problem in run.outcome.problems for name in problem.names
        )
    # apt would bring an older version up to this one by itself, unless it is held.
    named = {word.text.partition("=")[0] for word in run.command.operands} if run.command else set()
    needed = {
        relation.name
        for change in run.outcome.installed
        for field in ("depends", "pre-depends")
        for alternatives in change.package.relations(field)
        for relation in alternatives
        if relation.operator
    }
    return apt_of(machine).approximate & apt_of(machine).dpkg.holds & (named | needed)
