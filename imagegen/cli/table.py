"""imagegen table"""

from pathlib import Path

import click

from imagegen.check.model import EXIT_CODES
from imagegen.cli.options.network import mirror_option
from imagegen.document import Node
from imagegen.errors import ExitCode
from imagegen.files import OVERLAY
from imagegen.matrix.selector import parse_assignments
from imagegen.net.network import Network
from imagegen.report.table import FORMATS, table_report
from imagegen.report.write import write_remarks
from imagegen.table.load import load_table
from imagegen.table.questions import answer, parse_question
from imagegen.table.sheets import SHEETS, View


@click.group(invoke_without_command=True)
@click.option("--only", multiple=True, metavar="K=V", help="Show what goes with this axis value.")
@click.option("--show", multiple=True, type=click.Choice(list(SHEETS)), help="Show this part of the table.")
@click.option("--format", "form", type=click.Choice(FORMATS), default="text", show_default=True)
@click.pass_context
def command(context: click.Context, only: tuple[str, ...], show: tuple[str, ...], form: str) -> None:
    """Show which CUDA, PyTorch, driver and GPU fit together.

    \b
    Which CUDA?  imagegen table --only torch=2.8,driver=550,gpu_archs=sm_90
    Why not?     imagegen table --only cuda=13.0,torch=2.4.0

    Exits 1 when no release goes with the values, and 3 when the table cannot tell.
    """
    if context.invoked_subcommand is None:
        table = load_table()
        asked = parse_question(
            table, (node for text in only for node in parse_assignments(Node(text, "--only")))
        )
        result = answer(table, asked)
        click.echo(table_report(View(table, asked, result.rows), result, show, form))
        context.exit(EXIT_CODES[result.verdict])


@command.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    default=OVERLAY / "updates.yaml",
    show_default=True,
    help="The file of the table to write.",
)
@mirror_option
def update(out: Path, network: Network) -> None:
    """Add the vendors' new releases to the table.

    It reads Docker Hub, NVIDIA's and AMD's repositories, PyTorch's index and PyPI.
    Exits 3 if NVIDIA's images or repositories could not all be read. The others only give a warning.
    """
    from imagegen.table.learning.update import update_table

    outcome = update_table(network, out)
    for line in outcome.changes or ["The table has all that was found."]:
        click.echo(line)
    write_remarks([f"warning: {warning}" for warning in outcome.warnings])
    click.get_current_context().exit(ExitCode.UNKNOWN if outcome.is_partial else ExitCode.OK)
