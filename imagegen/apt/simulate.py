"""What an apt command that changes packages would do."""

from collections.abc import Mapping
from dataclasses import replace

from imagegen.apt.classic import Classic
from imagegen.apt.command import Command
from imagegen.apt.consent import Consent
from imagegen.apt.errors import AptError
from imagegen.apt.explain import Explanation
from imagegen.apt.garbage import sweep
from imagegen.apt.index import PackageIndex
from imagegen.apt.lists import PackageList
from imagegen.apt.missing import listed
from imagegen.apt.node import Node
from imagegen.apt.operands import Request, read_operands
from imagegen.apt.options import CHANGING_VERBS, FIRST_VERSIONS
from imagegen.apt.outcome import Outcome, Problem
from imagegen.apt.package import Package
from imagegen.apt.partial import doubts
from imagegen.apt.plan import Plan
from imagegen.apt.preferences import release_matches
from imagegen.apt.search import SearchTooLongError
from imagegen.apt.solver3 import Solver3
from imagegen.apt.start import start_of
from imagegen.apt.system import AptSystem
from imagegen.apt.wishes import mark_request
from imagegen.findings import Kind, Verdict


def simulate(
    system: AptSystem,
    command: Command,
    answer: str | None = None,
    local_debs: Mapping[str, Package] | None = None,
) -> Outcome:
    """`answer` is what stdin holds, or None for nothing. `local_debs` has the files that operands name."""
    try:
        return _simulate(replace(system, config=command.config), command, answer, local_debs or {})
    except AptError as limit:
        return _not_modelled(system, limit.message)
    except RecursionError:
        return _not_modelled(system, "a chain of dependencies is hundreds of packages deep")
    except SearchTooLongError:
        return _not_modelled(system, "the search for a solution takes too long")


def _simulate(
    system: AptSystem, command: Command, answer: str | None, debs: Mapping[str, Package]
) -> Outcome:
    if problem := _refusal(system, command):
        return Outcome(system.dpkg, problems=(problem,))
    system, files = _with_files(system, debs)
    request = read_operands(system, command, files)
    if any(problem.kind is Kind.ERROR for problem in request.problems):
        return Outcome(system.dpkg, problems=tuple(request.problems), warnings=tuple(request.warnings))
    if problem := _left_broken(system, request):
        return Outcome(system.dpkg, problems=(problem,))
    return _resolve(system, command, request, answer)


def _resolve(system: AptSystem, command: Command, request: Request, answer: str | None) -> Outcome:
    def by_classic(attempt: int) -> tuple[Outcome, bool]:
        resolver = Classic(system, command, request, attempt)
        solved = resolver.solve()
        if not solved and not chosen and system.has_apt("3.0"):
            return by_solver3(may_remove_manual=True), resolver.depends_on_ties
        return _conclude(resolver.plan, solved, command, request, answer), resolver.depends_on_ties

    def by_solver3(may_remove_manual: bool = False) -> Outcome:
        solver = Solver3(system, command, request, may_remove_manual)
        return _conclude(solver.plan, solver.solve(), command, request, answer)

    chosen = system.config.get("APT::Solver")
    if chosen == "3.0" and system.has_apt("2.9"):
        return by_solver3()
    if chosen not in ("", "internal"):
        return _not_modelled(system, f"the external solver {chosen} is not modelled")
    outcome, depends_on_ties = by_classic(0)
    if depends_on_ties:
        outcome = _agreed(outcome, by_classic(1)[0], "the order in which apt takes packages of equal weight")
    if not chosen and system.has_apt("3.1"):
        outcome = _agreed(by_solver3(), outcome, "which of its two solvers this apt uses")
    return outcome


def _agreed(first: Outcome, second: Outcome, what_decides: str) -> Outcome:
    """The first outcome, made unknown if only one of the two is a failure."""
    if (first.verdict is Verdict.FAIL) == (second.verdict is Verdict.FAIL):
        return first
    failed, passed = (first, second) if first.verdict is Verdict.FAIL else (second, first)
    cause = next(problem for problem in failed.problems if problem.kind is Kind.ERROR)
    lines = (*cause.lines, f"  or it passes: that turns on {what_decides}, so only running apt can settle it")
    return replace(
        passed, problems=(replace(cause, kind=Kind.UNKNOWN, code="solver-dependent", lines=lines),)
    )


def _not_modelled(system: AptSystem, cause: str) -> Outcome:
    lines = (cause, "  only running apt can settle this")
    return Outcome(system.dpkg, problems=(Problem(Kind.UNKNOWN, "apt-not-modelled", lines, 0),))


