"""What an apt command that changes packages would do."""

from collections.abc import Mapping
from dataclasses import replace

from imagegen import codes
from imagegen.findings import Kind, Verdict
from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.conclusion import conclude
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Request, read_operands
from imagegen.managers.apt.command.preconditions import left_broken, not_modelled, unusable_command
from imagegen.managers.apt.command.result import CommandResult
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.search import SearchTooLongError
from imagegen.managers.apt.solver.solver3 import Solver3
from imagegen.managers.apt.solver.stages import Stages

_ORDERS_TRIED = 6
_ORDER_OF_EQUALS = "the order in which apt takes packages of equal weight"


def simulate(
    system: AptSystem,
    command: Command,
    answer: str | None = None,
    local_debs: Mapping[str, Package] | None = None,
) -> CommandResult:
    """`answer` is what stdin holds, or None for nothing. `local_debs` has the files that operands name."""
    try:
        return _simulate(replace(system, config=command.config), command, answer, local_debs or {})
    except AptError as limit:
        cause = limit.message
    except RecursionError:
        cause = "a chain of dependencies is hundreds of packages deep"
    except SearchTooLongError:
        cause = "the search for a solution takes too long"
    return CommandResult(system.dpkg, problems=(not_modelled(cause),))


def _simulate(
    system: AptSystem, command: Command, answer: str | None, debs: Mapping[str, Package]
) -> CommandResult:
    if problem := unusable_command(system, command):
        return CommandResult(system.dpkg, problems=(problem,))
    system, files = _with_files(system, debs)
    request = read_operands(system, command, files)
    if any(problem.kind is Kind.ERROR for problem in request.problems):
        return CommandResult(system.dpkg, problems=tuple(request.problems), warnings=tuple(request.warnings))
    if problem := left_broken(system, request):
        return CommandResult(system.dpkg, problems=(problem,))
    return _resolve(system, command, request, answer)


def _with_files(
    system: AptSystem, debs: Mapping[str, Package]
) -> tuple[AptSystem, dict[str, PackageVersion]]:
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


def _resolve(system: AptSystem, command: Command, request: Request, answer: str | None) -> CommandResult:
    """By the solver that this apt would use. Where that is in doubt, by each that it might."""
    chosen = system.config.get("APT::Solver")

    def by_solver3(failed: Plan | None = None) -> CommandResult:
        solvers = (Solver3(system, command, request, guess, failed) for guess in (0, 1))
        first, second = (conclude(each.plan, each.solve(), command, request, answer) for each in solvers)
        return _agreed(first, second, _ORDER_OF_EQUALS)

    def by_classic(resolver: Stages) -> CommandResult:
        solved = resolver.solve()
        if not solved and not chosen and system.has_apt(generations.FALLS_BACK_ON_NEW_SOLVER):
            return by_solver3(resolver.plan)
        return conclude(resolver.plan, solved, command, request, answer)

    if chosen == "3.0":
        return by_solver3()
    resolver = Stages(system, command, request, guess=0)
    outcome = by_classic(resolver)
    if resolver.had_a_tie:
        others = [by_classic(Stages(system, command, request, guess=1))]
        if _summary(others[0]) != _summary(outcome):
            others += (by_classic(Stages(system, command, request, n)) for n in range(2, _ORDERS_TRIED))
        other = next((each for each in others if each.verdict is not outcome.verdict), outcome)
        outcome = _agreed(outcome, other, _ORDER_OF_EQUALS)
    if not chosen and system.has_apt(generations.DEFAULT_SOLVER_IN_DOUBT):
        outcome = _agreed(by_solver3(), outcome, "which of its two solvers this apt uses")
    return outcome


def _summary(outcome: CommandResult) -> tuple[Verdict, set[Package], set[Package]]:
    return outcome.verdict, {change.package for change in outcome.installed}, set(outcome.removed)


def _agreed(first: CommandResult, second: CommandResult, what_decides: str) -> CommandResult:
    """The first outcome, made unknown if only one of the two is a failure."""
    if (first.verdict is Verdict.FAIL) == (second.verdict is Verdict.FAIL):
        return first
    failed, passed = (first, second) if first.verdict is Verdict.FAIL else (second, first)
    cause = next(problem for problem in failed.problems if problem.kind is Kind.ERROR)
    lines = (*cause.lines, f"  or it passes: that turns on {what_decides}, so only running apt can settle it")
    return replace(
        passed,
        problems=(replace(cause, kind=Kind.UNKNOWN, code=codes.SOLVER_DEPENDENT, lines=lines, held=()),),
    )
