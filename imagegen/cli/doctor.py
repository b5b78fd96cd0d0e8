"""imagegen doctor"""

import click

from imagegen.cli.options.network import mirror_option
from imagegen.net.network import Network


@click.command("doctor")
@mirror_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(network: Network, form: str) -> None:
    """Test the connection to each service that imagegen uses.

    It asks each for one small thing, and compares the answer with the table.
    The output holds no secret, and is meant for a bug report. Exits 1 if a service contradicts the
    table, and otherwise 3 if one could not be asked.
    """
    from imagegen.doctor.examine import examine

    examination = examine(network)
    click.echo(examination.as_json() if form == "json" else examination.as_text())
    click.get_current_context().exit(examination.exit_code)
