"""imagegen list"""

from pathlib import Path

import click

from imagegen.cli.options.selection import selection_options
from imagegen.inputs.subject import Subject
from imagegen.matrix.selection import Selection
from imagegen.report.builds import builds_as_json, builds_as_text

_FORMATS = {"text": builds_as_text, "json": builds_as_json}


@click.command("list")
@click.argument(
    "folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path, exists=True, file_okay=False)
)
@selection_options
@click.option("--format", "list_format", type=click.Choice(_FORMATS), default="text", show_default=True)
def command(folder: Path, selection: Selection, list_format: str) -> None:
    """List the builds of a repository, with no network.

    They come from its matrix files, GitHub workflows, bake files, compose files and other Dockerfiles.
    """
    with Subject((folder,)).entered() as subject:
        found = subject.find(selection)
        click.echo(_FORMATS[list_format](found.all_builds, found.unread))
