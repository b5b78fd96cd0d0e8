"""imagegen init"""

import click

from imagegen.generate.images.project import start_project


@click.command()
def command() -> None:
    """Start a project in this folder, with one small matrix file."""
    path = start_project()
    click.echo(f"wrote {path}")
    click.echo("Edit it, then run: imagegen check --offline && imagegen render && imagegen workflow")
