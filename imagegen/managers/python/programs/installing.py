"""An install, once its request and its Python are known. pip and uv share it."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.findings import Edit, Finding, Kind, Repair
from imagegen.machine.values import to_text
from imagegen.managers.python.command.request import Request
from imagegen.managers.python.command.requirements import read_requirement
from imagegen.managers.python.diagnose import gpu
from imagegen.managers.python.environments import changes
from imagegen.managers.python.environments.interpreters import management, target_of
from imagegen.managers.python.environments.python import Python, Scheme
from imagegen.managers.python.environments.sites import inventory
from imagegen.managers.python.errors import Refused
from imagegen.managers.python.formats.installed import Installed, Inventory
from imagegen.managers.python.index.client import Page
from imagegen.managers.python.programs.running import Run
from imagegen.managers.python.resolver.model import Candidate, Solution
from imagegen.managers.python.resolver.resolve import Failure, Problem, resolve
from imagegen.managers.python.resolver.shelf import Shelf, unknown_page
from imagegen.shell.programs.search import locate

_VENV_FIX = (
    "make a venv first: `RUN python3 -m venv /opt/venv` and `ENV PATH=/opt/venv/bin:$PATH`; "
    "or add --break-system-packages"
)


def user_base(run: Run) -> str:
    return run.around.variables.get("PYTHONUSERBASE") or posixpath.join(run.around.home, ".local")


def visible_packages(run: Run, python: Python) -> Inventory:
    """What `import` would find."""
    variables = run.around.variables
    first = [run.around.path(folder) for folder in variables.get("PYTHONPATH", "").split(":") if folder]
    sites = python.sites(None if variables.get("PYTHONNOUSERSITE") else user_base(run))
    found = inventory(run.shell.machine, [*first, *sites])
    # A folder of source code on PYTHONPATH is in doubt for other reasons than its packages.
    return replace(found, doubt=inventory(run.shell.machine, sites).doubt) if first else found


def require_unmanaged(run: Run, python: Python, verb: str) -> None:
    is_managed, doubt = management(run.shell.machine, python)
    if is_managed:
        owner = "apt" if python.is_debian else "uv"
        message = f"{run.tool} may not change {python}: it is externally managed, by {owner} (PEP 668)"
        repair = Repair((Edit(*run.around.place, verb, "--break-system-packages", "after"),), is_safe=False)
        refusal = Refused(codes.EXTERNALLY_MANAGED, message, fix=_VENV_FIX, repairs=(repair,))
        run.refuse(refusal, doubt, *run.around.unread_settings, *run.around.possible_settings)


def problem_of(run: Run, python: Python, request: Request, present: Inventory) -> Problem:
    shell, instead = run.shell, None
    if shell.machine.system.replaying:
        instead = unknown_page("what an index had when the base image was built is not known")
    elif not shell.outside.has_network:
        instead = Page(exists=False)
    target = target_of(shell.machine, python, request.tool.name == "uv" or not request.tool.is_before("20.3"))
    return Problem(request, target, present, Shelf(run.indexes, run.around, instead))


def solve(run: Run, problem: Problem) -> Solution | None:
    """Raises Refused if it is proven to fail. None if it seems to, and that has been reported."""
    _require_git(run, problem)
    try:
        outcome = resolve(problem)
    finally:
        run.shell.rest_on(problem.shelf.evidence)
    if isinstance(outcome, Failure):
        run.refuse(_refusal(problem, outcome), outcome.unless)
        return None
    _report_doubts(run, outcome.doubts)
    for candidate in outcome.new:
        if candidate.is_built_here:
            run.may_fail()
        if candidate.project and candidate.project.build_requirements and problem.request.isolates_builds:
            _check_build_requirements(run, problem, candidate)
    return outcome


def _require_git(run: Run, problem: Problem) -> None:
    for wanted in problem.request.wanted:
        is_cloned = wanted.location.startswith("git+") and wanted.name not in problem.inventory.packages
        if is_cloned and problem.target.accepts(wanted.marker) and locate(run.shell, "git") is None:
            message = f"`git` is not in the image, and {run.tool} needs it for {to_text(wanted.text)}"
            fix, repair = "install git before this line", Repair(packages=("git",))
            run.refuse(Refused(codes.COMMAND_NOT_FOUND, message, wanted.place, fix, (repair,)))
            return


def _refusal(problem: Problem, failure: Failure, context: str = "") -> Refused:
    from imagegen.managers.python.diagnose.explain import explain
    from imagegen.managers.python.diagnose.fixes import fixes

    explanation = explain(failure.finder, failure.conflict.needs)
    found = fixes(problem, failure.finder, explanation)
    repairs = tuple(fix.repair for fix in found if fix.repair)
    written = (need.wanted for each in explanation.needs for need in reversed(failure.finder.chain(each)))
    place = next((wanted.place for wanted in written if wanted), problem.shelf.around.place)
    # Of several requirements that stand against each other, the one to change is the one at fault.
    if repairs and explanation.unmet is None:
        place = place._replace(file=repairs[0].edits[0].file, line=repairs[0].edits[0].line)
    advice = "; or ".join(fix.text for fix in found) or None
    return Refused(explanation.code, context + explanation.message, place, advice, repairs)


def _report_doubts(run: Run, doubts: Sequence[Finding]) -> None:
    """One finding for each kind of cause: offline, every package has the same."""
    for code in dict.fromkeys(doubt.code for doubt in doubts):
        first, *others = {doubt.message: doubt for doubt in doubts if doubt.code == code}.values()
        more = f" (and {len(others)} more like it)" if others else ""
        run.unchecked(
            replace(first, message=f"this {run.tool} command is not fully checked: {first.message}{more}")
        )


def _check_build_requirements(run: Run, problem: Problem, candidate: Candidate) -> None:
    """An isolated build gets them from the command's own indexes, into an empty environment."""
    project, request = candidate.project, problem.request
    if project is None or (request.tool.name == "uv" and project.has_uv_sources):
        return
    texts = (
        text for text in project.build_requirements if request.tool.name == "pip" or not text.startswith("uv")
    )
    wanted = [read_requirement(text, project.place_of(text), request.tool, run.around) for text in texts]
    plain = replace(
        request,
        wanted=[each._replace(is_in_file=True) for each in wanted],
        constraints=[],
        overrides=[],
        no_deps=False,
        require_hashes=False,
    )
    building = replace(problem, request=plain, inventory=Inventory())
    if isinstance(outcome := resolve(building), Failure):
        run.refuse(_refusal(building, outcome, f"{candidate} cannot be built: "), outcome.unless)


