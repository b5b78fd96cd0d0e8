"""The second pass of apt's classic resolver: settle what is still broken, the weaker package giving way."""

from collections.abc import Iterator

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.formats.relations import Clause, Relation
from imagegen.managers.apt.solver.greedy import Greedy
from imagegen.managers.apt.solver.plan import Plan
from imagegen.managers.apt.solver.scores import score_packages, tie_breaker

_ROUNDS = 20
_ROUNDS_BEFORE_SCORES_SPREAD = 2


class Repair:
    def __init__(self, plan: Plan, *, may_upgrade: bool, attempt: int) -> None:
        self._plan = plan
        self._may_upgrade = may_upgrade
        self._attempt = attempt
        self._upgrade_tried: set[str] = set()
        self._mends = 0
        self._changed = False
        self._scores_spread = False

    def run(self) -> None:
        plan = self._plan
        while self._may_upgrade and self._upgrade_broken():
            pass
        wanted = {node.key for node in plan.incoming()} & plan.before.nodes.keys()
        self._scores = score_packages(plan)
        ranking = self._scores.copy()
        for number in range(_ROUNDS):
            self._changed = False
            self._scores_spread = number >= _ROUNDS_BEFORE_SCORES_SPREAD
            for key in self._by_rank(ranking):
                if key in wanted and self._is_held_back(key):
                    wanted.remove(key)
                    self._retry_upgrade(key)
                if plan.is_broken(key):
                    self._mend(plan.after.nodes[key])
                    self._mends += 1
            if not self._changed:
                break

    def _by_rank(self, ranking: dict[str, int]) -> Iterator[str]:
        """The planned packages from the strongest down, with those that join before their turn."""
        nodes = self._plan.after.nodes
        seen: set[str] = set()
        waiting: list[tuple[int, int, str]] = []
        turn, mends_seen = None, -1
        while True:
            if self._mends != mends_seen:
                mends_seen = self._mends
                places = ((ranking[key], tie_breaker(key, self._attempt), key) for key in nodes.keys() - seen)
                waiting = sorted([*waiting, *(place for place in places if turn is None or place < turn)])
                seen.update(nodes)
            if not waiting:
                return
            turn = waiting.pop()
            yield turn[-1]

    def _upgrade_broken(self) -> bool:
        plan = self._plan
        stale = [node for node in plan.broken() if not plan.is_incoming(node.key)]
        return sum(plan.take_candidate(node.key) and plan.is_incoming(node.key) for node in stale) > 0

    def _is_held_back(self, key: str) -> bool:
        plan = self._plan
        planned = plan.after.nodes.get(key)
        return planned is not None and plan.candidate(key) not in (planned, None) and key not in plan.settled

    def _retry_upgrade(self, key: str) -> None:
        """An upgrade that was held back gets one more chance, if it now breaks nothing more."""
        plan = self._plan
        broken_before = len(plan.broken())
        plan.take_candidate(key)
        if plan.is_broken(key) or len(plan.broken()) > broken_before:
            plan.keep(key)

    def _mend(self, node: PackageVersion) -> None:
        plan = self._plan
        # Each loser, and whether the relation held before the command, so that leaving it alone will do.
        losers: list[tuple[str, bool | None]] = []
        unmet = (clause for clause in node.depends if clause in plan.unmet(node))
        if not any(self._mend_need(node, clause, losers) for clause in unmet):
            for relation in node.excludes:
                if self._mend_clash(node, relation, losers):
                    break
        if node.key not in plan.after.nodes:
            return
        for key, held_before in losers:
            self._changed = True
            if held_before:
                plan.keep(key)
            elif held_before is not None:
                plan.remove(key)
            self._spread_score(node.key, key)

    def _mend_need(self, node: PackageVersion, clause: Clause, losers: list[tuple[str, bool | None]]) -> bool:
        """True when the package itself gave way, so that its other relations no longer matter."""
        plan, key = self._plan, node.key
        has_alternatives = len(clause) > 1
        losers_before, keeping_works = len(losers), False
        for relation in clause:
            if plan.after.meets(clause):
                return False
            targets = plan.start.versions_for(relation)
            if not targets and key not in plan.settled:
                if not self._was_broken(key):
                    if has_alternatives:
                        continue
                    plan.keep(key)
                    self._changed = True
                    return True
                keeping_works |= self._give_way(key, None, has_alternatives)
                if not has_alternatives:
                    return True
            for target in targets:
                if self._scores[key] > self._scores[target.key] and plan.before.meets((relation,)):
                    if target.key not in plan.settled or target.key not in plan.after.nodes:
                        losers.append((target.key, plan.before.meets(clause) or None))
                        break
                elif key not in plan.settled:
                    keeping_works |= self._give_way(key, target.key, has_alternatives, relation)
                    if not has_alternatives:
                        return True
                    break
                elif self._upgrade_for(key, target.key):
                    break
        if has_alternatives and len(losers) == losers_before and key not in plan.settled:
            plan.attempt(key, plan.before.nodes.get(key) if keeping_works else None)
            self._changed = True
        return False

    def _mend_clash(
        self, node: PackageVersion, relation: Relation, losers: list[tuple[str, bool | None]]
    ) -> bool:
        plan, key = self._plan, node.key
        for rival in plan.after.excluded_by(node, relation):
            if self._scores[key] > self._scores[rival.key]:
                if relation in node.breaks and self._candidates_avoid(node, relation):
                    plan.take_candidate(rival.key)
                elif rival.key not in plan.settled:
                    losers.append((rival.key, not plan.before.excluded_by(node, relation)))
            elif key not in plan.settled:
                self._give_way(key, rival.key, False)
                return True
            elif self._upgrade_for(key, rival.key):
                break
        return False

    def _give_way(
        self, key: str, winner: str | None, has_alternatives: bool, relation: Relation | None = None
    ) -> bool:
        """Leave a package as it is installed, else upgrade it, else remove it. True if the first will do."""
        plan = self._plan
        self._changed = True
        was_incoming = plan.is_incoming(key)
        plan.keep(key)
        if not plan.is_broken(key):
            if has_alternatives and was_incoming:
                plan.take_candidate(key)
            return True
        if winner and self._may_upgrade and self._upgrade(key):
            return False
        if not has_alternatives:
            plan.remove(key)
            if winner:
                self._spread_score(winner, key)
        elif relation:
            self._try_alternative(relation.name)
        return False

    def _try_alternative(self, key: str) -> None:
        plan = self._plan
        if key in plan.before.nodes or plan.candidate(key) is None:
            return
        broken_before = len(plan.broken())
        Greedy(plan).install(key)
        if plan.is_broken(key) or len(plan.broken()) > broken_before:
            plan.remove(key)

    def _upgrade_for(self, settled_key: str, key: str) -> bool:
        if upgraded := self._upgrade(key):
            self._scores[key] = min(self._scores[key], self._scores[settled_key])
        return upgraded

    def _upgrade(self, key: str) -> bool:
        """Take a candidate with the candidates that it needs, once, or leave things as they were."""
        plan = self._plan
        candidate, current = plan.candidate(key), plan.before.nodes.get(key)
        # apt still counts a package as upgradable after it has dropped the candidate.
        is_upgradable = candidate and (candidate is not current or key in plan.dropped.nodes)
        if key in self._upgrade_tried or key in plan.settled or not is_upgradable:
            return False
        self._upgrade_tried.add(key)
        was_kept = plan.after.nodes.get(key) is current
        if not plan.take_candidate(key):
            return False
        node = plan.after.nodes[key]
        if all(map(self._upgrade_to_meet, node.depends)) and self._upgrade_rivals(node):
            return True
        plan.attempt(key, current if was_kept else None)
        return False

    def _upgrade_to_meet(self, clause: Clause) -> bool:
        plan = self._plan
        return plan.after.meets(clause) or any(
            self._upgrade(candidates[0].key) for r in clause if (candidates := plan.candidates_for(r))
        )

    def _upgrade_rivals(self, node: PackageVersion) -> bool:
        plan = self._plan
        for relation, rival in list(plan.after.clashes(node)):
            if rival.key in plan.settled:
                return False
            is_avoidable = self._candidates_avoid(node, relation)
            if is_avoidable and plan.after.excluded_by(node, relation) and not self._upgrade(rival.key):
                return False
        return True

    def _candidates_avoid(self, node: PackageVersion, relation: Relation) -> bool:
        return not any(other.is_excluded_by(node, relation) for other in self._plan.candidates_for(relation))

    def _was_broken(self, key: str) -> bool:
        return any(node.key == key for node in self._plan.start.broken)

    def _spread_score(self, winner: str, loser: str) -> None:
        if self._scores_spread:
            self._scores[loser] = max(self._scores[loser], self._scores[winner])
