"""imagegen matrix"""

import json
from importlib import resources
from pathlib import Path

import click

from imagegen.cli.options.selection import selection_options
from imagegen.generate.workflow.entries import github_matrix
from imagegen.matrix.plans import plan_matrices
from imagegen.matrix.selection import Selection
from imagegen.report.write import remark_lines, write_remarks


def _print_schema(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(resources.files("imagegen.matrix").joinpath("schema.json").read_bytes(), nl=False)
        context.exit()


@click.command()
@click.argument("matrix", type=click.Path(path_type=Path))
@click.option("--shard", type=click.IntRange(min=1), metavar="N", help="Print the Nth 256 cells, from 1.")
@click.option(
    "--schema",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_schema,
    help="Print the JSON Schema of matrix files, for an editor, and exit.",
)
@selection_options
def command(matrix: Path, shard: int | None, selection: Selection) -> None:
    """Print a matrix file's cells as JSON for GitHub's fromJSON."""
    (plan,) = plan_matrices([matrix], selection)
    entries = github_matrix(plan, shard)
    write_remarks(remark_lines(plan.plan.notes, plan.plan.dropped))
    click.echo(json.dumps(entries))
