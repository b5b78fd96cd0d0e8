"""--engine docker: confirming the check with real apt in the real base image."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from docker.errors import ImageNotFound

from imagegen import __version__, codes
from imagegen.build.containers import Containers
from imagegen.build.real_apt import Answer, RealApt
from imagegen.check.model import CellResult
from imagegen.findings import Finding, Kind, SourceError, Verdict
from imagegen.image.base import BaseImage
from imagegen.image.engine import connect, engine_errors
from imagegen.image.reference import normal_platform, parse_reference
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import apt_of
from imagegen.net.failures import redact
from imagegen.net.network import Network
from imagegen.net.parallel import parallel_map

_WORKERS = 4
_OUTPUT_LINES = 15


def confirm_with_apt(results: Sequence[CellResult], network: Network) -> list[CellResult]:
    with Containers(connect()) as containers:
        return parallel_map(partial(_confirmed, containers, network), results, _WORKERS)


def _confirmed(containers: Containers, network: Network, result: CellResult) -> CellResult:
    runs = [run for run in result.apt_runs if _can_be_asked(run)]
    found: list[Finding] = []
    try:
        for base, run, real, output in _answers(containers, network, runs, result.build.platform):
            if real != (predicted := _predicted(run)):
                found.append(_disagreement(base, run, result.build.platform, real, output))
                if real.passes and not predicted.passes:
                    # What comes after the supposed failure was never checked.
                    result = result.recast(Kind.ERROR, Kind.UNKNOWN)
    except SourceError as error:
        message = f"real apt could not be asked: {error}"
        found.append(Finding(Kind.UNKNOWN, codes.ENGINE_UNCONFIRMED, message, result.build.path))
    if runs and not found:
        share = (
            "every apt command" if len(runs) == len(result.apt_runs) else "the commands that it can replay"
        )
        message = f"real apt in the base image agrees on {share}"
        found.append(Finding(Kind.NOTE, codes.ENGINE_AGREES, message, result.build.path))
    return result.extended(found)


def _can_be_asked(run: AptRun) -> bool:
    is_in_doubt = run.doubt is not None or run.outcome.verdict is Verdict.UNKNOWN
    has_some_lists_only = bool(run.system.lists and run.stale_sources)
    return run.command is not None and not (is_in_doubt or run.local_debs or has_some_lists_only)


def _answers(
    containers: Containers, network: Network, runs: Sequence[AptRun], platform: str
) -> Iterator[tuple[BaseImage, AptRun, Answer, str]]:
    machines = (run.machine for run in runs)
    for base, modelled in {
        each.system.base: apt_of(each).base_dpkg for each in machines if each.system.base
    }.items():
        image = network.once.get(("pull", base), partial(_pull, containers, network, base, platform))
        with containers.open(image, network="host") as container:
            container.start()
            apt = RealApt(container, modelled, network.mirrors)
            for run in runs:
                if run.machine.system.base is base and run.command:
                    yield base, run, *apt.ask(run, run.command)


def _pull(containers: Containers, network: Network, base: BaseImage, platform: str) -> str:
    """The ID of the very image that was checked."""
    images = containers.client.images
    with engine_errors(f"pulling {base.reference}"):
        if not base.digest:
            return str(images.get(base.reference).id)
        _, served = parse_reference(base.reference).mirrored(network.mirrors)
        exact = str(served._replace(tag=None, digest=base.digest))
        with suppress(ImageNotFound):
            image = images.get(exact)
            if normal_platform(image.attrs["Architecture"]) == normal_platform(platform):
                return str(image.id)
        return str(images.pull(exact, platform=platform).id)


def _predicted(run: AptRun) -> Answer:
    if run.outcome.verdict is Verdict.FAIL:
        return Answer(False)
    installed = {f"{change.key}={change.package.version}" for change in run.outcome.installed}
    removed = {f"{package.key(run.system.architecture)}-" for package in run.outcome.removed}
    return Answer(True, frozenset(installed | removed))


def _disagreement(base: BaseImage, run: AptRun, platform: str, real: Answer, output: str) -> Finding:
    predicted = _predicted(run)
    shared = predicted.changes & real.changes
    lines = [
        "real apt disagrees with the check. That is a bug in imagegen: please report it with these lines",
        f"imagegen: {__version__}",
        f"base: {base.reference} ({base.digest or 'local'}, {platform})",
        f"apt: {run.system.dpkg.apt_version}",
        f"sources: {' '.join(dict.fromkeys(f'{each.uri} {each.suite}' for each in run.system.lists))}",
        f"held: {' '.join(sorted(run.system.dpkg.holds)) or 'nothing'}",
        f"command: {shlex.join(run.command.argv if run.command else run.argv)}",
        f"the check: {predicted._replace(changes=predicted.changes - shared)}",
        f"real apt: {real._replace(changes=real.changes - shared)}",
        *([f"both: {len(shared)} more changes"] if shared else []),
        *(f"  | {line}" for line in output.splitlines()[-_OUTPUT_LINES:]),
    ]
    kind = Kind.WARNING if real.passes else Kind.ERROR
    return Finding(kind, codes.ENGINE_DISAGREES, redact("\n".join(lines)), *run.place)