def _refusal(system: AptSystem, command: Command) -> Problem | None:
    if command.verb not in CHANGING_VERBS or command.verb == "dselect-upgrade":
        return _not_modelled(system, f"`{command.program} {command.verb}` is not modelled").problems[0]
    for word, setting in command.options:
        if setting in FIRST_VERSIONS and not system.has_apt(FIRST_VERSIONS[setting]):
            line = f"{word.text} needs apt {FIRST_VERSIONS[setting]}, and this image has an older one"
            return Problem(Kind.ERROR, "apt-usage", (line,), word.position)
        if setting in ("config-file", "APT::Sources::With", "APT::Snapshot", "APT::Get::Fix-Policy-Broken"):
            return _not_modelled(system, f"the option {word.text} is not modelled").problems[0]
    release = system.config.get("APT::Default-Release")
    if (
        release not in ("", "now")
        and release[1:2] != "="
        and not any(release_matches(release, s) for s in system.lists)
    ):
        positions = (word.position for word, setting in command.options if setting == "APT::Default-Release")
        kind = Kind.UNKNOWN if system.is_partial else Kind.ERROR
        return Problem(
            kind, "release-not-found", (f"no source has the release {release}",), next(positions, 0)
        )
    return None


def _with_files(system: AptSystem, debs: Mapping[str, Package]) -> tuple[AptSystem, dict[str, Node]]:
    """Local files join the lists, so that they can meet each other's dependencies."""
    if not debs:
        return system, {}
    index = PackageIndex("\n".join(package.to_text() for package in debs.values()).encode())
    system = replace(system, lists=(*system.lists, PackageList(index, uri="", component="local-deb")))
    files = {}
    for path, package in debs.items():
        same = (
            node for node in system.nodes(package.key(system.architecture)) if node.version == package.version
        )
        files[path] = next(same, None) or system.architectures.node(package)
    return system, files


def _conclude(plan: Plan, solved: bool, command: Command, request: Request, answer: str | None) -> Outcome:
    system, warnings = plan.system, tuple(request.warnings)
    if not solved:
        wishes = _wishes(system, request)
        wishes.holds = plan.holds
        causes = Explanation(wishes, request).problems(plan)
        return Outcome(system.dpkg, problems=(*request.problems, *causes), warnings=warnings)
    if command.autoremoves:
        if not system.config.flag("APT::Get::Remove", True):
            problem = Problem(Kind.ERROR, "removal-refused", ("--no-remove forbids an autoremove",), 0)
            return Outcome(system.dpkg, problems=(problem,))
        sweep(plan, installed_too=True)
    incoming = plan.incoming()
    downloads = incoming + _reinstalled(plan, command, request)
    refusals = Consent(plan, command, request, answer).problems(downloads)
    if any(problem.kind is Kind.ERROR for problem in refusals):
        return Outcome(system.dpkg, problems=tuple(refusals), warnings=warnings)
    problems = (*request.problems, *refusals, *doubts(plan, request))
    config = system.config
    if command.simulates or config.flag("APT::Get::Download-Only") or config.flag("APT::Get::Print-URIs"):
        return Outcome(system.dpkg, problems=problems, warnings=warnings)
    pinned = {target.key for target in request.targets if target.version is not None}
    changes = tuple(map(plan.start.changes.__getitem__, incoming))
    if pinned:
        changes = tuple(
            replace(change, pinned=True) if change.key in pinned else change for change in changes
        )
    removed = {node.key: node.package for node in plan.outgoing()}
    dpkg = system.dpkg.with_changes({node.key: node.package for node in incoming}, removed)
    manual = set() if config.flag("APT::Get::Mark-Auto") else plan.manual
    auto = dpkg.auto.union(dpkg.installed.keys() - system.dpkg.installed.keys()) - manual
    return Outcome(
        replace(dpkg, auto=auto, unconfigured=frozenset()),
        changes,
        tuple(removed.values()),
        problems,
        warnings,
    )


def _left_broken(system: AptSystem, request: Request) -> Problem | None:
    """On a broken system apt resolves nothing: `-f` must come alone, or the named packages mend it all."""
    names = [node.key for node in start_of(system.policy, system.dpkg).broken]
    if not names:
        return None
    if request.targets:
        if not _wishes(system, request).broken():
            return None
    elif system.config.flag("APT::Get::Fix-Broken"):
        return None
    lines = (
        f"{listed(names)} was left with unmet dependencies",
        "  and apt does nothing else until `apt-get -f install`, with no packages, mends that",
    )
    return Problem(Kind.ERROR, "broken-packages", lines, 0, tuple(names))


def _wishes(system: AptSystem, request: Request) -> Plan:
    plan = Plan(system)
    mark_request(plan, request)
    return plan


def _reinstalled(plan: Plan, command: Command, request: Request) -> list[Node]:
    if command.verb != "reinstall" and not command.config.flag("APT::Get::ReInstall"):
        return []
    unchanged = (t.node for t in request.targets if t.node and t.node is plan.before.nodes.get(t.key))
    return [node for node in dict.fromkeys(unchanged) if plan.system.lists_with(node)]
