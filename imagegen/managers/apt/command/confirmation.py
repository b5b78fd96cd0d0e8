"""What apt refuses to do with a sound plan, and when it stops to ask."""

from collections.abc import Iterator
from dataclasses import replace

from imagegen import codes
from imagegen.findings import Code, Kind
from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.command.result import Problem, held_line
from imagegen.managers.apt.diagnose.missing import listed
from imagegen.managers.apt.solver import trail
from imagegen.managers.apt.solver.planning import Plan

_NAMING_VERBS = ("install", "reinstall", "remove", "purge", "autoremove", "autopurge")


class Confirmation:
    def __init__(self, plan: Plan, command: Command, request: Request, answer: str | None) -> None:
        self._plan = plan
        self._command = command
        self._request = request
        self._answers = iter((answer or "").splitlines())
        self._outgoing = plan.outgoing()
        before, after = plan.before.nodes, plan.after.nodes
        unwanted = {each.key for each in request.targets if each.node is None} - before.keys()  # Rule 122.
        holds = plan.system.dpkg.holds | unwanted
        self._held = sorted(key for key in holds if before.get(key) is not after.get(key))
        replaced = sorted(node.key for node in plan.before.members - plan.after.members)
        self._downgraded = [key for key in replaced if key in after and _is_older(after[key], before[key])]
        self._vital = [node.key for node in self._outgoing if plan.system.is_vital(node.key)]

    def problems(self, downloads: list[PackageVersion]) -> list[Problem]:
        if not (downloads or self._outgoing or self._plan.is_approximate):
            return []
        if self._outgoing and not self._flag("Remove", True):
            key = self._outgoing[0].key
            return [self._problem(codes.REMOVAL_REFUSED, [key], "but --no-remove forbids every removal")]
        refusals = list(self._refusals())
        if refusals or self._command.simulates or self._flag("Print-URIs"):
            return refusals or self._doubt_about_removals()
        return [*self._questions(downloads), *self._doubt_about_removals()][:1]

    def _doubt_about_removals(self) -> list[Problem]:
        if self._flag("Remove", True) or not self._plan.is_approximate or self._command.verb == "upgrade":
            return []
        lines = ("apt may choose packages that need a removal", "  which --no-remove forbids")
        return [Problem(Kind.UNKNOWN, codes.SOLVER_DEPENDENT, lines, 0)]

    def _refusals(self) -> Iterator[Problem]:
        if self._flag("force-yes"):
            return
        says_yes = self._command.assumes_yes
        never_asks = self._plan.system.has_apt(generations.SPARES_ESSENTIAL) and not self._command.simulates
        if self._vital and not self._flag("allow-remove-essential") and (says_yes or never_asks):
            yield self._problem(
                codes.ESSENTIAL_REMOVAL, self._vital, f"but {listed(self._vital)} is essential"
            )
            return
        if not says_yes:
            return
        held = [] if self._flag("allow-change-held-packages") else self._held
        downgraded = [] if self._flag("allow-downgrades") else self._downgraded
        if downgraded:
            hidden = ["apt reports only the downgrade, and the hold would stop it next"] if held else []
            problem = self._problem(
                codes.DOWNGRADE, downgraded, "but -y needs --allow-downgrades for that", *hidden
            )
            # A version glob may match something newer than a partial list knows.
            is_certain = not self._plan.system.is_partial or self._request.exact_keys().intersection(
                downgraded
            )
            yield problem if is_certain else replace(problem, kind=Kind.UNKNOWN)
        for key in held:
            if key in (dpkg := self._plan.system.dpkg).holds:
                yield self._problem(codes.HELD_PACKAGE, [key], held_line(dpkg, key), held=(key,))
            else:
                cause = f"but the command also asks to leave {key} out, and apt takes that for a hold"
                yield self._problem(codes.HELD_PACKAGE, [key], cause)

    def _questions(self, downloads: list[PackageVersion]) -> Iterator[Problem]:
        says_yes = self._command.assumes_yes
        if self._vital and not self._flag("allow-remove-essential") and not self._flag("force-yes"):
            if next(self._answers, None) != "Yes, do as I say!":
                yield self._problem(
                    codes.ESSENTIAL_REMOVAL, self._vital, f"but {listed(self._vital)} is essential"
                )
        elif self._flag("Trivial-Only") or not says_yes:
            yield from self._confirmation(downloads)
        system = self._plan.system
        if all(source.trusted for source in system.lists) or self._flag("AllowUnauthenticated"):
            return
        unsigned = [node.key for node in downloads if not any(s.trusted for s in system.lists_with(node))]
        if unsigned and not (self._flag("force-yes") if says_yes else self._is_answered_yes(default=False)):
            lines = (f"{listed(unsigned)} cannot be authenticated", "  as no signed repository offers it")
            yield Problem(
                Kind.ERROR, codes.UNAUTHENTICATED, lines, self._request.word_for(unsigned[0]), (*unsigned,)
            )

    def _confirmation(self, downloads: list[PackageVersion]) -> Iterator[Problem]:
        system, reason = self._plan.system, self._reason_to_ask(downloads)
        is_unsure = system.is_partial or system.dpkg.partial or (self._plan.is_approximate and not reason)
        if not (reason or is_unsure) or (
            not self._flag("Trivial-Only") and self._is_answered_yes(default=True)
        ):
            return
        if is_unsure and not (self._outgoing or self._held or self._downgraded):
            doubt = "apt asks whether to continue if it brings in dependencies, which are not known"
            yield Problem(Kind.UNKNOWN, codes.NEEDS_YES, (doubt,), 0)
        else:
            lines = (f"apt asks whether to continue, as {reason}", "  and nothing answers yes")
            yield Problem(Kind.ERROR, codes.NEEDS_YES, lines, 0)

    def _reason_to_ask(self, downloads: list[PackageVersion]) -> str | None:
        """apt compares counts, not names: it does not ask when it installs as many packages as were named."""
        if self._outgoing:
            return f"it would remove {listed([node.key for node in self._outgoing])}"
        if not downloads:
            return None
        if self._held:
            return f"it would change the held {listed(self._held)}"
        if self._downgraded:
            return f"it would downgrade {listed(self._downgraded)}"
        if self._command.verb not in _NAMING_VERBS:
            return "it always does before an upgrade"
        named = {target.node for target in self._request.targets if target.node}
        if len(downloads) == len(named):
            return None
        extra = [node.key for node in downloads if node not in named]
        return f"it would also install {listed(extra)}" if extra else "not all of the named packages are new"

    def _is_answered_yes(self, *, default: bool) -> bool:
        line = None if self._flag("Assume-No") else next(self._answers, None)
        return line is not None and (line.startswith(("y", "Y")) or (default and not line))

    def _flag(self, name: str, default: bool = False) -> bool:
        return self._command.config.flag(f"APT::Get::{name}", default)

    def _problem(self, code: Code, keys: list[str], *causes: str, held: tuple[str, ...] = ()) -> Problem:
        plan, key = self._plan, keys[0]
        old, new = plan.before.nodes.get(key), plan.after.nodes.get(key)
        change = f"would {'install' if new else 'remove'} {key}"
        if old and new:
            verb = "downgrade" if _is_older(new, old) else "upgrade"
            change = f"would {verb} {key} from {old.version} to {new.version}"
        path = trail.causes(plan.trail, key)
        position = self._request.word_for(path[0])
        subject = self._command.verb if position is None else self._command.argv[position]
        subject = "this command" if subject == key else subject
        through = [f"through {listed(path[1:-1])}"] if len(path) > 2 else []
        others = [f"and likewise {listed(keys[1:])}"] if keys[1:] else []
        lines = (f"{subject} {change}", *(f"  {line}" for line in (*through, *others, *causes)))
        return Problem(Kind.ERROR, code, lines, position, (*path, *keys[1:]), held)


def _is_older(node: PackageVersion, other: PackageVersion) -> bool:
    return bool(node.version and other.version) and node.order < other.order
