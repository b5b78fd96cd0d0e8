"""What keeps a sound plan from being certain when the lists or the status are partial."""

from imagegen import codes
from imagegen.findings import Kind
from imagegen.managers.apt.command.operands import Request
from imagegen.managers.apt.command.result import Problem
from imagegen.managers.apt.diagnose.missing import NEEDS_FULL_INDEX, listed
from imagegen.managers.apt.solver.planning import Plan


def doubts(plan: Plan, request: Request) -> list[Problem]:
    """A partial list may lack the real candidate, so only an exact version from it is certain."""
    system = plan.system
    if not system.is_partial:
        return []
    exact = request.exact_keys()
    loose = [node.key for node in plan.incoming() if node.key not in exact and system.is_uncertain(node)]
    # Naming a held package moves it if there is a newer version, and the list need not know of one.
    if not system.config.flag("APT::Get::allow-change-held-packages"):
        named = (target.key for target in request.targets if target.node and target.key in plan.operands)
        loose += [key for key in named if key in system.dpkg.holds and key not in (*exact, *loose)]
    if not loose:
        return []
    known = [node.version for node in system.nodes(loose[0]) if node.version]
    lines = (
        f"{listed(loose)} has no exact version, and the newest may not be among those known",
        f"  known versions of {loose[0]}: {listed(known)}",
        NEEDS_FULL_INDEX,
    )
    positions = (at for key in loose if (at := request.word_for(key)) is not None)
    return [Problem(Kind.UNKNOWN, codes.PARTIAL_INDEX, lines, next(positions, None), tuple(loose))]
