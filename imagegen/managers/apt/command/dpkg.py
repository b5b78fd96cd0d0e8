"""`dpkg -i` and `dpkg -r`, which fetch nothing and resolve nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.findings import Code, Kind
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.result import Change, CommandResult, Problem
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.selection import Selection
from imagegen.managers.apt.solver.trail import Why


def install_debs(
    system: AptSystem, packages: Sequence[Package], force_depends: bool = False
) -> CommandResult:
    """A package whose dependencies are unmet stays unpacked, which `apt-get -f install` mends."""
    plan, problems = Plan(system), []
    for node in map(system.architectures.node, packages):
        if problem := _unpack(plan, node):
            problems.append(problem)
    waiting = set()
    for node in [] if force_depends else plan.incoming():
        if unmet := plan.unmet(node):
            waiting.add(node.key)
            lines = (str(node), *(f"  needs {' or '.join(map(str, clause))}" for clause in unmet))
            kind, cause = Kind.ERROR, "  which is not installed, and dpkg fetches nothing"
            if system.dpkg.partial:
                kind, cause = (
                    Kind.UNKNOWN,
                    "  which only the image's own dpkg status can show to be installed",
                )
            problems.append(Problem(kind, codes.UNMET_DEPENDENCY, (*lines, cause), names=(node.key,)))
    return _outcome(plan, problems, _with_dependents(plan, waiting))


def remove_packages(system: AptSystem, names: Iterable[str], force_depends: bool = False) -> CommandResult:
    """A name that is not installed is only a warning to dpkg."""
    plan, problems = Plan(system), []
    for name in names:
        bare, _, architecture = name.partition(":")
        key = system.architectures.key(bare, architecture or "all")
        if node := plan.before.nodes.get(key):
            if "yes" in (node.package.fields.get("essential"), node.package.fields.get("protected")):
                problems.append(
                    _error(codes.ESSENTIAL_REMOVAL, f"dpkg will not remove the essential {key}", key)
                )
            else:
                plan.put(key, None, Why.ASKED_FOR)
    while not force_depends and (needed := _still_needed(plan)):
        user, node = needed
        problems.append(
            _error(codes.UNMET_DEPENDENCY, f"dpkg will not remove {node.key}: {user} needs it", node.key)
        )
        plan.put(node.key, node, Why.ASKED_FOR)
    return _outcome(plan, problems, set())


def _unpack(plan: Plan, node: PackageVersion) -> Problem | None:
    system, architecture = plan.system, node.package.architecture
    if architecture not in ("all", *system.architectures.all):
        line = f"{node.package} is for {architecture}, and this image is {system.architecture}"
        return _error(codes.WRONG_ARCHITECTURE, line, node.key)
    if not system.dpkg.partial and not all(map(plan.after.meets, node.clauses("pre-depends"))):
        return _error(codes.UNMET_DEPENDENCY, f"{node} has a Pre-Depends that is not installed", node.key)
    replaces = [relation for clause in node.clauses("replaces") for relation in clause]
    rivals = [rival for _, rival in plan.after.clashes(node)]
    rivals += [n for n in plan.after.nodes.values() if any(node.is_excluded_by(n, r) for r in n.excludes)]
    for rival in rivals:
        if not any(map(rival.satisfies, replaces)) or any(map(rival.satisfies, node.breaks)):
            return _error(
                codes.PACKAGE_CONFLICT, f"{node} cannot be installed beside {rival}", node.key, rival.key
            )
    for rival in rivals:
        plan.put(rival.key, None, Why.IN_THE_WAY, node)
    plan.put(node.key, node, Why.ASKED_FOR)
    return None


def _with_dependents(plan: Plan, waiting: set[str]) -> set[str]:
    """A package cannot be configured before those that it needs."""
    ready = Selection(node for key, node in plan.after.nodes.items() if key not in waiting)
    while waiting and (
        stuck := [n for n in plan.incoming() if n in ready.members and ready.lacks(n.depends)]
    ):
        for node in stuck:
            ready.put(node.key, None)
    return plan.after.nodes.keys() - ready.nodes.keys()


def _still_needed(plan: Plan) -> tuple[PackageVersion, PackageVersion] | None:
    for user in plan.after.nodes.values():
        for relation in (relation for clause in plan.unmet(user) for relation in clause):
            for node in plan.before.matches(relation):
                return user, node
    return None


def _error(code: Code, line: str, *names: str) -> Problem:
    return Problem(Kind.ERROR, code, (line,), names=names)


def _outcome(plan: Plan, problems: list[Problem], waiting: set[str]) -> CommandResult:
    dpkg = plan.system.dpkg
    changes = tuple(Change(n.key, n.package, None, dpkg.installed.get(n.key), True) for n in plan.incoming())
    removed = {node.key: node.package for node in plan.outgoing()}
    after = dpkg.with_changes({change.key: change.package for change in changes}, removed)
    after = replace(after, unconfigured=after.unconfigured | waiting)
    return CommandResult(after, changes, tuple(removed.values()), tuple(problems))
