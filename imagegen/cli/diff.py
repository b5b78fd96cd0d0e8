"""imagegen diff"""

from pathlib import Path

import click

from imagegen.cli.options.network import network_options
from imagegen.diff import formats
from imagegen.diff.compare import compare
from imagegen.net.network import Network
from imagegen.report.write import write_coloured

_FORMATS = {"text": formats.as_text, "markdown": formats.as_markdown, "json": formats.as_json}


@click.command("diff")
@click.argument("ref")
@click.argument("matrices", nargs=-1, metavar="[MATRIX...]", type=click.Path(path_type=Path))
@network_options
@click.option("--format", "diff_format", type=click.Choice(_FORMATS), default="text", show_default=True)
def command(ref: str, matrices: tuple[Path, ...], network: Network, diff_format: str) -> None:
    """Tell what the changes since a git REF do to the images.

    Nothing is built. It compares every build of this folder, or only those of the MATRIX files.
    """
    write_coloured(_FORMATS[diff_format](compare(ref, matrices, network)))
