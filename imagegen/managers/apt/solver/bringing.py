"""The first stage: bringing a package in, with all that it asks for and no look ahead (rules 12 to 36)."""

from collections.abc import Collection, Iterator, Sequence

from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.solver.baseline import Need
from imagegen.managers.apt.solver.clashes import Clearance, clear_the_way
from imagegen.managers.apt.solver.orders import list_place
from imagegen.managers.apt.solver.planning import Plan
from imagegen.managers.apt.solver.trail import Why

_NOTHING_TO_CLEAR = Clearance([], [])
_NEEDED, _RECOMMENDED = Why.NEEDED, Why.RECOMMENDED


class Bringer:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._is_reworked = plan.system.has_apt(generations.REWORKED_INSTALL)
        self._skips_the_leaving = plan.system.has_apt(generations.FALLS_BACK_ON_NEW_SOLVER)
        self._siblings = plan.start.movable_by_source if self._is_reworked else {}

    def bring_operands(self, keys: Sequence[str]) -> None:
        """Rule 10."""
        plan = self._plan
        for key in keys:
            if (node := plan.after.nodes.get(key)) and (self._is_reworked or plan.is_wanting(key)):
                self.bring(node, Why.ASKED_FOR, None)

    def bring_candidate(self, key: str, why: Why, cause: PackageVersion | None = None) -> bool:
        node = self._plan.candidate(key)
        return node is not None and self.bring(node, why, cause)

    def bring(self, node: PackageVersion, why: Why, cause: PackageVersion | None) -> bool:
        """Rule 12. False if the package fails. Rule 18: what was done for it then stays."""
        plan, key = self._plan, node.key
        is_planned, is_firm = node in plan.after.members, key in plan.firm
        if not (is_firm or key not in plan.holds if is_planned else plan.may_move(node)):
            return False  # Rules 37 and 90.
        if not is_planned and node in plan.before.members:
            return plan.put_back(key, why, cause)  # Rule 104.
        outlook, clearance = plan.outlooks[node], _NOTHING_TO_CLEAR
        needs: Sequence[Need] = outlook.depends
        wishes: Sequence[Need] = (
            plan.wishes_to_follow(node) if outlook.recommends or plan.follows_suggests else ()
        )
        if not is_firm:
            needs, wishes = needs and self._unmet(needs), wishes and self._unmet(wishes)  # Rule 96.
        if outlook.is_clear and (not plan.recast or plan.recast.isdisjoint(node.related_names)):
            plan.peaceful.add(node)
        elif not all(map(self._seems_possible, outlook.depends)):
            return self._turn_away(key)
        elif cleared := clear_the_way(plan, node):
            clearance = cleared
        else:
            return False
        if not is_planned:
            plan.put(key, node, why, cause)
        has_followers = self._is_reworked and (
            node.package.source in self._siblings or key in plan.before.nodes
        )
        if not (needs or wishes or has_followers) and clearance is _NOTHING_TO_CLEAR:
            plan.supplied.add(node)
            return True
        if is_guarded := not is_firm and key not in plan.underway:
            plan.underway.add(key)  # Rule 19.
        has_worked = True
        if clearance.upgrades or has_followers:
            has_worked = self._make_room(node, clearance)
        has_worked = (has_worked or is_firm) and self._supply(node, needs) and has_worked
        if has_worked or is_firm:
            if wishes:
                self._grant_wishes(node, wishes)
            for rival in clearance.removals:
                plan.remove(rival, Why.IN_THE_WAY, node)  # Rule 29.
        if is_guarded:
            plan.underway.remove(key)
        return has_worked or self._give_up(key)

    def _seems_possible(self, need: Need) -> bool:
        """Rules 16 and 98."""
        plan = self._plan
        if plan.recast.isdisjoint(need.names):
            return bool(need.choices) or plan.after.meets(need.clause)
        return plan.after.meets(need.clause) or any(map(plan.seeming_choices, need.clause))

    def _unmet(self, needs: Sequence[Need]) -> list[Need]:
        plan, unmet = self._plan, []
        lacks_all_of, recast = plan.after.members.isdisjoint, plan.recast
        for need in needs:  # A comprehension costs a call more, for each of hundreds of packages.
            if lacks_all_of(need.meeting) and (
                recast.isdisjoint(need.names) or not plan.after.meets(need.clause)
            ):
                unmet.append(need)
        return unmet

    def _turn_away(self, key: str) -> bool:
        """Rules 16 and 111."""
        plan = self._plan
        if not plan.is_fixed(key):
            plan.write_off(key)
            plan.turned_away.add(key)
            if key in plan.before.nodes:
                plan.notice(key)
            if plan.is_incoming(key):
                plan.put_back(key, Why.FAILED)
        return False

    def _give_up(self, key: str) -> bool:
        """Rule 17."""
        if not self._plan.is_fixed(key):
            self._plan.put_back(key, Why.FAILED)
            self._plan.write_off(key)
        return False

    def _supply(self, node: PackageVersion, needs: Sequence[Need]) -> bool:
        """Rules 13 and 14."""
        plan = self._plan
        firm, recast, lacks_all_of = plan.firm, plan.recast, plan.after.members.isdisjoint
        is_firm, has_all = node.key in firm, True
        for need in needs:
            if recast and not recast.isdisjoint(need.names):
                if not lacks_all_of(need.meeting) or plan.after.meets(need.clause):
                    if is_firm:
                        self._confirm(node, self._meeting_now(need))
                    continue
                choices = self._choices_left(need)
            elif lacks_all_of(need.meeting):
                choices = need.choices
            else:
                if is_firm and need.only_key and need.only_key not in firm:
                    self._confirm(node, need.meeting)
                continue
            if is_firm and len(choices) == 1 and plan.may_move(only := choices[0]):
                plan.put(only.key, only, _NEEDED, node)  # Rule 24.
                firm.add(only.key)
            for choice in choices:
                # Rule 112.
                is_current = recast.isdisjoint(need.names) or plan.candidate(choice.key) is choice
                if is_current and self.bring(choice, _NEEDED, node):
                    break
            else:
                if not is_firm:
                    return False
                has_all = False
        if has_all:
            plan.supplied.add(node)
        return has_all

    def _choices_left(self, need: Need) -> list[PackageVersion]:
        """Rule 89."""
        return [each for each in self._plan.choices(need) if each.key not in self._plan.banned]

    def _meeting_now(self, need: Need) -> Collection[PackageVersion]:
        """Rule 89. None, where a firm package meets it already."""
        plan = self._plan
        if any(each.key in plan.firm for each in plan.after.matches(need.clause[0])):
            return ()
        installed = (each for relation in need.clause for each in plan.before.matches(relation))
        return {each for each in (*plan.choices(need), *installed) if each.key not in plan.banned}

    def _confirm(self, node: PackageVersion, versions: Collection[PackageVersion]) -> None:
        """Rule 25."""
        plan = self._plan
        if len(versions) == 1 and (only := next(iter(versions))).key not in plan.firm:
            plan.firm.add(only.key)
            if only is plan.candidate(only.key):
                self.bring(only, _NEEDED, node)

    def _grant_wishes(self, node: PackageVersion, wishes: Sequence[Need]) -> None:
        """Rule 30."""
        plan = self._plan
        for need in wishes:
            if not plan.after.meets(need.clause):
                for choice in plan.choices(need):
                    if plan.candidate(choice.key) is choice and self.bring(choice, _RECOMMENDED, node):
                        break

    def _make_room(self, node: PackageVersion, clearance: Clearance) -> bool:
        """Steps 3 to 5 of rule 12."""
        plan = self._plan
        self._take_siblings_along(node)
        rivals = (key for key in clearance.upgrades if not plan.is_incoming(key))  # Rule 102.
        users = self._left_behind(node)
        if self._skips_the_leaving:  # Rule 113.
            users = (key for key in users if key in plan.after.nodes and key not in clearance.removals)
        if not all(self._upgrade_or_remove(key, Why.IN_THE_WAY, node) for key in rivals):
            return False
        return all(self._upgrade_or_remove(key, Why.TIED_TO_AN_UPGRADE, node) for key in users)

    def _upgrade_or_remove(self, key: str, why: Why, cause: PackageVersion) -> bool:
        """Rules 28 and 36."""
        plan = self._plan
        if self.bring_candidate(key, why, cause):
            return True
        if not plan.remove(key, why, cause):
            return False
        if cause.key in plan.firm:
            plan.strike(key)  # Rule 108.
        return True

    def _take_siblings_along(self, node: PackageVersion) -> None:
        """Rules 33 and 34."""
        plan, package = self._plan, node.package
        siblings = [
            sibling
            for sibling in map(plan.candidate, self._siblings.get(package.source, ()))
            if sibling
            and sibling not in plan.after.members
            and sibling not in plan.before.members
            and (sibling.package.source, sibling.package.source_version)
            == (package.source, package.source_version)
        ]
        siblings.sort(key=lambda sibling: list_place(plan.system, sibling))
        for key in [sibling.key for sibling in siblings if plan.move(sibling.key, Why.SAME_SOURCE, node)]:
            if plan.is_wanting(key):
                self.bring_candidate(key, Why.SAME_SOURCE, node)

    def _left_behind(self, node: PackageVersion) -> Iterator[str]:
        """Rule 35: the installed packages that ask for the version which this one replaces."""
        plan = self._plan
        old = plan.before.nodes.get(node.key)
        if not self._is_reworked or old is None or old is node:
            return
        users = [
            user
            for user in plan.start.tied_to.get(node.key, ())
            if (node.order < old.order or node.key in user.capped_names)
            and any(
                each.name == node.key and each.accepts(old.order) and not each.accepts(node.order)
                for clause in user.depends + plan.wishes(user)
                for each in clause
            )
        ]
        for user in sorted(users, key=lambda user: list_place(plan.system, user)):
            if not plan.is_incoming(user.key):
                yield user.key
