"""What `--fix`, `--unsafe-fixes` and `--diff` do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from imagegen.check.checker import check_builds
from imagegen.check.model import Build, CellResult
from imagegen.errors import ImagegenError
from imagegen.fix.mend import Mending, mend
from imagegen.inputs.matrices import network_of
from imagegen.inputs.subject import Found, Subject
from imagegen.matrix.selection import Selection
from imagegen.net.network import Network
from imagegen.report.model import Report


def mend_found(
    found: Found,
    report: Report,
    subject: Subject,
    selection: Selection,
    network: Network,
    deep: bool,
    allows_unsafe: bool,
) -> Mending:
    network = found.settings.applied_to(network)
    builds, plans = found.all_builds, list(found.plans)
    seen = set(map(_identity, builds))
    repairable = {_identity(each.build) for each in report.results if any(f.repairs for f in each.findings)}
    wanted = {index: _identity(build) in repairable for index, build in enumerate(builds)}
    for other in _bystanders(found, subject, selection):
        plans += other.plans
        for build in other.all_builds:
            if _identity(build) not in seen:
                seen.add(_identity(build))
                builds.append(build)
    networks = {plan.file.path.as_posix(): network_of(plan.file, network) for plan in plans}

    def check(some: Sequence[Build]) -> list[CellResult]:
        served = [networks.get(build.matrix, network) for build in some]
        results: dict[int, CellResult] = {}
        for mirrors, each in {each.mirrors.pairs: each for each in served}.items():
            indexes = [index for index, own in enumerate(served) if own.mirrors.pairs == mirrors]
            results.update(zip(indexes, check_builds([some[n] for n in indexes], each, deep), strict=True))
        return [results[index] for index in range(len(some))]

    return mend(builds, wanted, check, allows_unsafe)


def _bystanders(found: Found, subject: Subject, selection: Selection) -> Iterator[Found]:
    """Builds that the options leave out may use the same files."""
    unfiltered = Selection(assignments=selection.assignments)
    if selection != unfiltered:
        yield subject.find(unfiltered)
    if not found.is_repository or selection.assignments:
        try:
            whole = Subject((Path(),)).find(Selection())
        except ImagegenError:
            return
        # A Dockerfile with its defaults is only a guess at a build, and the options say better.
        yield replace(whole, builds=[each for each in whole.builds if not each.by_default])


def _identity(build: Build) -> object:
    arguments = tuple(sorted(build.build_args.items()))
    return build.matrix and build.id, build.path, build.context, build.platform, build.target, arguments


def remarks_on(mending: Mending, is_saved: bool) -> list[str]:
    verb = "fixed" if is_saved else "would fix"
    made = [f"{verb} {finding.file}:{finding.line} {finding.code}" for finding in mending.made]
    return made + [f"not fixed: {file}:{line}: {reason}" for (file, line), reason in mending.left.items()]
