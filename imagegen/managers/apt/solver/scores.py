"""How much apt cares to keep each package when two cannot both have their way.

The weights are apt's defaults, as `-o Debug::pkgProblemResolver::ShowScores=1` prints them.
"""

from collections import defaultdict
from zlib import crc32

from imagegen.managers.apt.cache.package_version import LOWEST_PRIORITY, PackageVersion
from imagegen.managers.apt.formats.relations import Relation
from imagegen.managers.apt.solver.plan import Plan

_BY_PRIORITY = {0: 0, 1: 3, 2: 2, 3: 1, 4: -1, LOWEST_PRIORITY: -2}
_VITAL, _VITAL_BONUS, _REQUESTED_BONUS = 100, 5000, 10000


def score_packages(plan: Plan) -> defaultdict[str, int]:
    nodes = plan.after.nodes
    vital = {key for key in nodes if plan.system.is_vital(key)}
    needs = {key: [r for clause in (*n.depends, *n.recommends) for r in clause] for key, n in nodes.items()}

    own: defaultdict[str, int] = defaultdict(int)
    for key, node in nodes.items():
        own[key] += _standing(plan, node) + _VITAL * (key in vital)
        for relations, vote in ((needs[key], 1), (node.excludes, -1)):
            for relation in relations:
                for target in _targets(plan, relation):
                    own[target] += vote * (vote > 0 or target != key)

    # A package inherits from those that need it directly, and passes that on to its providers.
    scores = own.copy()
    for key, relations in needs.items():
        for relation in relations:
            if relation.name in nodes:
                scores[relation.name] += max(own[key], 0)
    for key, node in nodes.items():
        for name, _ in node.offers:
            if name != key and name in nodes:
                scores[key] += abs(scores[name] - own[name])

    for key in plan.requested:
        scores[key] += _REQUESTED_BONUS
    for key in vital | set(
        filter(plan.system.is_vital, (scores.keys() | plan.before.nodes.keys()) - nodes.keys())
    ):
        scores[key] += _VITAL_BONUS
    return scores


def tie_breaker(key: str, attempt: int) -> int:
    """Stands in for the order of apt's hash table. Each odd attempt reverses the one before it."""
    return crc32(f"{key}{attempt // 2}{key}".encode(errors="replace")) * (-1 if attempt % 2 else 1)


def _standing(plan: Plan, node: PackageVersion) -> int:
    """Its Priority as the archive has it, and a point for being installed and still offered."""
    system = plan.system
    listed = (package for package, _ in system.catalog.listings(node.key) if package.version == node.version)
    package = next(listed, None)
    priority = system.architectures.node(package).priority if package else LOWEST_PRIORITY
    candidate = plan.candidate(node.key) if node.key in plan.before.nodes else None
    return _BY_PRIORITY[priority] + bool(candidate and system.lists_with(candidate))


def _targets(plan: Plan, relation: Relation) -> list[str]:
    """Who gets a relation's vote. One with a version counts only for the real package, if that meets it."""
    matches = [node.key for node in plan.after.matches(relation)]
    if relation.operator:
        return [relation.name] if relation.name in matches else []
    return [relation.name, *(key for key in matches if key != relation.name)]