def apply(
    run: Run,
    python: Python,
    scheme: Scheme,
    problem: Problem,
    solution: Solution,
    replaced: Sequence[Installed],
) -> None:
    shell, request = run.shell, problem.request
    if solution.new and (refusal := changes.refusal_to_write(shell, scheme.site)):
        fix = "run this step as the owner of that folder, or chown it first"
        run.refuse(Refused(codes.STEP_FAILS, f"{run.tool} cannot install: {refusal}", fix=fix))
    if not shell.machine.system.replaying:
        run.warn(gpu.before_install(shell, request, visible_packages(run, python), solution))
    changes.remove(shell, python, scheme, replaced)
    if request.doubts:
        changes.doubt_packages(shell, scheme, run.cause)
    changes.install(shell, python, scheme, solution.new, request.indexes, run.tool)
    for candidate in solution.new:
        if candidate.project:  # A build leaves files beside its source.
            run.may_leave_files_in(shell.files.resolve(candidate.location))
        elif candidate.location.startswith("git+"):  # With -e, the clone is kept.
            run.may_leave_files_in(f"{python.prefix}/src" if python.is_venv else "src")


def replaced_in(run: Run, sites: Sequence[str], solution: Solution) -> list[Installed]:
    present = inventory(run.shell.machine, sites).packages
    return [present[candidate.name] for candidate in solution.new if candidate.name in present]


def warn_of_redirects(run: Run) -> None:
    """`pip install numpy>=1.26` writes pip's output to a file named `=1.26`."""
    output = run.shell.process.descriptors.get(1)
    folder, name = posixpath.split(output) if isinstance(output, str) else ("", "")
    if folder == run.shell.process.directory and re.fullmatch(r"=\d.*|\d[\d.]*(,.*)?", name):
        message = f"the shell takes >{to_text(name)} for a redirect, so {run.tool} never sees that bound"
        fix = f"put the whole requirement in quotes, as in 'NAME>{to_text(name)}'"
        run.shell.report(Finding(Kind.WARNING, codes.BOUND_IS_REDIRECT, message, fix=fix))
