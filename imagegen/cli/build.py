"""imagegen build"""

from pathlib import Path

import click

from imagegen.check.model import EXIT_CODES
from imagegen.cli.options.network import mirror_option
from imagegen.cli.options.selection import matrices_argument, selection_options
from imagegen.errors import InputError
from imagegen.matrix.plans import plan_matrices
from imagegen.matrix.selection import Selection
from imagegen.net.network import Network
from imagegen.report.model import Report
from imagegen.report.write import FORMATS, write_report


@click.command("build")
@matrices_argument
@selection_options
@mirror_option
@click.option("--push", is_flag=True, help="Push the images that pass verification.")
@click.option("--no-cache", is_flag=True, help="Use no layer from an earlier build.")
@click.option(
    "--jobs", "parallel", type=click.IntRange(1), default=2, show_default=True, help="Builds at once."
)
@click.option("--format", "report_format", type=click.Choice(FORMATS), default="text", show_default=True)
def command(
    matrices: tuple[Path, ...],
    selection: Selection,
    network: Network,
    push: bool,
    no_cache: bool,
    parallel: int,
    report_format: str,
) -> None:
    """Check, build and verify the images of matrix files.

    A cell that is proven to fail is not built. Needs Docker and buildx.
    """
    from imagegen.build.builder import Builder, Options
    from imagegen.build.jobs import plan_jobs, with_parents
    from imagegen.build.parents import added_notes

    plans = plan_matrices(matrices, selection)
    for plan in plans if push else ():
        if "image" not in plan.file.nodes:
            raise InputError("has no 'image', so --push has nowhere to go", plan.file.path)
    builder = Builder(Options(push, no_cache, parallel))
    supplied = with_parents(plans, network)
    results = builder.run([job for each in supplied for job in plan_jobs(each, network)])
    notes = [*(note for plan in plans for note in plan.plan.notes), *added_notes(supplied)]
    report = Report(results, notes=notes, dropped=[each for plan in plans for each in plan.plan.dropped])
    write_report(report, report_format)
    click.get_current_context().exit(EXIT_CODES[report.verdict])
