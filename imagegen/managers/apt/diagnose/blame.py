"""Which word of a command brings about a change in a sound plan."""

from collections import deque

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.solver.plan import Plan


def path_to(plan: Plan, request: Request, key: str) -> list[str]:
    """From a package that the command names to this one, through others that change."""
    before, after = plan.before.nodes, plan.after.nodes
    changed = {
        k: (before.get(k), after.get(k)) for k in {**before, **after} if before.get(k) is not after.get(k)
    }
    paths = {target.key: [target.key] for target in request.targets if target.key in changed}
    pending = deque(paths)
    while pending and key not in paths:
        cause = pending.popleft()
        old, new = changed[cause]
        for other, (other_old, other_new) in changed.items():
            if other not in paths and (_relates(new, other_new, other_old) or _relates(other_old, old, new)):
                paths[other] = [*paths[cause], other]
                pending.append(other)
    return paths.get(key, [key])


def _relates(
    node: PackageVersion | None, needed: PackageVersion | None, excluded: PackageVersion | None
) -> bool:
    if node is None:
        return False
    if needed and any(needed.satisfies(r) for clause in node.depends + node.recommends for r in clause):
        return True
    return bool(excluded and any(excluded.is_excluded_by(node, relation) for relation in node.excludes))
