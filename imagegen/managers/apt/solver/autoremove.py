"""Packages that were installed only as dependencies, and that nothing needs any more."""

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.formats.patterns import compile_regex
from imagegen.managers.apt.solver.plan import Plan
from imagegen.managers.apt.solver.selection import Selection

_REQUIRED = 1


def sweep(plan: Plan, *, installed_too: bool) -> None:
    """Drop unneeded packages, but for those that something which stays would then lack."""
    keys = _unneeded(plan)
    dropped = [node for key, node in plan.after.nodes.items() if key in keys]
    dropped = [node for node in dropped if installed_too or node.key not in plan.before.nodes]
    for node in dropped:
        plan.put(node.key, None)
    staying = list(plan.after.nodes.values())
    if not dropped or all(plan.after.meets(c) for node in staying for c in node.depends + plan.wishes(node)):
        return
    spare = Selection(dropped)
    for node in staying:
        for relation in (relation for clause in node.depends + plan.wishes(node) for relation in clause):
            for _, other in spare.offered.get(relation.name, ()):
                spare.put(other.key, None)
                plan.put(other.key, other)
                staying.append(other)


def _unneeded(plan: Plan) -> set[str]:
    system, after = plan.system, plan.after
    automatic = (system.dpkg.auto | (after.nodes.keys() - plan.before.nodes.keys())) - plan.manual
    automatic &= after.nodes.keys()
    if not automatic:
        return set()
    config = system.config
    spared = list(filter(None, map(compile_regex, config.values("APT::NeverAutoRemove"))))
    follows_recommends = config.flag("APT::AutoRemove::RecommendsImportant", True)
    follows_suggests = config.flag("APT::AutoRemove::SuggestsImportant", True)

    def is_root(node: PackageVersion) -> bool:
        return (
            node.key not in automatic
            or (node.key in system.dpkg.holds and not config.flag("APT::Ignore-Hold"))
            or node.key in plan.settled
            or (node.priority == _REQUIRED and node.key in plan.before.nodes)
            or system.is_vital(node.key)
            or any(pattern.search(node.key) for pattern in spared)
        )

    pending = list(filter(is_root, after.nodes.values()))
    rest = set(automatic) - {node.key for node in pending}
    while pending and rest:
        node = pending.pop()
        clauses = node.depends + (node.recommends if follows_recommends else ()) + plan.wishes(node)
        for clause in clauses + (node.suggests if follows_suggests else ()):
            for relation in clause:
                if relation.name in after.offered:
                    reached = [other for other in after.matches(relation) if other.key in rest]
                    rest.difference_update(other.key for other in reached)
                    pending += reached
    return rest
