"""Why a request cannot be met: the shortest chain from a word of the command to the obstacle."""

from collections import deque
from collections.abc import Iterator

from imagegen import codes
from imagegen.findings import Code, Kind
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.command.result import Problem, held_line
from imagegen.managers.apt.diagnose.missing import NEEDS_FULL_INDEX, listed
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.relations import Clause, Relation
from imagegen.managers.apt.solver.baseline import Memo, Need
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.selection import Selection

Chain = tuple[tuple[PackageVersion, Clause], ...]
"""Each package on the way, with the dependency that leads on from it."""


class Explanation:
    def __init__(self, wishes: Plan, request: Request) -> None:
        """`wishes` holds the user's own wishes, and nothing that a resolver made of them."""
        self._plan = wishes
        self._system = wishes.system
        self._request = request
        named = (wishes.after.nodes.get(t.key) for t in request.targets if t.key in wishes.operands)
        self._roots = list(dict.fromkeys(filter(None, named)))
        self._hopeless: dict[PackageVersion, Chain] = {}
        self._options = Memo(self._allowed_for)

    def problems(self, failed: Plan) -> list[Problem]:
        dead_ends = [self._dead_end(chain) for root in self._roots if (chain := self._why_hopeless(root))]
        by_cause = {problem.lines[-1]: problem for problem in reversed(dead_ends)}
        return list(reversed(by_cause.values())) or [next(self._collisions(), None) or self._leftover(failed)]

    def _allowed(self, key: str) -> list[PackageVersion]:
        """The only versions that apt considers."""
        plan = self._plan
        if key in plan.operands or key in plan.holds:
            return list(filter(None, [plan.after.nodes.get(key)]))
        return list(dict.fromkeys(filter(None, [plan.before.nodes.get(key), plan.candidate(key)])))

    def _allowed_for(self, clause: Clause) -> list[PackageVersion]:
        need = self._plan.start.needs[clause]
        if need.only_key and self._is_as_offered(need):
            return list(need.meeting)
        keys = (
            (relation, key) for relation in clause for key in self._plan.start.keys_offering[relation.name]
        )
        return list(
            dict.fromkeys(n for relation, key in keys for n in self._allowed(key) if n.satisfies(relation))
        )

    def _is_as_offered(self, need: Need) -> bool:
        """Whether neither the command nor a hold narrows the one version that meets it."""
        plan, key = self._plan, need.only_key
        return key not in plan.operands and key not in plan.holds and plan.recast.isdisjoint(need.names)

    def _why_hopeless(self, node: PackageVersion) -> Chain:
        """A chain of dependencies that ends in one which nothing allowed can meet; empty if there is none."""
        if node in self._hopeless:
            return self._hopeless[node]
        self._hopeless[node] = ()
        if node is self._plan.before.nodes.get(node.key):
            return ()
        chains = []
        for clause in node.depends:
            options = self._options[clause]
            if all(map(self._why_hopeless, options)):
                chains.append(((node, clause), *(self._hopeless[options[0]] if options else ())))
        if chains:
            self._hopeless[node] = min(chains, key=lambda c: (not self._holds_in(c[-1][1]), len(c)))
        return self._hopeless[node]

    def _holds_in(self, clause: Clause) -> list[str]:
        plan = self._plan
        keys = (node.key for relation in clause for node in plan.start.versions_for(relation))
        named = (*keys, *(relation.name for relation in clause))
        return [key for key in named if key in plan.holds and key not in plan.operands]

    def _dead_end(self, chain: Chain) -> Problem:
        plan, clause = self._plan, chain[-1][1]
        if held := self._holds_in(clause):
            return self._problem(codes.HELD_PACKAGE, chain, None, held[0], held=True)
        relation = next(
            (r for r in clause if r.name in plan.operands or plan.start.versions_for(r)), clause[0]
        )
        fitting = plan.start.versions_for(relation)
        key = fitting[0].key if fitting else relation.name
        if key in plan.operands:
            wish = plan.after.nodes.get(key)
            line = f"but the command {f'asks for {wish}' if wish else f'removes {key}'}"
            is_bare = wish and not any(t.key == key and t.version for t in self._request.targets)
            code = codes.UNPINNED_DEPENDENCY if is_bare and fitting else codes.VERSION_CONFLICT
            return self._problem(code, chain, line, key, on_absence=bool(is_bare and not fitting))
        candidate = plan.candidate(key)
        if not fitting:
            versions = [node.version for node in self._system.nodes(key)]
            line = f"but the only versions are {listed(versions)}" if versions else "but no repository has it"
            return self._problem(codes.UNMET_DEPENDENCY, chain, line, key, on_absence=True)
        if candidate is None:
            return self._problem(codes.NO_CANDIDATE, chain, f"but {key} is pinned below zero", key)
        wanted_from, taken_from = self._system.lists_with(fitting[0]), self._system.lists_with(candidate)
        if taken_from and wanted_from and _vendor(taken_from[0]) != _vendor(wanted_from[0]):
            line = f"but apt prefers {candidate} from {_vendor(taken_from[0])} to {_vendor(wanted_from[0])}'s"
            return self._problem(codes.REPOSITORY_PRIORITY, chain, line, key)
        line = f"but apt considers only the candidate, {candidate}"
        return self._problem(codes.UNPINNED_DEPENDENCY, chain, line, key)

    def _collisions(self) -> Iterator[Problem]:
        """Among the packages that the request leaves no choice about, two that cannot live together."""
        plan = self._plan
        held = [node for key, node in plan.before.nodes.items() if key in plan.holds - plan.operands]
        chains: dict[PackageVersion, Chain] = dict.fromkeys(self._roots + held, ())
        forced = Selection(chains)
        pending = deque(chains)
        while pending:
            node = pending.popleft()
            for clause in node.depends:
                chain = (*chains[node], (node, clause))
                options = [option for option in self._options[clause] if not self._why_hopeless(option)]
                free = [option for option in options if forced.nodes.get(option.key, option) is option]
                if not free and (options or plan.before.meets(clause)):
                    yield self._taken(chain, forced, chains)
                elif len(free) == 1 and free[0] not in chains:
                    chains[free[0]] = chain
                    forced.put(free[0].key, free[0])
                    pending.append(free[0])
        for node in chains:
            for relation, rival in forced.clashes(node):
                yield self._clash(node, relation, rival, chains)

    def _taken(self, chain: Chain, forced: Selection, chains: dict[PackageVersion, Chain]) -> Problem:
        """A dependency on a package of which another version is needed, or which is to be removed."""
        clause, owner = chain[-1][1], chain[0][0].key
        keys = [node.key for relation in clause for node in self._plan.start.versions_for(relation)]
        key = next((key for key in keys if key in forced.nodes or key in self._plan.operands), keys[0])
        other = forced.nodes.get(key)
        cause = _start_of(chains[other], other).key if other else key
        line = f"but the command {f'asks for {other}' if other else f'removes {key}'}"
        if other and chains[other]:
            line = f"but {cause} needs {other}"
        if self._request.word_for(owner) is None:
            return self._problem(codes.HELD_PACKAGE, chain, line, cause, owner, held=True, at=cause)
        is_held = self._request.word_for(cause) is None and cause in self._plan.holds
        return self._problem(
            codes.HELD_PACKAGE if is_held else codes.VERSION_CONFLICT, chain, line, key, cause, held=is_held
        )

    def _clash(
        self,
        node: PackageVersion,
        relation: Relation,
        rival: PackageVersion,
        chains: dict[PackageVersion, Chain],
    ) -> Problem:
        verb = "breaks" if relation in node.breaks else "conflicts with"
        starts = [_start_of(chains[each], each).key for each in (node, rival)]
        lines = [f"{node} {verb} {rival}"]
        lines += [f"  {_start_of(chains[n], n).key} {_needs(chains[n])}" for n in (node, rival) if chains[n]]
        held = tuple(key for key in starts if key in self._plan.holds - self._plan.operands)
        lines += [f"  {held_line(self._system.dpkg, key)}" for key in held] or [
            "  and the command needs both"
        ]
        positions = [at for key in starts if (at := self._request.word_for(key)) is not None]
        code = codes.HELD_PACKAGE if held else codes.PACKAGE_CONFLICT
        names = tuple(dict.fromkeys((*starts, node.key, rival.key)))
        position = max(positions, default=None)
        if self._is_guess(node) or self._is_guess(rival):
            return Problem(Kind.UNKNOWN, codes.PARTIAL_INDEX, (*lines, NEEDS_FULL_INDEX), position, names)
        return Problem(Kind.ERROR, code, tuple(lines), position, names, held)

    def _leftover(self, failed: Plan) -> Problem:
        """No single obstacle: say what the resolver left broken, as apt does."""
        broken = failed.broken()
        lines, names = ["apt's resolver finds no way to meet every dependency"], [node.key for node in broken]
        for node in broken[:3]:
            lines += [f"  {node} needs {_text(clause)}" for clause in failed.unmet(node)[:2]]
            lines += [f"  {node} cannot be installed with {rival}" for _, rival in failed.after.clashes(node)]
        positions = (at for key in names if (at := self._request.word_for(key)) is not None)
        held = tuple(key for key in names if key in self._plan.holds - self._plan.operands)
        lines += [f"  {held_line(self._system.dpkg, key, 'and')}" for key in held]
        if self._system.is_partial:
            return Problem(
                Kind.UNKNOWN, codes.PARTIAL_INDEX, (*lines, NEEDS_FULL_INDEX), next(positions, None)
            )
        code = codes.HELD_PACKAGE if held else codes.UNMET_DEPENDENCY
        return Problem(Kind.ERROR, code, tuple(lines), next(positions, None), tuple(names), held)

    def _problem(
        self,
        code: Code,
        chain: Chain,
        cause: str | None,
        *keys: str,
        held: bool = False,
        on_absence: bool = False,
        at: str | None = None,
    ) -> Problem:
        """With `held`, the last of `keys` is the held one, and that may be the whole cause."""
        root = chain[0][0]
        lines = [
            f"{root} (the newest known)" if self._is_guess(root) else str(root),
            f"  {_needs(chain)}",
            *([f"  {cause}"] if cause else []),
        ]
        if held:
            lines.append(f"  {held_line(self._system.dpkg, keys[-1], 'and' if cause else 'but')}")
        names = tuple(dict.fromkeys((*(node.key for node, _ in chain), *keys)))
        position = self._request.word_for(at or root.key)
        if on_absence and (self._system.is_partial or self._system.dpkg.partial):
            lines[2:] = ["  which is not among the known packages"]
        elif self._is_certain(chain, keys[0]):
            return Problem(Kind.ERROR, code, tuple(lines), position, names, keys[-1:] if held else ())
        return Problem(Kind.UNKNOWN, codes.PARTIAL_INDEX, (*lines, NEEDS_FULL_INDEX), position, names)

    def _is_guess(self, node: PackageVersion) -> bool:
        """Whether the real lists may offer a newer version in its place."""
        is_fixed = (
            node.key in self._request.exact_keys() or node.key in self._plan.holds - self._plan.operands
        )
        return self._system.is_uncertain(node) and not is_fixed

    def _is_certain(self, chain: Chain, obstacle: str) -> bool:
        """Newer versions of a chain would need a newer obstacle still, so one that is too old stays so."""
        if not self._system.is_partial:
            return True
        if any(len(clause) > 1 for _, clause in chain):
            return False
        if not any(self._is_guess(node) for node, _ in chain):
            return True
        fixed = self._plan.after.nodes.get(obstacle)
        return fixed is not None and not self._is_guess(fixed) and fixed.order < chain[-1][1][0].low


def _start_of(chain: Chain, node: PackageVersion) -> PackageVersion:
    return chain[0][0] if chain else node


def _text(clause: Clause) -> str:
    return " or ".join(map(str, clause))


def _needs(chain: Chain) -> str:
    steps = [node.key for node, _ in chain[1:]] + [_text(chain[-1][1])]
    return "needs " + ", which needs ".join(steps)


def _vendor(source: PackageList) -> str:
    return source.origin or source.host or source.uri
