"""imagegen check"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from imagegen.check.checker import check_builds
from imagegen.check.model import EXIT_CODES, Build, CellResult, overall_verdict
from imagegen.cli.options.network import network_options
from imagegen.cli.options.selection import matrices_argument, selection_options
from imagegen.findings import Kind
from imagegen.matrix.selection import Selection
from imagegen.net.network import Network
from imagegen.report.write import FORMATS, write_report

_PATH = click.Path(path_type=Path)
_FOR_A_DOCKERFILE = {"context": "--context", "target": "--target"}
_FOR_EXISTING_FILES = {"build_args": "--build-arg", "platforms": "--platform", "matrix_path": "--matrix"}


@click.command("check")
@matrices_argument
@click.option("-f", "--file", "dockerfile", type=_PATH, help="Check this Dockerfile instead of matrix files.")
@click.option("--workflow", type=_PATH, help="Check the builds of this GitHub workflow.")
@click.option("--matrix", "matrix_path", type=_PATH, help="A bare GitHub matrix, for -f or --workflow.")
@click.option("--build-arg", "build_args", multiple=True, metavar="K=V", help="As for docker build.")
@click.option("--platform", "platforms", multiple=True, metavar="OS/ARCH", help="By default linux/amd64.")
@click.option("--target", metavar="STAGE", help="The stage to build; by default the last.")
@click.option("--context", type=_PATH, help="The build context; by default the Dockerfile's folder.")
@selection_options
@network_options
@click.option("--locked", is_flag=True, help="Fail if a build today would not get what the lock says.")
@click.option("--probe-files", is_flag=True, help="Ask whether each .deb is really there at its size.")
@click.option("--strict", is_flag=True, help="Make warnings fail.")
@click.option("--deep", is_flag=True, help="Read every layer of the base images.")
@click.option("--engine", type=click.Choice(["docker"]), help="Confirm with real apt in the real base image.")
@click.option("--format", "report_format", type=click.Choice(FORMATS), default="text", show_default=True)
def command(matrices: tuple[Path, ...], network: Network, selection: Selection, **options: Any) -> None:
    """Tell which cells will fail in apt, why, and what fixes it.

    With no MATRIX, -f or --workflow, it checks every matrices/*.yaml.
    """
    _refuse_mixed_options(matrices, network, options)
    notes: list[str] = []
    dropped: list[Any] = []
    if options["dockerfile"] or options["workflow"]:
        results = check_builds(_existing_builds(selection, options), network, options["deep"])
        results = _confirmed(results, network, options)
    else:
        from imagegen.inputs.matrices import check_matrix, network_of
        from imagegen.lock.compare import compare_with_lock
        from imagegen.lock.pins import lock_notes, locked_pins
        from imagegen.matrix.plans import plan_matrices

        results = []
        for plan in plan_matrices(matrices, selection):
            mirrored = network_of(plan.file, network)
            checked = check_matrix(plan, network, locked_pins(plan.file, plan.plan), options["deep"])
            checked = compare_with_lock(plan, checked, mirrored) if options["locked"] else checked
            results += _confirmed(checked, mirrored, options)
            notes += [*plan.plan.notes, *lock_notes(plan.file, plan.plan)]
            dropped += plan.plan.dropped
    if options["strict"]:
        results = [result.recast(Kind.WARNING, Kind.ERROR) for result in results]
    write_report(results, options["report_format"], notes, dropped)
    click.get_current_context().exit(EXIT_CODES[overall_verdict(results)])


def _refuse_mixed_options(matrices: Sequence[Path], network: Network, options: dict[str, Any]) -> None:
    is_existing = bool(options["dockerfile"] or options["workflow"])
    if bool(matrices) + bool(options["dockerfile"]) + bool(options["workflow"]) > 1:
        raise click.UsageError("give matrix files, -f or --workflow, and only one of them")
    for name, flag in (_FOR_A_DOCKERFILE | _FOR_EXISTING_FILES).items():
        if options[name] and not (options["dockerfile"] if name in _FOR_A_DOCKERFILE else is_existing):
            raise click.UsageError(f"{flag} goes with -f" + " or --workflow" * (name in _FOR_EXISTING_FILES))
    if options["locked"] and is_existing:
        raise click.UsageError("--locked needs a matrix file; name the Dockerfile there with `dockerfile:`")
    if network.offline and (options["engine"] or options["probe_files"]):
        raise click.UsageError("--engine and --probe-files ask the servers, so they cannot go with --offline")


def _existing_builds(selection: Selection, options: dict[str, Any]) -> list[Build]:
    shared = {name: options[name] for name in _FOR_EXISTING_FILES}
    if options["workflow"]:
        from imagegen.inputs.workflows.reader import builds_for_workflow

        return builds_for_workflow(options["workflow"], selection=selection, **shared)
    from imagegen.inputs.dockerfile import builds_for_dockerfile

    own = {name: options[name] for name in _FOR_A_DOCKERFILE}
    return builds_for_dockerfile(options["dockerfile"], selection=selection, **shared, **own)


def _confirmed(results: list[CellResult], network: Network, options: dict[str, Any]) -> list[CellResult]:
    if options["probe_files"]:
        from imagegen.lock.probe import probe_files

        results = probe_files(results, network)
    if options["engine"]:
        from imagegen.build.confirm import confirm_with_apt

        results = confirm_with_apt(results, network)
    return results
