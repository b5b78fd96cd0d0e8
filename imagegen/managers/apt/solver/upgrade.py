"""`upgrade` and `dist-upgrade` in the classic resolver."""

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.solver.greedy import Greedy
from imagegen.managers.apt.solver.plan import Plan
from imagegen.managers.apt.solver.scores import score_packages, tie_breaker


def plan_upgrade(plan: Plan, *, allow_new: bool, attempt: int) -> None:
    """Upgrade what can be upgraded with no removal, and keep back the rest."""
    keys = _take_all_candidates(plan, attempt)
    if allow_new:
        greedy = Greedy(plan)
        for key in keys:
            greedy.install(key)
        for node in plan.outgoing():
            plan.keep(node.key)
    _keep_back(plan, attempt)


def plan_dist_upgrade(plan: Plan, *, attempt: int) -> None:
    """Mark everything, essential packages included. `Repair` follows."""
    keys = _take_all_candidates(plan, attempt)
    greedy = Greedy(plan)
    for key in keys:
        greedy.install(key)
    for key in missing_essentials(plan):
        greedy.install(key)
    _take_all_candidates(plan, attempt)
    plan.requested |= plan.holds
    plan.settled |= plan.holds


def missing_essentials(plan: Plan) -> list[str]:
    essential = (*plan.system.catalog.keys_with("Essential", "yes"), "apt")
    return [
        key for key in essential if key not in plan.after.nodes and ":" not in key and plan.candidate(key)
    ]


def _take_all_candidates(plan: Plan, attempt: int) -> list[str]:
    keys = sorted(plan.before.nodes.keys() - plan.holds, key=lambda key: tie_breaker(key, attempt))
    for key in keys:
        plan.take_candidate(key)
    return keys


def _keep_back(plan: Plan, attempt: int) -> None:
    scores = score_packages(plan)
    keys = sorted(plan.after.nodes, key=lambda key: (-scores[key], tie_breaker(key, attempt)))
    while any(_keep_back_for(plan, plan.after.nodes[key]) for key in keys if _is_troubled(plan, key)):
        pass


def _is_troubled(plan: Plan, key: str) -> bool:
    """Broken, or newly short of something that it recommends."""
    if (node := plan.after.nodes.get(key)) is None:
        return False
    if plan.is_broken(key):
        return True
    if all(map(plan.after.meets, plan.wishes(node))):
        return False
    current = plan.before.nodes.get(key)
    return current is not None and all(map(plan.before.meets, plan.wishes(current)))


def _keep_back_for(plan: Plan, node: PackageVersion) -> bool:
    """Keep the package back, else an installed one that troubles it. True if that changed the plan."""
    if plan.is_incoming(node.key) and plan.keep(node.key):
        return True
    wanted = [relation for clause in plan.unmet(node) for relation in clause]
    culprits = [target.key for relation in wanted for target in plan.start.versions_for(relation)]
    culprits += [rival.key for _, rival in plan.after.clashes(node)]
    installed = filter(None, map(plan.before.nodes.get, culprits))
    changed = (node.key for node in installed if node not in plan.after.members)
    return any(map(plan.keep, changed))
