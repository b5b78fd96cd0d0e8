"""The versions that must be named together, because apt by itself would take other candidates."""

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.formats.relations import Clause
from imagegen.managers.apt.solver.planning import Plan

_MAX_TRIES = 5000


def pin_chain(system: AptSystem, name: str, version: str) -> dict[str, str]:
    """A package and everything that it ties with `=`, directly or not, by name."""
    pins = {name: version}
    pending = [name]
    while pending:
        key = pending.pop(0)
        for node in system.nodes(key):
            for first, *others in node.depends if node.version == pins[key] else ():
                if first.operator == "=" and not others and first.name not in pins:
                    pins[first.name] = first.version
                    pending.append(first.name)
    return pins


class VersionSearch:
    """Picks versions among all that are listed, as apt will not, leaving the given ones as they are."""

    def __init__(self, system: AptSystem) -> None:
        self._plan = Plan(system)
        self._tries = 0

    def pins_for(
        self, root: PackageVersion, fixed: dict[str, PackageVersion]
    ) -> dict[str, PackageVersion] | None:
        """The packages besides `root` that need naming with a version, or None if no choice works."""
        chosen = self._choose(root, {**fixed, root.key: root})
        if chosen is None:
            return None
        plan = self._plan
        return {
            key: node
            for key, node in chosen.items()
            if key != root.key
            and key not in fixed
            and node is not plan.before.nodes.get(key)
            and (node is not plan.candidate(key) or plan.system.is_uncertain(node))
        }

    def _choose(
        self, node: PackageVersion, chosen: dict[str, PackageVersion]
    ) -> dict[str, PackageVersion] | None:
        self._tries += 1
        if self._tries > _MAX_TRIES:
            return None
        if node is self._plan.before.nodes.get(node.key):
            return chosen
        for clause in node.depends:
            options = self._options(clause)
            if any(chosen.get(option.key) is option for option in options):
                continue
            free = (option for option in options if option.key not in chosen)
            tried = (self._choose(option, {**chosen, option.key: option}) for option in free)
            if (extended := next(filter(None, tried), None)) is None:
                return None
            chosen = extended
        return chosen

    def _options(self, clause: Clause) -> list[PackageVersion]:
        """What is installed, then candidates, then other versions from the newest down."""
        plan = self._plan
        nodes = [node for relation in clause for node in plan.start.versions_for(relation)]
        return sorted(
            nodes, key=lambda n: (n is not plan.before.nodes.get(n.key), n is not plan.candidate(n.key))
        )
