"""imagegen render"""

from pathlib import Path

import click

from imagegen.cli.options.selection import matrices_argument, selection_options
from imagegen.errors import ExitCode
from imagegen.generate.images.output import plan_output
from imagegen.lock.pins import lock_notes, locked_pins
from imagegen.matrix.cell import DEFAULT_OUT
from imagegen.matrix.plans import plan_matrices
from imagegen.matrix.selection import Selection
from imagegen.report.escape import counted, one_line
from imagegen.report.write import remark_lines, write_remarks


@click.command()
@matrices_argument
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    default=DEFAULT_OUT,
    show_default=True,
    metavar="DIR",
    help="The folder for the Dockerfiles and docker-bake.json.",
)
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if a file is out of date.")
@selection_options
def command(matrices: tuple[Path, ...], out: Path, check: bool, selection: Selection) -> None:
    """Write the Dockerfiles and the bake file of matrix files.

    With no argument it reads every matrices/*.yaml. Needs no network.
    """
    plans = plan_matrices(matrices, selection, out)
    pins = [locked_pins(plan.file, plan.plan) for plan in plans]
    output = plan_output(plans, pins, out, selection.is_everything)
    notes = [note for plan in plans for note in (*plan.plan.notes, *lock_notes(plan.file, plan.plan))]
    write_remarks(remark_lines(notes, [item for plan in plans for item in plan.plan.dropped]))
    found = (finding for plan in plans for cell in plan.cells for finding in cell.findings)
    write_remarks(list(dict.fromkeys(f"{f.file}:{f.line}: {f.severity}: {f.message}" for f in found)))
    write_remarks([f"warning: {line}" for line in output.lost_tags])
    if not check:
        output.apply()
    verbs = ("out of date:", "stale:") if check else ("wrote", "removed")
    for verb, paths in zip(verbs, (output.outdated, output.stale), strict=True):
        for path in paths:
            click.echo(one_line(f"{verb} {path}"))
    if check and (output.outdated or output.stale):
        click.echo("Run `imagegen render`, and commit the result.", err=True)
        click.get_current_context().exit(ExitCode.FAIL)
    click.echo(one_line(f"{counted(len(output.texts), 'file')} up to date in {out}"))
